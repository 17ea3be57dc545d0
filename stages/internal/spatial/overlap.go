package spatial

import "math"

// ShareIn returns the share of the surface's area on the ground that lies in another, from 0 to 1.
//
// It builds no overlay, so shared borders and near misses cannot make it fail. Along any parallel, take the distance from each
// of the surface's edges to each of the other's that lies to one side of it. The length that the two have in common is the sum
// of those between opposed edges, less those between edges that run the same way. That is integrated over latitude.
func (s *Surface) ShareIn(other *Surface) float64 {
	switch other.Locate(s.Box) {
	case Inside:
		return 1
	case Outside:
		return 0
	}
	if s.ground <= 0 {
		return 0
	}
	scale := s.scale()
	// Either side gives the same sum. The one that faces away from the other surface has fewer edges to visit.
	side := math.Copysign(1, s.Box.Min.Lon+s.Box.Max.Lon-other.Box.Min.Lon-other.Box.Max.Lon)
	common, span := 0.0, edge{other.Box.Min, other.Box.Max}
	for _, own := range s.edges {
		if own.from.Lat != own.to.Lat && !own.misses(span.from.Lat, span.to.Lat) && span.reachesPast(own, side) {
			common -= own.direction() * other.distances(own, side, scale)
		}
	}
	return min(max(common/s.ground, 0), 1)
}

// measure returns the surface's area on its own scale.
func (s *Surface) measure() float64 {
	ground, scale := 0.0, s.scale()
	for _, own := range s.edges {
		if south, north := own.latitudes(); south != north {
			ground += own.direction() * scale.integral(south, north, own.lonAt(south)-s.Box.Min.Lon, own.lonAt(north)-s.Box.Min.Lon)
		}
	}
	return ground
}

// distances adds up the ground from a foreign edge to each of the surface's, east of it if side is 1 and west if it is -1,
// signed by their directions.
func (s *Surface) distances(foreign edge, side float64, scale groundScale) float64 {
	sum := 0.0
	foreignSouth, foreignNorth := foreign.latitudes()
	first, last := s.band(foreignSouth), s.band(foreignNorth)
	for band := first; band <= last; band++ {
		for _, i := range s.bands[band] {
			own := &s.edges[i]
			if !own.reachesPast(foreign, side) || own.misses(foreignSouth, foreignNorth) {
				continue
			}
			// An edge that is in several bands counts in the first.
			south, north := own.latitudes()
			if south == north || band > first && s.band(south) != band {
				continue
			}
			south, north = max(south, foreignSouth), min(north, foreignNorth)
			atSouth, atNorth := own.lonAt(south)-foreign.lonAt(south), own.lonAt(north)-foreign.lonAt(north)
			sum += own.direction() * scale.integral(south, north, side*atSouth, side*atNorth)
		}
	}
	return sum
}

// reachesPast reports whether any of the edge is further to a side than some of another.
func (e edge) reachesPast(other edge, side float64) bool {
	from, to, otherFrom, otherTo := side*e.from.Lon, side*e.to.Lon, side*other.from.Lon, side*other.to.Lon
	return from > otherFrom || from > otherTo || to > otherFrom || to > otherTo
}

func (e edge) latitudes() (south, north float64) {
	if e.from.Lat < e.to.Lat {
		return e.from.Lat, e.to.Lat
	}
	return e.to.Lat, e.from.Lat
}

// direction is 1 for an edge that runs north, and -1 for one that runs south.
func (e edge) direction() float64 {
	return math.Copysign(1, e.to.Lat-e.from.Lat)
}

func (e edge) lonAt(lat float64) float64 {
	return e.from.Lon + (lat-e.from.Lat)/(e.to.Lat-e.from.Lat)*(e.to.Lon-e.from.Lon)
}

// groundScale is the ground that a square degree covers, relative to that at a central latitude. It is the cosine to the
// second order, which is good to 0.1% over 20°. A polynomial integrates exactly, so what should cancel does.
type groundScale struct {
	centre, tangent float64
}

func (s *Surface) scale() groundScale {
	centre := (s.Box.Min.Lat + s.Box.Max.Lat) / 2
	return groundScale{centre, math.Tan(centre * radiansPerDegree)}
}

func (g groundScale) at(lat float64) float64 {
	offset := (lat - g.centre) * radiansPerDegree
	return 1 - offset*(g.tangent+offset/2)
}

// integral returns the ground between two latitudes over a width that changes evenly, where that width is positive.
func (g groundScale) integral(south, north, atSouth, atNorth float64) float64 {
	switch {
	case atSouth <= 0 && atNorth <= 0:
		return 0
	case atSouth < 0:
		south, atSouth = south+(north-south)*atSouth/(atSouth-atNorth), 0
	case atNorth < 0:
		north, atNorth = south+(north-south)*atSouth/(atSouth-atNorth), 0
	}
	// Simpson's rule is exact for a cubic.
	return (atSouth*g.at(south) + 2*(atSouth+atNorth)*g.at((south+north)/2) + atNorth*g.at(north)) * (north - south) / 6
}
