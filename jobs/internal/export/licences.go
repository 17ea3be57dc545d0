package export

import (
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const (
	licenceColumn = "licence"
	// licenceJoint stands between the licences of a row that has several.
	licenceJoint   = " AND "
	osmAttribution = "© OpenStreetMap contributors, ODbL 1.0, https://www.openstreetmap.org/copyright"
)

type licenceRow struct {
	Licence    string `parquet:"licence,optional"`
	Restricted bool   `parquet:"restricted"`
}

// findLicences gives each table the licences that its rows name. A table that names none may derive from any other, so
// it gets all of the release's.
func findLicences(release Release, tables []*table) error {
	ofRelease := map[string]bool{}
	var derived []*table
	for _, t := range tables {
		named := map[string]bool{}
		switch {
		case t.name == schemas.Places.Name || t.name == schemas.Features.Name:
			if release.hasRows(t) {
				named[schemas.OSMLicence] = true
			}
		case t.index(licenceColumn) < 0:
			derived = append(derived, t)
		default:
			if err := addLicences(named, release.Dir, t); err != nil {
				return err
			}
		}
		t.licences = sortedKeys(named)
		maps.Copy(ofRelease, named)
	}
	for _, t := range derived {
		t.licences = sortedKeys(ofRelease)
	}
	return nil
}

func (r Release) hasRows(t *table) bool {
	return slices.ContainsFunc(r.Manifest.Outputs, func(output schemas.File) bool {
		return output.Name == t.name+parquetSuffix && output.Rows != nil && *output.Rows > 0
	})
}

func addLicences(named map[string]bool, dir string, t *table) error {
	for row, err := range pipeline.ReadTable(dir, schemas.Table[licenceRow]{TableInfo: schemas.TableInfo{Name: t.name}}) {
		if err != nil {
			return err
		}
		if row.Licence == "" || row.Restricted {
			continue
		}
		for licence := range strings.SplitSeq(row.Licence, licenceJoint) {
			named[licence] = true
		}
	}
	return nil
}

// sortedKeys never returns nil, which JSON would show as null.
func sortedKeys(set map[string]bool) []string {
	return append([]string{}, slices.Sorted(maps.Keys(set))...)
}

// attribution is the credit that must be shown with the table's data, if there is one.
func (t *table) attribution() string {
	if slices.Contains(t.licences, schemas.OSMLicence) {
		return osmAttribution
	}
	return ""
}
