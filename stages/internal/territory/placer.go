package territory

import (
	"context"
	"math"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/slab"
)

// placer fills in placements, reusing its memory. Each worker has its own.
type placer struct {
	*night
	atlas     *atlas
	countries *countries
	guesser   *guesser

	nearby  []*outline
	holders []holding
	edges   []schemas.Edge
	stored  slab.Of[schemas.Edge]
	guesses []schemas.Edge
}

// placeAll gives each place its shape, its containers and its guesses.
func (n *night) placeAll(ctx context.Context, a *atlas) {
	countries := n.findCountries(a)
	placers := make([]*placer, n.workers())
	for i := range placers {
		placers[i] = &placer{night: n, atlas: a, countries: &countries}
	}
	guesser := placers[0].newGuesser()
	for _, p := range placers {
		p.guesser = guesser
	}
	n.each(ctx, len(n.Places), func(worker, index int) { placers[worker].place(index) })
	for _, p := range placers {
		n.result.Edges = append(n.result.Edges, p.guesses...)
	}
}

func (p *placer) place(index int) {
	place, placement := &p.Places[index], &p.result.Placements[index]
	holders, radiusM := p.locate(index, placement)
	p.edges = appendContainers(p.edges[:0], holders, place, placement.Shape)
	if len(p.edges) == 0 || !p.edges[0].Canonical {
		if edge, found := p.countries.fallback(place, placement.Shape); found {
			p.edges = slices.Insert(p.edges, 0, edge)
		}
	}
	if len(p.edges) > 0 {
		placement.Containers = p.stored.Clone(p.edges...)
	}
	if placement.Shape == nil || place.Name == "" && !encloses(place) {
		return
	}
	for _, guess := range p.guesser.guess(place, placement.Shape.Point, radiusM, holders) {
		edge := edgeBetween(place.ID, placement.Shape, guess.ID, guess.shape)
		edge.Kind, edge.Basis = schemas.EdgeNear, schemas.BasisGuess
		p.guesses = append(p.guesses, edge)
	}
}

// locate sets a place's shape and reach. It returns its holders, which last until the next call, and its rough radius.
func (p *placer) locate(index int, placement *Placement) (holders []holding, radiusM float64) {
	place := &p.Places[index]
	if !encloses(place) {
		if placement.Shape = shownShape(place); placement.Shape == nil {
			return nil, 0
		}
		return p.holdersOf(placement.Shape, place.Building), radiusOf(placement.Shape.AreaM2)
	}
	if r := p.atlas.regionAt[index]; r != nil {
		placement.Shape = r.shown.shape
		return r.holders, radiusOf(r.shown.AreaM2)
	}
	if placement.Shape = shownPoint(place); placement.Shape == nil {
		return nil, 0
	}
	if place.Type != schemas.TypeDevelopment {
		placement.ReachM = place.ReachM
	}
	holders = p.holdersOf(placement.Shape, false)
	for i := range holders {
		holders[i].barred = outranks(place, holders[i].region)
	}
	if place.Rank > 0 {
		// Its rank says more of its size than its reach does.
		return holders, 0
	}
	return holders, placement.ReachM
}

func radiusOf(areaM2 float64) float64 {
	return math.Sqrt(areaM2 / math.Pi)
}

// outranks reports a place with only a point that is too great for the region in which the point happens to lie, as a city is
// for its central square.
func outranks(place *Place, r *region) bool {
	switch {
	case place.Rank == countryRank:
		return true
	case place.Rank > 0 && r.Rank > 0:
		return place.Rank < r.Rank
	case place.Type == schemas.TypeDevelopment:
		return false
	default:
		return place.Type == schemas.TypeArea && r.Type != schemas.TypeArea || radiusOf(r.shown.AreaM2) < place.ReachM/2
	}
}

func (p *placer) holdersOf(shape *Shape, building bool) []holding {
	thing := p.thingOf(shape, building)
	p.nearby, p.holders = p.atlas.index.Append(p.nearby[:0], thing.box), p.holders[:0]
	for _, o := range p.nearby {
		if hold := thing.in(o.version); hold.holds {
			p.holders = addHolding(p.holders, holding{outline: o, hold: hold})
		}
	}
	return p.holders
}
