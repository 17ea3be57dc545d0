// Package export copies the tables of a release into other formats and into PostGIS.
//
// It learns each table's columns from its Parquet file, so it needs no change when a table or a column is added.
package export

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

const parquetSuffix = ".parquet"

// Release is a folder of tables, and what describes them.
type Release struct {
	Dir      string
	Manifest *schemas.Manifest
	// Declared are the tables that this program's stages write. The manifest alone does not tell a private table from a
	// public one that is withheld for its restricted rows.
	Declared []schemas.TableInfo
	// Restricted names the sources that may not be redistributed. Rows alone may not tell: a document can be quoted as
	// evidence and have no row of its own.
	Restricted []string
}

// Selection says which tables go out.
type Selection struct {
	// Tables are their names. None means all that may go out.
	Tables []string
	// Private lets private tables go out.
	Private bool
}

// SelectionError reports a Selection that the release cannot meet.
type SelectionError struct {
	error
}

// Exported is what became of one table.
type Exported struct {
	Table string `json:"table"`
	Rows  int64  `json:"rows"`
	// Withheld counts the rows that are restricted or that refer to what is.
	Withheld int64 `json:"withheld"`
	// To is a file, or a table of the database.
	To       string   `json:"to"`
	Licences []string `json:"licences"`
}

// Export is the tables of a release that are about to go out.
type Export struct {
	manifest *schemas.Manifest
	tables   []*table
	secrets  *secrets
}

// Prepare checks a release, chooses its tables, and finds what must stay out of them.
func Prepare(ctx context.Context, release Release, selection Selection) (*Export, error) {
	all, err := release.openTables()
	if err != nil {
		return nil, err
	}
	e := &Export{manifest: release.Manifest}
	if e.tables, err = selection.choose(all); err != nil {
		return nil, err
	}
	if err := findLicences(release, all); err != nil {
		return nil, err
	}
	e.secrets, err = findSecrets(ctx, all, release.Restricted)
	return e, err
}

// copyRows gives write each row of a table that may go out, and counts those and the others.
func (e *Export) copyRows(ctx context.Context, t *table, counts *Exported, write func(row) error) error {
	screen := e.secrets.screen(t)
	for values, err := range t.rows(ctx) {
		if err != nil {
			return err
		}
		if !screen(values) {
			counts.Withheld++
			continue
		}
		if err := write(values); err != nil {
			return fmt.Errorf("row %d of %s: %w", counts.Rows+counts.Withheld+1, t.name, err)
		}
		counts.Rows++
	}
	return nil
}

// table is one Parquet file of a release.
type table struct {
	name, path  string
	description string
	public      bool
	columns     []*column
	// licences are those of the rows that are not restricted, in order.
	licences []string
}

// index returns the position of a column, or -1.
func (t *table) index(name string) int {
	return slices.IndexFunc(t.columns, func(c *column) bool { return c.name == name })
}

func (t *table) exported(to string) Exported {
	return Exported{Table: t.name, To: to, Licences: t.licences}
}

// openTables checks and describes every table, wanted or not, because any of them may say what is restricted.
func (r Release) openTables() ([]*table, error) {
	var tables []*table
	for _, output := range r.Manifest.Outputs {
		name, isTable := strings.CutSuffix(output.Name, parquetSuffix)
		// The search index is bytes that only this program reads, and restricted names could not be taken out of them.
		if !isTable || strings.Contains(name, "/") || name == schemas.SearchIndex.Name {
			continue
		}
		t := &table{name: name, path: filepath.Join(r.Dir, output.Name), public: output.Public}
		if err := checkHash(t.path, output.SHA256); err != nil {
			return nil, fmt.Errorf("the release %s is damaged: %w; run again to remake it, or roll back", r.Manifest.Release, err)
		}
		var err error
		if t.columns, err = readColumns(t.path); err != nil {
			return nil, fmt.Errorf("%s: %w", t.path, err)
		}
		if at := slices.IndexFunc(r.Declared, func(info schemas.TableInfo) bool { return info.Name == name }); at >= 0 {
			t.description = "A row is " + r.Declared[at].Row + "."
			t.public = t.public || r.Declared[at].Public && t.index(restrictedColumn) >= 0
		}
		tables = append(tables, t)
	}
	return tables, nil
}

func checkHash(path, want string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != want {
		return fmt.Errorf("%s does not match its recorded hash", path)
	}
	return nil
}

func (s Selection) choose(all []*table) ([]*table, error) {
	var chosen []*table
	var names []string
	for _, t := range all {
		names = append(names, t.name)
		named, allowed := slices.Contains(s.Tables, t.name), t.public || s.Private
		if named && !allowed {
			return nil, SelectionError{fmt.Errorf("the table %s is private; add --private to export it", t.name)}
		}
		if named || allowed && len(s.Tables) == 0 {
			chosen = append(chosen, t)
		}
	}
	for _, name := range s.Tables {
		if !slices.Contains(names, name) {
			return nil, SelectionError{fmt.Errorf("there is no table %q; the release has: %s", name, strings.Join(names, ", "))}
		}
	}
	if len(chosen) == 0 {
		return nil, SelectionError{errors.New("the release has no public table; add --private to export the others")}
	}
	return chosen, nil
}
