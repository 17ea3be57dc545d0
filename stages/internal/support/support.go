// Package support checks that the facts of a release's notes are stated by the records that they cite.
//
// It shares no code with the composer of notes, and takes nothing from the graph's conclusions but which records are one
// place. It reads each document as a stranger would, follows each citation to an OSM object, a table's row, a document's
// snippet, a ledger entry or a merchant's answer, and looks for the cell there.
package support

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// Report is the outcome of a check.
type Report struct {
	// Notes were checked, and Cells counts their cells that are not empty.
	Notes, Cells int
	// Carried notes were not checked, since they stand from an earlier release while their area has no outline.
	Carried int
	Faults  []Fault
}

// Fault is a part of a note that breaks the format, or that its evidence does not support.
type Fault struct {
	Note string
	// Path is such as "$.blocks[0].rows[3][2]".
	Path    string
	Message string
}

// note is a document under check.
type note struct {
	*publication.Document
	row     schemas.Note
	records *records
	report  *Report
}

func (n *note) fail(path, format string, values ...any) {
	n.report.Faults = append(n.report.Faults, Fault{n.row.ContentID, path, fmt.Sprintf(format, values...)})
}

// Check checks the notes of the release in a folder. ledger is every entry, undone or not, since the release may be an old one.
func Check(ctx context.Context, dir string, ledger []schemas.Entry) (*Report, error) {
	rows, err := pipeline.Collect(readTable[schemas.Note](dir, schemas.Notes.TableInfo))
	if err != nil {
		return nil, err
	}
	report, cited := &Report{}, map[schemas.SourceID]bool{}
	var notes []*note
	for _, row := range rows {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if n := readNote(dir, row, report); n != nil {
			notes, cited[row.Area] = append(notes, n), true
			for _, item := range n.Evidence {
				cited[recordOf(item)] = true
			}
		}
	}
	held, err := readRecords(dir, cited, ledger)
	if err != nil {
		return nil, err
	}
	for _, n := range notes {
		if n.records = held; held.shapeless[n.row.Area] {
			report.Carried++
			continue
		}
		report.Notes++
		n.checkBlocks()
	}
	return report, ctx.Err()
}

// readNote returns nil for a retraction, and for a document that it has reported.
func readNote(dir string, row schemas.Note, report *Report) *note {
	n := &note{row: row, report: report}
	text, err := os.ReadFile(filepath.Join(dir, webpage.Dir, "notes", row.ContentID+".json"))
	if err != nil {
		n.fail("$", "%v", err)
		return nil
	}
	var violations []publication.Violation
	n.Document, violations = publication.Parse(text)
	for _, violation := range violations {
		n.fail(violation.Path, "%s", violation.Message)
	}
	if n.Document == nil || n.Action != publication.Publish {
		return nil
	}
	return n
}

// recordOf returns the id of the record that a piece of evidence points a reader to: its OSM object, or else its locator,
// which may start with the columns that it is for.
func recordOf(item publication.Evidence) schemas.SourceID {
	object, isOSM := strings.CutPrefix(item.URL, "https://www.openstreetmap.org/")
	if isOSM && strings.HasSuffix(item.Label, "OpenStreetMap") {
		return schemas.SourceID(object)
	}
	columns, record, found := strings.Cut(item.Locator, ": ")
	isUnknown := func(column string) bool { return columnFields[column] == "" }
	if found && !slices.ContainsFunc(strings.Split(columns, ", "), isUnknown) {
		return schemas.SourceID(record)
	}
	return schemas.SourceID(item.Locator)
}

func (n *note) checkBlocks() {
	for i := range n.Blocks {
		block, path := &n.Blocks[i], fmt.Sprintf("$.blocks[%d]", i)
		isFact := func(other publication.Block) bool { return other.Mode == publication.Fact }
		switch evidence := n.CellEvidence(block); {
		case block.Type == publication.Quote:
			n.checkQuote(block, path)
		case !isFact(*block) && !slices.ContainsFunc(block.Fallback, isFact):
		case evidence != nil && block.ID == publication.ClaimsBlock:
			n.checkClaims(block, path, evidence)
		case evidence != nil:
			n.checkPlaces(block, path, evidence)
		case block.ID == publication.CoverageBlock && block.Type == publication.Text:
			n.checkCoverage(block, path)
		default:
			n.fail(path, "this block states facts, and does not say which evidence is for which")
		}
	}
}

func (n *note) cited(evidenceID string) schemas.SourceID {
	return recordOf(n.Evidence[n.FindEvidence(evidenceID)])
}

func cellPath(blockPath string, row, column int) string {
	return fmt.Sprintf("%s.rows[%d][%d]", blockPath, row, column)
}
