package tablefile

import "github.com/placegate/placegate/stages/internal/tablerow"

// CheckMapping reports a mapping that names something which is none of some columns.
func CheckMapping(columns []Column, mapping map[string]string) error {
	_, err := newWanted(columns, mapping)
	return err
}

// Keys recognises the keys of objects that arrive one at a time, and so have no header in common.
type Keys struct {
	wanted *wanted
}

// NewKeys takes the columns and the mapping of [Options].
func NewKeys(columns []Column, mapping map[string]string) (*Keys, error) {
	wanted, err := newWanted(columns, mapping)
	return &Keys{wanted}, err
}

// Cells returns an object's values by column. Of several keys that stand for one column, the best that has a value wins.
func (k *Keys) Cells(object map[string]string) map[string]string {
	type choice struct {
		key  string
		rank int
	}
	cells, chosen := map[string]string{}, map[string]choice{}
	for key, value := range object {
		found, ok := k.wanted.recognise(key)
		if value = tablerow.Trim(value); !ok || value == "" {
			continue
		}
		if best, taken := chosen[found.column]; !taken || found.rank < best.rank || found.rank == best.rank && key > best.key {
			cells[found.column], chosen[found.column] = value, choice{key, found.rank}
		}
	}
	return cells
}
