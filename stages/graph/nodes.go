package graph

import (
	"cmp"
	"context"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/bulk"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/internal/profile"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/territory"
)

// node is an active entity.
type node struct {
	// head is the row whose id it has, and lead the record that gives its type.
	head, lead int32
	class      profile.Class
	// facts are the accepted facts of its records, the best first.
	facts []*schemas.Fact
	// name is nil for an entity with none.
	name *schemas.Fact
	// changedOn is the date of its last change.
	changedOn string
}

// best returns the fact that a field takes, or nil if it has none or a curator withdrew it.
func (d *node) best(factType schemas.FactType) *schemas.Fact {
	at := slices.IndexFunc(d.facts, func(fact *schemas.Fact) bool { return fact.FactType == factType && fact.Language == "" })
	if at < 0 || d.facts[at].Value == "" {
		return nil
	}
	return d.facts[at]
}

// recordsOf returns tonight's records of the entity with a head.
func (n *night) recordsOf(head int32) []int32 {
	members := n.graph.Members(head)
	if len(members) == 1 && n.ids[head].Present {
		return members
	}
	return slices.DeleteFunc(slices.Clone(members), func(row int32) bool { return !n.ids[row].Present })
}

// describe makes the nodes, and gives each its type, its names and its attributes.
func (n *night) describe() error {
	n.nodeOf, n.nodes = slices.Repeat([]int32{none}, len(n.ids)), bulk.Slice[node](0, len(n.details))
	for record := range n.details {
		head := n.graph.Head(int32(record))
		if status, _ := n.graph.Status(head); status == schemas.StatusActive && n.nodeOf[head] == none {
			n.nodeOf[head] = int32(len(n.nodes))
			n.nodes = append(n.nodes, node{head: head, lead: n.leadOf(head)})
		}
	}
	for i := range n.facts {
		if at := n.nodeOfFact(&n.facts[i]); at != none {
			n.nodes[at].facts = append(n.nodes[at].facts, &n.facts[i])
		}
	}
	for i := range n.nodes {
		d := &n.nodes[i]
		slices.SortStableFunc(d.facts, func(a, b *schemas.Fact) int { return n.compareFacts(d, a, b) })
		d.class, d.name = n.classOf(d), n.nameOf(d)
		n.addNames(d)
		n.addAttributes(d)
	}
	return nil
}

// leadOf prefers the records that the id had before any merge, and then the one whose source is plainest about the type.
func (n *night) leadOf(head int32) int32 {
	isForeign := func(record int32) bool { return cmp.Or(n.ids[record].Group, n.ids[record].ID) != n.ids[head].ID }
	return slices.MinFunc(n.recordsOf(head), func(a, b int32) int {
		return cmp.Or(
			order.FalseFirst(isForeign(a), isForeign(b)), order.FalseFirst(n.ids[a].Seen.Restricted, n.ids[b].Seen.Restricted),
			cmp.Compare(n.traits[b].Class.Certainty, n.traits[a].Class.Certainty),
		)
	})
}

func (n *night) nodeOfFact(fact *schemas.Fact) int32 {
	rows := n.locator.find(cmp.Or(string(fact.EntityID), string(fact.Subject)))
	if len(rows) != 1 {
		return none
	}
	return n.nodeOf[n.graph.Head(rows[0])]
}

// compareFacts is the rule of survivorship. A curator comes first and a restricted source last. Between them, what was
// announced of a place leads in the semantic facet and trails in the geographic one, and otherwise the higher score wins.
func (n *night) compareFacts(d *node, a, b *schemas.Fact) int {
	trails := func(fact *schemas.Fact) bool {
		record, found := n.bySource[fact.Subject]
		return (found && n.details[record].announced) == (fact.Facet == schemas.FacetGeographic)
	}
	// A value that lost to a linked record's serves only once a split has parted them. Names do not compete in that way.
	lost := func(fact *schemas.Fact) bool { return !fact.Winner && fact.FactType != schemas.FactName }
	lead := n.ids[d.lead].Seen.SourceID
	return cmp.Or(
		order.FalseFirst(a.Channel != schemas.ChannelCurator, b.Channel != schemas.ChannelCurator), order.FalseFirst(a.Restricted, b.Restricted),
		order.FalseFirst(trails(a), trails(b)), order.FalseFirst(lost(a), lost(b)), cmp.Compare(b.Score, a.Score),
		order.FalseFirst(a.Subject != lead, b.Subject != lead),
	)
}

