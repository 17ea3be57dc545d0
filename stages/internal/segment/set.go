package segment

import (
	"fmt"
	"path/filepath"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/passages"
)

// Set is the segments of a release, open for searching. It is not safe for concurrent use.
type Set struct {
	segments []*segment
	readers  map[*segment]*rowReader
}

// OpenSet reads only the table of segments, and the header of each index.
func OpenSet(releaseDir string) (*Set, error) {
	rows, err := pipeline.Collect(pipeline.ReadTable(releaseDir, schemas.Segments))
	if err != nil {
		return nil, err
	}
	set := &Set{readers: map[*segment]*rowReader{}}
	for _, row := range rows {
		opened := newSegment(row)
		set.segments = append(set.segments, opened)
		for _, file := range []string{documentsFile, indexFile, vectorsFile} {
			opened.paths[file] = filepath.Join(releaseDir, filepath.FromSlash(opened.nameOf(file)))
		}
		if row.Format != format {
			err = fmt.Errorf("%s has format %d, not %d; the next run indexes it again", opened.paths[indexFile], row.Format, format)
		} else if err = opened.openIndex(); err == nil && opened.index.Documents != len(opened.gone) {
			err = opened.index.damaged()
		}
		if err != nil {
			set.Close()
			return nil, err
		}
	}
	return set, nil
}

// Close lets go of the files.
func (s *Set) Close() {
	for _, each := range s.segments {
		each.close()
	}
	for _, reader := range s.readers {
		reader.file.Close()
	}
}

// Embedded returns the share of the passages that a model has embedded.
func (s *Set) Embedded(model string) float64 {
	var embedded, all float64
	for _, each := range s.segments {
		if all += float64(each.Passages); each.Model == model {
			embedded += float64(each.Embedded)
		}
	}
	return embedded / max(all, 1)
}

// Read returns the document of a match, and its best passage.
func (s *Set) Read(match Match) (document schemas.Document, passage passages.Passage, err error) {
	holder := match.Key.segment
	if s.readers[holder] == nil {
		reader, err := openRows(holder.paths[documentsFile])
		if err != nil {
			return document, passage, err
		}
		s.readers[holder] = reader
	}
	if document, err = s.readers[holder].read(match.Key.row); err != nil {
		return document, passage, err
	}
	at, err := element[span](holder.index, holder.index.spansAt, spanBytes, match.passage)
	if err != nil {
		return document, passage, err
	}
	if at.Start > at.End || int(at.End) > len(document.Text) {
		return document, passage, holder.index.damaged()
	}
	return document, passages.Passage{Start: int(at.Start), End: int(at.End), Text: document.Text[at.Start:at.End]}, nil
}
