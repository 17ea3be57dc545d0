package tablefile

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/tablerow"
)

// GeometryColumn is the wanted column that takes the geometry which a GeoJSON, GeoParquet or GeoArrow file declares.
const GeometryColumn = "geometry"

// Column is a column that a caller wants.
type Column struct {
	// Name is the canonical name, by which cells are reached.
	Name string `yaml:"name"`
	// Spellings are the other headers that stand for it, best first. They are compared by HeaderKey.
	Spellings []string `yaml:"spellings"`
	// Required makes a file without the column an error.
	Required bool `yaml:"required"`
}

// Columns returns the columns that data/tables/<kind>.yaml lists, such as those of "labels".
// It panics if there is no such list, which no input can cause.
func Columns(kind string) []Column {
	return embedded.MustLoad[[]Column]("tables/" + kind + ".yaml")
}

// HeaderKey reduces a header to its letters and digits, in lower case and without accents.
func HeaderKey(header string) string {
	return strings.Map(func(letter rune) rune {
		if unicode.IsLetter(letter) || unicode.IsDigit(letter) {
			return unicode.ToLower(letter)
		}
		return -1
	}, norm.NFKD.String(header))
}

// spelling ties a header to a wanted column. The lowest rank wins.
type spelling struct {
	column string
	rank   int
}

// wanted recognises the headers of the wanted columns.
type wanted struct {
	columns []Column
	mapping map[string]string
	// spellings holds, by HeaderKey, the spellings of the columns that the mapping does not name.
	spellings map[string]spelling
	// mapped holds, by HeaderKey, the column of each header in the mapping.
	mapped map[string]string
}

func newWanted(columns []Column, mapping map[string]string) (*wanted, error) {
	w := &wanted{columns: columns, mapping: mapping, spellings: map[string]spelling{}, mapped: map[string]string{}}
	var names []string
	for _, column := range columns {
		names = append(names, column.Name)
		if _, isMapped := mapping[column.Name]; isMapped {
			continue
		}
		for rank, text := range slices.Backward(append([]string{column.Name}, column.Spellings...)) {
			w.spellings[HeaderKey(text)] = spelling{column: column.Name, rank: rank}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(mapping)) {
		if !slices.Contains(names, name) {
			return nil, tablerow.FileFault("map only "+strings.Join(names, ", "), "the column mapping names %q, which is no column", name)
		}
		if key := HeaderKey(mapping[name]); key != "" {
			w.mapped[key] = name
		}
	}
	return w, nil
}

// recognise finds the column that a header stands for. A remark in brackets, as in "Latitude (deg)", lowers its rank.
func (w *wanted) recognise(header string) (spelling, bool) {
	const longestHeader, remarkRank = 256, 1000
	if len(header) > longestHeader {
		return spelling{}, false
	}
	key := HeaderKey(header)
	if column, ok := w.mapped[key]; ok {
		return spelling{column: column}, true
	}
	if found, ok := w.spellings[key]; ok {
		return found, true
	}
	if bracket := strings.IndexAny(header, "(["); bracket > 0 && strings.ContainsAny(header[len(header)-1:], ")]") {
		found, ok := w.spellings[HeaderKey(header[:bracket])]
		found.rank += remarkRank + bracket
		return found, ok
	}
	return spelling{}, false
}

// count returns how many of the wanted columns a row names.
func (w *wanted) count(cells []string) int {
	named := map[string]bool{}
	for _, cell := range cells {
		if found, ok := w.recognise(tablerow.Trim(cell)); ok {
			named[found.column] = true
		}
	}
	return len(named)
}
