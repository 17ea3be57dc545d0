package segment

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// A segment is closed at either bound, which keeps its index to a few hundred megabytes while it is built.
const (
	maxDocuments = 1 << 16
	maxTextBytes = 128 << 20
)

const (
	dirMode  fs.FileMode = 0o777
	fileMode fs.FileMode = 0o666
)

// PreviousFiles are what a stage with a [Store] must declare as its Previous. It must also be Dated, and write schemas.Segments.
func PreviousFiles() []string {
	return []string{schemas.Segments.FileName(), Dir}
}

// Store is the archive during a night. It is not safe for concurrent use.
type Store struct {
	env *pipeline.Env
	// earlier are the previous release's segments, and fresh tonight's, of which the last may be in building.
	earlier, fresh []*segment
	building       *builder
	lastNumber     int
	// put holds, by key, where each document is that has been put tonight.
	put map[uint64]location
	// confirmed holds those of them that are in earlier segments.
	confirmed map[location]bool
	// purged are the earlier segments whose struck-out rows must leave the disk tonight.
	purged map[*segment]bool

	// Work counts what the night has cost.
	Work Work
}

// Work counts documents.
type Work struct {
	// Added are new or changed. Moved are old ones that were indexed again, as in a merge.
	Added, Moved int
}

// OpenStore returns the previous release's archive, without any segment whose documents the night is to go on without.
func OpenStore(env *pipeline.Env) (*Store, error) {
	s := &Store{env: env, put: map[uint64]location{}, confirmed: map[location]bool{}, purged: map[*segment]bool{}}
	rows, err := pipeline.Collect(pipeline.ReadPrevious(env, schemas.Segments))
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		s.lastNumber, _ = strconv.Atoi(row.Name) // The last has the highest.
		if err := s.open(newSegment(row)); err != nil {
			s.Close()
			return nil, err
		}
	}
	return s, nil
}

func (s *Store) open(earlier *segment) error {
	for _, file := range []string{documentsFile, indexFile, vectorsFile, schemas.EvidenceList} {
		path, err := s.env.PreviousPath(earlier.nameOf(file))
		if err != nil {
			return err
		}
		if path != "" {
			earlier.paths[file] = path
		}
	}
	if earlier.paths[documentsFile] == "" {
		return nil
	}
	if earlier.paths[indexFile] == "" || earlier.Format != format {
		if err := s.indexAgain(earlier); err != nil {
			return err
		}
	}
	// Writing it anew makes its list again.
	s.purged[earlier] = earlier.paths[schemas.EvidenceList] == ""
	s.earlier = append(s.earlier, earlier)
	return earlier.openIndex()
}

func (s *segment) openIndex() (err error) {
	if s.index == nil {
		s.index, err = openIndex(s.paths[indexFile])
	}
	return err
}

func (s *Store) indexAgain(earlier *segment) error {
	dir, err := s.scratchDir(earlier.Name)
	if err != nil {
		return err
	}
	indexer := newIndexer()
	err = earlier.eachDocument(func(_ int, document *schemas.Document) error {
		indexer.add(document, versionOf(document))
		s.Work.Moved++
		return nil
	})
	if err != nil {
		return err
	}
	earlier.Format, earlier.Passages = format, int32(indexer.Passages)
	delete(earlier.paths, vectorsFile)
	return indexer.write(earlier.make(indexFile, dir))
}

func (s *Store) scratchDir(name string) (string, error) {
	dir := filepath.Join(s.env.ScratchDir, Dir, name)
	return dir, os.MkdirAll(dir, dirMode)
}

// Close lets go of the files. It does not save.
func (s *Store) Close() {
	for _, each := range s.all() {
		each.close()
	}
	if s.building != nil {
		s.building.file.Close()
	}
}

func (s *Store) all() []*segment {
	return slices.Concat(s.earlier, s.fresh)
}

// Len returns the number of documents.
func (s *Store) Len() (documents int) {
	for _, each := range s.all() {
		documents += each.live()
	}
	return documents
}

// locate returns where the previous release had a document, whatever has happened to it tonight.
func (s *Store) locate(id schemas.DocumentID) (location, error) {
	key := keyOf(id)
	for _, earlier := range slices.Backward(s.earlier) {
		rows, err := earlier.index.find(key)
		if err != nil {
			return location{}, err
		}
		for _, row := range rows {
			if _, wasWithdrawn := slices.BinarySearch(earlier.Withdrawn, int32(row)); !wasWithdrawn {
				return location{earlier, row}, nil
			}
		}
	}
	return location{}, nil
}

func (l location) version() (version, error) {
	return element[version](l.segment.index, l.segment.index.versionsAt, versionBytes, l.row)
}

// Earlier returns the label that a document had in the previous release, or nil if that did not have it.
func (s *Store) Earlier(id schemas.DocumentID) (*Label, error) {
	at, err := s.locate(id)
	if at.segment == nil {
		return nil, err
	}
	x := at.segment.index
	if err := x.loadRows(); err != nil {
		return nil, err
	}
	return &x.Labels[x.rows.label(at.row)], nil
}

