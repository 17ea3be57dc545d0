package graph

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/profile"
	"github.com/placegate/placegate/stages/internal/sourcename"
)

const factCategory schemas.FactType = "category"

// shapingFacts become columns and edges rather than attributes.
var shapingFacts = []schemas.FactType{
	schemas.FactName, schemas.FactAlias, schemas.FactEntityType, schemas.FactParent, schemas.FactDeveloper, schemas.FactLocation,
	factCategory, fields.Remark,
}

// nameOf falls back on a record's own name, so that a place is not nameless while its name is in dispute.
func (n *night) nameOf(d *node) *schemas.Fact {
	if fact := d.best(schemas.FactName); fact != nil {
		return fact
	}
	for _, record := range append([]int32{d.lead}, n.recordsOf(d.head)...) {
		if seen := &n.ids[record].Seen; seen.Name != "" {
			trust := channels.Trust(n.details[record].channel, schemas.FacetSemantic)
			return &schemas.Fact{Value: seen.Name, Score: trust, SourceID: seen.SourceID, Licence: seen.Licence, Restricted: seen.Restricted}
		}
	}
	return nil
}

// addNames lists each name of a node once a language, as the best source gives it.
func (n *night) addNames(d *node) {
	id, first := n.ids[d.head].ID, len(n.names)
	add := func(name otherName, source schemas.SourceID, licence string, restricted bool) {
		isListed := func(listed schemas.Name) bool {
			return listed.Name == name.text && (listed.Language == name.language || name.language == "") && (restricted || !listed.Restricted)
		}
		if name.text != "" && !slices.ContainsFunc(n.names[first:], isListed) {
			n.names = append(n.names, schemas.Name{
				ID: nameID(id, name, restricted), EntityID: id, Name: name.text, Language: name.language, Kind: name.kind,
				SourceID: source, Licence: licence, Restricted: restricted,
			})
		}
	}
	if d.name != nil {
		add(otherName{text: d.name.Value, kind: schemas.NameMain}, d.name.SourceID, d.name.Licence, d.name.Restricted)
	}
	for _, row := range n.graph.Members(d.head) {
		for _, entry := range n.graph.Aliases(row) {
			for _, alias := range entry.Operation.Names {
				add(otherName{alias, entry.Operation.Language, schemas.NameAlias}, sourcename.EntrySource(entry.ID), "", false)
			}
		}
	}
	for _, fact := range d.facts {
		if fact.FactType == schemas.FactName && fact.Language != "" {
			add(otherName{fact.Value, fact.Language, schemas.NameTranslation}, fact.SourceID, fact.Licence, fact.Restricted)
		} else if fact.FactType == schemas.FactName || fact.FactType == schemas.FactAlias {
			add(otherName{fact.Value, fact.Language, schemas.NameAlias}, fact.SourceID, fact.Licence, fact.Restricted)
		}
	}
	for _, row := range n.graph.Members(d.head) {
		seen := &n.ids[row].Seen
		for _, name := range n.namesOfRow(row) {
			add(name, seen.SourceID, seen.Licence, seen.Restricted)
		}
	}
}

// namesOfRow returns what a record is called, and was called.
func (n *night) namesOfRow(row int32) []otherName {
	id := &n.ids[row]
	own := []otherName{{text: id.Seen.Name, kind: schemas.NameFormer}}
	switch {
	case id.Present:
		own = append([]otherName{{text: id.Seen.Name, kind: schemas.NameAlias}}, n.details[row].names...)
	case sourcename.Of(id.Seen.SourceID) == schemas.LedgerSource:
		// A name that a person made up is no name of the place once it is withdrawn.
		return nil
	}
	for _, former := range id.FormerNames {
		own = append(own, otherName{text: former, kind: schemas.NameFormer})
	}
	return own
}

func nameID(entity schemas.EntityID, name otherName, restricted bool) string {
	const idBytes = 8
	sum := sha256.Sum256([]byte(string(entity) + strconv.FormatBool(restricted) + name.language + ":" + name.text))
	return "name_" + hex.EncodeToString(sum[:idBytes])
}

// addAttributes takes the best value of each field of a node, or every value of a field that takes several.
func (n *night) addAttributes(d *node) {
	var taken []*schemas.Fact
	for _, fact := range d.facts {
		field, _ := fields.Get(fact.FactType)
		isSettled := func(earlier *schemas.Fact) bool {
			return earlier.FactType == fact.FactType && (!field.Many || earlier.Value == fact.Value)
		}
		if slices.Contains(shapingFacts, fact.FactType) || slices.ContainsFunc(taken, isSettled) {
			continue
		}
		if taken = append(taken, fact); fact.Value == "" {
			continue
		}
		attribute := schemas.Attribute{
			EntityID: n.ids[d.head].ID, FactType: fact.FactType, Value: fact.Value, Score: fact.Score, Since: n.asOf,
			Fits:     profile.ContractOf(d.class.Type).HasField(fact.FactType),
			SourceID: fact.SourceID, URL: fact.URL, Snippet: fact.Snippet, Licence: fact.Licence, Restricted: fact.Restricted,
		}
		if field.Numeric {
			normal, _ := field.Normalise(fact.Value)
			if number, err := strconv.ParseFloat(normal, 64); err == nil {
				attribute.Number = &number
			}
		}
		n.attributes = append(n.attributes, attribute)
	}
}
