package find

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/placegate/placegate/stages/internal/catalog"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/wish"
)

// weighDistance judges a distance against the greatest that fits. On either side of that, nearer is better.
func weighDistance(metres, reach float64) (Fit, float64) {
	// Far places still come in order of distance, and before those of another kind.
	const least = 0.01
	factors, share := loadWeights().Fit, metres/reach
	if share <= 1 {
		return Yes, math.Pow(factors.Likely, share)
	}
	return No, factors.No * (least + (1-least)/(share*share))
}

func distanceText(metres float64) string {
	const step, kilometre = 10, 1000
	if metres >= kilometre {
		return fmt.Sprintf("%.1f km", metres/kilometre)
	}
	return fmt.Sprintf("%.0f m", max(math.Round(metres/step), 1)*step)
}

type nearJudge struct {
	wish.Wish
	anchors []*catalog.Place
	// index is set for many anchors, as with "near a park".
	index *spatial.Index[*catalog.Place]
	reach float64
}

func newNearJudge(w wish.Wish, anchors []*catalog.Place) nearJudge {
	const fewAnchors = 8
	j := nearJudge{Wish: w, anchors: anchors, reach: cmp.Or(w.WithinM, loadWeights().NearM)}
	if w.Street {
		j.reach = cmp.Or(w.WithinM, loadWeights().StreetM)
	}
	if len(anchors) > fewAnchors {
		j.index = spatial.NewIndex(anchors, (*catalog.Place).Box)
	}
	return j
}

// nearest looks no further than twice the reach among many anchors, unless it is to be exact.
func (j nearJudge) nearest(p *catalog.Place, exact bool) (*catalog.Place, float64) {
	if j.index == nil || exact || !p.Located {
		return p.Nearest(j.anchors)
	}
	if anchor, metres := p.Nearest(j.index.Append(nil, p.Point.Around(2*j.reach))); anchor != nil {
		return anchor, metres
	}
	return j.anchors[0], math.Inf(1)
}

func (j nearJudge) weigh(p *catalog.Place) (Fit, float64) {
	if j.Street && slices.Contains(j.Places, p.ID) {
		return Yes, 1
	}
	anchor, metres := j.nearest(p, false)
	switch {
	case anchor == nil && slices.Contains(j.Places, p.ID):
		return No, loadWeights().Fit.No
	case anchor == nil:
		return Unknown, loadWeights().Fit.Unknown
	case j.Street && j.WithinM == 0 && metres <= j.reach:
		return Unknown, loadWeights().Fit.Suggested
	}
	return weighDistance(metres, j.reach)
}

func (j nearJudge) explain(p *catalog.Place) (string, []catalog.Evidence) {
	anchor, metres := j.nearest(p, true)
	switch {
	case j.Street && slices.Contains(j.Places, p.ID):
		return "at " + p.Address.Value, []catalog.Evidence{p.Address.Evidence}
	case anchor == nil && slices.Contains(j.Places, p.ID):
		return "the landmark itself", []catalog.Evidence{p.Name.Evidence}
	case anchor == nil:
		return "distance from " + j.Subject() + " unknown", nil
	case j.Street:
		return distanceText(metres) + " from " + anchor.Address.Value, []catalog.Evidence{anchor.Address.Evidence}
	case metres == 0:
		return "in " + anchor.Name.Value, []catalog.Evidence{anchor.Name.Evidence}
	}
	return distanceText(metres) + " from " + anchor.Name.Value, []catalog.Evidence{anchor.Name.Evidence}
}

type areaJudge struct {
	wish.Wish
	areas []*catalog.Place
}

func (j areaJudge) weigh(p *catalog.Place) (Fit, float64) {
	fit, factor, _ := j.bestArea(p)
	return fit, factor
}

func (j areaJudge) bestArea(p *catalog.Place) (fit Fit, factor float64, area *catalog.Place) {
	for _, each := range j.areas {
		if eachFit, eachFactor := j.weighIn(p, each); eachFactor > factor {
			fit, factor, area = eachFit, eachFactor, each
		}
	}
	return fit, factor, area
}

// weighIn never holds a guessed reach or a cut outline against a place: beyond it, the fit is unknown.
func (j areaJudge) weighIn(p, area *catalog.Place) (Fit, float64) {
	factors := loadWeights().Fit
	switch {
	case slices.Contains(p.Within, area):
		return Yes, 1
	case !p.Located || !area.Located:
		return Unknown, factors.Unknown
	}
	metres := area.DistanceTo(p.Point)
	if area.Outline != nil {
		fit, factor := weighDistance(metres, loadWeights().NearM)
		if fit == Yes && !j.Loose {
			return No, factors.No
		}
		return fit, factor
	}
	switch share := metres / cmp.Or(area.ReachM, loadWeights().NearM); {
	case j.Loose && share <= 1:
		return Yes, math.Pow(factors.Likely, share)
	case slices.Contains(p.Guessed, area):
		return Yes, 1
	default:
		return Unknown, factors.Alike + (factors.Unknown-factors.Alike)/(1+share*share)
	}
}

func (j areaJudge) explain(p *catalog.Place) (string, []catalog.Evidence) {
	_, _, area := j.bestArea(p)
	name, evidence := area.Name.Value, []catalog.Evidence{area.Name.Evidence}
	switch {
	case slices.Contains(p.Within, area):
		return "in " + name, evidence
	case !p.Located || !area.Located:
		return "not known to be in " + name, nil
	case area.Outline == nil:
		return distanceText(area.DistanceTo(p.Point)) + " from the centre of " + name, evidence
	}
	return distanceText(area.DistanceTo(p.Point)) + " outside " + name, evidence
}
