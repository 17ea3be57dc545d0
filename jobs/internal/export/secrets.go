package export

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

const restrictedColumn = "restricted"

// pointers are the columns that only lead from a row to others, by table. A secret in one of them is cleared; a secret
// anywhere else takes its row with it.
var pointers = map[string][]string{
	"entities":    {"parent_id", "supersedes", "superseded_by"},
	"boundaries":  {"replaces", "verdict_id", "moves_with"},
	"attachments": {"moved_from"},
}

// secrets are the ids of what may not be redistributed, and of the rows that rest on it.
type secrets struct {
	ids map[string]bool
	// restricted tells, by the start of their ids, of the sources that are restricted or open as a whole. So the id of
	// a row that became no record is secret too, and an OSM object is never secret, whatever it is joined to.
	restricted map[string]bool
	// exist is false for a release with nothing restricted.
	exist bool
}

type restrictedRow struct {
	SourceID   string `parquet:"source_id,optional"`
	Restricted bool   `parquet:"restricted"`
}

func findSecrets(ctx context.Context, tables []*table, restricted []string) (*secrets, error) {
	s := &secrets{ids: map[string]bool{}, restricted: map[string]bool{"node": false, "way": false, "relation": false}}
	for _, source := range restricted {
		s.restricted[source], s.exist = true, true
	}
	for _, t := range tables {
		if err := s.addRestrictedSources(t); err != nil {
			return nil, err
		}
	}
	maps.DeleteFunc(s.ids, func(id string, _ bool) bool {
		_, known := s.restricted[sourceOf(id)]
		return known
	})
	for spreading := s.exist; spreading; {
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

func (s *secrets) addRestrictedSources(t *table) error {
	if t.index(restrictedColumn) < 0 {
		return nil
	}
	narrow := schemas.Table[restrictedRow]{TableInfo: schemas.TableInfo{Name: t.name}}
	for row, err := range pipeline.ReadTable(filepath.Dir(t.path), narrow) {
		if err != nil {
			return err
		}
		s.exist = s.exist || row.Restricted
		if source := sourceOf(row.SourceID); t.name == schemas.Records.Name {
			s.restricted[source] = s.restricted[source] || row.Restricted
		} else if row.Restricted && source != "" {
			s.ids[row.SourceID] = true
		}
	}
	return nil
}

// sourceOf returns what comes before the slash of a source id, or "" for other text.
func sourceOf(id string) string {
	if source, _, found := strings.Cut(id, "/"); found {
		return source
	}
	return ""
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
	return func(values row) bool {
		for i, c := range t.columns {
			if c.isRestricted(values[i]) {
				return false
			}
		}
		if !s.exist {
			return true
		}
		for i, c := range t.columns {
			// A map holds a source's own text, and no id of ours.
			if c.kind == kindMap || !s.areIn(values[i]) {
				continue
			}
			if !slices.Contains(pointers[t.name], c.name) {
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

// isRestricted looks inside nested values too, where the registry keeps records whose source has since left the market.
func (c *column) isRestricted(value any) bool {
	nested, _ := value.([]any)
	switch c.kind {
	case kindBool:
		return c.name == restrictedColumn && value == true
	case kindList:
		return slices.ContainsFunc(nested, c.children[0].isRestricted)
	case kindStruct:
		for i, member := range nested {
			if c.children[i].isRestricted(member) {
				return true
			}
		}
	}
	return false
}

func (s *secrets) areIn(value any) bool {
	switch value := value.(type) {
	case string:
		return s.ids[value] || s.restricted[sourceOf(value)]
	case []any:
		return slices.ContainsFunc(value, s.areIn)
	default:
		return false
	}
}
