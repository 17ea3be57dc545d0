package segment

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// night changes the archive of a workspace, and returns the new release's folder and the work done.
func night(t *testing.T, dir string, day int, change func(*Store) error) (string, Work) {
	t.Helper()
	var work Work
	stage := pipeline.Stage{Name: "store", Writes: []schemas.TableInfo{schemas.Segments.TableInfo}, Previous: PreviousFiles(), Dated: true}
	stage.Run = func(ctx context.Context, env *pipeline.Env) error {
		store, err := OpenStore(env)
		if err != nil {
			return err
		}
		defer store.Close()
		if err = change(store); err == nil {
			err = store.Save(ctx, nil)
		}
		work = store.Work
		return err
	}
	options := pipeline.RunOptions{Options: pipeline.Options{AsOf: time.Date(2026, 1, day, 0, 0, 0, 0, time.UTC)}}
	result, err := pipeline.Workspace{Dir: dir}.Run(t.Context(), []pipeline.Stage{stage}, options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Dir, work
}

// found returns the text of each document that has some words, by id.
func found(dir, words string) (map[schemas.DocumentID]string, error) {
	set, err := OpenSet(dir)
	if err != nil {
		return nil, err
	}
	defer set.Close()
	matches, err := set.Keyword(context.Background(), words, false, Scope{Limit: 10_000})
	texts := map[schemas.DocumentID]string{}
	for _, match := range matches {
		document, _, err := set.Read(match)
		if err != nil {
			return nil, err
		}
		texts[document.ID] += document.Text
	}
	return texts, err
}

func TestManyNightsAgreeWithAMap(t *testing.T) {
	const nights, changes, ids, words = 40, 12, 600, 12
	random, dir := rand.New(rand.NewPCG(1, 2)), t.TempDir()
	want, moved := map[schemas.DocumentID]string{}, 0
	for day := 1; day <= nights; day++ {
		release, work := night(t, dir, day, func(store *Store) (err error) {
			for i := 0; i < changes && err == nil; i++ {
				id := schemas.DocumentID(fmt.Sprint("doc_", random.IntN(ids)))
				if i%4 == 3 {
					delete(want, id)
					err = store.Remove(id)
					continue
				}
				// The two words lie in different passages.
				want[id] = fmt.Sprintf("w%d. %sw%d.", random.IntN(words), strings.Repeat("Filler. ", 100), random.IntN(words))
				err = store.Put(&schemas.Document{ID: id, Kind: schemas.DocumentArticle, Text: want[id]})
			}
			return err
		})
		moved += work.Moved
		first, second := fmt.Sprintf("w%d.", random.IntN(words)), fmt.Sprintf("w%d.", random.IntN(words))
		holders := maps.Clone(want)
		maps.DeleteFunc(holders, func(_ schemas.DocumentID, text string) bool {
			return !strings.Contains(text, first) || !strings.Contains(text, second)
		})
		got, err := found(release, first+" "+second)
		if diff := cmp.Diff(holders, got); diff != "" || err != nil {
			t.Fatalf("on night %d: %v (-want +got):\n%s", day, err, diff)
		}
		if segments, _ := os.ReadDir(filepath.Join(release, Dir)); len(segments) > 2*tierWidth {
			t.Fatalf("night %d has %d segments", day, len(segments))
		}
	}
	if moved == 0 || moved > 2*nights*changes {
		t.Errorf("merges moved %d documents, for %d changes", moved, nights*changes)
	}
}

func TestADamagedIndexGivesAnErrorOrOtherHitsButNoPanic(t *testing.T) {
	release, _ := night(t, t.TempDir(), 1, func(store *Store) error {
		return store.Put(&schemas.Document{ID: "doc_1", Kind: schemas.DocumentArticle, Text: "ferry"})
	})
	path := filepath.Join(release, Dir, "000001", indexFile)
	whole, _ := os.ReadFile(path)
	faults := 0
	for at := range whole {
		damaged := slices.Clone(whole)
		damaged[at] ^= 0x85
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := found(release, "ferry"); err != nil {
			faults++
		}
	}
	if faults == 0 {
		t.Error("no damage was noticed")
	}
}
