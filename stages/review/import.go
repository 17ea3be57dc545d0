package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/sheet"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// mostFaultsShown keeps the wrong file from filling the terminal.
const mostFaultsShown = 20

// ImportOptions say how to read a sheet.
type ImportOptions struct {
	// By signs the rows that have nobody under "by".
	By string
	// Reports reads users' reports in place of answers.
	Reports bool
	// Encoding names that of a text file, such as "windows-1256". By default it is detected.
	Encoding string
	// DryRun checks and counts, and writes nothing.
	DryRun bool
}

// Imported counts the rows of a sheet.
type Imported struct {
	Recorded int `json:"recorded"`
	// Repeated rows say what the ledger or an earlier row says already. Blank ones have no answer.
	Repeated int `json:"repeated"`
	Blank    int `json:"blank"`
	// Warnings name the rows whose evidence has changed or that overrule somebody, and what was assumed about the file.
	Warnings []string `json:"warnings,omitempty"`
}

// importer turns the rows of a sheet into entries.
type importer struct {
	*sitting
	options   ImportOptions
	directory *directory
	result    Imported
	entries   []schemas.Entry
	// earlier holds the first row on each question by each person.
	earlier map[string]earlierRow
}

type earlierRow struct {
	says     string
	position tablefile.Position
}

// Import writes the answers of a filled sheet to the ledger: all of them, or if any row is at fault, none.
// Importing a sheet again writes only what has changed in it.
func (d *Desk) Import(path string, options ImportOptions) (Imported, error) {
	d.turns.Lock()
	defer d.turns.Unlock()
	reader := &importer{options: options, earlier: map[string]earlierRow{}}
	var err error
	kind := "answers"
	if options.Reports {
		kind = "reports"
		reader.sitting, reader.directory, err = d.lookUp()
	} else {
		reader.sitting, err = d.sit()
	}
	if err != nil {
		return Imported{}, err
	}
	table, err := tablefile.Open(path, tablefile.Options{Columns: tablefile.Columns(kind), Encoding: options.Encoding})
	if err != nil {
		return Imported{}, err
	}
	defer table.Close()
	if err := reader.read(table); err != nil {
		return Imported{}, fmt.Errorf("nothing was imported\n%w", err)
	}
	if !options.DryRun {
		_, err = d.workspace.Append(reader.entries...)
	}
	return reader.result, err
}

func (r *importer) read(table *tablefile.Reader) error {
	var faults []error
	for table.Next() {
		err := r.add(table.Row())
		if refusal, refused := errors.AsType[*pipeline.InputError](err); refused {
			faults = append(faults, table.Row().Error(refusal.Err, ""))
		} else if err != nil {
			return err
		}
	}
	if more := len(faults) - mostFaultsShown; more > 0 {
		faults = append(faults[:mostFaultsShown], fmt.Errorf("and %d more rows", more))
	}
	r.result.Warnings = append(r.result.Warnings, table.Notes()...)
	return errors.Join(append(faults, table.Err())...)
}

func (r *importer) add(row *tablefile.Row) error {
	cells := map[string]string{}
	for _, column := range []string{"correction", "note", "by", "place", "value", "replaces"} {
		var err error
		if cells[column], err = sheet.Typed(row.Get(column)); err != nil {
			return refusef("%s: %w", column, err)
		}
	}
	signature := Signature{By: cmp.Or(cells["by"], r.options.By), Reason: cells["note"]}
	if r.options.Reports {
		field := schemas.Field{
			FactType: cmp.Or(schemas.FactType(row.Get("field")), fields.Remark), Value: cells["value"], Replaces: cells["replaces"],
		}
		if field.FactType == fields.Remark && field.Value == "" {
			field.Value, signature.Reason = signature.Reason, ""
		}
		return r.addReport(row, Amendment{Signature: signature, Place: cells["place"], Fields: []schemas.Field{field}, Report: true})
	}
	if row.Get("answer") == "" && cells["correction"] == "" {
		r.result.Blank++
		return nil
	}
	if seconds := row.Get("seconds"); seconds != "" {
		var err error
		if signature.Seconds, err = strconv.ParseFloat(strings.Replace(norm.NFKC.String(seconds), ",", ".", 1), 64); err != nil {
			return refusef("%s is not a number of seconds", quote(seconds))
		}
	}
	return r.addReply(row, Reply{
		Signature: signature, Question: row.Get("question_id"), Answer: row.Get("answer"), Correction: cells["correction"],
	})
}

func (r *importer) addReport(row *tablefile.Row, report Amendment) error {
	entries, err := r.statementOf(r.directory, report)
	if err != nil {
		return err
	}
	entry := &entries[0]
	key := fmt.Sprintf("%q %q %q", entry.By, entry.Reason, *entry.Statement)
	if _, seen := r.earlier[key]; seen || r.history.restated(entry) != nil {
		r.result.Repeated++
		return nil
	}
	r.earlier[key] = earlierRow{position: row.Position()}
	r.result.Recorded++
	r.entries = append(r.entries, *entry)
	return nil
}

func (r *importer) addReply(row *tablefile.Row, reply Reply) error {
	entries, err := r.entriesOf(reply)
	if err != nil {
		return err
	}
	topic, _, err := r.findTopic(reply.Question)
	if err != nil {
		return err
	}
	key, says := topic.key, gist(&entries[0])
	if r.Desk.options.Blind {
		key += strings.ToLower(entries[0].By)
	} else {
		says += string(entries[0].Decision.VerdictID)
	}
	earlier, seen := r.earlier[key]
	if seen && earlier.says != says {
		return refusef("%s answers the same question otherwise; keep one of the two", earlier.position)
	}
	r.earlier[key] = earlierRow{says: says, position: row.Position()}
	if seen || r.history.repeated(entries, true) != nil || r.history.hasSkip(&entries[0]) {
		r.result.Repeated++
		return nil
	}
	if warning := r.receipt(entries).Warning; warning != "" {
		r.result.Warnings = append(r.result.Warnings, fmt.Sprintf("%s: %s", row.Position(), warning))
	}
	r.result.Recorded++
	r.entries = append(r.entries, entries...)
	return nil
}

// hasSkip reports a skip that its author has made before.
func (h *history) hasSkip(entry *schemas.Entry) bool {
	if entry.Decision == nil || entry.Decision.Answer != schemas.AnswerSkip {
		return false
	}
	return slices.ContainsFunc(h.skipped[entry.Decision.VerdictID], func(old *schemas.Entry) bool {
		return old.Decision.Basis == entry.Decision.Basis && samePerson(old.By, entry.By)
	})
}
