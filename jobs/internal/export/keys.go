package export

import "strings"

const sourceIDColumn = "source_id"

// primaryKeys are the columns that tell a table's rows apart. A table that is not here is exported with no key.
var primaryKeys = map[string][]string{
	"places":     {sourceIDColumn},
	"records":    {sourceIDColumn},
	"verdicts":   {"id"},
	"entities":   {"id"},
	"names":      {"id"},
	"boundaries": {"id"},
	"sources":    {"entity_id", sourceIDColumn},
	"edges":      {"from_id", "kind", "to_id"},
	"notes":      {"content_id"},
}

// keyIndex returns the position of the one column that names a row, or -1.
func (t *table) keyIndex() int {
	if key := primaryKeys[t.name]; len(key) == 1 {
		return t.index(key[0])
	}
	return -1
}

// isLookedUp reports a column that rows are found or joined by.
func (c *column) isLookedUp() bool {
	return c.kind == kindText && (c.name == "id" || c.name == "subject" || c.name == "slug" || strings.HasSuffix(c.name, "_id"))
}
