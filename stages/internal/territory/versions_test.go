package territory_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/territory"
)

// west and east are two suburbs whose border is some metres east of the origin.
func west(border float64) territory.Place { return area("west", suburb, rect(0, 0, border, 1000)) }
func east(border float64) territory.Place { return area("east", suburb, rect(border, 0, 2000, 1000)) }

// tower is mostly west of 1000, and mostly east of 995.
func tower() territory.Place { return building("tower", rect(988, 500, 1008, 520)) }

func TestSliverThatMovesATowerIsHeldUntilAccepted(t *testing.T) {
	m := newMarket(t, west(1000), tower())
	if len(m.Verdicts) > 0 {
		t.Errorf("a first version has the verdicts %v", m.Verdicts)
	}
	old := m.placement("west").Shape.Hash

	m.night(west(995), tower()).wantVersions("west@1, west@2 held changes_hands")
	verdict := m.verdict("west")
	if verdict.Region != schemas.RegionReview || verdict.Impact != 1 || m.placement("west").Shape.Hash != old {
		t.Errorf("the verdict is %s with impact %d, and the outline is %s", verdict.Region, verdict.Impact, m.placement("west").Shape.Hash)
	}
	var roles []string
	for _, evidence := range verdict.Evidence {
		if len(evidence.Shape) > 0 {
			roles = append(roles, string(evidence.Role))
		}
	}
	m.want("evidence with a shape", roles, "before, after, affected")
	if !strings.HasSuffix(verdict.Evidence[1].Snippet, "(-0.50%); way/1 version 2") ||
		verdict.Evidence[2].Snippet != "tower would leave west" {
		t.Errorf("the snippets are %q and %q", verdict.Evidence[1].Snippet, verdict.Evidence[2].Snippet)
	}
	if edge := m.placement("tower").Containers[0]; edge.BoundaryID != "west@1" {
		t.Errorf("the tower is placed by %s", edge.BoundaryID)
	}

	m.decide("west", schemas.AnswerAccept).night().wantVersions("west@2")
	m.wantIn("tower", "")
	m.undo().night().wantVersions("west@1, west@2 held changes_hands")
	m.wantIn("tower", "west")
}

func TestWhatHoldsAChange(t *testing.T) {
	shop := poi("shop", 997, 100)
	house := shop
	house.Building = true
	exclave := rect(2000, 100, 2100, 200)
	aroundExclave := ring{1900, 0, 2200, 0, 2200, 200, 2100, 200, 2100, 100, 2000, 100, 2000, 200, 1900, 200}
	tests := []struct {
		name          string
		before, after territory.Place
		beside        []territory.Place
		pins          []territory.Pin
		want          string
	}{
		{name: "5% more over empty ground", after: area("west", suburb, rect(0, 0, 1000, 1050)), beside: []territory.Place{east(1000), tower()}},
		{name: "5% less on a free side", after: area("west", suburb, rect(0, 0, 1000, 950)), beside: []territory.Place{east(1000), tower()}},
		{name: "less on a slant", after: area("west", suburb, ring{0, 0, 1000, 0, 1000, 900, 0, 1000}), beside: []territory.Place{east(1000)}},
		{name: "one node by a centimetre", after: area("west", suburb, ring{0, 0, 1000, 0, 1000, 1000, 0, 1000.012})},
		{
			name: "a node added on the border", after: area("west", suburb, ring{0, 0, 1000, 0, 1000, 400, 1000, 1000, 0, 1000}),
			beside: []territory.Place{east(1000)},
		},
		{name: "a shop is no building", after: west(995), beside: []territory.Place{shop}},
		{name: "a wider road", after: west(990), beside: []territory.Place{east(1020)}},
		{name: "inside its town", after: west(990), beside: []territory.Place{area("town", town, rect(0, 0, 1000, 3000))}},
		{name: "a seam that shifts", after: west(1010), beside: []territory.Place{surveyed(0.5, east(900))}},
		{name: "a building with only a point", after: west(995), beside: []territory.Place{house}, want: "changes_hands"},
		{name: "a building taken in", before: west(995), after: west(1000), beside: []territory.Place{tower()}, want: "changes_hands"},
		{name: "a pin", after: west(995), pins: []territory.Pin{{Source: "listings/1", Point: at(997, 100)}}, want: "changes_hands"},
		{name: "a gap", after: west(999), beside: []territory.Place{east(1000)}, want: "opens_gap"},
		{name: "a wide gap", after: west(500), beside: []territory.Place{east(1000)}, want: "opens_gap"},
		{
			name: "a wedge", after: area("west", suburb, ring{0, 0, 1000, 0, 990, 1000, 0, 1000}),
			beside: []territory.Place{east(1000)}, want: "opens_gap",
		},
		{
			name:   "a deep notch",
			after:  area("west", suburb, ring{0, 0, 1000, 0, 1000, 500, 600, 500, 600, 510, 1000, 510, 1000, 1000, 0, 1000}),
			beside: []territory.Place{east(1000)}, want: "opens_gap",
		},
		{
			name: "a lost exclave", before: area("west", suburb, rect(0, 0, 1000, 1000), exclave), after: west(1000), want: "opens_gap",
			beside: []territory.Place{area("east", suburb, aroundExclave)},
		},
		{name: "an overlap", after: west(1001), beside: []territory.Place{east(1000)}, want: "opens_overlap"},
		{name: "a neighbour swallowed", after: west(2000), beside: []territory.Place{east(1000)}, want: "opens_overlap"},
		{name: "a new seam", after: west(1100), beside: []territory.Place{surveyed(0.5, east(1000))}, want: "opens_overlap"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if test.before.ID == "" {
				test.before = west(1000)
			}
			m := newMarket(t, append(test.beside, test.before)...)
			m.settings.Pins = test.pins
			m.night(append(test.beside, test.after)...)
			row := m.Boundaries[len(m.Boundaries)-1]
			m.want("doubts", row.Doubts, test.want)
			adopted := row.Status == schemas.BoundaryInForce
			if row.ID != "west@2" || adopted != (test.want == "") || adopted != (m.verdict("west").Region == schemas.RegionAccept) {
				t.Errorf("%s is %s, and its verdict %s", row.ID, row.Status, m.verdict("west").Region)
			}
		})
	}
}

