package support

import (
	"fmt"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/publication"
)

// aboutQuestion is the one that a merchant's quoted description answers.
const aboutQuestion = "About"

// checkClaims checks a table whose rows are a subject and what the merchant says on it.
func (n *note) checkClaims(block *publication.Block, path string, evidence [][]string) {
	for row, cells := range block.Rows {
		for column := 1; column < len(cells); column++ {
			n.checkClaim(cellPath(path, row, column), evidence[row][column], publication.CellText(cells[0]), publication.CellText(cells[column]))
		}
	}
}

func (n *note) checkQuote(block *publication.Block, path string) {
	n.checkClaim(path+".text", block.EvidenceIDs[0], aboutQuestion, block.Text)
}

func (n *note) checkClaim(path, evidenceID, subject, claim string) {
	n.report.Cells++
	source := n.cited(evidenceID)
	if err := n.records.supportsClaim(source, n.row.Merchant, subject, claim); err != nil {
		n.fail(path, "%q cites %s, but %v", claim, source, err)
	}
}

func (r *records) supportsClaim(source schemas.SourceID, merchant schemas.EntityID, subject, claim string) error {
	for _, answer := range r.answers[source] {
		if answer.EntityID != merchant || answer.Question != subject {
			continue
		}
		if !shows(claim, answer.Answer) {
			return fmt.Errorf("it states %q", answer.Answer)
		}
		return nil
	}
	all := fields.All()
	at := slices.IndexFunc(all, func(field fields.Field) bool { return field.Label == subject })
	if at < 0 {
		return fmt.Errorf("it has no answer on %q", subject)
	}
	return r.supports(source, merchant, all[at], claim)
}
