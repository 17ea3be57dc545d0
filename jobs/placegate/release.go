package main

import (
	"path/filepath"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// openLive returns a workspace and the manifest of its live release.
func openLive(dir string) (pipeline.Workspace, *schemas.Manifest, error) {
	workspace, err := market.Open(dir)
	if err != nil {
		return workspace, nil, err
	}
	live, err := workspace.Manifest("")
	return workspace, live, err
}

// optionalRelease returns the release that a command's arguments name, or "" for its default.
func optionalRelease(args []string) string {
	if len(args) == 0 {
		return ""
	}
	// The shell completes an id as the path of its folder.
	return filepath.Base(args[0])
}

// keptStages returns the stages that made a release.
func keptStages(workspace pipeline.Workspace, manifest *schemas.Manifest) ([]pipeline.Stage, error) {
	config, err := market.LoadKept(workspace, manifest)
	if err != nil {
		return nil, err
	}
	return config.Stages(), nil
}
