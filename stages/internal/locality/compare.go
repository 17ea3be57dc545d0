package locality

import (
	"math"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/fellegi"
	"github.com/placegate/placegate/stages/internal/linkage"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// The comparisons, in the order of data/link/localities.yaml.
const (
	containmentAt = iota
	nameAt
	distanceAt
	rankAt
	statedAt
)

// The levels of containment.
const (
	inside = iota
	onTheEdge
	near
	far
)

// The levels of the name.
const (
	sameName = iota
	respelt
	sameButForAType
	soundsAlike
	containsTheOther
	sharesWords
	addsANumber
	otherNumber
	otherName
)

// The levels of distance.
const (
	central = iota
	withinItsRadius
	outlying
)

// The levels of rank.
const (
	sameType = iota
	fits
	hasASmallerNamesake
	unusual
	unfit
)

// The levels of what is stated.
const (
	labelMember = iota
	sameWikidata
	otherLabelMember
)

// The greatest distances outside a boundary, in metres, that are on its edge and near it.
const (
	edgeMetres = 50
	nearMetres = 3000
)

var nameLevels = map[names.Relation]int8{
	names.Incomparable: fellegi.Unknown, names.Different: otherName, names.Overlapping: sharesWords, names.Sibling: otherNumber,
	names.Hosted: sharesWords, names.Contained: containsTheOther, names.Part: addsANumber, names.SoundAlike: soundsAlike,
	names.Qualified: sameButForAType, names.Respelt: respelt, names.Same: sameName,
}

var ranks = sync.OnceValue(func() map[string][2]int32 { return embedded.MustLoad[map[string][2]int32]("link/ranks.yaml") })

// unrelated is the pattern of the pairs that are no candidates.
func unrelated() fellegi.Pattern {
	pattern := fellegi.NewPattern()
	pattern[containmentAt], pattern[nameAt] = far, otherName
	return pattern
}

// compareAll compares a node with its candidates. Of the nested boundaries that bear its name, such as a town and its
// canton, it stands for the smallest whose rank fits.
func (s *Sides) compareAll(node int32, candidates []int32) []linkage.Pair {
	isNamesake := func(pattern fellegi.Pattern) bool {
		return pattern[containmentAt] == inside && agreesInName(pattern) && (pattern[rankAt] == sameType || pattern[rankAt] == fits)
	}
	pairs := make([]linkage.Pair, len(candidates))
	smallest := math.Inf(1)
	for i, boundary := range candidates {
		pairs[i] = linkage.Pair{Left: node, Right: boundary, Pattern: compare(&s.Nodes[node], &s.Boundaries[boundary])}
		ours, theirs := s.Nodes[node].Identity(), s.Boundaries[boundary].Identity()
		vetoed := ours != 0 && theirs != 0 && ours != theirs
		if isNamesake(pairs[i].Pattern) && s.Boundaries[boundary].AdminLevel > 0 && !vetoed {
			smallest = min(smallest, s.Boundaries[boundary].AreaM2)
		}
	}
	// Two drawings of one place differ a little in area.
	const larger = 1.1
	for i := range pairs {
		pattern := &pairs[i].Pattern
		if isNamesake(*pattern) && pattern[rankAt] == fits && s.Boundaries[pairs[i].Right].AreaM2 > larger*smallest {
			pattern[rankAt] = hasASmallerNamesake
		}
	}
	return pairs
}

func agreesInName(pattern fellegi.Pattern) bool {
	return pattern[nameAt] != fellegi.Unknown && pattern[nameAt] <= soundsAlike
}

func compare(node, boundary *Place) fellegi.Pattern {
	pattern := fellegi.NewPattern()
	pattern[nameAt] = compareNames(node.Name, boundary.Name)
	switch {
	case boundary.label == schemas.SourceID(node.ID):
		pattern[statedAt] = labelMember
	case node.Identity() != 0 && node.Identity() == boundary.Identity():
		pattern[statedAt] = sameWikidata
	case boundary.label != "":
		pattern[statedAt] = otherLabelMember
	}
	pattern[rankAt] = compareRank(node, boundary)
	if boundary.Surface == nil || !node.Point.Known() {
		return pattern
	}
	point := spatial.Point{Lon: node.Lon, Lat: node.Lat}
	switch {
	case boundary.Surface.Contains(point):
		pattern[containmentAt], pattern[distanceAt] = inside, compareDistance(node, boundary)
	case !isTelling(pattern):
		// The distance to the edge is costly, and nothing else speaks for this pair, so the box will do.
		pattern[containmentAt] = far
		if box := boundary.surroundings(); box.MinX <= node.Lon && node.Lon <= box.MaxX && box.MinY <= node.Lat && node.Lat <= box.MaxY {
			pattern[containmentAt] = near
		}
	default:
		pattern[containmentAt] = outsideLevel(boundary.Surface.DistanceToBoundary(point))
	}
	return pattern
}

// compareNames trusts a near spelling less when it is found among translations and the main names plainly differ: with
// many translations on each side, some will be close by chance.
func compareNames(node, boundary names.Name) int8 {
	relation := names.Compare(node, boundary).Relation
	if relation == names.Respelt && names.CompareForms(&node[0], &boundary[0]).Relation == names.Different {
		return soundsAlike
	}
	return nameLevels[relation]
}

func outsideLevel(metres float64) int8 {
	switch {
	case metres <= edgeMetres:
		return onTheEdge
	case metres <= nearMetres:
		return near
	default:
		return far
	}
}

func compareDistance(node, boundary *Place) int8 {
	switch radii := node.Point.Metres(boundary.Point) / boundary.radius(); {
	case radii <= 0.5:
		return central
	case radii <= 1:
		return withinItsRadius
	default:
		return outlying
	}
}

func compareRank(node, boundary *Place) int8 {
	if node.Type == boundary.Type {
		return sameType
	}
	usual, known := ranks()[node.Type]
	levels, boundaryKnown := [2]int32{boundary.AdminLevel, boundary.AdminLevel}, true
	if boundary.AdminLevel == 0 {
		levels, boundaryKnown = ranks()[boundary.Type]
	}
	const mostUnusual = 2
	switch gap := max(usual[0]-levels[1], levels[0]-usual[1]); {
	case !known || !boundaryKnown:
		return fellegi.Unknown
	case gap <= 0:
		return fits
	case gap <= mostUnusual:
		return unusual
	default:
		return unfit
	}
}

// IsStated reports a pair that a mapper has tied together, as a label member or by Wikidata id.
func IsStated(pattern fellegi.Pattern) bool {
	return pattern[statedAt] == labelMember || pattern[statedAt] == sameWikidata
}

// isTelling reports a pair that is worth showing even as a reject.
func isTelling(pattern fellegi.Pattern) bool {
	return IsStated(pattern) || (pattern[nameAt] != fellegi.Unknown && pattern[nameAt] != otherName && pattern[nameAt] != sharesWords)
}

// doubt holds back a pair that lacks either containment or the name, unless a mapper has stated it. A mapper's word does
// not make up for both, nor for a node that lies far away.
func doubt(pattern fellegi.Pattern) string {
	contained := pattern[containmentAt] == inside || pattern[containmentAt] == onTheEdge
	switch {
	case pattern[containmentAt] == far:
		return "outside_the_boundary"
	case pattern[nameAt] == addsANumber || pattern[nameAt] == otherNumber:
		return "numbers_differ"
	case pattern[statedAt] != labelMember && (pattern[rankAt] == hasASmallerNamesake || pattern[rankAt] == unfit):
		return "rank_differs"
	case IsStated(pattern) && (contained || agreesInName(pattern)):
		return ""
	case pattern[containmentAt] == fellegi.Unknown:
		return "boundary_has_no_shape"
	case !contained:
		return "outside_the_boundary"
	case !agreesInName(pattern):
		return "names_differ"
	case pattern[nameAt] == soundsAlike:
		return "sound_alone"
	case pattern[rankAt] == unusual:
		return "rank_differs"
	default:
		return ""
	}
}

// duplicate allows for a place that is drawn twice, as an area and as a boundary, or has two nodes.
func duplicate(pattern fellegi.Pattern) float64 {
	if agreesInName(pattern) && pattern[rankAt] <= fits {
		return 1.0 / 8
	}
	return 1.0 / 32
}

// PartTerms returns the terms of the conclusion that a link's node is a part of its boundary, or nil if its name is not
// the boundary's with a number or a direction, or it lies far away.
func (s *Sides) PartTerms(link *linkage.Link) []schemas.Term {
	containment := link.Pattern[containmentAt]
	if link.Pattern[nameAt] != addsANumber || containment == far ||
		!names.Compare(s.Nodes[link.Left].Name, s.Boundaries[link.Right].Name).LeftIsPart() {
		return nil
	}
	switch containment {
	case inside:
		return linkage.PartTerms(linkage.Inside)
	case onTheEdge:
		return linkage.PartTerms(linkage.Near)
	case near:
		return linkage.PartTerms(linkage.Outside)
	default:
		return linkage.PartTerms(linkage.UnknownContainment)
	}
}
