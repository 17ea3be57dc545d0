package review

import (
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
)

func TestAnAnswerHoldsUntilItsEvidenceChanges(t *testing.T) {
	m := newMarket(t, link()).run(0)
	reply := Reply{Signature: Signature{By: " Ann ", Reason: "same sign", Seconds: 5000}, Question: m.next(m.desk, "Ann").ID, Answer: "Accept"}
	expect(t, "a form that is sent twice", must(m.desk.Answer(reply)).Entry, must(m.desk.Answer(reply)).Entry)
	entry := m.entries(schemas.EntryDecision)[0]
	expect(t, "the entry", fmt.Sprintf("%s, %s, %v, %v", entry.By, entry.Reason, entry.Seconds, entry.At.Equal(m.now)),
		"Ann, same sign, 900, true")
	expect(t, "open before the run", len(m.open(m.newDesk(false), "Bob")), 0)
	expect(t, "after the run", m.run(1).regions(), "accept")

	m.claims[0].Evidence[0].Snippet = "Renamed"
	question := m.next(m.run(1).desk, "Bob")
	expect(t, "why it is back", question.Notes[0], "Ann answered this on 2026-07-01, but the evidence has changed since.")
}

func TestUndoBringsAQuestionBackEvenAfterARun(t *testing.T) {
	m := newMarket(t, rivals()...).run(0)
	m.answer("Ann", m.next(m.desk, "Ann").ID, "2")
	expect(t, "done", must(m.desk.Overview(Selection{By: "Ann"})).Done, 1)
	expect(t, "chosen", m.run(1).regions(), "reject accept")
	_, err := m.desk.Undo("", Signature{By: "Bob"})
	expectRefusal(t, err, "nothing to undo")
	receipt := must(m.desk.Undo("", Signature{By: "Ann"}))
	expect(t, "the question", m.next(m.desk, "Ann").ID, receipt.Question)
	expect(t, "undone", m.run(1).regions(), "review review")
	_, err = m.desk.Undo(receipt.Entry, Signature{By: "Ann"})
	expectRefusal(t, err, "undone already")
}

func TestAnAnswerToAStalePageIsKept(t *testing.T) {
	m := newMarket(t, link(), claim("phone", "node/2", "123")).run(0)
	stale := m.open(m.desk, "Ann")
	m.claims[0].Evidence[0].Snippet = "Renamed"
	m.run(1)
	for _, question := range stale {
		receipt := must(m.newDesk(false).Answer(Reply{Signature: Signature{By: "Ann"}, Question: question.ID, Answer: "reject"}))
		expect(t, "warned", strings.Contains(receipt.Warning, "evidence has changed"), question.FactType == schemas.FactSamePlace)
	}
	expect(t, "only the unchanged one is settled", m.run(1).regions(), "review reject")
	m.claims[0] = link()
	expect(t, "when the evidence is back", m.run(1).regions(), "reject reject")
}

func TestTheLaterOfTwoAnswersStandsAndSaysSo(t *testing.T) {
	m := newMarket(t, link()).run(0)
	id := m.next(m.desk, "Ann").ID
	expect(t, "the only question is shared", m.next(m.desk, "Bob").Notes[0], "Ann has this question open too.")
	m.answer("Ann", id, "accept")
	m.run(1)
	expect(t, "warned", strings.HasPrefix(m.answer("Bob", id, "reject").Warning, "Ann had already answered “accept”"), true)
	expect(t, "the later", m.run(1).regions(), "reject")
	must(m.desk.Undo("", Signature{By: "Bob"}))
	expect(t, "the earlier", m.run(1).regions(), "accept")
}

