package stories_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/stories"
)

// waiting returns the events in review, and their verdicts.
func (m *market) waiting() (happenings []schemas.Happening, ids []schemas.VerdictID) {
	m.Helper()
	for _, verdict := range rows(m, schemas.Verdicts, pipeline.Where("fact_type", schemas.FactEvent), pipeline.Where("region", "review")) {
		happening, err := schemas.ParseHappening(verdict.Value)
		m.must(err)
		happenings, ids = append(happenings, happening), append(ids, verdict.ID)
	}
	return happenings, ids
}

// approveOne accepts the only event that waits, and runs again.
func (m *market) approveOne() schemas.Event {
	m.Helper()
	happenings, ids := m.waiting()
	if len(ids) != 1 {
		m.Fatalf("these events wait: %+v", happenings)
	}
	m.answer(ids[0], schemas.AnswerAccept)
	events := rows(m.run(), schemas.Events)
	if happenings, _ = m.waiting(); len(events) != 1 || len(happenings) > 0 {
		m.Fatalf("the events are %+v, and these wait: %+v", events, happenings)
	}
	return events[0]
}

func TestCalendarEventBecomesANodeThroughReview(t *testing.T) {
	m := newMarket(t)
	const quiz = "UID:quiz\nSUMMARY:Quiz\nLOCATION:The Red Lion\\, Sandholme\nRRULE:FREQ=WEEKLY;COUNT=3\n"
	m.calendar(quiz+"DTSTART;TZID=Europe/London:20260324T200000",
		"UID:past\nSUMMARY:Over\nDTSTART:20260101T100000Z", "UID:bad\nSUMMARY:No start")
	m.same(len(rows(m.run(), schemas.Events)), 0)
	m.same(len(rows(m, schemas.Problems, pipeline.Where("reason", "bad_calendar"))), 1)

	event := m.approveOne()
	m.same(event.Upcoming, []string{"2026-03-24T20:00:00Z", "2026-03-31T20:00:00+01:00", "2026-04-07T20:00:00+01:00"})
	edges := rows(m, schemas.Edges, pipeline.Where("kind", schemas.EdgeHeldAt))
	m.same([]any{event.PlaceID, edges[0].FromID, edges[0].ToID}, []any{m.idOf("node/2"), schemas.EntityID(event.ID), m.idOf("node/2")})

	// The approved version stands until a change is approved too.
	m.calendar(quiz + "SEQUENCE:1\nDTSTART;TZID=Europe/London:20260325T200000")
	m.same(rows(m.run(), schemas.Events)[0].StartsAt, event.StartsAt)
	moved := m.approveOne()
	m.same([]any{moved.ID, moved.StartsAt}, []any{event.ID, "2026-03-25T20:00:00Z"})

	m.calendar("UID:quiz\nSEQUENCE:2\nSTATUS:CANCELLED", "UID:unheard\nSTATUS:CANCELLED")
	cancelled := m.run().approveOne()
	m.same([]any{cancelled.Title, cancelled.Cancelled, len(cancelled.Upcoming)}, []any{"Quiz", true, 0})

	m.documents = nil
	m.same(len(rows(m.run(), schemas.Events)), 1)
}

func TestMovedOccurrenceLeavesItsSeries(t *testing.T) {
	m := newMarket(t)
	m.calendar("UID:a\nSUMMARY:Choir\nDTSTART:20260316T190000Z\nRRULE:FREQ=WEEKLY",
		"UID:a\nSUMMARY:Choir, late\nRECURRENCE-ID:20260316T190000Z\nDTSTART:20260317T190000Z")
	text := m.run().file(stories.BriefingMarkdown)
	if !strings.Contains(text, "**Tue 17 Mar, 19:00** Choir, late *(waits in review; private)*\n- **Mon 23 Mar, 19:00** Choir ") {
		t.Errorf("the briefing is:\n%s", text)
	}
}

func TestProseEventIsAskedOnce(t *testing.T) {
	m := newMarket(t)
	m.options.TimeZone = "America/New_York"
	m.mail("press@corn.example", "The Saltings in concert", "Folk trio The Saltings will perform at the Corn Exchange on 28 March at 7.30pm.")
	m.article("echo.example", "Deadline", "Bids for Gladstone Hall must be in by 30 March, before a meeting.")
	m.article("echo.example", "Review", "A concert was held at Gladstone Hall on 7 March.")
	event := m.run().approveOne()
	m.same([]any{event.Title, event.StartsAt, event.PlaceID}, []any{"The Saltings in concert", "2026-03-28T19:30:00-04:00", m.idOf("node/3")})

	m.article("echo.example", "Folk trio on tour", "The Saltings will play a concert at the Corn Exchange on Saturday 28 March.")
	happenings, _ := m.run().waiting()
	m.same(len(happenings), 0)

	m.article("radio.example", "Saltings pull out", "The concert by folk trio The Saltings at the Corn Exchange has been cancelled.")
	m.same(m.run().approveOne().Cancelled, true)
}

func TestCalendarAndMarkupStandForTheirProse(t *testing.T) {
	m := newMarket(t)
	m.calendar("UID:a\nSUMMARY:Spring fair\nLOCATION:Corn Exchange\nDTSTART;VALUE=DATE:20260321")
	m.article("echo.example", "Fair is back", "The spring fair will be held at the Corn Exchange on 21 March.")
	m.article("hall.example", "What's on", "A lecture will be held at Gladstone Hall on 2 April.").Markup = []string{
		`{"@type": "EducationEvent", "name": "Bats", "startDate": "2026-04-02T18:00", "location": {"@type": "Place", "name": "Gladstone Hall"}}`,
		`{"@type": "Event", "name": "No date"}`, `{"@type": "Article", "name": "x", "startDate": "2026-04-02"}`,
	}
	happenings, _ := m.run().waiting()
	var got []string
	for _, happening := range happenings {
		got = append(got, happening.Title+" "+happening.Start+" "+string(happening.PlaceID))
	}
	slices.Sort(got)
	m.same(got, []string{"Bats 2026-04-02T18:00:00Z " + string(m.idOf("node/4")), "Spring fair 2026-03-21 " + string(m.idOf("node/3"))})
}
