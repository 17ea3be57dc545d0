package export

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/pipeline"
)

// Format is a format of file, and the extension of its name.
type Format string

// The formats.
const (
	Arrow   Format = "arrow"
	GeoJSON Format = "geojson"
	CSV     Format = "csv"
)

const (
	// workDir has one fixed name, so that each export clears what a killed one left.
	workDir    = ".placegate-export"
	writeBytes = 1 << 20
)

// Files says where tables are written, and how.
type Files struct {
	Dir    string
	Format Format
	// Verbatim writes CSV for programs rather than spreadsheets: with no byte order mark and no guard against formulas.
	Verbatim bool
	// Keep are files that must not be replaced, such as the market's own tables.
	Keep []string
}

// rowWriter encodes one table.
type rowWriter interface {
	write(row) error
	close() error
}

// Write writes a file for each table. Files of the same names are replaced only once all are whole and on the disk;
// other files are left alone.
func (e *Export) Write(ctx context.Context, files Files) ([]Exported, error) {
	if err := files.checkTargets(e.tables); err != nil {
		return nil, err
	}
	draft, finish, err := beginDraft(files.Dir)
	if err != nil {
		return nil, err
	}
	defer finish()

	exported := make([]Exported, len(e.tables))
	tasks := pool.New().WithMaxGoroutines(runtime.GOMAXPROCS(0)).WithContext(ctx).WithCancelOnError().WithFirstError()
	for i, t := range e.tables {
		exported[i] = t.exported(filepath.Join(files.Dir, files.names(t)[0]))
		tasks.Go(func(ctx context.Context) error { return e.writeTable(ctx, files, draft, t, &exported[i]) })
	}
	if err := tasks.Wait(); err != nil {
		return nil, err
	}
	for _, t := range e.tables {
		for _, name := range files.names(t) {
			if err := os.Rename(filepath.Join(draft, name), filepath.Join(files.Dir, name)); err != nil {
				return nil, err
			}
		}
	}
	return exported, nil
}

// names returns the name of a table's file, and then of any that goes with it.
func (f Files) names(t *table) []string {
	name := t.name + "." + string(f.Format)
	if f.Format == CSV {
		return []string{name, name + csvNotesSuffix}
	}
	return []string{name}
}

// checkTargets finds now what would stop the files from being put in place together, or would lose data.
func (f Files) checkTargets(tables []*table) error {
	if release := enclosingRelease(f.Dir); release != "" {
		return fmt.Errorf("%s is a release, which must not change; choose another folder", release)
	}
	for _, t := range tables {
		for _, name := range f.names(t) {
			if err := f.checkTarget(filepath.Join(f.Dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (f Files) checkTarget(path string) error {
	target, err := os.Stat(path)
	if err == nil && !target.Mode().IsRegular() {
		return fmt.Errorf("%s is in the way, and is not a file; move it, or choose another folder", path)
	}
	for _, kept := range f.Keep {
		if input, keptErr := os.Stat(kept); err == nil && keptErr == nil && os.SameFile(input, target) {
			return fmt.Errorf("%s is an input of the market, and would be replaced; choose another folder", path)
		}
	}
	return nil
}

// enclosingRelease returns the folder of the release that dir is or lies in, or "".
func enclosingRelease(dir string) string {
	dir, err := filepath.Abs(dir)
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		_, manifestErr := os.Stat(filepath.Join(dir, "manifest.json"))
		_, viewsErr := os.Stat(filepath.Join(dir, "views.sql"))
		if manifestErr == nil && viewsErr == nil {
			return dir
		}
	}
	return ""
}

// beginDraft locks and empties a folder inside dir, from which files can be renamed into place.
func beginDraft(dir string) (draft string, finish func(), err error) {
	root := filepath.Join(dir, workDir)
	if err := os.MkdirAll(root, 0o777); err != nil {
		return "", nil, err
	}
	lock := flock.New(filepath.Join(root, "lock"))
	if locked, err := lock.TryLock(); err != nil {
		return "", nil, err
	} else if !locked {
		return "", nil, fmt.Errorf("%s: %w; wait for it to finish", dir, pipeline.ErrLocked)
	}
	finish = func() {
		os.RemoveAll(root)
		lock.Close()
	}
	draft = filepath.Join(root, "draft")
	if err := errors.Join(os.RemoveAll(draft), os.Mkdir(draft, 0o777)); err != nil {
		finish()
		return "", nil, err
	}
	return draft, finish, nil
}

func (e *Export) writeTable(ctx context.Context, files Files, draft string, t *table, counts *Exported) error {
	names, release := files.names(t), e.manifest.Release
	if files.Format == CSV {
		notes, err := encodeCSVNotes(names[0], t, release)
		if err == nil {
			err = os.WriteFile(filepath.Join(draft, names[1]), notes, 0o666)
		}
		if err != nil {
			return err
		}
	}
	file, err := os.Create(filepath.Join(draft, names[0]))
	if err != nil {
		return err
	}
	defer file.Close()
	buffered := bufio.NewWriterSize(file, writeBytes)
	var writer rowWriter
	switch files.Format {
	case Arrow:
		writer, err = newArrowWriter(file, t, release)
	case GeoJSON:
		writer, err = newGeoJSONWriter(buffered, t, release)
	case CSV:
		writer, err = newCSVWriter(buffered, t, files.Verbatim)
	default:
		err = fmt.Errorf("there is no format %q", files.Format)
	}
	if err != nil {
		return err
	}
	if err := e.copyRows(ctx, t, counts, writer.write); err != nil {
		return err
	}
	return errors.Join(writer.close(), buffered.Flush(), file.Sync(), file.Close())
}
