package manual

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const root = "../../.."

func readPages(t *testing.T) map[string]Page {
	t.Helper()
	pages, err := Read(root)
	if err != nil {
		t.Fatal(err)
	}
	byPath := map[string]Page{}
	for _, page := range pages {
		byPath[page.Path] = page
	}
	return byPath
}

func TestABlockTakesTheMarksJustAboveIt(t *testing.T) {
	const source = "<!-- not run: far above -->\n\nText.\n\n<!-- first: a\n  b -->\n<!-- read by: c -->\n```sh\nd\n```\n\n    e\n"
	page, err := Parse("page.md", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	want := []Block{{Line: 9, Language: "sh", Text: "d\n", First: "a\n  b", ReadBy: "c"}, {Line: 12, Text: "e\n"}}
	if diff := cmp.Diff(want, page.Blocks); diff != "" {
		t.Error(diff)
	}
	for _, mark := range []string{"<!-- not run: -->", "<!-- skip: slow -->"} {
		if _, err := Parse("page.md", []byte(mark+"\n```sh\nd\n```\n")); err == nil {
			t.Errorf("%s is taken", mark)
		}
	}
}

func TestEveryLinkLeadsToAFileAndAHeading(t *testing.T) {
	pages := readPages(t)
	for _, page := range pages {
		for _, link := range page.Links {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := page.Path
			if file != "" {
				target = path.Join(path.Dir(page.Path), file)
			}
			if _, err := fs.Stat(os.DirFS(root), target); err != nil {
				t.Errorf("%s links to %s, which is no file", page.Path, link)
			} else if anchor != "" && !slices.Contains(pages[target].Anchors, anchor) {
				t.Errorf("%s links to %s, which is no heading", page.Path, link)
			}
		}
	}
}

func TestTheREADMEListsEveryPage(t *testing.T) {
	pages := readPages(t)
	for path := range pages {
		if path != "README.md" && !slices.Contains(pages["README.md"].Links, path) {
			t.Errorf("README.md does not link to %s", path)
		}
	}
}
