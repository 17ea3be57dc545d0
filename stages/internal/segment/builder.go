package segment

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"

	"github.com/parquet-go/parquet-go"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// Pages and row groups are small, since a search reads single rows.
const (
	pageBytes = 32 << 10
	groupRows = 8192
	batchRows = 16
)

// builder writes a new segment, and holds only its index in memory.
type builder struct {
	*segment
	dir      string
	file     *os.File
	writer   *parquet.GenericWriter[schemas.Document]
	batch    []schemas.Document
	indexer  *indexer
	evidence []byte
}

func newBuilder(name, dir string) (*builder, error) {
	b := &builder{segment: newSegment(schemas.Segment{Name: name, Format: format}), dir: dir, indexer: newIndexer()}
	file, err := os.Create(b.make(documentsFile, dir))
	if err != nil {
		return nil, err
	}
	b.file, b.writer = file, parquet.NewGenericWriter[schemas.Document](file,
		parquet.Compression(&parquet.Zstd), parquet.PageBufferSize(pageBytes), parquet.MaxRowsPerRowGroup(groupRows),
		parquet.DefaultEncodingFor(parquet.ByteArray, &parquet.Plain), parquet.DataPageStatistics(false), parquet.SkipPageBounds("text"),
	)
	return b, nil
}

// make returns the path at which to write one of the segment's files tonight.
func (s *segment) make(file, dir string) string {
	s.paths[file], s.made[file] = filepath.Join(dir, file), true
	return s.paths[file]
}

func (b *builder) add(document *schemas.Document, current version, origin location) error {
	b.indexer.add(document, current)
	b.gone, b.origins = append(b.gone, false), append(b.origins, origin)
	b.Documents, b.Passages, b.TextBytes = b.Documents+1, int32(b.indexer.Passages), b.TextBytes+int64(len(document.Text))
	if document.Kind != schemas.DocumentArticle {
		b.evidence = fmt.Appendf(b.evidence, "%s %s\n", document.SHA256, document.ID)
	}
	if b.batch = append(b.batch, *document); len(b.batch) < batchRows {
		return nil
	}
	return b.flush()
}

func (b *builder) flush() error {
	_, err := b.writer.Write(b.batch)
	b.batch = b.batch[:0]
	return err
}

func (b *builder) finish() error {
	return errors.Join(
		b.flush(), b.writer.Close(), b.file.Close(),
		b.indexer.write(b.make(indexFile, b.dir)),
		os.WriteFile(b.make(schemas.EvidenceList, b.dir), b.evidence, fileMode),
	)
}

// eachDocument visits every row in order, struck out or not.
func (s *segment) eachDocument(visit func(row int, document *schemas.Document) error) error {
	row := 0
	for document, err := range s.documents() {
		if err == nil {
			err = visit(row, &document)
		}
		if err != nil {
			return err
		}
		row++
	}
	return nil
}

func (s *segment) documents() iter.Seq2[schemas.Document, error] {
	return pipeline.ReadTable(filepath.Dir(s.paths[documentsFile]), schemas.Documents)
}

// rowReader reads single rows of a segment's documents.
type rowReader struct {
	file  *os.File
	table *parquet.File
}

func openRows(path string) (*rowReader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	reader := &rowReader{file: file}
	info, err := file.Stat()
	if err == nil {
		reader.table, err = parquet.OpenFile(file, info.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w: %w", path, errDamaged, err), file.Close())
	}
	return reader, nil
}

func (r *rowReader) read(row int) (document schemas.Document, err error) {
	defer func() {
		// The library may panic on a damaged page.
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
		if err != nil {
			err = fmt.Errorf("%s: %w: %w", r.file.Name(), errDamaged, err)
		}
	}()
	skipped := int64(row)
	for _, group := range r.table.RowGroups() {
		if skipped < group.NumRows() {
			return readRow(group, skipped)
		}
		skipped -= group.NumRows()
	}
	return document, io.ErrUnexpectedEOF
}

func readRow(group parquet.RowGroup, row int64) (schemas.Document, error) {
	// Without its offsets at hand, a column is read from its start.
	for _, column := range group.ColumnChunks() {
		if _, err := column.OffsetIndex(); err != nil {
			return schemas.Document{}, err
		}
	}
	reader := parquet.NewGenericRowGroupReader[schemas.Document](group)
	defer reader.Close()
	if err := reader.SeekToRow(row); err != nil {
		return schemas.Document{}, err
	}
	documents := make([]schemas.Document, 1)
	if count, err := reader.Read(documents); count == 0 {
		return schemas.Document{}, errors.Join(io.ErrUnexpectedEOF, err)
	}
	return documents[0], nil
}
