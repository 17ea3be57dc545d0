package graph

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/identity"
	"github.com/placegate/placegate/stages/internal/licence"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/internal/profile"
	"github.com/placegate/placegate/stages/internal/sourcename"
)

// statedParent is a source's word that one node lies in another.
type statedParent struct {
	parent, child int32
	basis         schemas.EdgeBasis
	// fact is what states it. outranks says that it holds whatever geometry says.
	fact     *schemas.Fact
	outranks bool
}

// relate adds the edges that sources state to those that geometry gives.
func (n *night) relate() error {
	index := n.indexNames()
	stated := slices.Concat(n.statedParents(index), n.concludedParents())
	// The places that geometry has no parent for go first, so that the others find whole chains above them.
	slices.SortStableFunc(stated, func(a, b statedParent) int {
		return order.FalseFirst(len(n.containers(a.child)) > 0, len(n.containers(b.child)) > 0)
	})
	for _, s := range stated {
		n.addParent(s)
	}
	for i := range n.nodes {
		n.addDeveloper(int32(i), index)
		n.addCapital(int32(i))
	}
	for _, name := range n.names {
		if name.Kind == schemas.NameAlias {
			n.edges = append(n.edges, schemas.Edge{
				FromID: schemas.EntityID(name.ID), Kind: schemas.EdgeAliasOf, ToID: name.EntityID, Basis: schemas.BasisStated,
				FromSource: name.SourceID, Licence: name.Licence, Restricted: name.Restricted,
			})
		}
	}
	return nil
}

func (n *night) containers(at int32) []schemas.Edge {
	return n.land.Placements[at].Containers
}

// nodeOfRow returns the node that a row's id leads to, or none.
func (n *night) nodeOfRow(row int32) int32 {
	end, _ := n.graph.Resolve(row)
	return n.nodeOf[end]
}

func (n *night) nodeOfID(id schemas.EntityID) int32 {
	if row, found := n.graph.Row(id); found {
		return n.nodeOfRow(row)
	}
	return none
}

// nameIndex holds the nodes that can be a parent by the keys of their names, and the developers by their company keys.
type nameIndex struct {
	parents, developers map[string][]int32
}

func (n *night) indexNames() nameIndex {
	index := nameIndex{map[string][]int32{}, map[string][]int32{}}
	namesAPlace := func(fact schemas.Fact) bool {
		return fact.FactType == schemas.FactParent || fact.FactType == schemas.FactDeveloper
	}
	if !slices.ContainsFunc(n.facts, namesAPlace) {
		return index
	}
	for _, name := range n.names {
		at := n.nodeOfID(name.EntityID)
		var key string
		nodes := index.parents
		switch n.nodes[at].class.Type {
		case schemas.TypePOI:
			continue
		case schemas.TypeDeveloper:
			nodes, key = index.developers, fields.CompanyKey(name.Name)
		default:
			key = names.Key(name.Name)
		}
		if !slices.Contains(nodes[key], at) {
			nodes[key] = append(nodes[key], at)
		}
	}
	return index
}

// named returns the nodes that a fact's value stands for, as an id, a slug, or else one of some names.
func (n *night) named(fact *schemas.Fact, namesakes []int32) []int32 {
	if record, found := n.referent(fact); found {
		return []int32{n.nodeOfRow(record)}
	}
	if len(namesakes) > 0 && !identity.IsID(fact.Value) {
		return namesakes
	}
	var nodes []int32
	for _, row := range n.locator.find(fact.Value) {
		nodes = append(nodes, n.nodeOfRow(row))
	}
	return nodes
}

