package identity_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/profile"
)

// drawRecords draws from so few ids, names and spots that renames, redraws and reuse are all common.
func drawRecords(t *rapid.T) []schemas.Sighting {
	sources := []string{"node/1", "node/2", "node/3", "way/1", "way/2", "t/1", "t/2", "u/1"}
	var records []schemas.Sighting
	for _, source := range rapid.SliceOfDistinct(rapid.SampledFrom(sources), rapid.ID).Draw(t, "sources") {
		name := rapid.SampledFrom([]string{"Copper Kettle", "The Anchor", "Gull Coffee", ""}).Draw(t, "name")
		north := rapid.SampledFrom([]float64{0, 5, 200, 9000}).Draw(t, "north")
		if name == "" {
			records = append(records, building(source, north))
		} else {
			records = append(records, poi(source, name, rapid.SampledFrom([]string{"cafe", "pub", "bank"}).Draw(t, "category"), north))
		}
	}
	return records
}

func (m *market) drawLinks(t *rapid.T, records []schemas.Sighting) {
	m.links = nil
	for range rapid.IntRange(0, min(len(records), 3)).Draw(t, "links") {
		pick := rapid.SampledFrom(records)
		m.link(string(pick.Draw(t, "left").SourceID), string(pick.Draw(t, "right").SourceID))
	}
}

func (m *market) drawOperation(t *rapid.T) {
	var all, published []schemas.EntityID
	for _, row := range m.IDs {
		if all = append(all, row.ID); row.PublishedOn != "" {
			published = append(published, row.ID)
		}
	}
	if len(published) == 0 {
		return
	}
	m.operate(schemas.Operation{
		Kind: rapid.SampledFrom([]schemas.OperationKind{
			schemas.OperationMerge, schemas.OperationSplit, schemas.OperationRetype, schemas.OperationDemote, schemas.OperationRestore,
		}).Draw(t, "kind"),
		Entity: rapid.SampledFrom(published).Draw(t, "entity"), Other: rapid.SampledFrom(published).Draw(t, "other"),
		Records: rapid.SliceOfN(rapid.SampledFrom(all), 1, 3).Draw(t, "records"), Type: rapid.SampledFrom(profile.Types()).Draw(t, "type"),
	})
}

// entities describes the entity of each of tonight's records.
func (m *market) entities() map[schemas.SourceID]string {
	entities := map[schemas.SourceID]string{}
	for i, row := range m.IDs {
		if head := m.graph.Head(int32(i)); row.Present {
			entities[row.Seen.SourceID] = fmt.Sprint(m.IDs[head].ID, " ", m.status(m.IDs[head].ID), " ", m.graph.Retype(head) != nil)
		}
	}
	return entities
}

// checkIDs checks that every id that was ever published is there once, and leads to a published end.
func (m *market) checkIDs(t *rapid.T, published map[schemas.EntityID]string) {
	seen := map[schemas.EntityID]bool{}
	for i, row := range m.IDs {
		if seen[row.ID] {
			t.Fatalf("%s is used twice", row.ID)
		}
		seen[row.ID] = true
		if row.PublishedOn == "" {
			continue
		}
		if on, known := published[row.ID]; known && on != row.PublishedOn {
			t.Fatalf("%s was published on %s and on %s", row.ID, on, row.PublishedOn)
		}
		published[row.ID] = row.PublishedOn
		at := int32(i)
		for steps := 0; ; steps++ {
			_, next := m.graph.Status(at)
			if steps > len(m.IDs) || m.IDs[at].PublishedOn == "" {
				t.Fatalf("%s leads in a circle, or to %s, which was never published", row.ID, m.IDs[at].ID)
			}
			if next < 0 {
				break
			}
			at = next
		}
	}
	for id := range published {
		if !seen[id] {
			t.Fatalf("%s is lost", id)
		}
	}
}

func TestEveryPublishedIDResolvesWhateverHappens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var m market
		published := map[schemas.EntityID]string{}
		for range rapid.IntRange(1, 8).Draw(t, "nights") {
			records := drawRecords(t)
			m.drawLinks(t, records)
			switch event := rapid.IntRange(0, 4).Draw(t, "event"); {
			case event == 0 && len(m.ledger) > 0:
				at := rapid.IntRange(0, len(m.ledger)-1).Draw(t, "undone")
				m.ledger = slices.Delete(m.ledger, at, at+1)
			case event == 1 && len(m.Verdicts) > 0:
				m.decide(rapid.SampledFrom([]schemas.Answer{schemas.AnswerAccept, schemas.AnswerReject}).Draw(t, "answer"))
			default:
				m.drawOperation(t)
			}
			m.night(records...)
			m.checkIDs(t, published)
			before := m.entities()
			if m.night(rapid.Permutation(records).Draw(t, "order")...); !maps.Equal(before, m.entities()) {
				t.Fatalf("a quiet night changed %v to %v", before, m.entities())
			}
		}
	})
}

func TestUndoingEveryOperationRestoresTheEntities(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var m market
		m.night(drawRecords(t)...)
		records := drawRecords(t)
		m.drawLinks(t, records)
		m.night(records...)
		before := m.entities()
		for range rapid.IntRange(1, 10).Draw(t, "operations") {
			m.drawOperation(t)
			m.night(records...)
		}
		for len(m.ledger) > 0 {
			at := rapid.IntRange(0, len(m.ledger)-1).Draw(t, "undone")
			m.ledger = slices.Delete(m.ledger, at, at+1)
			m.night(records...)
		}
		if !maps.Equal(before, m.entities()) {
			t.Fatalf("%v became %v", before, m.entities())
		}
	})
}
