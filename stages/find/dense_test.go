package find_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/stages/find"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
)

func TestEmbeddingsReorderAndThePlacesVectorsAreKept(t *testing.T) {
	server := llmtest.Start(t)
	options := find.OpenOptions{Embeddings: server.Endpoint, DenseWeight: new(0.0), CacheDir: t.TempDir()}
	say(must(find.Open(t.Context(), release, options)), "a cafe")
	if calls := len(server.Calls()); calls != 0 {
		t.Errorf("a weight of 0 makes %d calls", calls)
	}

	// The agent passes over the word "there", and the fake counts it, full stop and all.
	options.DenseWeight = new(20.0)
	const message = "a cafe there. there. there. there. there. there. in Old Quay"
	with, without := say(must(find.Open(t.Context(), release, options)), message), say(town, message)
	if with.Results[0].Name != "Bean There" || without.Results[0].Name == "Bean There" {
		t.Errorf("with embeddings: %s; without: %s", listOf(with, 3), listOf(without, 3))
	}
	callsToOpen := func() int {
		before := len(server.Calls())
		must(find.Open(t.Context(), release, options))
		return len(server.Calls()) - before
	}
	if calls := callsToOpen(); calls != 0 {
		t.Errorf("opening it again makes %d calls", calls)
	}
	if err := os.Truncate(must(filepath.Glob(filepath.Join(options.CacheDir, "find", "*")))[0], 100); err != nil {
		t.Fatal(err)
	}
	if first, second := callsToOpen(), callsToOpen(); first == 0 || second != 0 {
		t.Errorf("after damage to the cache, opening makes %d calls and then %d", first, second)
	}
}

func TestAFailingEndpointGivesTheReplyWithoutIt(t *testing.T) {
	for name, failsAtOpen := range map[string]bool{"at opening": true, "later": false} {
		t.Run(name, func(t *testing.T) {
			var failing atomic.Bool
			failing.Store(failsAtOpen)
			server := llmtest.StartFunc(t, func(llmtest.Call) llmtest.Reply {
				if failing.Load() {
					return llmtest.Reply{Status: http.StatusBadRequest, Text: "no such model"}
				}
				return llmtest.Reply{}
			})
			var log bytes.Buffer
			options := find.OpenOptions{Embeddings: server.Endpoint, DenseWeight: new(20.0), Log: slog.New(slog.NewTextHandler(&log, nil))}
			finder := must(find.Open(t.Context(), release, options))
			failing.Store(true)
			for _, messages := range []string{"a cafe", "a cafe | with wifi"} {
				if diff := cmp.Diff(say(town, messages), say(finder, messages)); diff != "" {
					t.Error(diff)
				}
			}
			if warnings := strings.Count(log.String(), "ranks without it"); warnings != 1 {
				t.Errorf("%d warnings: %s", warnings, &log)
			}
		})
	}
}
