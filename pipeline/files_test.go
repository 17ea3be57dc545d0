package pipeline_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/placegate/placegate/pipeline"
)

func TestAnUnchangedPageIsSharedUnlessItIsDamaged(t *testing.T) {
	workspace := pipeline.Workspace{Dir: t.TempDir()}
	night := func(day int) string {
		stage := pipeline.Stage{Name: "site", Dated: true, Run: func(_ context.Context, env *pipeline.Env) error {
			for page := range 300 {
				if err := env.WriteFile(fmt.Sprintf("site/%d/%d.html", page%3, page), []byte("a page")); err != nil {
					return err
				}
			}
			return env.WriteFile("site/date.html", []byte(env.AsOf.String()))
		}}
		options := pipeline.RunOptions{Options: pipeline.Options{AsOf: firstNight.AddDate(0, 0, day)}}
		result, err := workspace.Run(t.Context(), []pipeline.Stage{stage}, options)
		must(t, err)
		if damage := workspace.Damage(result.Manifest); damage != nil {
			t.Fatal(damage)
		}
		return result.Dir
	}
	first := night(0)
	must(t, os.WriteFile(filepath.Join(first, "site/1/1.html"), []byte("a rage"), 0o600))
	second := night(1)
	for name, isShared := range map[string]bool{"site/0/0.html": true, "site/1/1.html": false, "site/date.html": false} {
		before, err := os.Stat(filepath.Join(first, name))
		must(t, err)
		after, err := os.Stat(filepath.Join(second, name))
		must(t, err)
		if os.SameFile(before, after) != isShared {
			t.Errorf("%s is shared: %v", name, !isShared)
		}
	}
}
