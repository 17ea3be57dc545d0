package export

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const restrictedColumn = "restricted"

// pointers are the columns that lead from a row to another entity, and say nothing else of it. A secret in one of
// them is cleared; a secret anywhere else takes its row with it.
var pointers = []string{"parent_id", "supersedes", "superseded_by", "moved_from"}

// osmSources start the ids of OSM objects, which are never restricted, whatever they are joined to.
var osmSources = []string{"node", "way", "relation"}

// secrets are the ids of what may not be redistributed, and of the rows that rest on it.
type secrets struct {
	ids map[string]bool
	// sources name the restricted table sources. All their ids are secret, even those of rows that became no record.
	sources map[string]bool
}

type restrictedRow struct {
	SourceID   string `parquet:"source_id,optional"`
	Restricted bool   `parquet:"restricted"`
}

func findSecrets(ctx context.Context, tables []*table) (*secrets, error) {
	s := &secrets{ids: map[string]bool{}, sources: map[string]bool{}}
	spreading := false
	for _, t := range tables {
		found, err := s.addRestrictedSources(t)
		if err != nil {
			return nil, err
		}
		spreading = spreading || found
	}
	for spreading {
		before := len(s.ids)
		for _, t := range tables {
			if err := s.addWithheldRows(ctx, t); err != nil {
				return nil, err
			}
		}
		spreading = len(s.ids) > before
	}
	return s, nil
}

// addRestrictedSources reports whether a table has any restricted row.
func (s *secrets) addRestrictedSources(t *table) (found bool, err error) {
	if t.index(restrictedColumn) < 0 {
		return false, nil
	}
	narrow := schemas.Table[restrictedRow]{TableInfo: schemas.TableInfo{Name: t.name}}
	for row, err := range pipeline.ReadTable(filepath.Dir(t.path), narrow) {
		if err != nil {
			return false, err
		}
		if !row.Restricted {
			continue
		}
		found = true
		source, _, _ := strings.Cut(row.SourceID, "/")
		switch {
		// An entity may be restricted for its name alone, while the record of its geometry is open.
		case source == "" || slices.Contains(osmSources, source) || t.name == schemas.Entities.Name:
		case t.name == schemas.Records.Name:
			s.sources[source] = true
		default:
			s.ids[row.SourceID] = true
		}
	}
	return found, nil
}

// addWithheldRows makes a secret of the id of each row that cannot go out.
func (s *secrets) addWithheldRows(ctx context.Context, t *table) error {
	key := t.keyIndex()
	if key < 0 || t.columns[key].name == sourceIDColumn {
		return nil
	}
	screen := s.screen(t)
	for values, err := range t.rows(ctx) {
		if err != nil {
			return err
		}
		if !screen(values) {
			s.ids[values[key].(string)] = true
		}
	}
	return nil
}

// screen returns a function that clears a row's pointers to secrets, and reports whether the row may go out.
func (s *secrets) screen(t *table) func(row) bool {
	restricted := t.index(restrictedColumn)
	return func(values row) bool {
		if restricted >= 0 && values[restricted] == true {
			return false
		}
		if len(s.ids) == 0 && len(s.sources) == 0 {
			return true
		}
		for i, c := range t.columns {
			// A map holds a source's own text, and no id of ours.
			if c.kind == kindMap || !s.areIn(values[i]) {
				continue
			}
			if !slices.Contains(pointers, c.name) {
				return false
			}
			if list, isList := values[i].([]any); isList {
				values[i] = slices.DeleteFunc(list, s.areIn)
			} else {
				values[i] = nil
			}
		}
		return true
	}
}

func (s *secrets) areIn(value any) bool {
	switch value := value.(type) {
	case string:
		source, _, hasSource := strings.Cut(value, "/")
		return s.ids[value] || hasSource && s.sources[source]
	case []any:
		return slices.ContainsFunc(value, s.areIn)
	default:
		return false
	}
}
