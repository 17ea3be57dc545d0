package review

import (
	"fmt"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
)

func TestTheWaitIsCarriedUntilTheEvidenceChanges(t *testing.T) {
	accepted := claim("phone", "node/2", "1")
	accepted.Terms[0].Weight = 9
	m := newMarket(t, link(), claim(schemas.FactBoundaryChange, "relation/1", "hash"), claim("listing", "ads/1", "x"), accepted)
	m.options.TypeSLADays = map[schemas.FactType]int{"listing": 1}
	m.run(0)
	m.claims[0].Evidence[0].Snippet = "Renamed"
	var got []string
	for _, item := range table(m.run(3), schemas.Queue) {
		got = append(got, fmt.Sprint(item.FactType, " ", item.Queue, " ", item.Since, " ", item.Due, " ", item.Overdue("2026-07-04")))
	}
	want := []string{
		"listing semantic 2026-07-01 2026-07-02 true",
		"boundary_change boundary 2026-07-01 2026-07-15 false",
		"same_place semantic 2026-07-04 2026-07-11 false",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	expect(t, "overdue", must(m.desk.Overview(Selection{})).Overdue, 1)
	expect(t, "boundary questions", must(m.desk.Overview(Selection{Queue: schemas.QueueBoundary})).Open, 1)
}

func TestImpactGoesFirstUntilAgeOvertakesIt(t *testing.T) {
	for days, want := range map[int]schemas.SourceID{13: "node/2", 15: "node/1"} {
		m := newMarket(t, claim("phone", "node/1", "1")).run(0)
		m.claims = append(m.claims, claim("phone", "node/2", "2"))
		m.claims[1].Impact = 4
		expect(t, fmt.Sprint("first after ", days), m.next(m.run(days).desk, "Ann").Subject, want)
	}
}

func TestAFirstLoadIsSampled(t *testing.T) {
	m := newMarket(t, link())
	m.options.FirstLoadSample = 5
	for i := range 40 {
		m.claims = append(m.claims, claim("phone", "node/1", strconv.Itoa(i)))
	}
	m.claims[1].Channel = channels.User
	counts := func(selection Selection) string {
		overview := must(m.desk.Overview(selection))
		return fmt.Sprint(overview.Open, " open, ", overview.Overdue, " overdue, ", overview.Backlog, " backlog")
	}
	m.run(0)
	expect(t, "the sample, the link and the report", counts(Selection{}), "7 open, 0 overdue, 34 backlog")
	for i := range 10 {
		m.claims = append(m.claims, claim("phone", "node/2", strconv.Itoa(i)))
	}
	m.run(30)
	expect(t, "a later night", counts(Selection{}), "17 open, 7 overdue, 34 backlog")
	expect(t, "on request", counts(Selection{Backlog: true}), "51 open, 7 overdue, 34 backlog")
	m.options.FirstLoadSample = 0
	m.run(1)
	expect(t, "with no sample", counts(Selection{}), "51 open, 7 overdue, 0 backlog")
}

func TestAnEmptyQueueEndsTheFirstLoad(t *testing.T) {
	m := newMarket(t)
	m.options.FirstLoadSample = 1
	m.run(0)
	m.claims = append(m.claims, claim("phone", "node/1", "1"), claim("phone", "node/1", "2"))
	expect(t, "open", len(m.open(m.run(1).desk, "")), 2)
}

func TestTheQueueIgnoresTheOrderOfVerdicts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var verdicts []waitingVerdict
		for i := range rapid.IntRange(0, 30).Draw(t, "verdicts") {
			verdicts = append(verdicts, waitingVerdict{
				ID: schemas.VerdictID(strconv.Itoa(i)), FactType: "phone", Impact: rapid.Int32Range(0, 3).Draw(t, "impact"),
				Dispute: rapid.SampledFrom([]string{"", "", "a", "b"}).Draw(t, "dispute"),
			})
		}
		options, asOf := Options{FirstLoadSample: 3}, time.Date(2026, time.July, 1, 0, 0, 0, 0, time.UTC)
		shuffled := arrange(rapid.Permutation(verdicts).Draw(t, "order"), nil, asOf, options)
		if sorted := arrange(verdicts, nil, asOf, options); !slices.Equal(sorted, shuffled) || len(sorted) != len(verdicts) {
			t.Fatalf("%v\n%v", sorted, shuffled)
		}
	})
}
