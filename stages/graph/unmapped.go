package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/announced"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/identity"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/internal/profile"
	"github.com/placegate/placegate/stages/internal/sourcename"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// readFacts keeps the accepted facts, and adds the records that no map or table has: those that facts alone tell of,
// those that splits made, and the developers that facts name.
func (n *night) readFacts() error {
	var subjects []schemas.SourceID
	unmapped, published := map[schemas.SourceID][]schemas.Fact{}, map[schemas.SourceID]string{}
	for i := range n.known {
		if seen := &n.known[i].Seen; n.known[i].Present && !n.isMapped(seen.SourceID) {
			published[seen.SourceID] = seen.Name
		}
	}
	for fact, err := range pipeline.Read(n.env, schemas.Facts, pipeline.Where("region", schemas.RegionAccept, schemas.RegionReview)) {
		if err != nil {
			return err
		}
		fact.Value = strings.TrimSpace(fact.Value)
		if fact.Region == schemas.RegionReview {
			// A place that is published keeps its name while that is in review, so that it does not come and go.
			if fact.Winner = fact.FactType == schemas.FactName && published[fact.Subject] == fact.Value; !fact.Winner {
				continue
			}
		}
		n.facts = append(n.facts, fact)
		if fact.EntityID == "" && !n.isMapped(fact.Subject) {
			if unmapped[fact.Subject] == nil {
				subjects = append(subjects, fact.Subject)
			}
			unmapped[fact.Subject] = append(unmapped[fact.Subject], fact)
		}
	}
	n.addOffshoots()
	for _, subject := range subjects {
		if _, known := n.bySource[subject]; !known {
			n.addUnmapped(subject, unmapped[subject])
		}
	}
	n.addDevelopers()
	return nil
}

// isMapped reports the source id of an OSM object or of a table's row.
func (n *night) isMapped(id schemas.SourceID) bool {
	return sourcename.IsOSM(sourcename.Of(id)) || n.tables[sourcename.Of(id)]
}

// addUnmapped adds a place once its name is accepted. Unless a fact gives its type, it is a development if it is
// announced, and a POI if a person added it.
func (n *night) addUnmapped(subject schemas.SourceID, facts []schemas.Fact) {
	var name *schemas.Fact
	seen, class := schemas.Sighting{SourceID: subject}, profile.Class{Type: schemas.TypeDevelopment}
	if sourcename.Of(subject) == schemas.LedgerSource {
		class.Type = schemas.TypePOI
	}
	for i := range facts {
		fact := &facts[i]
		if !fact.Winner {
			continue
		}
		switch fact.FactType {
		case schemas.FactName:
			if name == nil || fact.Language == "" {
				name = fact
			}
		case schemas.FactEntityType:
			class, seen.Category = n.profile.OfRow(fact.Value, "", 0), fact.Value
		case schemas.FactLocation:
			if point, err := fields.ParseLocation(fact.Value); err == nil {
				locate(&seen, &point.Lon, &point.Lat)
			}
		}
	}
	if name == nil || name.Value == "" {
		return
	}
	seen.Name, seen.Licence, seen.Restricted = name.Value, name.Licence, name.Restricted
	source := sourcename.Of(subject)
	known := detail{extra: &extra{channel: name.Channel, lineage: source, announced: source != schemas.LedgerSource}}
	n.add(seen, identity.Traits{Class: class, Keyed: true}, known)
}

func (n *night) addOffshoots() {
	for _, entry := range n.operations {
		operation := entry.Operation
		if operation.Kind != schemas.OperationSplit || !slices.Contains(profile.Types(), operation.Type) {
			continue
		}
		for i, name := range operation.Names {
			n.add(
				schemas.Sighting{SourceID: schemas.SourceID(fmt.Sprintf("%s-%d", sourcename.EntrySource(entry.ID), i+1)), Name: name},
				identity.Traits{Class: n.profile.Retyped(operation.Type, operation.Level), Keyed: true, SplitFrom: operation.Entity},
				detail{extra: &extra{channel: schemas.ChannelCurator, lineage: schemas.LedgerSource, parent: operation.Other}},
			)
		}
	}
}

func (n *night) addDevelopers() {
	listed := map[string]bool{}
	for i := range n.ids {
		if n.traits[i].Class.Type == schemas.TypeDeveloper {
			listed[fields.CompanyKey(n.ids[i].Seen.Name)] = true
			for _, name := range n.details[i].names {
				listed[fields.CompanyKey(name.text)] = true
			}
		}
	}
	var named []*schemas.Fact
	for i := range n.facts {
		if fact := &n.facts[i]; fact.FactType == schemas.FactDeveloper && fact.Value != "" && !n.isReference(fact) {
			named = append(named, fact)
		}
	}
	// An open source names the developer if any does, and the spelling does not depend on the order of the facts.
	slices.SortFunc(named, func(a, b *schemas.Fact) int {
		return cmp.Or(order.FalseFirst(a.Restricted, b.Restricted), cmp.Compare(b.Score, a.Score), cmp.Compare(a.Value, b.Value))
	})
	for _, fact := range named {
		if key := fields.CompanyKey(fact.Value); key != "" && !listed[key] {
			listed[key] = true
			n.add(
				schemas.Sighting{
					SourceID: schemas.SourceID(sourcename.NamedDevelopers + "/" + key), Name: fact.Value,
					Licence: fact.Licence, Restricted: fact.Restricted,
				},
				identity.Traits{Class: profile.Class{Type: schemas.TypeDeveloper}, Keyed: true},
				detail{extra: &extra{channel: fact.Channel, lineage: sourcename.NamedDevelopers}},
			)
		}
	}
}

