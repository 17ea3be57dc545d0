package api

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/placegate/placegate/schemas"
)

// awaitRelease polls, since the server notices a release in its own time.
func (r *rig) awaitRelease(id string) {
	r.Helper()
	const patience = time.Minute
	for start := time.Now(); r.ask(http.MethodGet, "/health", "").release != id; time.Sleep(time.Millisecond) {
		if time.Since(start) > patience {
			r.Fatalf("the release %s is not served", id)
		}
	}
}

func TestNoRequestIsDroppedWhileReleasesChange(t *testing.T) {
	const clients, nights = 8, 4
	r := newRigIn(t, t.TempDir())
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() { r.releases.Follow(ctx, time.Millisecond) })

	// bodies holds the first answer from each release, which every later one must equal.
	var bodies sync.Map
	ask := func() bool {
		got, err := r.send(http.MethodGet, "/resolve?q=old+harbor&widen=true", "")
		first, _ := bodies.LoadOrStore(got.release, got.body)
		if err != nil || got.status != http.StatusOK || got.body != first {
			t.Errorf("%+v, %v; want %s", got, err, first)
		}
		return !t.Failed()
	}
	for range clients {
		running.Go(func() {
			for ctx.Err() == nil && ask() {
				time.Sleep(time.Millisecond)
			}
		})
	}
	for night := range nights {
		name := fmt.Sprint("Quay ", night)
		id := r.publish(fmt.Sprintf("%d,tower,%s,2,,\n", 10+night, name))
		r.awaitRelease(id)
		ask()
		if body, _ := bodies.Load(id); !strings.Contains(fmt.Sprint(body), name) {
			t.Errorf("the release %s lacks %s: %s", id, name, body)
		}
	}
	earlier, err := r.workspace.Rollback("")
	r.check(err)
	r.awaitRelease(earlier.Release)
}

func TestAReleaseThatDoesNotLoadLeavesTheLastInService(t *testing.T) {
	r := newRigIn(t, t.TempDir())
	served := r.releases.Current().ID
	r.publish("9,tower,New Quay,2,,\n")
	index := filepath.Join("current", schemas.SearchIndex.FileName())
	r.check(os.Remove(filepath.Join(r.workspace.Dir, index)))
	r.write(index, "damaged")
	if live, err := r.releases.Latest(t.Context()); err != nil || live.ID != served {
		t.Errorf("with a damaged index: %+v, %v", live, err)
	}
	if got := r.ask(http.MethodGet, "/resolve?q=custom+house", ""); got.release != served || !strings.Contains(got.body, "portal/3") {
		t.Errorf("the answer is %+v", got)
	}
}