// concludedParents returns the parents that accepted verdicts give: those of phases, and of numbered parts.
func (n *night) concludedParents() []statedParent {
	var stated []statedParent
	for _, verdict := range n.parts {
		child, childFound := n.bySource[verdict.Subject]
		parent, parentFound := n.bySource[schemas.SourceID(verdict.Value)]
		if !childFound || !parentFound || n.nodeOf[n.graph.Head(child)] == none || n.nodeOfRow(parent) == none {
			continue
		}
		seen := &n.ids[parent].Seen
		s := statedParent{
			parent: n.nodeOfRow(parent), child: n.nodeOfRow(child), basis: schemas.BasisPart,
			fact: &schemas.Fact{SourceID: verdict.Subject, Licence: seen.Licence, Restricted: seen.Restricted},
		}
		if verdict.FactType == schemas.FactPhaseOf {
			s.basis, s.outranks = schemas.BasisPhase, true
		}
		if s.outranks || profile.ContractOf(n.nodes[s.parent].class.Type).Encloses {
			stated = append(stated, s)
		}
	}
	return stated
}

func (n *night) statedParents(index nameIndex) []statedParent {
	var stated []statedParent
	reported := map[[2]string]bool{}
	for i := range n.nodes {
		d, child := &n.nodes[i], int32(i)
		fact := d.best(schemas.FactParent)
		if id := n.details[d.lead].parent; fact == nil && id != "" {
			fact = &schemas.Fact{SourceID: n.ids[d.lead].Seen.SourceID, Value: string(id)}
		}
		if fact == nil || !profile.ContractOf(d.class.Type).Located {
			continue
		}
		parent, fault := n.chooseParent(child, n.named(fact, index.parents[names.Key(fact.Value)]))
		if key := [2]string{sourcename.Of(fact.Subject), fact.Value}; fault != "" && !reported[key] {
			reported[key] = true
			n.complain(fact.SourceID, reasonUnknownParent, "its parent %q %s; later records with that parent are not listed", fact.Value, fault)
		}
		if fault == "" {
			stated = append(stated, statedParent{parent, child, schemas.BasisStated, fact, fact.Channel == schemas.ChannelCurator})
		}
	}
	return stated
}

// chooseParent picks among namesakes: those that hold the child already, then those of its own source, then the widest type.
func (n *night) chooseParent(child int32, candidates []int32) (parent int32, fault string) {
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(at int32) bool {
		return at == none || at == child || !profile.ContractOf(n.nodes[at].class.Type).Located
	})
	if len(candidates) == 0 {
		return none, "is no other place in the graph"
	}
	sourceOfNode := func(at int32) string { return sourcename.Of(n.ids[n.nodes[at].lead].Seen.SourceID) }
	compare := func(a, b int32) int {
		return cmp.Or(
			order.FalseFirst(!n.holds(a, child), !n.holds(b, child)),
			order.FalseFirst(sourceOfNode(a) != sourceOfNode(child), sourceOfNode(b) != sourceOfNode(child)),
			cmp.Compare(slices.Index(profile.Types(), n.nodes[a].class.Type), slices.Index(profile.Types(), n.nodes[b].class.Type)),
		)
	}
	slices.SortStableFunc(candidates, compare)
	if len(candidates) > 1 && compare(candidates[0], candidates[1]) == 0 && !n.holds(candidates[0], child) {
		return none, "could be any of several places"
	}
	return candidates[0], ""
}

// holds reports whether a path of `contains` edges leads from one node to another.
func (n *night) holds(outer, inner int32) bool {
	seen := map[int32]bool{}
	for waiting := []int32{inner}; len(waiting) > 0; waiting = waiting[1:] {
		for _, edge := range n.containers(waiting[0]) {
			container := n.nodeOfID(edge.FromID)
			if container == outer {
				return true
			}
			if !seen[container] {
				seen[container], waiting = true, append(waiting, container)
			}
		}
	}
	return false
}

