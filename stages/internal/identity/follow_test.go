package identity_test

import (
	"testing"

	"github.com/placegate/placegate/schemas"
)

type night = []schemas.Sighting

var cafe = poi("node/1", "Copper Kettle", "cafe", 0)

func phoned(seen schemas.Sighting, phone string) schemas.Sighting {
	return with(seen, func(seen *schemas.Sighting) { seen.Phone = phone })
}

func TestWhichEditsAnIDSurvives(t *testing.T) {
	branded := func(seen *schemas.Sighting) { seen.Brand = "Gull" }
	settled := func(seen *schemas.Sighting) { seen.Type = schemas.TypeCommunity }
	housed := func(seen *schemas.Sighting) { seen.Building, seen.RadiusM = true, 9 }
	nowhere := func(seen *schemas.Sighting) { seen.Located = false }
	for _, test := range []struct {
		name   string
		nights []night
		// The id of the first record of the first night is compared with that of the first record of the last.
		survives bool
		verdict  schemas.Region
	}{
		{"a move", []night{{cafe}, {poi("node/1", "Copper Kettle", "bar", 5000)}}, true, ""},
		{"a rename", []night{{cafe}, {poi("node/1", "The Anchor", "cafe", 0)}}, true, schemas.RegionAccept},
		{"a redraw", []night{{cafe}, {poi("way/7", "Copper Kettle", "cafe", 10)}}, true, schemas.RegionAccept},
		{"a redraw and a respelling", []night{{cafe}, {poi("way/7", "Copper Ketle", "cafe", 40)}}, true, schemas.RegionAccept},
		{
			"a deletion, and a drawing days later", []night{{cafe}, {}, {}, {poi("node/9", "Copper Kettle", "cafe", 5)}},
			true, schemas.RegionAccept,
		},
		{"a night's absence", []night{{cafe}, {}, {cafe}}, true, ""},
		{
			"a move onto its building", []night{{cafe, building("way/7", 0)}, {poi("way/7", "Copper Kettle", "cafe", 0)}},
			true, schemas.RegionAccept,
		},
		{
			"a move off its building", []night{{poi("way/7", "Copper Kettle", "cafe", 0)}, {cafe, building("way/7", 0)}},
			true, schemas.RegionAccept,
		},
		{"a building traced again", []night{{building("way/1", 0)}, {building("way/2", 2), building("way/3", 14)}}, true, schemas.RegionAccept},
		{
			"a building traced again with a tenant", []night{{building("way/1", 0)}, {with(poi("way/2", "Inn", "pub", 1), housed)}},
			true, schemas.RegionAccept,
		},
		{
			"a compound", []night{{poi("node/1", "Pfälzer Hütte", "hut", 0)}, {poi("node/2", "Pfälzerhütte", "hut", 0)}},
			true, schemas.RegionAccept,
		},
		{"a building next door", []night{{building("way/1", 0)}, {building("way/2", 15)}}, false, ""},
		{
			"rows that are numbered afresh",
			[]night{
				{with(poi("t/1", "Alpha", "", 0), nowhere), with(poi("t/2", "Beta", "", 0), nowhere)},
				{with(poi("t/2", "Alpha", "", 0), nowhere), with(poi("t/3", "Beta", "", 0), nowhere), with(poi("t/1", "Gamma", "", 0), nowhere)},
			},
			true, schemas.RegionAccept,
		},
		{"another trade under the old id", []night{{cafe}, {poi("node/1", "Ship Chandler", "hardware", 0)}}, false, schemas.RegionReject},
		{"a like trade under the old id", []night{{cafe}, {poi("node/1", "The Anchor", "pub", 0)}}, false, schemas.RegionReview},
		{
			"a new name and a new phone", []night{{phoned(cafe, "555 0101")}, {phoned(poi("node/1", "The Anchor", "cafe", 0), "555 0199")}},
			false, schemas.RegionReview,
		},
		{
			"a new name and trade with the old phone",
			[]night{{phoned(cafe, "555 0101")}, {phoned(poi("node/1", "The Anchor", "pub", 0), "+1 555-0101")}},
			true, schemas.RegionAccept,
		},
		{
			"a village named like it", []night{{cafe}, {with(poi("node/2", "Copper Kettle", "village", 0), settled)}},
			false, schemas.RegionReview,
		},
		{"a namesake in another town", []night{{cafe}, {poi("node/2", "Copper Kettle", "cafe", 9000)}}, false, ""},
		{
			"another branch down the road", []night{{with(cafe, branded)}, {with(poi("node/2", "Copper Kettle", "cafe", 200), branded)}},
			false, schemas.RegionReview,
		},
	} {
		var m market
		m.night(test.nights[0]...)
		first := m.id(string(test.nights[0][0].SourceID))
		for _, records := range test.nights[1:] {
			m.night(records...)
		}
		last := test.nights[len(test.nights)-1]
		// A quiet night must change nothing.
		for range 2 {
			var verdict schemas.Region
			if len(m.Verdicts) > 0 {
				verdict = m.Verdicts[0].Region
			}
			if survives := m.id(string(last[0].SourceID)) == first; survives != test.survives || verdict != test.verdict {
				t.Errorf("%s: survives is %v, with the verdicts %+v", test.name, survives, m.Verdicts)
			}
			if !test.survives && m.status(first) != schemas.StatusRetired {
				t.Errorf("%s: the old id is %s", test.name, m.status(first))
			}
			m.night(last...)
		}
	}
}

