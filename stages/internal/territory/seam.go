package territory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	features "github.com/peterstace/simplefeatures/geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/licence"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// drawSeams writes a seam for each pair of outlines that contest some ground.
func (n *night) drawSeams(ctx context.Context, a *atlas) {
	type drawing struct {
		seam  schemas.Seam
		at    *Shape
		fault error
	}
	found := make([][]drawing, len(a.outlines))
	n.each(ctx, len(a.outlines), func(_, i int) {
		for _, c := range a.outlines[i].contacts {
			small, large := a.outlines[i], a.outlineOf[c.large]
			if c.small == small.version && (small.region == large.region || !related(small.region, large.region)) && c.contested() {
				seam := seamOf(c, small, large)
				fault := drawZone(&seam, c)
				found[i] = append(found[i], drawing{seam, small.shape, fault})
			}
		}
	})
	for _, drawn := range slices.Concat(found...) {
		n.result.Seams = append(n.result.Seams, drawn.seam)
		if drawn.fault != nil {
			n.report(drawn.at, ReasonSeamNotDrawn, fmt.Sprintf(
				"the ground that %s and %s dispute could not be drawn: %v", drawn.seam.SourceID, drawn.seam.RivalSourceID, drawn.fault))
		}
	}
	slices.SortFunc(n.result.Seams, func(a, b schemas.Seam) int {
		return cmp.Or(cmp.Compare(a.BoundaryID, b.BoundaryID), cmp.Compare(a.RivalBoundaryID, b.RivalBoundaryID))
	})
}

func seamOf(c contact, winner, rival *outline) schemas.Seam {
	if byPrecedence(rival, winner) < 0 {
		winner, rival = rival, winner
	}
	seam := schemas.Seam{
		Kind: schemas.SeamOverlap, AreaM2: c.smallShare * c.small.AreaM2,
		EntityID: winner.region.ID, BoundaryID: winner.ID, SourceID: winner.shape.Source, Share: c.shareOf(winner.version),
		RivalEntityID: rival.region.ID, RivalBoundaryID: rival.ID, RivalSourceID: rival.shape.Source, RivalShare: c.shareOf(rival.version),
		Licence: licence.Join(winner.Licence, rival.Licence), Restricted: winner.Restricted || rival.Restricted,
	}
	if winner.region == rival.region {
		seam.Kind, seam.AreaM2 = schemas.SeamExtent, c.small.AreaM2+c.large.AreaM2-2*seam.AreaM2
	}
	return seam
}

// drawZone overlays two outlines. Nothing is assigned by the result, so a failure costs only the drawing.
func drawZone(seam *schemas.Seam, c contact) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	small, smallErr := features.UnmarshalWKB(c.small.Geometry, features.NoValidate{})
	large, largeErr := features.UnmarshalWKB(c.large.Geometry, features.NoValidate{})
	if err := errors.Join(smallErr, largeErr); err != nil {
		return err
	}
	overlay := features.Intersection
	if seam.Kind == schemas.SeamExtent {
		overlay = features.SymmetricDifference
	}
	overlaid, err := overlay(small, large)
	if err != nil {
		return err
	}
	var polygons []features.Polygon
	for _, part := range overlaid.Dump() {
		if polygon, ok := part.AsPolygon(); ok && !polygon.IsEmpty() {
			polygons = append(polygons, polygon)
		}
	}
	if len(polygons) == 0 {
		return errors.New("the overlay has no area")
	}
	encoded := features.NewMultiPolygon(polygons).ForceCCW().AsBinary()
	zone, err := spatial.Decode(encoded)
	if err != nil {
		return err
	}
	box := spatial.BoxOf(zone).Covering()
	seam.Geometry, seam.BBox, seam.AreaM2 = encoded, &box, spatial.Area(zone)
	return nil
}
