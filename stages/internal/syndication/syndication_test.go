package syndication

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/schemas"
)

func post(id string, revision int, title string) string {
	return fmt.Sprintf(`{"protocol":"agent-publication/0.1","contentId":%q,"revision":%d,"action":"publish","title":%q,"summary":"Some",`+
		`"language":"en","evidence":[],"blocks":[{"id":"a","type":"text","mode":"opinion","text":"Nice"}]}`, id, revision, title)
}

func retraction(id string, revision int) string {
	return fmt.Sprintf(`{"protocol":"agent-publication/0.1","contentId":%q,"revision":%d,"action":"retract","reason":"No"}`, id, revision)
}

// nights keeps what a workspace would from one night to the next. The first is on the 1st of July.
type nights struct {
	*testing.T
	count int
	known []schemas.Post
	site  map[string][]byte
}

// run describes the posts and the problems of a night with some files.
func (n *nights) run(files ...string) string {
	n.Helper()
	n.count++
	desk := NewDesk(time.Date(2026, 7, n.count, 0, 0, 0, 0, time.UTC), n.known, func(path string) ([]byte, error) { return n.site[path], nil })
	for _, text := range files {
		path := filepath.Join(n.TempDir(), "file")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			n.Fatal(err)
		}
		desk.Read("Gazette", path, "file")
	}
	outcome, err := desk.Settle()
	if err != nil {
		n.Fatal(err)
	}
	n.known, n.site = outcome.Rows, map[string][]byte{}
	var found []string
	for _, p := range outcome.Posts {
		n.site[Stem(p.Post)+".json"] = p.Text
		found = append(found, fmt.Sprintf("%s: %s %s %d %s %s", p.Name, p.Document.Action, p.ContentID, p.Revision, p.Title, p.RevisedOn[5:]))
	}
	for _, problem := range outcome.Problems {
		found = append(found, string(problem.Reason))
	}
	return strings.Join(found, "|")
}

func TestTheLifeOfAPost(t *testing.T) {
	n := &nights{T: t}
	for _, night := range []struct {
		name  string
		files []string
		want  string
	}{
		{"it may start at any revision", []string{post("a", 2, "One")}, "Gazette: publish a 2 One 07-01"},
		{"it keeps its date", []string{post("a", 1, "Old"), post("a", 2, "One"), post("a", 2, "One")}, "Gazette: publish a 2 One 07-01"},
		{"a change needs a revision", []string{post("a", 2, "Two")}, "Gazette: publish a 2 One 07-01|revision_conflict"},
		{"an invalid update costs nothing", []string{post("a", 3, " ")}, "Gazette: publish a 2 One 07-01|invalid_publication"},
		{"it goes with its file", nil, ""},
		{"and returns with its date", []string{post("a", 2, "One")}, "Gazette: publish a 2 One 07-01"},
		{"of two, the first", []string{post("a", 5, "Two"), post("a", 5, "Three")}, "Gazette: publish a 5 Two 07-07|revision_conflict"},
		{"or the published", []string{post("a", 5, "Three"), post("a", 5, "Two")}, "Gazette: publish a 5 Two 07-07|revision_conflict"},
		{"ids that differ in case", []string{post("A", 9, "Loud")}, "Gazette: publish a 5 Two 07-07|content_id_clash"},
		{"a retraction", []string{post("a", 5, "Two"), retraction("a", 6)}, "Gazette: retract a 6 Two 07-10"},
		{"is not undone by an old file", []string{post("a", 5, "Two")}, "Gazette: retract a 6 Two 07-10|stale_revision"},
		{"but by the next revision", []string{post("a", 7, "Back")}, "Gazette: publish a 7 Back 07-12"},
	} {
		if got := n.run(night.files...); got != night.want {
			t.Errorf("%s: got %s", night.name, got)
		}
	}
}

func TestTheFormsOfAFile(t *testing.T) {
	a, b := post("a", 1, "Café"), post("b", 1, "Tea")
	const onlyA, both = "Gazette: publish a 1 Café 07-01", "Gazette: publish a 1 Café 07-01|Gazette: publish b 1 Tea 07-01"
	row := func(agent string, createdAt any) string {
		return fmt.Sprintf(`{"agent":{"id":%q,"name":"Scout"},"createdAt":%v,"document":%s}`, agent, createdAt, a)
	}
	for text, want := range map[string]string{
		"\ufeff" + strings.ReplaceAll(a, ",", ",\r\n"+strings.Repeat(" ", 4000)): onlyA,
		strings.Replace(a, "é", "\xe9", 1):                                       onlyA,
		"[" + a + "," + b + "]":                                                  both,
		a + "\n\n" + b:                                                           both,
		a + "\n{torn\n" + b:                                                      both + "|invalid_publication",
		"[" + a + ",7]":                                                          onlyA + "|invalid_publication",
		`{"publication":` + row("x", `"2026-06-01T09:00:00Z"`) + `}`:             "Scout on Gazette: publish a 1 Café 06-01",
		`{"publications":[` + row("x", 1780304400000) + "," + row("y", 9e15) + `]}`: "Scout on Gazette: publish a 1 Café 06-01|" +
			"Scout on Gazette: publish a 1 Café 07-01",
		`{"publications":[]}`:                  "",
		strings.ReplaceAll(a, ",", ",\n")[:90]: "invalid_publication",
		"":                                     "invalid_publication",
		"<html>":                               "invalid_publication",
		post("../up", 1, "Out"):                "invalid_publication",
		strings.Repeat("[", 100_000):           "invalid_publication",
	} {
		if got := (&nights{T: t}).run(text); got != want {
			t.Errorf("%.60q: got %s", text, got)
		}
	}
}

func TestKeysAreSafeFolders(t *testing.T) {
	for name, want := range map[string]string{
		"Harbour Gazette": "harbour-gazette", "../A/b": "a-b", "Café": "caf-" + shortHash("Café"), "日报": shortHash("日报"),
	} {
		if got := Key(name); got != want {
			t.Errorf("Key(%q) = %q", name, got)
		}
	}
}

func TestAFolderListsItsJSONFiles(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"in/b.JSON", "in/a/c.jsonl", "in/.git/d.json", "in/._b.json", "in/notes.txt"} {
		path := filepath.Join(dir, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, nil, 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	for path, want := range map[string][]string{"in": {"in/a/c.jsonl", "in/b.JSON"}, "in/notes.txt": {"in/notes.txt"}, "absent": {"absent"}} {
		if got := Files(dir, path); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", path, got)
		}
	}
}
