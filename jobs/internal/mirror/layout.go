package mirror

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/placegate/placegate/jobs/internal/export"
	"github.com/placegate/placegate/jobs/internal/objectstore"
	"github.com/placegate/placegate/schemas"
)

const (
	manifestFormat = 1
	tablesDir      = "tables/"
	releaseSiteDir = "site/"
)

// layout names a market's objects. No name holds a release, so a new release replaces the old, and no row is read twice.
type layout struct {
	market string
}

func (l layout) partition() string {
	return "market=" + l.market
}

func (l layout) table(name string) string {
	return path.Join(tablesDir, name, l.partition(), "data.parquet")
}

// ownsTable tells the market's tables from other markets', and from whatever else is kept beside them.
func (l layout) ownsTable(object string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(object, tablesDir), "/")
	return object == l.table(name)
}

func (l layout) siteDir() string {
	return "sites/" + l.market + "/"
}

func (l layout) manifest() string {
	return path.Join("manifests", l.partition(), "manifest.json")
}

// manifest describes the mirror. It is made afresh, since the release's own names private inputs, requests and tables.
type manifest struct {
	FormatVersion int             `json:"format_version"`
	Release       string          `json:"release"`
	AsOf          string          `json:"as_of"`
	Tables        []manifestTable `json:"tables"`
	Site          []schemas.File  `json:"site,omitempty"`
}

type manifestTable struct {
	Table string `json:"table"`
	schemas.File
	Licences    []string `json:"licences"`
	Attribution string   `json:"attribution,omitempty"`
}

// contents are what the mirror should hold.
type contents struct {
	files    []objectstore.File
	manifest objectstore.File
	// withheld counts the rows that were taken out of the tables.
	withheld int64
}

// gather checks the public part of a release against its manifest. It writes in scratch the files that the release lacks.
func (l layout) gather(ctx context.Context, release export.Release, scratch string) (*contents, error) {
	prepared, err := export.Prepare(ctx, release, export.Selection{})
	if err != nil {
		return nil, err
	}
	tables, err := prepared.Parquet(ctx, scratch)
	if err != nil {
		return nil, err
	}
	wanted := &contents{}
	described := manifest{FormatVersion: manifestFormat, Release: release.Manifest.Release, AsOf: release.Manifest.AsOf}
	for _, table := range tables {
		file, err := objectstore.Describe(l.table(table.Table), table.To)
		if err != nil {
			return nil, err
		}
		wanted.files, wanted.withheld = append(wanted.files, file), wanted.withheld+table.Withheld
		described.Tables = append(described.Tables, manifestTable{
			Table: table.Table, File: schemas.File{Name: file.Name, SHA256: file.SHA256, Bytes: file.Bytes, Rows: &table.Rows},
			Licences: table.Licences, Attribution: table.Attribution(),
		})
	}
	for _, output := range release.Manifest.Outputs {
		page, isPage := strings.CutPrefix(output.Name, releaseSiteDir)
		if !isPage || !output.Public {
			continue
		}
		file, err := objectstore.Describe(l.siteDir()+page, filepath.Join(release.Dir, filepath.FromSlash(output.Name)))
		if err != nil || file.SHA256 != output.SHA256 {
			return nil, fmt.Errorf("%s is missing or changed in the release %s; run again to remake it", output.Name, described.Release)
		}
		wanted.files = append(wanted.files, file)
		described.Site = append(described.Site, schemas.File{Name: file.Name, SHA256: file.SHA256, Bytes: file.Bytes})
	}
	// On one line, it is also a row of JSON Lines, which is what Spark and Trino read.
	text, err := json.Marshal(described)
	if err != nil {
		return nil, err
	}
	written := filepath.Join(scratch, "manifest.json")
	if err := os.WriteFile(written, append(text, '\n'), 0o666); err != nil {
		return nil, err
	}
	wanted.manifest, err = objectstore.Describe(l.manifest(), written)
	return wanted, err
}
