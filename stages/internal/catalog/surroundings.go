package catalog

import (
	"maps"
	"math"
	"slices"

	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/wish"
)

// landmarkReachM is the farthest that a place's landmark may be.
const landmarkReachM = 400

// relate gives each place its containers, its locality and its landmark.
func (c *Catalog) relate() {
	var guessed, landmarks []*Place
	for _, id := range slices.Sorted(maps.Keys(c.byID)) {
		switch p := c.byID[id]; {
		case !p.Located || p.gone:
		case p.IsArea() && p.Outline == nil && p.ReachM > 0:
			guessed = append(guessed, p)
		case !p.IsArea() && wish.Shares(p.Categories, wish.Rules().Landmarks):
			landmarks = append(landmarks, p)
		}
	}
	guessedIndex := spatial.NewIndex(guessed, func(area *Place) spatial.Box { return area.Point.Around(area.ReachM) })
	landmarkIndex := spatial.NewIndex(landmarks, (*Place).Box)
	for _, p := range c.Places {
		for _, id := range c.index.Ancestors(p.ID) {
			if outer := c.byID[id]; outer != nil {
				p.Within = append(p.Within, outer)
			}
		}
		if at := slices.IndexFunc(p.Within, (*Place).IsArea); at >= 0 {
			p.Locality = p.Within[at]
		}
		if !p.Located {
			continue
		}
		reaching := guessedIndex.Append(nil, p.Box())
		area := nearest(p, reaching, func(area *Place) float64 { return area.ReachM })
		if area != nil && (p.Locality == nil || area.ReachM < p.Locality.radius()) {
			p.Locality = area
		}
		p.Landmark = nearest(p, landmarkIndex.Append(nil, p.Point.Around(landmarkReachM)), func(*Place) float64 { return landmarkReachM })
	}
}

// nearest returns the closest of some others that is within its reach in metres, or nil.
func nearest(p *Place, others []*Place, reach func(*Place) float64) *Place {
	var best *Place
	least := math.Inf(1)
	for _, other := range others {
		if distance := other.DistanceTo(p.Point); other != p && distance <= reach(other) && distance < least {
			best, least = other, distance
		}
	}
	return best
}

// radius is a rough size in metres. An area whose outline is cut is taken to be large.
func (p *Place) radius() float64 {
	if p.Outline == nil {
		return math.Inf(1)
	}
	return spatial.Distance(p.Outline.Box.Min, p.Outline.Box.Max) / 2
}
