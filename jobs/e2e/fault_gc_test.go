//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"
)

// testGC collects garbage beside a review server that is being read, and is killed at it before it is let finish.
func (e *eve) testGC(t *testing.T) {
	p := e.copy(t)
	var question struct{ ID string }
	check(t, json.NewDecoder(strings.NewReader(string(run(t, p.dir, program(t), "review", "list", "--format", "jsonl")))).Decode(&question))
	placegate(t, "review", "answer", "-C", p.dir, question.ID, "reject")
	server := servePage(t, "review", "-C", p.dir)
	stop := keepReading(t, server.URL)
	defer stop()
	for day := 11; day <= 14; day++ {
		placegate(t, "run", "-C", p.dir, "--as-of", fmt.Sprint("2026-07-", day))
	}
	before := p.state()
	delete(before, "releases")

	removing := func(p *patient) bool {
		_, err := os.Stat(p.path("releases/" + e.firstID))
		return err != nil
	}
	gc := exec.CommandContext(t.Context(), program(t), "gc", "-C", p.dir, "--keep", "1")
	p.interrupt(gc, moment{sign: removing}, func(process *os.Process) { _ = process.Kill() })
	left, err := p.workspace().Releases()
	check(t, err)
	for _, id := range left {
		p.mustVerify(id)
	}
	placegate(t, "gc", "-C", p.dir, "--keep", "1")

	before["releases"] = left[len(left)-2] + "\nlive\n"
	p.mustEqual(before)
	p.mustVerify("--rebuild")
	judged := string(p.read(p.path("evidence/judged.jsonl")))
	if strings.Count(judged, e.firstID) != 1 || !strings.Contains(judged, "snippet") {
		t.Errorf("of the judged verdict there is left: %s", judged)
	}
}

// keepReading asks for a page again and again, and fails the test if it is not served.
func keepReading(t *testing.T, address string) (stop func()) {
	done := make(chan struct{})
	var reader sync.WaitGroup
	reader.Go(func() {
		for last := false; !last; {
			select {
			case <-done:
				last = true
			case <-time.After(50 * time.Millisecond):
			}
			response, err := http.Get(address)
			if err != nil {
				t.Error(err)
				return
			}
			page, _ := io.ReadAll(response.Body)
			if response.Body.Close(); response.StatusCode != http.StatusOK {
				t.Errorf("%s: %s", response.Status, page)
			}
		}
	})
	return func() {
		close(done)
		reader.Wait()
	}
}
