//go:build unix

package main

import "path/filepath"

// compareNights times whole runs beside their extraction, and beside a plain copy of the pages that they write.
func (b bench) compareNights(tiles int) error {
	input, err := b.input(tiles)
	if err != nil {
		return err
	}
	workspace := filepath.Join(b.outputDir(), "market")
	start := []string{b.placegate, "init", workspace, "--osm", input, "--profile", "us"}
	night := func(date string) []string { return []string{b.placegate, "run", "-C", workspace, "--as-of", date} }
	noPages := []string{"sed", "-i.bak", "s/# pages: true/pages: false/", filepath.Join(workspace, "placegate.yaml")}
	copySite := []string{"cp", "-R", filepath.Join(workspace, "current", "site"), filepath.Join(b.outputDir(), "copy")}
	// A new download would leave no stage to skip.
	dropCache := []string{"rm", "-r", filepath.Join(workspace, "cache")}
	return b.report(b.rounds, b.ours("placegate extract", input),
		contestant{name: "a first night, with no location pages", commands: [][]string{start, noPages, night("2026-01-05")}},
		contestant{name: "a first night", commands: [][]string{start, night("2026-01-05")}},
		contestant{name: "cp -R of its site, then sync", commands: [][]string{copySite, {"sync"}}, follows: true},
		contestant{name: "the next night, with no stage skipped", commands: [][]string{dropCache, night("2026-01-06")}, follows: true})
}
