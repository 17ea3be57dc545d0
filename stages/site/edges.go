package site

import (
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

type edgeRow struct {
	FromID     schemas.EntityID  `parquet:"from_id"`
	Kind       schemas.EdgeKind  `parquet:"kind"`
	ToID       schemas.EntityID  `parquet:"to_id"`
	Canonical  bool              `parquet:"canonical"`
	Basis      schemas.EdgeBasis `parquet:"basis"`
	FromSource schemas.SourceID  `parquet:"from_source,optional"`
	ToSource   schemas.SourceID  `parquet:"to_source,optional"`
	Licence    string            `parquet:"licence,optional"`
	Restricted bool              `parquet:"restricted"`
}

// readEdges gives each place its container, and returns the other open edges between open places.
func (g *graph) readEdges(env *pipeline.Env) ([]edgeRow, error) {
	var edges []edgeRow
	wanted := pipeline.Where("kind",
		schemas.EdgeContains, schemas.EdgeDevelopedBy, schemas.EdgeAdjacentTo, schemas.EdgeCapitalOf, schemas.EdgeNear)
	err := each(env, schemas.Edges.TableInfo, func(edge edgeRow) {
		switch to := g.byID[edge.ToID]; {
		case to == nil:
		case edge.Kind == schemas.EdgeContains && edge.Canonical:
			to.container = new(edge)
		case !edge.Restricted && to.isOpen() && g.byID[edge.FromID].isOpen():
			edges = append(edges, edge)
		}
	}, wanted)
	return edges, err
}

// relate fills in each open place's parent and its lists of others.
func (g *graph) relate(edges []edgeRow) {
	for _, p := range g.places {
		if !p.isOpen() {
			continue
		}
		if p.parent = g.openParent(p); p.parent.place != nil {
			p.parent.relate(listOf(p), relation{place: p, source: p.SourceID, licence: p.licenceOf(p.SourceID)})
		}
	}
	for i := range edges {
		g.addEdge(&edges[i])
	}
	for _, p := range g.places {
		for kind, list := range p.related {
			slices.SortStableFunc(list, func(a, b relation) int { return comparePlaces(a.place, b.place) })
			p.related[kind] = slices.CompactFunc(list, func(a, b relation) bool { return a.place == b.place })
		}
	}
}

// listOf returns the list in which a container shows a place.
func listOf(p *place) relationKind {
	switch p.Type {
	case schemas.TypeBuilding:
		return buildings
	case schemas.TypePOI:
		return pois
	default:
		return children
	}
}

// openParent climbs past restricted outlines, as notes do. What only a restricted source states leads nowhere.
func (g *graph) openParent(p *place) relation {
	for edge := p.container; edge != nil; {
		above := g.byID[edge.FromID]
		if above == nil || edge.Restricted && (edge.Basis == schemas.BasisStated || edge.Basis == schemas.BasisPhase) {
			break
		}
		if above.isOpen() && !g.restricted[edge.FromSource] {
			if edge.Restricted || edge.FromSource == "" {
				return relation{place: above, source: above.SourceID, licence: above.licenceOf(above.SourceID)}
			}
			return edge.cite(above, edge.FromSource)
		}
		edge = above.container
	}
	return relation{}
}

// cite returns a relation to one end of an edge. A stated edge rests on the statement, and any other on the given record.
func (e *edgeRow) cite(other *place, source schemas.SourceID) relation {
	if e.Basis == schemas.BasisStated && e.Kind == schemas.EdgeContains && e.ToSource != "" {
		source = e.ToSource
	}
	if source == "" {
		source = other.SourceID
	}
	return relation{place: other, source: source, licence: e.Licence}
}

func (g *graph) addEdge(edge *edgeRow) {
	from, to := g.byID[edge.FromID], g.byID[edge.ToID]
	switch edge.Kind {
	case schemas.EdgeContains:
		if !slices.Contains(to.ancestors(), from) {
			held := edge.cite(to, edge.ToSource)
			held.contested = true
			from.relate(listOf(to), held)
			to.relate(alsoIn, edge.cite(from, edge.FromSource))
		}
	case schemas.EdgeDevelopedBy:
		from.relate(developers, edge.cite(to, edge.FromSource))
		to.relate(developments, edge.cite(from, edge.FromSource))
	case schemas.EdgeAdjacentTo:
		from.relate(neighbours, edge.cite(to, edge.ToSource))
	case schemas.EdgeCapitalOf:
		from.relate(capitalOf, edge.cite(to, edge.ToSource))
	case schemas.EdgeNear:
		// A town's point may not be linked to its outline, and what lies in the town is not just near it.
		if !slices.ContainsFunc(from.ancestors(), func(above *place) bool { return above.Name == to.Name }) {
			from.relate(near, edge.cite(to, edge.ToSource))
			to.relate(nearby, edge.cite(from, edge.FromSource))
		}
	}
}