func TestAnAutomaticAdoptionCanBeUndoneAndRestored(t *testing.T) {
	m := newMarket(t, west(1000)).night(west(1050))
	m.wantVersions("west@2")
	// What is built afterwards did not change hands.
	m.night(west(1050), building("new", rect(1020, 10, 1030, 20))).wantVersions("west@2")
	m.decide("west", schemas.AnswerReject).night().wantVersions("west@1, west@2 rejected")
	m.wantIn("new", "")
	m.undo().night().wantVersions("west@2")
	m.wantIn("new", "west")
}

func TestARaisedThresholdHoldsOnlyNewChanges(t *testing.T) {
	m := newMarket(t, west(1000)).night(west(1050))
	m.gate.Facts.Accept = 1
	m.night().wantVersions("west@2")
	m.night(west(1100)).wantVersions("west@2, west@3 held")
}

func TestAnAuditorsNoTakesAnAdoptionBack(t *testing.T) {
	m := newMarket(t, west(1000)).night(west(1050))
	label := schemas.Label{Judged: m.verdict("west").Judged("release"), Question: schemas.AuditCorrect, Answer: schemas.AnswerNo}
	m.ledger = append(m.ledger, schemas.Entry{ID: "label", Kind: schemas.EntryLabel, Label: &label})
	m.night().wantVersions("west@1, west@2 held")
}

