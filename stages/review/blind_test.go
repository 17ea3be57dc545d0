package review

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/gate"
)

func (m *market) draw(claim gate.Claim, question schemas.AuditQuestion, probability float64, labellers int32) {
	m.samples = append(m.samples, schemas.AuditSample{
		VerdictID: gate.ID(claim.FactType, claim.Subject, claim.Value), FactType: claim.FactType,
		Question: question, InclusionProbability: probability, Labellers: labellers,
	})
}

func label(desk *Desk, by, question, answer string) *Receipt {
	return must(desk.Answer(Reply{Signature: Signature{By: by}, Question: question, Answer: answer}))
}

// Two markets hold the same sources, and the gate makes the opposite of them in every way that it can.
func TestALabellerCannotTellWhatTheGateDid(t *testing.T) {
	seen := func(bits float64, demoted bool) string {
		m := newMarket(t)
		for i := range 8 {
			evidence := []schemas.Evidence{said(schemas.RoleSupports, "a/1", "42 floors"), said(schemas.RoleSupports, "b/1", "has 42")}
			next := claim("floors", "node/4", strconv.Itoa(40+i), evidence...)
			next.Basis, next.Terms[0].Weight = []string{"fixed"}, bits*float64(i-3)
			m.draw(next, schemas.AuditCorrect, 1/(5+bits), 1)
			if demoted {
				evidence[0].Role = schemas.RoleDerived
				next.Evidence = []schemas.Evidence{
					evidence[1], evidence[0], said(schemas.RoleRemark, "a/1", "Stale"), said(schemas.RoleAffected, "node/2", "moves"),
				}
				next.Channel, next.Impact = channels.Model, i
				next.Terms = append(next.Terms, schemas.Term{Name: schemas.TermDemotion, Weight: -1}, gate.Doubt("tie"))
				m.draw(next, schemas.AuditDemoted, 1, 2)
				m.claims = append([]gate.Claim{next}, m.claims...)
			} else {
				m.claims = append(m.claims, next)
			}
		}
		desk := m.run(0).newDesk(true)
		var all bytes.Buffer
		expect(t, "rows", must(desk.Export(&all, ExportOptions{})), 8)
		for question := m.next(desk, "Ann"); question != nil; question = m.next(desk, "Ann") {
			receipt := label(desk, "Ann", question.ID, "yes")
			receipt.Entry = ""
			all.Write(must(json.Marshal([]any{question, receipt})))
		}
		release := must(m.workspace.Manifest("")).Release
		return strings.ReplaceAll(all.String(), release[len(release)-releaseDigits:], "")
	}
	expect(t, "what the labeller sees", seen(3, false), seen(-3, true))
}

func TestASecondLabelIsAskedOfAnotherPerson(t *testing.T) {
	m := newMarket(t, link())
	m.draw(link(), schemas.AuditCorrect, 0.25, 2)
	m.draw(link(), schemas.AuditDemoted, 0.5, 1)
	desk := m.run(0).newDesk(true)
	id := m.next(desk, "Ann").ID
	label(desk, "Ann", id, "n")
	labels := m.entries(schemas.EntryLabel)
	expect(t, "a label for each draw", len(labels), 2)
	expect(t, "the probability", labels[1].Label.InclusionProbability, 0.5)
	expect(t, "for the same person", len(m.open(desk, " ANN")), 0)
	expect(t, "for another", len(m.open(desk, "Bob")), 1)
	expect(t, "a warning, which would give the first answer away", label(desk, "Bob", id, "yes").Warning, "")
	expect(t, "for a third", len(m.open(desk, "Cy")), 0)
	must(desk.Undo("", Signature{By: "Bob"}))
	expect(t, "after an undo", len(m.entries(schemas.EntryLabel)), 2)
	_, err := m.desk.Answer(Reply{Signature: Signature{By: "Ann"}, Question: id, Answer: "yes"})
	expectRefusal(t, err, "of an audit")
	if _, err := desk.Place("node/1"); err == nil {
		t.Error("a blind desk showed a place")
	}
}

func TestEntailmentIsAskedOnlyAfterTruth(t *testing.T) {
	floors := rivals()[0]
	floors.Evidence[0].Grounded = true
	m := newMarket(t, floors)
	m.draw(floors, schemas.AuditEntailed, 1, 1)
	m.draw(floors, schemas.AuditCorrect, 1, 1)
	desk := m.run(0).newDesk(true)
	first := m.open(desk, "Ann")
	expect(t, "open at first", len(first), 1)
	label(desk, "Ann", first[0].ID, "unsure")
	second := m.next(desk, "Ann")
	expect(t, "title", second.Title.String(), "Does the quote give “42” for the floors of “Harbour Tower”?")
	expect(t, "quotes", len(second.Quotes), 1)
}
