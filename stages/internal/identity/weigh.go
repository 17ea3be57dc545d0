package identity

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/comparison"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// The levels of the term `record`.
const (
	sameID        = "same_id"
	otherID       = "other_id"
	alreadyMapped = "already_mapped"
)

// The levels of the term `distance`, from the nearest.
const (
	onTheSpot = "on_the_spot"
	far       = "far"
)

// otherKind is the level of `category` for a settlement and something that is often named after one, such as its station.
const otherKind comparison.Agreement = "other_kind"

var distanceLevels = []string{onTheSpot, "close", "near", "walk"}

// weightTable holds bits by term and level.
type weightTable map[string]map[string]float64

type weightRules struct {
	Kept    weightTable        `yaml:"kept"`
	Redrawn weightTable        `yaml:"redrawn"`
	Either  weightTable        `yaml:"either"`
	Metres  map[string]float64 `yaml:"metres"`
}

var weights = sync.OnceValue(func() weightRules { return embedded.MustLoad[weightRules]("graph/succession.yaml") })

// weigher compares sightings. It is not safe for concurrent use.
type weigher struct {
	vocabulary *names.Vocabulary
	categories *comparison.Table
	parsed     map[*schemas.Sighting]names.Name
}

func newWeigher() *weigher {
	return &weigher{vocabulary: names.NewVocabulary(), categories: comparison.NewTable(), parsed: map[*schemas.Sighting]names.Name{}}
}

func (w *weigher) name(seen *schemas.Sighting) names.Name {
	name, known := w.parsed[seen]
	if !known {
		name = w.vocabulary.Parse(seen.Name, seen.OtherNames)
		w.parsed[seen] = name
	}
	return name
}

// terms weighs the conclusion that a record is the place that an earlier one was. The record is a level of that term.
func (w *weigher) terms(before, after *schemas.Sighting, record string) []schemas.Term {
	table := weights().Redrawn
	if record == sameID {
		table = weights().Kept
	}
	var terms []schemas.Term
	add := func(table weightTable, name, level string) {
		if weight, weighed := table[name][level]; weighed {
			terms = append(terms, schemas.Term{Name: name, Level: level, Weight: weight})
		}
	}
	add(table, "record", record)
	if record != sameID && (before.Name == "" || after.Name == "") {
		if sameFootprint(before, after) {
			add(table, "footprint", string(comparison.Same))
		}
		return terms
	}
	distance := distanceLevel(before, after)
	add(table, "name", w.nameLevel(before, after))
	add(table, "distance", distance)
	add(table, "category", string(w.categoryLevel(before, after)))
	if before.Brand != "" && distance != onTheSpot && distance != "" {
		add(table, "branch", "elsewhere")
	}
	either := weights().Either
	add(either, "phone", string(comparison.Phones(before.Phone, after.Phone)))
	// The branches of a chain share a site.
	if before.Brand == "" || record == sameID {
		add(either, "website", string(comparison.Websites(before.Website, after.Website)))
	}
	add(either, "wikidata", string(comparison.Agree(before.Wikidata, after.Wikidata)))
	add(either, "brand", string(shareAValue(before.Brand, after.Brand)))
	add(either, "cuisine", string(shareAValue(before.Cuisine, after.Cuisine)))
	return terms
}

// barelyDiffer reports two sightings that share their spot or, but for its spelling, their name.
func (w *weigher) barelyDiffer(before, after *schemas.Sighting) bool {
	name := comparison.Agreement(w.nameLevel(before, after))
	return distanceLevel(before, after) == onTheSpot || name == comparison.Same || name == comparison.Alike
}

func (w *weigher) nameLevel(before, after *schemas.Sighting) string {
	if after.Name == "" {
		return "dropped"
	}
	switch relation := names.Compare(w.name(before), w.name(after)).Relation; relation {
	case names.Incomparable:
		return ""
	case names.Different, names.Hosted:
		return "different"
	case names.Overlapping:
		return "overlapping"
	case names.Sibling, names.Part:
		return "other_number"
	case names.Same:
		return "same"
	default:
		return "alike"
	}
}

