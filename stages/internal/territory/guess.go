package territory

import (
	"cmp"
	"math"
	"slices"

	"github.com/placegate/placegate/stages/internal/spatial"
)

// centre is an area or a community that has only a point.
type centre struct {
	*Place
	shape *Shape
	// depth is its rank, with the unranked last.
	depth int
	// holders are the regions in which its point lies, and above the centres that it is guessed to belong to.
	holders []holding
	above   []*centre
}

// guesser guesses which centres things belong to. It is safe for concurrent use.
type guesser struct {
	index *spatial.Index[reach]
}

// reach is a box around a centre. One that passes 180° has two.
type reach struct {
	*centre
	box spatial.Box
}

func depthOf(place *Place) int {
	return cmp.Or(place.Rank, math.MaxInt-1)
}

func (p *placer) newGuesser() *guesser {
	var centres []*centre
	for i := range p.Places {
		place := &p.Places[i]
		if !encloses(place) || place.Rank == countryRank {
			continue
		}
		var placement Placement
		if holders, _ := p.locate(i, &placement); placement.ReachM > 0 {
			centres = append(centres, &centre{Place: place, shape: placement.Shape, depth: depthOf(place), holders: slices.Clone(holders)})
		}
	}
	slices.SortFunc(centres, func(a, b *centre) int { return cmp.Or(cmp.Compare(a.depth, b.depth), cmp.Compare(a.ID, b.ID)) })
	var reaches []reach
	for _, c := range centres {
		box := c.shape.Point.Around(c.ReachM)
		reaches = append(reaches, reach{c, box})
		if box.Min.Lon < -180 || box.Max.Lon > 180 {
			turn := math.Copysign(360, -c.shape.Point.Lon)
			box.Min.Lon, box.Max.Lon = box.Min.Lon+turn, box.Max.Lon+turn
			reaches = append(reaches, reach{c, box})
		}
	}
	g := &guesser{spatial.NewIndex(reaches, func(r reach) spatial.Box { return r.box })}
	// A centre's guesses rest only on those of senior ones, which come before it.
	for _, c := range centres {
		c.above = g.guess(c.Place, c.shape.Point, 0, c.holders)
	}
	return g
}

// guess returns, for each rank above a place's own, the nearest centre that reaches it and that no border or nearer town parts it from.
func (g *guesser) guess(place *Place, at spatial.Point, radiusM float64, holders []holding) []*centre {
	depth := math.MaxInt
	if place.Rank > 0 || place.ReachM > 0 {
		depth = depthOf(place)
	}
	var chosen []*centre
	var nearestM float64
	for _, candidate := range g.index.Append(nil, spatial.Box{Min: at, Max: at}) {
		if candidate.depth >= depth || candidate.ReachM < radiusM {
			continue
		}
		distance := spatial.Distance(at, candidate.shape.Point)
		contends := len(chosen) > 0 && chosen[len(chosen)-1].depth == candidate.depth
		if distance > candidate.ReachM || contends && distance >= nearestM || !candidate.admits(holders, chosen) {
			continue
		}
		if contends {
			chosen = chosen[:len(chosen)-1]
		}
		chosen, nearestM = append(chosen, candidate.centre), distance
	}
	return chosen
}

// admits reports whether a thing is in the same towns as the centre, both those that are drawn and those that are guessed.
func (c *centre) admits(holders []holding, guessed []*centre) bool {
	for _, own := range c.above {
		if slices.ContainsFunc(guessed, func(other *centre) bool { return other.depth == own.depth && other != own }) {
			return false
		}
	}
	return !c.parted(holders, c.holders) && !c.parted(c.holders, holders)
}

// parted reports a region of the centre's rank or above that is among one set of holders and not the other.
func (c *centre) parted(holders, others []holding) bool {
	return slices.ContainsFunc(holders, func(h holding) bool {
		return h.firm && h.region.Rank > 0 && h.region.Rank <= c.depth && holdingOf(others, h.region) == nil
	})
}
