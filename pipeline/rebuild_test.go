package pipeline_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

func TestRebuildUsesWhatTheReleaseDid(t *testing.T) {
	r := newRig(t, "")
	night := func(input string) *schemas.Manifest {
		r.write("input.txt", input)
		result, err := r.Run(t.Context(), r.stages(), r.options)
		must(t, err)
		return result.Manifest
	}
	releases := []*schemas.Manifest{night("alder"), night("birch")}
	_, err := r.Rollback("")
	must(t, err)
	releases = append(releases, night("cedar"))
	for _, release := range releases {
		if differences, err := r.Rebuild(t.Context(), release, r.stages(), pipeline.Options{}); err != nil || len(differences) > 0 {
			t.Errorf("%s: %v, %q", release.Release, err, differences)
		}
	}

	forged := *releases[0]
	forged.Inputs = releases[1].Inputs
	differences, err := r.Rebuild(t.Context(), &forged, r.stages(), pipeline.Options{})
	must(t, err)
	if !slices.ContainsFunc(differences, func(line string) bool { return strings.HasPrefix(line, "words.parquet differs") }) {
		t.Errorf("another input gave the differences %q", differences)
	}
}
