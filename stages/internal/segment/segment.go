// Package segment keeps any number of documents, with an index of their passages, in folders that never change.
//
// A night's [Store] writes what is new as one more segment, and carries the others by hard link. A document that changes or
// goes is struck out in the table of segments. Small segments are merged in tiers, so their number stays small, and none
// outgrows a bound, so neither does a merge. A [Set] searches the segments of a release.
package segment

import (
	"path"
	"time"

	"github.com/placegate/placegate/schemas"
)

// Dir is the folder of a release that holds the segments.
const Dir = "archive/"

// The files of a segment, besides its schemas.EvidenceList.
const (
	documentsFile = "documents.parquet"
	indexFile     = "index.bin"
	vectorsFile   = "vectors.bin"
)

// format is the version of the index. Raise it when its layout, its passages or its terms change: the next night then
// indexes every segment again, from its documents.
const format = 1

// Label is what many documents of a segment share. A search is narrowed by it without reading them.
type Label struct {
	Source string `json:"source"`
	// File is the table that an article is from.
	File       string               `json:"file,omitempty"`
	Kind       schemas.DocumentKind `json:"kind"`
	Outlet     string               `json:"outlet"`
	Tier       schemas.Tier         `json:"tier"`
	Restricted bool                 `json:"restricted,omitempty"`
}

func labelOf(document *schemas.Document) Label {
	label := Label{Source: document.Source, Kind: document.Kind, Outlet: document.Family, Tier: document.Tier, Restricted: document.Restricted}
	if document.Kind == schemas.DocumentArticle {
		label.File = document.Locator
	}
	return label
}

// Day returns the date of a document as YYYY-MM-DD: when it says that it was published or changed, or else when it was first seen.
func Day(document *schemas.Document) string {
	for _, moment := range []string{document.PublishedAt, document.ModifiedAt} {
		if len(moment) >= len(time.DateOnly) {
			return moment[:len(time.DateOnly)]
		}
	}
	return document.FirstSeen
}

// segment is one folder of the archive.
type segment struct {
	schemas.Segment
	// paths says where each of its files lies, and made which of those are tonight's.
	paths map[string]string
	made  map[string]bool
	// gone marks the rows that are struck out.
	gone  []bool
	index *index
	// origins has, for each row of a new segment, where an earlier one has the same text.
	origins []location
}

// location is a row of a segment. The zero value is none.
type location struct {
	segment *segment
	row     int
}

func newSegment(row schemas.Segment) *segment {
	s := &segment{Segment: row, paths: map[string]string{}, made: map[string]bool{}, gone: make([]bool, row.Documents)}
	for _, withdrawn := range row.Withdrawn {
		s.gone[withdrawn] = true
	}
	return s
}

// nameOf returns the name in a release of one of the segment's files.
func (s *segment) nameOf(file string) string {
	return path.Join(Dir, s.Name, file)
}

func (s *segment) withdrawn() []int32 {
	var rows []int32
	for row, isGone := range s.gone {
		if isGone {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

func (s *segment) live() int {
	return len(s.gone) - len(s.withdrawn())
}

func (s *segment) close() {
	if s.index != nil {
		s.index.file.Close()
		s.index = nil
	}
}