func TestNeighboursMoveTogether(t *testing.T) {
	t.Run("over empty ground", func(t *testing.T) {
		m := newMarket(t, west(1000), east(1000)).night(west(950), east(950))
		m.wantVersions("east@2, west@2")
		m.decide("west", schemas.AnswerReject).night().wantVersions("east@1, east@2 held neighbour_held, west@1, west@2 rejected")
		m.undo().night().wantVersions("east@2, west@2")
	})
	t.Run("by different amounts", func(t *testing.T) {
		m := newMarket(t, west(1000), east(1000)).night(west(900), east(910))
		m.wantVersions("east@1, east@2 held neighbour_held, west@1, west@2 held opens_gap")
	})
	t.Run("away from each other", func(t *testing.T) {
		m := newMarket(t, west(1000), east(1000)).night(west(990), east(1010))
		m.wantVersions("east@1, east@2 held opens_gap, west@1, west@2 held opens_gap")
	})
	t.Run("back from a coast", func(t *testing.T) {
		shores := func(coast float64) []territory.Place {
			return []territory.Place{
				area("west", suburb, ring{0, 0, 2000, 0, 2000 - coast, coast, 0, coast}),
				area("east", suburb, ring{2000, 0, 3000, 0, 3000, coast, 2000 - coast, coast}),
			}
		}
		newMarket(t, shores(1000)...).night(shores(900)...).wantVersions("east@2, west@2")
	})
	t.Run("one answer settles a tower", func(t *testing.T) {
		m := newMarket(t, west(1000), east(1000), tower()).night(west(995), east(995), tower())
		const held = "east@1, east@2 held changes_hands, west@1, west@2 held changes_hands"
		m.wantVersions(held)
		m.decide("west", schemas.AnswerAccept).night().wantVersions("east@2, west@2")
		m.wantIn("tower", "east")
		if verdict := m.verdict("east"); verdict.Region != schemas.RegionAccept || verdict.EntryID != m.ledger[0].ID {
			t.Errorf("the neighbour's verdict is %s by %q", verdict.Region, verdict.EntryID)
		}
		m.undo().night().wantVersions(held)
	})
	t.Run("an accepted change waits for one with a question of its own", func(t *testing.T) {
		barn := building("barn", rect(2010, 10, 2020, 20))
		m := newMarket(t, west(1000), east(1000), tower(), barn).night(west(995), area("east", suburb, rect(995, 0, 2050, 1000)), tower(), barn)
		m.decide("west", schemas.AnswerAccept).night().wantVersions("east@1, east@2 held changes_hands, west@1, west@2 waiting changes_hands")
		m.wantProblems("osm/west boundary_waits")
		m.decide("east", schemas.AnswerAccept).night().wantVersions("east@2, west@2")
	})
	t.Run("a later change goes back with the one that it was built on", func(t *testing.T) {
		m := newMarket(t, west(1000), east(1000)).night(west(950), east(950)).night(west(950), area("east", suburb, rect(950, 0, 2050, 1000)))
		m.decide("west", schemas.AnswerReject).night()
		m.wantVersions("east@1, east@2 withdrawn, east@3 held neighbour_held, west@1, west@2 rejected")
		m.undo().night().wantVersions("east@2 withdrawn, east@3, west@2")
	})
	t.Run("a place that is split off waits for the one that it leaves", func(t *testing.T) {
		m := newMarket(t, west(2000), tower()).night(west(900), east(900), tower())
		m.wantVersions("east@1 waiting, west@1, west@2 held changes_hands")
		m.wantIn("tower", "west")
		m.decide("west", schemas.AnswerAccept).night().wantVersions("east@1, west@2")
		m.wantIn("tower", "east")
		m.undo().night().wantVersions("east@1 waiting, west@1, west@2 held changes_hands")
	})
	t.Run("changes to different borders are separate", func(t *testing.T) {
		barn := building("barn", rect(2010, 10, 2020, 20))
		m := newMarket(t, west(1000), east(1000), barn)
		m.night(area("west", suburb, rect(-50, 0, 1000, 1000)), area("east", suburb, rect(1000, 0, 2050, 1000)), barn)
		m.wantVersions("east@1, east@2 held changes_hands, west@2")
	})
}

func TestVersionsOutliveWhatTheSourceDoes(t *testing.T) {
	m := newMarket(t, west(1000), tower())
	m.night(incomplete("west", suburb, ""), tower()).wantVersions("west@1")
	m.wantIn("tower", "west")
	m.night(west(995), tower()).night(incomplete("west", suburb, ""), tower()).wantVersions("west@1, west@2 held changes_hands")
	m.night(west(1000), tower()).wantVersions("west@1, west@2 withdrawn changes_hands")
	m.night(tower()).wantVersions("west@1 retired, west@2 withdrawn changes_hands")
	m.wantIn("tower", "")
	// Deleting a boundary and drawing it again is no way round the gate.
	m.night(west(990), tower()).wantVersions("west@1, west@2 withdrawn changes_hands, west@3 held changes_hands")
}

func TestADecisionDoesNotCoverTheNextChange(t *testing.T) {
	m := newMarket(t, west(1000), tower()).night(west(995), tower())
	m.decide("west", schemas.AnswerAccept).night().night(west(1000), tower()).wantVersions("west@2, west@3 held changes_hands")
}

func TestAFileSavedAgainIsNoChange(t *testing.T) {
	m := newMarket(t, west(1000)).night(area("west", suburb, ring{1000, 1000, 1000, 0, 1000, 0, 0, 0, 0, 1000}))
	m.wantVersions("west@1")
}

func TestRestrictingASourceRestrictsItsOldVersions(t *testing.T) {
	restricted := west(1100)
	restricted.Shapes[0].Restricted = true
	m := newMarket(t, west(1000)).night(west(1050)).night(restricted)
	if slices.ContainsFunc(m.Boundaries, func(row schemas.Boundary) bool { return !row.Restricted }) || len(m.Boundaries) != 3 {
		t.Errorf("the boundaries are %+v", m.Boundaries)
	}
}

func TestAnInvalidPolygonIsAProblem(t *testing.T) {
	bowTie := area("west", suburb, ring{0, 0, 1000, 1000, 1000, 0, 0, 900})
	m := newMarket(t, bowTie, tower())
	m.wantProblems("osm/west invalid_outline")
	m.wantVersions("")
	m.wantIn("tower", "")
	m.night(west(1000), tower()).night(bowTie, tower()).wantIn("tower", "west")
}
