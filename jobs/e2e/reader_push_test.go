//go:build e2e

package e2e

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/jobs/internal/newsroom/newsroomtest"
)

func TestReaderNotesArePushedOnce(t *testing.T) {
	dir := filepath.Dir(release(t, "--example"))
	// The first night has no names to read the documents against, so the second still adds to the notes.
	placegate(t, "run", "-C", dir, "--as-of", "2026-07-11")
	room := &newsroomtest.Newsroom{}
	server := httptest.NewServer(room)
	defer server.Close()
	push := []string{"push", "newsroom", "-C", dir, "--url", server.URL}

	t.Setenv("PLACEGATE_NEWSROOM_TOKEN", "another-token")
	if code := exitCode(t, push...); code != 3 {
		t.Errorf("a wrong token gave the exit code %d", code)
	}
	room.Statuses()

	t.Setenv("PLACEGATE_NEWSROOM_TOKEN", newsroomtest.Token)
	placegate(t, push...)
	notes := count(t, filepath.Join(dir, "current"), "notes")
	if got := room.Statuses(); notes == 0 || !slices.Equal(got, slices.Repeat([]int{http.StatusCreated}, int(notes))) {
		t.Errorf("the newsroom answered %v to %d notes", got, notes)
	}
	if again := run(t, "", program(t), "run", "-C", dir, "--as-of", "2026-07-11"); !strings.Contains(string(again), "Nothing has changed") {
		t.Errorf("the receipts made a release: %s", again)
	}
	placegate(t, "run", "-C", dir, "--as-of", "2026-07-12")
	placegate(t, push...)
	if got := room.Statuses(); len(got) > 0 {
		t.Errorf("a repeat was answered %v", got)
	}
}
