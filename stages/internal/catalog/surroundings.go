package catalog

import (
	"cmp"
	"math"
	"slices"

	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/wish"
)

// landmarkReachM is the farthest that a place's landmark may be.
const landmarkReachM = 400

// relate gives each place its containers, its locality and its landmark.
func (c *Catalog) relate() {
	landmarks := slices.DeleteFunc(slices.Clone(c.Places), func(p *Place) bool {
		return !p.Located || !wish.Shares(p.Categories, wish.Rules().Landmarks)
	})
	landmarkIndex := spatial.NewIndex(landmarks, (*Place).Box)
	for _, p := range c.Places {
		for _, id := range c.index.Ancestors(p.ID) {
			if outer := c.byID[id]; outer != nil {
				p.Within = append(p.Within, outer)
			}
		}
		for _, area := range slices.Concat(p.Within, p.Guessed) {
			if area.IsArea() && (p.Locality == nil || area.radius() < p.Locality.radius()) {
				p.Locality = area
			}
		}
		if !p.Located {
			continue
		}
		if landmark, metres := p.Nearest(landmarkIndex.Append(nil, p.Point.Around(landmarkReachM))); metres <= landmarkReachM {
			p.Landmark = landmark
		}
	}
}

// Nearest returns the closest of some other places and its distance in metres, or nil if none has a position.
func (p *Place) Nearest(others []*Place) (*Place, float64) {
	var nearest *Place
	least := math.Inf(1)
	for _, other := range others {
		if other == p || !other.Located || !p.Located {
			continue
		}
		if distance := other.DistanceTo(p.Point); distance < least {
			nearest, least = other, distance
		}
	}
	return nearest, least
}

// radius is a rough size in metres. An area whose outline is cut is taken to be large.
func (p *Place) radius() float64 {
	if p.Outline == nil {
		return cmp.Or(p.ReachM, math.Inf(1))
	}
	return spatial.Distance(p.Outline.Box.Min, p.Outline.Box.Max) / 2
}
