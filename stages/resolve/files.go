package resolve

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// The reasons of the stage's problems.
const (
	reasonBadRow       schemas.Reason = "bad_row"
	reasonUnknownPlace schemas.Reason = "unknown_place"
)

// rowFault is why a row of a user's table is left out.
type rowFault struct {
	reason schemas.Reason
	detail string
}

// readTable visits the rows of a configured table of a kind that data/tables lists. A bad row becomes a problem.
func (n *night) readTable(path, kind string, visit func(*tablefile.Row) *rowFault) error {
	// A log may repeat one fault a million times.
	const mostProblems = 1000
	if path == "" {
		return nil
	}
	kept, err := n.env.Input(path)
	if err != nil {
		return err
	}
	table, err := tablefile.Open(kept, tablefile.Options{Columns: tablefile.Columns(kind), ShownPath: path, KeepBadRows: true})
	if err != nil {
		return err
	}
	defer table.Close()
	var rows, faults int64
	for ; table.Next(); rows++ {
		row := table.Row()
		fault := &rowFault{reasonBadRow, row.Fault()}
		if fault.detail == "" {
			fault = visit(row)
		}
		if fault == nil {
			continue
		}
		if faults++; faults <= mostProblems {
			n.problems = append(n.problems, schemas.Problem{
				SourceID: schemas.SourceID(placetable.Stem(path) + "/" + strconv.Itoa(row.Number())),
				Reason:   fault.reason, Detail: row.Position().String() + ": " + fault.detail,
			})
		}
	}
	if faults > mostProblems {
		n.problems[len(n.problems)-1].Detail += fmt.Sprintf("; %d later rows that are left out are not listed", faults-mostProblems)
	}
	n.env.SetInputRows(path, rows)
	return table.Err()
}

// locate finds the one place that a cell names by its entity id, source id or slug, or by its id in one of the market's tables.
func (n *night) locate(index *gazetteer.Index, reference string) (gazetteer.Entity, *rowFault) {
	if entity, found := index.Lookup(reference); found {
		return entity, nil
	}
	var only gazetteer.Entity
	for _, table := range n.options.Tables {
		entity, found := index.Lookup(table + "/" + reference)
		if found && only.ID != "" && only.ID != entity.ID {
			return entity, &rowFault{reasonUnknownPlace, fmt.Sprintf("%q is an id in several tables; write it as %s/%[1]s", reference, table)}
		}
		if found {
			only = entity
		}
	}
	if only.ID == "" {
		return only, &rowFault{reasonUnknownPlace, fmt.Sprintf("%.80q is not the entity id, source id or slug of one place", reference)}
	}
	return only, nil
}

// countPattern is a whole number as spreadsheets write one: "12", "12.0", "1,200", "1 200".
var countPattern = regexp.MustCompile(`^(\d{1,12}|\d{1,3}(?:[,.'’\p{Zs}]\d{3}){1,3})(?:[.,]0{1,2})?$`)

func parseCount(text string) (int64, *rowFault) {
	found := countPattern.FindStringSubmatch(text)
	if found == nil {
		return 0, &rowFault{reasonBadRow, fmt.Sprintf("%.80q is not a count", text)}
	}
	digits := strings.FieldsFunc(found[1], func(char rune) bool { return char < '0' || char > '9' })
	count, _ := strconv.ParseInt(strings.Join(digits, ""), 10, 64) // The pattern allows at most 12 digits.
	return count, nil
}