func (n *night) classOf(d *node) profile.Class {
	if retype := n.graph.Retype(d.head); retype != nil {
		return n.profile.Retyped(retype.Type, retype.Level)
	}
	if fact := d.best(schemas.FactEntityType); fact != nil && fact.Channel == schemas.ChannelCurator {
		return n.profile.OfRow(fact.Value, "", 0)
	}
	return n.traits[d.lead].Class
}

// locate hands the nodes' shapes to package territory.
func (n *night) locate(ctx context.Context) (err error) {
	input := territory.Input{
		Places:    bulk.Slice[territory.Place](len(n.nodes), len(n.nodes)),
		Entrances: n.entrances, ByEntrance: n.profile.ByEntrance(),
		Country: n.options.Country, Gate: n.gate, AsOf: n.asOf, Workers: n.env.Workers,
	}
	if input.Previous, err = pipeline.Collect(pipeline.ReadRegistry(n.env, schemas.Boundaries)); err != nil {
		return err
	}
	if input.Pins, err = n.readPins(); err != nil {
		return err
	}
	for i := range n.nodes {
		input.Places[i] = n.placeOf(&n.nodes[i])
	}
	if n.land, err = territory.Settle(ctx, input); err != nil {
		return err
	}
	for i := range n.land.Placements {
		preferOpenPoint(&n.land.Placements[i], input.Places[i].Shapes)
	}
	n.verdicts, n.problems = append(n.verdicts, n.land.Verdicts...), append(n.problems, n.land.Problems...)
	return nil
}

// preferOpenPoint shows an open point in place of a restricted outline, which would keep the whole place from being published.
func preferOpenPoint(placement *territory.Placement, shapes []territory.Shape) {
	if placement.Shape == nil || !placement.Shape.Restricted {
		return
	}
	isOpenPoint := func(shape territory.Shape) bool { return !shape.Restricted && !shape.Incomplete && shape.AreaM2 == 0 }
	if at := slices.IndexFunc(shapes, isOpenPoint); at >= 0 {
		placement.Shape = &shapes[at]
	}
}

func (n *night) placeOf(d *node) territory.Place {
	place := territory.Place{
		ID: n.ids[d.head].ID, Type: d.class.Type, Level: d.class.Level, Rank: int(d.class.Rank), ReachM: float64(d.class.ReachM),
		Building: d.class.Type == schemas.TypeBuilding,
	}
	if d.name != nil {
		place.Name = d.name.Value
	}
	if !profile.ContractOf(d.class.Type).Located {
		return place
	}
	for _, record := range n.recordsOf(d.head) {
		seen, known := &n.ids[record].Seen, &n.details[record]
		place.Building = place.Building || seen.Building && d.class.Type == schemas.TypePOI
		place.Country = cmp.Or(place.Country, known.country)
		if known.wkb == nil && !known.incomplete {
			continue
		}
		shape := territory.Shape{
			Claim: n.ids[record].ID, Source: seen.SourceID, Lineage: known.lineage, Licence: seen.Licence, Restricted: seen.Restricted,
			Confidence: channels.Trust(known.channel, schemas.FacetGeographic), WKB: known.wkb, Hash: known.hash,
			Point: spatial.Point{Lon: seen.Lon, Lat: seen.Lat}, AreaM2: known.areaM2, Incomplete: known.incomplete, Edit: known.edit,
		}
		if d.name != nil {
			shape.URL = urlOf(seen.SourceID)
		}
		place.Shapes = append(place.Shapes, shape)
	}
	// A map's geometry outranks a stated location, unless a curator stated it.
	if fact := d.best(schemas.FactLocation); fact != nil && (len(place.Shapes) == 0 || fact.Channel == schemas.ChannelCurator) {
		if point, err := fields.ParseLocation(fact.Value); err == nil {
			// A footprint would outrank the point. A boundary stays, since only its source can redraw it.
			if !profile.ContractOf(d.class.Type).Encloses {
				place.Shapes = nil
			}
			wkb, _ := point.Columns()
			place.Shapes = append(place.Shapes, territory.Shape{
				Claim: place.ID, Source: fact.SourceID, URL: fact.URL, Lineage: fact.Channel, Licence: fact.Licence, Restricted: fact.Restricted,
				Confidence: fact.Score, WKB: wkb, Point: point,
			})
		}
	}
	return place
}
