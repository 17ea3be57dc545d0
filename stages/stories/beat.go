package stories

import (
	"fmt"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/stories/internal/mention"
)

const reasonUnknownBeat schemas.Reason = "unknown_beat"

// nearness is a level of the term of that name.
type nearness string

const (
	inBeat   nearness = "in the beat"
	nearBeat nearness = "near the beat"
	// aroundBeat is a place that holds the beat, as its city does.
	aroundBeat  nearness = "around the beat"
	unplaced    nearness = "unknown"
	farFromBeat nearness = "far from the beat"
)

// beat is what an editor covers. With no parts, it is the whole market.
type beat struct {
	parts      []beatPart
	nearMetres float64
	// faults tell of the configured places that were not found, or are in doubt.
	faults []string
}

type beatPart struct {
	*mention.Place
	// outline is nil for a place that has only a point, around which it is guessed to reach for reachMetres.
	outline     *spatial.Surface
	reachMetres float64
}

// findBeat only warns of a place that the graph lacks, since a change on the map should not stop a night.
func (n *night) findBeat(index *gazetteer.Index) error {
	const metresInKM = 1000
	n.beat.nearMetres = n.options.NearKM * metresInKM
	var ids []schemas.EntityID
	for _, reference := range n.options.Beat {
		id, fault := lookUp(index, reference)
		if fault != "" {
			n.beat.faults = append(n.beat.faults, fault)
			n.complain("news/beat", reasonUnknownBeat, "%s", fault)
			n.env.Log.Warn(fault)
		}
		if id != "" && !slices.Contains(ids, id) {
			ids, n.beat.parts = append(ids, id), append(n.beat.parts, beatPart{Place: n.atlas.Place(id)})
		}
	}
	if len(ids) == 0 {
		return nil
	}
	type shape struct {
		ID            schemas.EntityID `parquet:"id"`
		Geometry      []byte           `parquet:"geometry,optional"`
		GuessedReachM float64          `parquet:"guessed_reach_m,optional"`
	}
	shapes := pipeline.Read(n.env, schemas.Table[shape]{TableInfo: schemas.Entities.TableInfo}, pipeline.Where("id", ids...))
	return pipeline.Each(shapes, func(row shape) {
		part := &n.beat.parts[slices.Index(ids, row.ID)]
		part.outline, part.reachMetres = spatial.SurfaceOf(row.Geometry), row.GuessedReachM
	})
}

// lookUp takes an area before any other place of a name, and of two that lie one in the other, the outer.
func lookUp(index *gazetteer.Index, reference string) (id schemas.EntityID, fault string) {
	const leastMatch = 0.95
	if entity, found := index.Lookup(reference); found {
		return entity.ID, ""
	}
	for _, types := range [][]schemas.EntityType{{schemas.TypeArea, schemas.TypeCommunity}, nil} {
		found := slices.DeleteFunc(index.Resolve(gazetteer.Query{Text: reference, Types: types}), func(c gazetteer.Candidate) bool {
			return c.Match < leastMatch || c.Partial
		})
		if len(found) == 0 {
			continue
		}
		id = found[0].ID
		for _, other := range found[1:] {
			if index.Contains(other.ID, id) {
				id = other.ID
			} else if !index.Contains(id, other.ID) && other.Match >= found[0].Match {
				fault = fmt.Sprintf("news.beat has %q, which names several places; %s is used, so give the id of the one that is meant", reference, id)
			}
		}
		return id, fault
	}
	return "", fmt.Sprintf("news.beat has %q, which is no place in the graph; `placegate resolve` gives ids", reference)
}

func (b *beat) holds(place *mention.Place) bool {
	return b.nearnessOf(place) == inBeat
}

func (b *beat) nearnessOf(place *mention.Place) nearness {
	if len(b.parts) == 0 {
		return inBeat
	}
	level := unplaced
	for _, part := range b.parts {
		metres, known := part.metresTo(place)
		switch {
		case place.Within(part.Place):
			return inBeat
		case part.Within(place):
			level = aroundBeat
		case !known || level == aroundBeat:
		case metres == 0 && !place.IsArea():
			return inBeat
		case metres <= b.nearMetres:
			level = nearBeat
		case level == unplaced:
			level = farFromBeat
		}
	}
	return level
}

func (p beatPart) metresTo(place *mention.Place) (metres float64, known bool) {
	point := spatial.Point{Lon: place.Lon, Lat: place.Lat}
	switch {
	case !place.Located:
		return 0, false
	case p.outline == nil:
		metres, known = p.Metres(place)
		return max(metres-p.reachMetres, 0), known
	case p.outline.Contains(point):
		return 0, true
	}
	return p.outline.DistanceToBoundary(point), true
}

// nearnessOfStory goes by the places at the top of its accounts. Further down, a long report names many in passing: one in the
// beat brings a story that is set elsewhere only near, and the city around the beat counts for nothing.
func (b *beat) nearnessOfStory(s *story) nearness {
	var top, later []mention.PlaceName
	for _, a := range s.accounts {
		for _, name := range a.places {
			if a.isAtTop(name.Sentence) {
				top = append(top, name)
			} else {
				later = append(later, name)
			}
		}
	}
	level, inPassing := b.nearnessOfNames(top), b.nearnessOfNames(later)
	switch {
	case inPassing == unplaced || inPassing == aroundBeat:
		return level
	case level == unplaced || level == aroundBeat:
		return b.nearnessOfNames(slices.Concat(top, later))
	case level == farFromBeat && inPassing == inBeat:
		return nearBeat
	}
	return level
}

// nearnessOfNames goes by the nearest place. The city around the beat counts only if no far part of it is named, and a name that
// is not resolved only if all its places agree.
func (b *beat) nearnessOfNames(names []mention.PlaceName) nearness {
	found := map[nearness][]*mention.Place{}
	for _, name := range names {
		meant := name.Meant()
		level := b.nearnessOf(meant[0])
		if !slices.ContainsFunc(meant[1:], func(other *mention.Place) bool { return b.nearnessOf(other) != level }) {
			found[level] = append(found[level], meant[0])
		}
	}
	found[aroundBeat] = slices.DeleteFunc(found[aroundBeat], func(city *mention.Place) bool {
		return slices.ContainsFunc(found[farFromBeat], func(far *mention.Place) bool { return far.Within(city) })
	})
	for _, level := range []nearness{inBeat, nearBeat, aroundBeat, farFromBeat} {
		if len(found[level]) > 0 {
			return level
		}
	}
	return unplaced
}