// categoryLevel compares what businesses do. Any other place is of the same category as long as it keeps its type.
func (w *weigher) categoryLevel(before, after *schemas.Sighting) comparison.Agreement {
	types := []schemas.EntityType{before.Type, after.Type}
	switch {
	case before.Type == schemas.TypePOI && after.Type == schemas.TypePOI:
		return w.categories.Categories(before.Category, after.Category)
	case before.Type == after.Type:
		return comparison.Same
	case isSettlement(before.Type) != isSettlement(after.Type) && !slices.Contains(types, schemas.TypeDevelopment):
		return otherKind
	case slices.Contains(types, schemas.TypePOI) || slices.Contains(types, schemas.TypeDeveloper):
		return comparison.Different
	default:
		return comparison.Alike
	}
}

func isSettlement(entityType schemas.EntityType) bool {
	return entityType == schemas.TypeArea || entityType == schemas.TypeCommunity
}

// shareAValue compares lists that are joined by semicolons.
func shareAValue(a, b string) comparison.Agreement {
	for left := range strings.SplitSeq(a, ";") {
		for right := range strings.SplitSeq(b, ";") {
			if comparison.Agree(names.Fold(left), names.Fold(right)) == comparison.Same {
				return comparison.Same
			}
		}
	}
	return comparison.Agree(a, b)
}

func pointOf(seen *schemas.Sighting) spatial.Point {
	return spatial.Point{Lon: seen.Lon, Lat: seen.Lat}
}

// metresApart is infinite if either has no position.
func metresApart(a, b *schemas.Sighting) float64 {
	if !a.Located || !b.Located {
		return math.Inf(1)
	}
	return spatial.Distance(pointOf(a), pointOf(b))
}

func distanceLevel(a, b *schemas.Sighting) string {
	if !a.Located || !b.Located {
		return ""
	}
	gap := metresApart(a, b) - float64(max(a.RadiusM, b.RadiusM))
	for _, level := range distanceLevels {
		if gap <= weights().Metres[level] {
			return level
		}
	}
	return far
}

// sameFootprint reports a building and a later one of about its size, whose middles lie within each other. One may be only a
// point, and the later one may have gained a tenant.
func sameFootprint(a, b *schemas.Sighting) bool {
	const greatestShift, leastRatio = 0.8, 0.7 // of the larger radius
	smaller, larger := float64(min(a.RadiusM, b.RadiusM)), float64(max(a.RadiusM, b.RadiusM))
	return a.Type == schemas.TypeBuilding && b.Building &&
		metresApart(a, b) <= greatestShift*larger && (smaller == 0 || smaller >= leastRatio*larger)
}

func claimOf(succession *schemas.Succession) gate.Claim {
	return gate.Claim{
		FactType: schemas.FactSameEntity, Subject: succession.After.SourceID, Value: string(succession.FromID), Terms: succession.Terms,
		Evidence: []schemas.Evidence{evidenceOf(&succession.Before, schemas.RoleBefore), evidenceOf(&succession.After, schemas.RoleAfter)},
	}
}

func evidenceOf(seen *schemas.Sighting, role schemas.Role) schemas.Evidence {
	evidence := schemas.Evidence{SourceID: seen.SourceID, Role: role, Restricted: seen.Restricted}
	if ref, isOSM := osmdata.ParseRef(seen.SourceID); isOSM {
		evidence.URL = ref.URL()
	}
	parts := []string{seen.Name, string(seen.Type), seen.Category, seen.Brand, seen.Cuisine, seen.Phone, seen.Website, seen.Wikidata}
	if seen.Located {
		parts = append(parts, fmt.Sprintf("at %.5f, %.5f", seen.Lat, seen.Lon))
		evidence.Shape, _ = pointOf(seen).Columns()
	}
	evidence.Snippet = strings.Join(slices.Compact(without(parts, "")), "; ")
	return evidence
}
