package publish

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/facts"
	"github.com/placegate/placegate/stages/internal/publication"
)

func rowsOf(note publication.Document, blockID string) string {
	for _, block := range note.Blocks {
		if block.ID == blockID {
			return fmt.Sprint(block.Rows)
		}
	}
	return ""
}

// problems returns the reason and the source id of each problem.
func (s *site) problems() []string {
	s.t.Helper()
	var found []string
	for problem, err := range pipeline.ReadTable(s.live(), schemas.Problems) {
		must(s.t, err)
		found = append(found, fmt.Sprint(problem.Reason, " ", problem.SourceID))
	}
	return found
}

func TestQuestionsAreThoseThatWouldSplitTheList(t *testing.T) {
	const wifi, noWifi, terrace = `"internet_access":"wlan"`, `"internet_access":"no"`, `"outdoor_seating":"yes"`
	// A tagged no is an answer.
	note := newSite(t).publish(
		cafe(1, 1, "A", weekdays, wifi, terrace, `"wheelchair":"no"`), cafe(2, 2, "B", weekdays, noWifi, terrace, `"wheelchair":"yes"`),
		cafe(3, 3, "C", weekdays, `"wheelchair":"no"`), cafe(4, 4, "D", weekdays, `"wheelchair":"limited"`), cafe(5, 5, "E", `"diet:vegan":"no"`),
	).note("cafes-market")
	const want = "[[Are dogs welcome? 5 of 5 A, B, C, D and 1 more] [Are there gluten-free options? 5 of 5 A, B, C, D and 1 more] " +
		"[Can people take food away? 5 of 5 A, B, C, D and 1 more]]"
	if got := rowsOf(note, publication.QuestionsBlock); got != want {
		t.Errorf("got %s", got)
	}

	// Wi-Fi and a terrace are each unknown for one, but all that are known have a terrace, so that would tell less.
	settled := []string{weekdays, `"dog":"no"`, `"diet:gluten_free":"no"`, `"diet:vegan":"no"`, `"takeaway":"no"`, `"wheelchair":"no"`}
	note = newSite(t).publish(
		cafe(1, 1, "A", append(settled, noWifi, terrace)...), cafe(2, 2, "B", append(settled, wifi, terrace)...), cafe(3, 3, "C", settled...),
	).note("cafes-market")
	if got := rowsOf(note, publication.QuestionsBlock); got !=
		"[[What is your website? 3 of 3 B, A, C] [Is there Wi-Fi? 1 of 3 C] [Can people sit outside? 1 of 3 C]]" {
		t.Errorf("got %s", got)
	}
}

func TestAMerchantsAnswersArePublishedAsOfficial(t *testing.T) {
	elements := []string{cafe(1, 1, "Gull Coffee"), cafe(2, 2, "Twin"), cafe(3, 3, "Twin")}
	s := newSite(t).write("answers.csv", "Timestamp,Email,Business name,Is there Wi-Fi?,Opening hours,About,Until\n"+
		"1,owner@secret.example,gull coffee,No,Daily from 8,We roast.,\n"+
		"2,,https://www.openstreetmap.org/node/1,\"Yes, free\",,,\n"+
		"3,,Twin,Yes,,,\n4,,node/99,Yes,,,\n5,,node/2,Yes,,,2026-07-11\n6,,node/3,Yes,,,soon\n")
	s.options.Merchants = "answers.csv"
	gull, twin := "official-"+string(s.publish(elements...).entityOf("node/1")), "official-"+string(s.entityOf("node/2"))

	note := s.note(gull)
	if note.Origin.Kind != "official" || note.Origin.RepresentedEntity != "Gull Coffee" || note.Blocks[0].Text != "We roast." ||
		rowsOf(note, publication.ClaimsBlock) != "[[Opening hours Daily from 8] [Wi-Fi Yes, free]]" {
		t.Errorf("got %s", s.file(notePath(gull)))
	}
	list := s.note("cafes-market")
	if column(list, hoursCell) != "||" || !strings.Contains(rowsOf(list, publication.QuestionsBlock), "[Can people sit outside? 3 of 3") ||
		strings.Contains(rowsOf(list, publication.QuestionsBlock), "Wi-Fi") || list.Origin.Kind != "web" {
		t.Errorf("the list must stop asking, and take in no claim: %s", s.file(notePath("cafes-market")))
	}
	want := []string{"unknown_place answers/twin", "unknown_place answers/node/99", "bad_merchant_answer answers/node/3"}
	if got := s.problems(); !slices.Equal(got, want) {
		t.Errorf("the problems are %q", got)
	}
	before := s.files()
	if strings.Contains(s.whole(), "secret") || !maps.Equal(before, s.publish(elements...).files()) {
		t.Error("a column that was not asked for is published, or a quiet night rewrote the site")
	}
	if note := s.publish(elements...).note(twin); note.Action != publication.Retract || note.Revision != 2 {
		t.Errorf("after its last day, the note is %+v", note)
	}
}

// ownersFacts has one fact that an owner's letter states, and one that it does not.
const ownersFacts = `{"id":"letter","channel":"owner","url":"https://gull.example/letter","text":"We open Mo-Su 08:00-23:00. Call us."}
{"subject":"node/1","field":"opening_hours","value":"Mo-Su 08:00-23:00","document":"letter","snippet":"We open Mo-Su 08:00-23:00"}
{"subject":"node/1","field":"phone","value":"+1 555 010 0009","document":"letter","snippet":"Call us"}
`

func TestOnlyAcceptedOpenFactsOfAnOwnerAreOfficial(t *testing.T) {
	s := newSite(t).write("mail.jsonl", ownersFacts)
	s.facts, s.options.OwnSources = []facts.Source{{Path: "mail.jsonl"}}, []string{"mail"}
	id := "official-" + string(s.publish(cafe(1, 1, "Gull")).entityOf("node/1"))
	note := s.note(id)
	if rowsOf(note, publication.ClaimsBlock) != "[[Opening hours Mo-Su 08:00-23:00]]" ||
		note.Evidence[0].URL != "https://gull.example/letter" {
		t.Errorf("got %s", s.file(notePath(id)))
	}
	s.facts[0].Redistributable = new(false)
	if s.publish(cafe(1, 1, "Gull")).note(id).Action != publication.Retract || strings.Contains(s.whole(), "08:00") {
		t.Errorf("got %s", s.file(notePath(id)))
	}
}