// addParent adds a stated parent that geometry does not give already. It is the canonical one unless geometry gives a
// narrower one, and it is refused if its own outline does not hold the child.
func (n *night) addParent(s statedParent) {
	parent, existing := &n.nodes[s.parent], n.containers(s.child)
	parentID := n.ids[parent.head].ID
	switch {
	case s.parent == s.child || n.holds(s.parent, s.child):
		return
	case n.holds(s.child, s.parent):
		n.complain(s.fact.SourceID, reasonParentCycle, "its parent %s lies inside it, so it is not applied", parentID)
		return
	}
	canonical := true
	if len(existing) > 0 && existing[0].Basis != schemas.BasisFallback && !s.outranks {
		if shape := n.land.Placements[s.parent].Shape; shape != nil && shape.AreaM2 > 0 {
			n.complain(s.fact.SourceID, reasonParentElsewhere, "it lies outside the outline of its parent %s, so it stays in %s",
				parentID, existing[0].FromID)
			return
		}
		canonical = existing[0].Basis != schemas.BasisPhase && !isWider(parent.class, n.nodes[n.nodeOfID(existing[0].FromID)].class)
	}
	if s.fact.Restricted && !n.ids[parent.lead].Seen.Restricted && !n.ids[n.nodes[s.child].lead].Seen.Restricted {
		// Both entities are published, and parent_id would publish the statement with them.
		canonical = false
	}
	edge := n.statedEdge(s.parent, schemas.EdgeContains, s.child, s.fact)
	edge.Basis, edge.Canonical = s.basis, canonical
	// The clone keeps clear of any array that placements share.
	edges := append(slices.Clone(existing), edge)
	if canonical {
		edges[0].Canonical = len(edges) == 1
		edges = append([]schemas.Edge{edge}, edges[:len(existing)]...)
	}
	n.land.Placements[s.child].Containers = edges
}

func isWider(a, b profile.Class) bool {
	if a.Rank > 0 && b.Rank > 0 {
		return a.Rank < b.Rank
	}
	return slices.Index(profile.Types(), a.Type) < slices.Index(profile.Types(), b.Type)
}

// statedEdge returns an edge that a fact gives. It carries the licences of the fact and of the records at both ends.
func (n *night) statedEdge(from int32, kind schemas.EdgeKind, to int32, fact *schemas.Fact) schemas.Edge {
	first, second := &n.ids[n.nodes[from].lead].Seen, &n.ids[n.nodes[to].lead].Seen
	edge := schemas.Edge{
		FromID: n.ids[n.nodes[from].head].ID, Kind: kind, ToID: n.ids[n.nodes[to].head].ID, Basis: schemas.BasisStated,
		FromSource: first.SourceID, ToSource: fact.SourceID,
		Licence:    licence.Join(first.Licence, second.Licence, fact.Licence),
		Restricted: first.Restricted || second.Restricted || fact.Restricted,
	}
	if kind == schemas.EdgeDevelopedBy {
		edge.FromSource, edge.ToSource = fact.SourceID, second.SourceID
	}
	return edge
}

// addDeveloper gives a node its developer. A phase that names none has its parent's.
func (n *night) addDeveloper(at int32, index nameIndex) {
	d := &n.nodes[at]
	fact := d.best(schemas.FactDeveloper)
	if edges := n.containers(at); fact == nil && len(edges) > 0 && edges[0].Basis == schemas.BasisPhase {
		fact = n.nodes[n.nodeOfID(edges[0].FromID)].best(schemas.FactDeveloper)
	}
	if fact == nil || !profile.ContractOf(d.class.Type).Built {
		return
	}
	for _, developer := range n.named(fact, index.developers[fields.CompanyKey(fact.Value)]) {
		if developer != none && n.nodes[developer].class.Type == schemas.TypeDeveloper {
			n.edges = append(n.edges, n.statedEdge(at, schemas.EdgeDevelopedBy, developer, fact))
			return
		}
	}
}

// addCapital joins a boundary to its admin_centre, where that is a place of its own.
func (n *night) addCapital(at int32) {
	for _, record := range n.recordsOf(n.nodes[at].head) {
		seat, found := n.bySource[n.details[record].adminCentre]
		if !found {
			continue
		}
		if capital := n.nodeOf[n.graph.Head(seat)]; capital != none && capital != at {
			fact := &schemas.Fact{SourceID: n.ids[record].Seen.SourceID, Licence: schemas.OSMLicence}
			n.edges = append(n.edges, n.statedEdge(capital, schemas.EdgeCapitalOf, at, fact))
			return
		}
	}
}