// isReference reports a fact whose value is the id of another place, rather than its name.
func (n *night) isReference(fact *schemas.Fact) bool {
	_, found := n.referent(fact)
	return found || identity.IsID(fact.Value)
}

// referent returns the record whose id is a fact's value: in the fact's own source, or in full.
func (n *night) referent(fact *schemas.Fact) (int32, bool) {
	source := sourcename.Of(fact.Subject)
	if record, found := n.bySource[schemas.SourceID(source+"/"+fact.Value)]; found && !sourcename.IsOSM(source) {
		return record, true
	}
	record, found := n.bySource[schemas.SourceID(fact.Value)]
	return record, found
}

// isUnmapped reports a record that is a fact file's or a curator's, which a map may catch up with.
func (n *night) isUnmapped(record int32) bool {
	return n.details[record].announced || n.details[record].lineage == schemas.LedgerSource
}

// matchAnnounced finds the mapped places that unmapped ones have become, or become the parents of.
func (n *night) matchAnnounced() error {
	var unmapped, mapped []int32
	for i := range n.ids {
		switch record := int32(i); {
		case n.ids[i].Seen.Name == "" || !profile.ContractOf(n.traits[i].Class.Type).Built || n.traits[i].SplitFrom != "":
		case n.isUnmapped(record):
			unmapped = append(unmapped, record)
		default:
			mapped = append(mapped, record)
		}
	}
	if len(unmapped) == 0 {
		return nil
	}
	said := map[schemas.SourceID][]*schemas.Fact{}
	for i := range n.facts {
		said[n.facts[i].Subject] = append(said[n.facts[i].Subject], &n.facts[i])
	}
	for _, claim := range announced.Match(n.sides(unmapped, said), n.sides(mapped, said), n.areaTest()) {
		verdict := n.gate.Decide(claim)
		n.verdicts = append(n.verdicts, verdict)
		if verdict.FactType == schemas.FactBuiltAs {
			n.links = append(n.links, verdict)
		} else if verdict.Region == schemas.RegionAccept {
			n.parts = append(n.parts, verdict)
		}
		n.applyCorrection(verdict)
	}
	return nil
}

// applyCorrection takes the record that a curator named in place of the one that a match proposed.
func (n *night) applyCorrection(verdict schemas.Verdict) {
	if verdict.Value = n.gate.Correction(&verdict); verdict.Value == "" {
		return
	}
	verdict.Region = schemas.RegionAccept
	if verdict.FactType == schemas.FactBuiltAs {
		n.links = append(n.links, verdict)
	} else {
		n.parts = append(n.parts, verdict)
	}
}

func (n *night) sides(records []int32, said map[schemas.SourceID][]*schemas.Fact) []announced.Place {
	places := make([]announced.Place, len(records))
	for i, record := range records {
		seen, place := &n.ids[record].Seen, &places[i]
		*place = announced.Place{Source: seen.SourceID, Names: []string{seen.Name}, URL: urlOf(seen.SourceID)}
		if seen.Located {
			place.Point = &spatial.Point{Lon: seen.Lon, Lat: seen.Lat}
		}
		for _, name := range n.details[record].names {
			place.Names = append(place.Names, name.text)
		}
		for _, fact := range said[seen.SourceID] {
			value := fact.Value
			if other, found := n.referent(fact); found {
				value = n.ids[other].Seen.Name
			}
			switch fact.FactType {
			case schemas.FactName, schemas.FactAlias:
				place.Names, place.URL = append(place.Names, fact.Value), cmp.Or(place.URL, fact.URL)
			case schemas.FactDeveloper:
				place.Developer = value
			case schemas.FactParent:
				place.Parent = value
			}
		}
		place.Names = slices.Compact(place.Names)
	}
	return places
}

// areaTest returns a test of whether a point lies in any outline of a name.
func (n *night) areaTest() func(name string, at spatial.Point) (inside, known bool) {
	outlines := map[string][]int{}
	for i := range n.ids {
		if n.details[i].areaM2 > 0 && profile.ContractOf(n.traits[i].Class.Type).Encloses {
			for _, name := range append([]otherName{{text: n.ids[i].Seen.Name}}, n.details[i].names...) {
				outlines[names.Key(name.text)] = append(outlines[names.Key(name.text)], i)
			}
		}
	}
	surfaces := map[int]*spatial.Surface{}
	return func(name string, at spatial.Point) (inside, known bool) {
		for _, record := range outlines[names.Key(name)] {
			if surfaces[record] == nil {
				if geometry, err := spatial.Decode(n.details[record].wkb); err == nil {
					surfaces[record], _ = spatial.NewSurface(geometry)
				}
			}
			if surface := surfaces[record]; surface != nil {
				inside, known = inside || surface.Contains(at), true
			}
		}
		return inside, known
	}
}