func TestCuratorsAtTheirOwnDesksShareTheQueue(t *testing.T) {
	const curators, each = 4, 5
	m := newMarket(t)
	for i := range curators * (each + 1) {
		m.claims = append(m.claims, claim("phone", "node/1", strconv.Itoa(i)))
	}
	m.run(0)
	var working sync.WaitGroup
	for i := range curators {
		working.Go(func() {
			desk, by := m.newDesk(false), fmt.Sprint("curator ", i)
			for range each {
				must(desk.Answer(Reply{Signature: Signature{By: by}, Question: m.next(desk, by).ID, Answer: "a"}))
			}
		})
	}
	working.Wait()
	expect(t, "accepted", strings.Count(m.run(0).regions(), "accept"), curators*each)
	first := m.next(m.desk, "Ann").ID
	expect(t, "kept from another", m.next(m.desk, "Bob").ID == first, false)
	m.now = m.now.Add(claimTime)
	expect(t, "until the claim lapses", m.next(m.desk, "Cy").ID, first)
}

func TestASkipGoesLastForItsAuthorAlone(t *testing.T) {
	m := newMarket(t, link(), claim("phone", "node/2", "123")).run(0)
	first := m.open(m.desk, "Ann")[0].ID
	m.answer("Ann", first, "skip")
	expect(t, "for Ann", m.open(m.desk, "Ann")[1].ID, first)
	expect(t, "for Bob", m.open(m.desk, "Bob")[0].ID, first)
	expect(t, "regions", m.run(1).regions(), "review review")
}

func TestReplies(t *testing.T) {
	m := newMarket(t, append(rivals(), link(), claim(schemas.FactBoundaryChange, "relation/1", "h"),
		claim("mood", "node/2", "calm"))...).run(0)
	ids := map[schemas.FactType]string{"lost": "q000000000000-000000"}
	for _, question := range m.open(m.desk, "") {
		ids[question.FactType] = question.ID
	}
	for _, test := range []struct {
		factType                          schemas.FactType
		answer, correction, want, refusal string
	}{
		{factType: "floors", answer: "٢", want: "45 accept"},
		{factType: "floors", answer: "none", want: "42 reject"},
		{factType: "floors", correction: "1,200", want: "42 correct 1200"},
		{factType: "floors", answer: "correct", correction: "45.0", want: "45 accept"},
		{factType: "floors", answer: "accept", refusal: "give the number"},
		{factType: "floors", answer: "3", refusal: "no choice 3"},
		{factType: "floors", answer: "-1", refusal: "is no answer"},
		{factType: "floors", answer: "1.2", refusal: "is no answer"},
		{factType: "floors", answer: "c", correction: "many", refusal: "not a whole number"},
		{factType: "same_place", answer: "TRUE", want: "node/1 accept"},
		{factType: "same_place", answer: "reject", correction: "https://www.openstreetmap.org/node/2#map=1", want: "node/1 correct node/2"},
		{factType: "same_place", answer: "correct", refusal: "needs the right value"},
		{factType: "same_place", answer: "accept", correction: "node/2", refusal: "one or the other"},
		{factType: "same_place", correction: "node/99", refusal: "no record"},
		{factType: "same_place", correction: "shops/7", refusal: "the record in question"},
		{factType: "boundary_change", correction: "x", refusal: "takes no correction"},
		{factType: "mood", correction: " busy ", want: "calm correct busy"},
		{factType: "lost", answer: "accept", refusal: "no release"},
	} {
		t.Run(fmt.Sprint(test.factType, test.answer, test.correction), func(t *testing.T) {
			reply := Reply{Signature: Signature{By: "Ann"}, Question: ids[test.factType], Answer: test.answer, Correction: test.correction}
			receipt, err := m.desk.Answer(reply)
			if test.refusal != "" {
				expectRefusal(t, err, test.refusal)
				return
			}
			entry, _ := must(m.workspace.Ledger()).Find(must(receipt, err).Entry)
			expect(t, "decision", entry.Decision.Value+" "+gist(entry), test.want)
		})
	}
}

func TestAValueThatWasOnceACorrectionCanBeAskedAboutLater(t *testing.T) {
	m := newMarket(t, claim("mood", "node/1", "calm")).run(0)
	must(m.desk.Answer(Reply{Signature: Signature{By: "Ann"}, Question: m.next(m.desk, "Ann").ID, Correction: "busy"}))
	m.claims = []gate.Claim{claim("mood", "node/1", "busy")}
	expect(t, "open questions", len(m.run(1).open(m.desk, "Ann")), 1)
}
