package review

import (
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/memory"
)

func doubted(subject schemas.SourceID, factType schemas.FactType, value string) gate.Claim {
	return gate.Claim{
		Subject: subject, FactType: factType, Value: value, Terms: []schemas.Term{{Name: schemas.TermDoubt, Level: "tie", Weight: 1}},
		Evidence: []schemas.Evidence{{SourceID: "web/1", Title: "Pier shuts", Snippet: "x", URL: "https://a.guide.example", Role: "supports"}},
	}
}

func TestPitchesHaveTheirOwnQueueAndEventsTheirOwnWords(t *testing.T) {
	fair := schemas.Happening{Title: "Net fair", Start: "2026-07-18T10:00:00+04:00", End: "2026-07-18T16:00:00+04:00", Location: "the quay"}
	m := newMarket(t, doubted("story/1", schemas.FactStory, "1"), doubted("event/1", schemas.FactEvent, fair.Value())).run(0)
	for queue, want := range map[schemas.QueueName]string{
		"":                 "Does “Net fair” take place on Sat 18 Jul 2026, 10:00 to 16:00, at the quay?",
		schemas.QueuePitch: "Is “Pier shuts” worth covering?",
	} {
		questions, _, err := m.desk.List(Selection{Queue: queue})
		if err != nil || len(questions) != 1 || questions[0].Title.String() != want {
			t.Errorf("the queue %q asks %+v, %v; want %s", queue, questions[0].Title, err, want)
		}
	}
}

func TestASeriesInUTCSaysSo(t *testing.T) {
	walk := schemas.Happening{Title: "Walk", Start: "2026-07-18T16:00:00Z", TimeZone: "UTC", Rule: "FREQ=WEEKLY"}
	questions, _, err := newMarket(t, doubted("event/1", schemas.FactEvent, walk.Value())).run(0).desk.List(Selection{})
	if err != nil || len(questions) != 1 || questions[0].Title.String() != "Does “Walk” take place on Sat 18 Jul 2026, 16:00 UTC?" {
		t.Errorf("the questions are %+v, %v", questions, err)
	}
}

func TestACuratorSeesTheMemoriesThatBearOnAQuestion(t *testing.T) {
	m := newMarket(t, doubted("node/2", "phone", "+971 4 765 4321")).run(0)
	store := memory.Open(m.workspace, memory.Options{})
	for _, stated := range []schemas.Memory{
		{Scope: schemas.ScopeGlobal, Text: "Gull Coffee has two branches."},
		{Scope: schemas.ScopeOrganisation, Subject: "guide.example", Text: "Its listings are years old."},
		{Scope: schemas.ScopeGlobal, Text: "Send advertisers to the business team."},
		{Scope: schemas.ScopeOrganisation, Subject: "board.example", Text: "It meets on Wednesdays."},
		{Scope: schemas.ScopeGlobal, Rule: &schemas.MemoryRule{Kind: schemas.RuleReplace, From: "Gull Coffee", To: "the Gull"}},
	} {
		if _, err := store.Add(stated, memory.Signature{By: "Ann"}); err != nil {
			t.Fatal(err)
		}
	}
	question, _, err := m.desk.Next(Selection{By: "Bo"})
	if err != nil || len(question.Memories) != 2 || question.Memories[0].Subject != "" || question.Memories[1].Subject != "guide.example" {
		t.Errorf("the memories are %+v, %v", question.Memories, err)
	}
}