func TestAPersonOverturnsASuccessionEitherWay(t *testing.T) {
	for answer, after := range map[schemas.Answer]schemas.Sighting{
		schemas.AnswerAccept: poi("node/1", "The Anchor", "pub", 0),
		schemas.AnswerReject: poi("node/1", "The Anchor", "cafe", 0),
	} {
		var m market
		m.night(cafe)
		old := m.id("node/1")
		m.night(after)
		undecided := m.id("node/1")
		m.decide(answer)
		for range 2 {
			if m.night(after); (m.id("node/1") == old) != (answer == schemas.AnswerAccept) || m.id("node/1") == undecided {
				t.Errorf("%s: the id went from %s to %s to %s", answer, old, undecided, m.id("node/1"))
			}
		}
		m.ledger = nil
		if m.night(after); m.id("node/1") != undecided {
			t.Errorf("%s: undoing it gives %s, not %s", answer, m.id("node/1"), undecided)
		}
	}
}

func TestAnIDStaysWithItsPlaceWhenItsFirstRecordGoes(t *testing.T) {
	var m market
	row := poi("shops/1", "Copper Kettle", "cafe", 3)
	m.link("shops/1", "node/1")
	m.night(cafe, row)
	id := m.id("shops/1")
	for _, records := range []night{{row}, {row}, {}, {row}, {row, cafe}} {
		if m.night(records...); len(records) > 0 && m.id("shops/1") != id {
			t.Fatalf("on night %d the id is %s, not %s", m.nights, m.id("shops/1"), id)
		}
	}
}

func TestALinkThatIsDroppedGivesEachItsOwnIDBack(t *testing.T) {
	var m market
	row := poi("shops/1", "Kettle", "cafe", 3)
	m.night(row)
	m.night(row, cafe)
	older, younger := m.id("shops/1"), m.id("node/1")
	m.link("shops/1", "node/1")
	if m.night(row, cafe); m.id("node/1") != older || m.status(younger) != schemas.StatusMerged {
		t.Errorf("linked, the node has %s and its own id is %s", m.id("node/1"), m.status(younger))
	}
	m.links = nil
	if m.night(row, cafe); m.id("node/1") != younger || m.id("shops/1") != older {
		t.Errorf("apart again, they have %s and %s", m.id("shops/1"), m.id("node/1"))
	}
}

func TestADeletedDuplicateLeadsToTheRecordThatStayed(t *testing.T) {
	var m market
	outline := poi("way/7", "Copper Kettle", "cafe", 4)
	m.night(cafe)
	m.night(cafe, outline)
	deleted, stayed := m.id("node/1"), m.id("way/7")
	if m.night(outline); m.id("way/7") != stayed || m.status(deleted) != schemas.StatusMerged {
		t.Errorf("the way has %s, not %s, and the node's id is %s", m.id("way/7"), stayed, m.status(deleted))
	}
}

func TestLinksNeverJoinWhatIsKnownToDiffer(t *testing.T) {
	typed := func(source string, entityType schemas.EntityType) schemas.Sighting {
		return with(poi(source, "Meydan", "", 0), func(seen *schemas.Sighting) { seen.Type = entityType })
	}
	var m market
	for _, row := range []string{"a/area", "a/twin", "b/development", "c/developer"} {
		m.link(row, "node/1")
	}
	m.night(typed("node/1", schemas.TypeArea), typed("a/area", schemas.TypeArea), typed("a/twin", schemas.TypeArea),
		typed("b/development", schemas.TypeDevelopment), typed("c/developer", schemas.TypeDeveloper))
	if m.id("a/area") != m.id("node/1") || len(m.Problems) != 3 {
		t.Errorf("the area has %s and the node %s, with the problems %+v", m.id("a/area"), m.id("node/1"), m.Problems)
	}
}

func TestATombstoneFollowsARedraw(t *testing.T) {
	var m market
	m.night(cafe)
	id := m.id("node/1")
	m.operate(schemas.Operation{Kind: schemas.OperationDemote, Entity: id})
	m.night()
	if m.night(poi("way/7", "Copper Kettle", "cafe", 10)); m.id("way/7") != id || m.status(id) != schemas.StatusDemoted {
		t.Errorf("the way has %s, and %s is %s", m.id("way/7"), id, m.status(id))
	}
}

func TestIDsNeverChangeTheirForm(t *testing.T) {
	var m market
	if m.night(cafe); m.id("node/1") != "loc_b82c93526c70" {
		t.Errorf("got %s", m.id("node/1"))
	}
}
