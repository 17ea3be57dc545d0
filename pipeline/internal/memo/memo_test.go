//go:build unix

package memo

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/pipeline/internal/evidence"
	"github.com/placegate/placegate/schemas"
)

func TestAFileIsReadOnlyIfItOrItsCopyHasChanged(t *testing.T) {
	dir := t.TempDir()
	path, store := filepath.Join(dir, "input"), evidence.Store{Dir: filepath.Join(dir, "evidence")}
	// Every version has the same size and date, as `cp -p` might leave it.
	write := func(path, content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := os.Chtimes(path, time.Time{}, time.Unix(1e9, 0)); err != nil {
			t.Fatal(err)
		}
		time.Sleep(2 * fineTick)
	}
	run := func(what, content string, wantRead bool) {
		wasRead := false
		file, err := Open(filepath.Join(dir, "memo")).Keep(path, func(path string) (schemas.File, error) {
			wasRead = true
			return store.Keep(path)
		}, store.Path)
		if err != nil || file != durable.FingerprintOf([]byte(content)) || wasRead != wantRead {
			t.Errorf("%s: got %+v, %v, and it was read: %v", what, file, err, wasRead)
		}
	}
	write(path, "one")
	run("new", "one", true)
	run("unchanged", "one", false)
	run("still unchanged", "one", false)
	write(path, "two")
	run("replaced", "two", true)
	write(store.Path(durable.FingerprintOf([]byte("two")).SHA256), "owt")
	run("its copy damaged", "two", true)
	write(filepath.Join(dir, "memo"), "junk\tjunk\n")
	run("the memo damaged", "two", true)
}