// Has reports whether a document is in the archive now.
func (s *Store) Has(id schemas.DocumentID) (bool, error) {
	at, isPut := s.put[keyOf(id)]
	if isPut {
		return !at.segment.gone[at.row], nil
	}
	at, err := s.locate(id)
	return at.segment != nil && !at.segment.gone[at.row], err
}

// Date sets when a document was first seen and last changed, by what the previous release had of it.
func (s *Store) Date(document *schemas.Document) error {
	today := s.env.AsOf.Format(time.DateOnly)
	document.FirstSeen, document.ChangedOn = today, today
	at, err := s.locate(document.ID)
	if at.segment == nil {
		return err
	}
	earlier, err := at.version()
	if document.FirstSeen = dayText(earlier.FirstSeen); earlier.Content == xxh3.HashString(document.SHA256) {
		document.ChangedOn = dayText(earlier.ChangedOn)
	}
	return err
}

// Put adds a document, in place of any with its id. One that is there already, the same in every column, costs next to nothing.
func (s *Store) Put(document *schemas.Document) error {
	key, current := keyOf(document.ID), versionOf(document)
	if at, isPut := s.put[key]; isPut {
		at.segment.gone[at.row] = true
	}
	origin, err := s.locate(document.ID)
	if err != nil {
		return err
	}
	if origin.segment != nil {
		earlier, err := origin.version()
		if err != nil {
			return err
		}
		if origin.segment.gone[origin.row] = earlier != current; earlier == current {
			s.put[key], s.confirmed[origin] = origin, true
			return nil
		}
		if earlier.Content != current.Content {
			origin = location{}
		}
	}
	s.Work.Added++
	return s.add(document, current, origin)
}

func (s *Store) add(document *schemas.Document, current version, origin location) error {
	if err := s.begin(); err != nil {
		return err
	}
	s.put[keyOf(document.ID)] = location{s.building.segment, int(s.building.Documents)}
	if err := s.building.add(document, current, origin); err != nil {
		return err
	}
	if s.building.Documents < maxDocuments && s.building.TextBytes < maxTextBytes {
		return nil
	}
	return s.finish()
}

// begin starts a segment, unless one is being built.
func (s *Store) begin() error {
	if s.building != nil {
		return nil
	}
	s.lastNumber++
	name := fmt.Sprintf("%06d", s.lastNumber)
	dir, err := s.scratchDir(name)
	if err != nil {
		return err
	}
	if s.building, err = newBuilder(name, dir); err == nil {
		s.fresh = append(s.fresh, s.building.segment)
	}
	return err
}

func (s *Store) finish() error {
	finished := s.building
	if s.building = nil; finished == nil {
		return nil
	}
	return finished.finish()
}

// Remove strikes out a document, if it is there.
func (s *Store) Remove(id schemas.DocumentID) error {
	earlier, err := s.locate(id)
	for _, at := range []location{earlier, s.put[keyOf(id)]} {
		if at.segment != nil {
			at.segment.gone[at.row] = true
		}
	}
	return err
}

// Withdraw strikes out each earlier document whose label is chosen, unless it has been put tonight, and returns their number.
// It may still be put afterwards.
func (s *Store) Withdraw(isChosen func(Label) bool) (withdrawn int, err error) {
	for _, earlier := range s.earlier {
		chosen, some := earlier.index.choose(isChosen)
		if !some {
			continue
		}
		if err := earlier.index.loadRows(); err != nil {
			return 0, err
		}
		for row, isGone := range earlier.gone {
			if !isGone && chosen[earlier.index.rows.label(row)] && !s.confirmed[location{earlier, row}] {
				earlier.gone[row] = true
				withdrawn++
			}
		}
	}
	return withdrawn, nil
}

// Purge is Withdraw, and also takes the documents' text, in every version, out of tonight's files.
func (s *Store) Purge(isChosen func(Label) bool) error {
	for _, earlier := range s.earlier {
		s.purged[earlier] = s.purged[earlier] || slices.ContainsFunc(earlier.index.Labels, isChosen)
	}
	_, err := s.Withdraw(isChosen)
	return err
}

// choose tests each label, and reports whether one passed.
func (x *index) choose(isChosen func(Label) bool) (chosen []bool, some bool) {
	for _, label := range x.Labels {
		chosen = append(chosen, isChosen == nil || isChosen(label))
	}
	return chosen, slices.Contains(chosen, true)
}

// Revise lets a function change each earlier document that has not been put tonight. It reads the whole archive.
func (s *Store) Revise(ctx context.Context, revise func(*schemas.Document)) error {
	for _, earlier := range s.earlier {
		err := earlier.eachDocument(func(row int, document *schemas.Document) error {
			if earlier.gone[row] || s.confirmed[location{earlier, row}] {
				return nil
			}
			revise(document)
			return cmp.Or(s.Put(document), ctx.Err())
		})
		if err != nil {
			return err
		}
	}
	return nil
}
