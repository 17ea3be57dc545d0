package identity_test

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/identity"
	"github.com/placegate/placegate/stages/internal/profile"
)

// degreesPerMetre is that of latitude.
const degreesPerMetre = 1.0 / 111_195

// market carries a registry and a ledger from night to night.
type market struct {
	identity.Result
	graph  *identity.Graph
	links  []schemas.Verdict
	ledger []schemas.Entry
	nights int
}

// poi is a record some metres north of a fixed point.
func poi(source, name, category string, north float64) schemas.Sighting {
	return schemas.Sighting{
		SourceID: schemas.SourceID(source), Type: schemas.TypePOI, Name: name, Category: category,
		Located: true, Lon: 7, Lat: 43 + north*degreesPerMetre,
	}
}

func with(seen schemas.Sighting, change func(*schemas.Sighting)) schemas.Sighting {
	change(&seen)
	return seen
}

func building(source string, north float64) schemas.Sighting {
	return with(poi(source, "", "yes", north), func(seen *schemas.Sighting) {
		seen.Type, seen.Building, seen.RadiusM = schemas.TypeBuilding, true, 8
	})
}

func (m *market) link(a, b string) {
	m.links = append(m.links, schemas.Verdict{
		ID: schemas.VerdictID(a + b), Subject: schemas.SourceID(a), Value: b, Score: 1, Region: schemas.RegionAccept,
	})
}

func (m *market) night(records ...schemas.Sighting) {
	input := identity.Input{Known: m.IDs, Successions: m.Successions, Links: m.links, Gate: gate.New(schemas.DefaultGate(), m.ledger)}
	for _, seen := range records {
		traits := identity.Traits{Class: profile.Class{Type: seen.Type, Certainty: profile.Tagged}}
		if source, _, _ := strings.Cut(string(seen.SourceID), "/"); source != "node" && source != "way" {
			traits.List = source
		}
		input.Records, input.Traits = append(input.Records, schemas.Identity{Seen: seen}), append(input.Traits, traits)
	}
	m.Result = identity.Follow(input)
	operations := slices.DeleteFunc(slices.Clone(m.ledger), func(entry schemas.Entry) bool { return entry.Operation == nil })
	m.graph, _ = identity.Replay(m.IDs, operations)
	m.nights++
	m.graph.Publish(fmt.Sprint("night ", m.nights))
}

// id returns the id of the entity of one of tonight's records.
func (m *market) id(source string) schemas.EntityID {
	row := slices.IndexFunc(m.IDs, func(row schemas.Identity) bool { return row.Present && string(row.Seen.SourceID) == source })
	return m.IDs[m.graph.Head(int32(row))].ID
}

func (m *market) status(id schemas.EntityID) schemas.Status {
	row, _ := m.graph.Row(id)
	status, _ := m.graph.Status(row)
	return status
}

func (m *market) operate(operation schemas.Operation) {
	m.ledger = append(m.ledger, schemas.Entry{Kind: schemas.EntryOperation, Operation: &operation})
}

func (m *market) decide(answer schemas.Answer) {
	decision := &schemas.Decision{Judged: m.Verdicts[0].Judged(""), Answer: answer}
	m.ledger = append(m.ledger, schemas.Entry{Kind: schemas.EntryDecision, Decision: decision})
}
