package publish

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/stages/internal/publication"
)

// Library is the notes in the feed of a release: its own, its merchants' and other publishers'. It holds only what is
// public, and is safe for concurrent use.
type Library struct {
	notes []shelved
}

// shelved is a note with its text as searches compare it.
type shelved struct {
	entry    feedEntry
	document publication.Document
	revised  time.Time
	heading  heading
	passages []passage
}

// passage is a block, and the folded text of each row of a table, or of the whole of any other block.
type passage struct {
	block publication.Block
	lines []string
}

// OpenLibrary reads the notes of the release in a folder.
func OpenLibrary(releaseDir string) (*Library, error) {
	site := os.DirFS(filepath.Join(releaseDir, siteDir))
	var content feed
	if err := readJSON(site, feedFile, &content); err != nil {
		return nil, err
	}
	library := &Library{notes: make([]shelved, len(content.Notes))}
	for i, entry := range content.Notes {
		note := &library.notes[i]
		if err := readJSON(site, entry.Path, &note.document); err != nil {
			return nil, err
		}
		// The feeds of older releases name no publisher.
		entry.Publisher = cmp.Or(entry.Publisher, content.Market)
		note.shelve(entry)
	}
	return library, nil
}

func readJSON(site fs.FS, path string, into any) error {
	text, err := fs.ReadFile(site, path)
	if err == nil {
		err = json.Unmarshal(text, into)
	}
	if err != nil {
		return fmt.Errorf("reading the release's %s%s: %w", siteDir, path, err)
	}
	return nil
}

func (s *shelved) shelve(entry feedEntry) {
	s.entry = entry
	// A date that cannot be read only makes the note the oldest.
	s.revised, _ = time.Parse(time.RFC3339, entry.RevisedAt)
	s.heading = newHeading(&s.document, entry.Publisher)
	for _, block := range s.document.Shown() {
		p := passage{block: block}
		for row := range slices.Chunk(block.Rows, 1) {
			p.lines = append(p.lines, foldLines((&publication.Block{Rows: row}).Texts()))
		}
		if block.Type != publication.Table {
			p.lines = []string{foldLines(block.Texts())}
		}
		s.passages = append(s.passages, p)
	}
}

func foldLines(texts []string) string {
	return foldForSearch(strings.Join(texts, "\n"))
}
