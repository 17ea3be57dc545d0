// Package locality matches OpenStreetMap's place nodes with the boundaries of the same places.
//
//	var sides locality.Sides
//	for each place { sides.Add(&place) }
//	task, err := sides.Task(ctx, workers)
//	result := linkage.Solve(task, options)
//
// A link's Left indexes sides.Nodes and its Right sides.Boundaries. The levels and priors are in data/link/localities.yaml.
package locality

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/peterstace/simplefeatures/rtree"
	"github.com/sourcegraph/conc/iter"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/blocking"
	"github.com/placegate/placegate/stages/internal/comparison"
	"github.com/placegate/placegate/stages/internal/fellegi"
	"github.com/placegate/placegate/stages/internal/linkage"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// Kind names the priors of this linkage.
const Kind = "localities"

// Place is a node or a boundary.
type Place struct {
	*comparison.Record
	// Type is the `place` tag.
	Type       string
	AdminLevel int32
	// Surface is nil for a node, and for a boundary whose shape is unknown.
	Surface *spatial.Surface
	AreaM2  float64
	label   schemas.SourceID
}

// Sides collects the two sides of the linkage. Its zero value is ready to use.
type Sides struct {
	// Nodes and Boundaries are set by Task.
	Nodes, Boundaries []Place

	nodes, boundaries *comparison.Table
	byID              map[string]Place
}

// IsNode reports a place node.
func IsNode(place *schemas.Place) bool {
	return place.Kind == schemas.KindPlace && strings.HasPrefix(string(place.SourceID), "node/")
}

// IsBoundary reports an administrative boundary, or an area that is tagged as a place or as residential.
func IsBoundary(place *schemas.Place) bool {
	if strings.HasPrefix(string(place.SourceID), "node/") || (place.Geometry != nil && place.AreaM2 == 0) {
		return false
	}
	settled := place.Tags.Get("boundary") == "administrative" || place.Tags.Get("place") != "" || place.Tags.Get("landuse") == "residential"
	return settled && (place.Kind == schemas.KindBoundary || place.Kind == schemas.KindPlace)
}

// Add takes a place that IsNode or IsBoundary, and ignores any other.
func (s *Sides) Add(place *schemas.Place) error {
	s.begin()
	table := s.nodes
	if IsBoundary(place) {
		table = s.boundaries
	} else if !IsNode(place) {
		return nil
	}
	added := Place{Type: strings.Clone(place.Tags.Get("place")), AdminLevel: place.AdminLevel, AreaM2: place.AreaM2, label: place.LabelNode}
	if place.AreaM2 > 0 && place.Geometry != nil {
		geometry, err := spatial.Decode(place.Geometry)
		if err == nil {
			added.Surface, err = spatial.NewSurface(geometry)
		}
		if err != nil {
			return fmt.Errorf("the geometry of %s: %w", place.SourceID, err)
		}
	}
	row := Row(place)
	if place.AdminLevel > 0 {
		row.Category = fmt.Sprintf("%s, admin_level %d", row.Category, place.AdminLevel)
	}
	table.Add(string(place.SourceID), &row)
	s.byID[strings.Clone(string(place.SourceID))] = added
	return nil
}

func (s *Sides) begin() {
	if s.byID == nil {
		s.nodes, s.boundaries, s.byID = comparison.NewTable(), comparison.NewTable(), map[string]Place{}
	}
}

// Task ends the adding, and finds and compares the candidates: the boundaries around or near a node, those with a like name or
// the same Wikidata id, and those whose label it is.
func (s *Sides) Task(ctx context.Context, workers int) (*linkage.Task, error) {
	s.begin()
	task := &linkage.Task{Kind: Kind, Doubt: doubt, Duplicate: duplicate, Keep: isTelling, OneLeftPerRight: true}
	s.Nodes, s.Boundaries = s.arrange(s.nodes, task), s.arrange(s.boundaries, task)
	task.Lefts, task.Rights, task.Script = len(s.Nodes), len(s.Boundaries), linkage.ScriptStratum(s.Records())
	comparison.Weigh(s.nodes, s.boundaries)

	var boxes []rtree.BulkItem
	labelled := map[string][]int32{}
	for i, boundary := range s.Boundaries {
		if boundary.Surface != nil {
			boxes = append(boxes, rtree.BulkItem{Box: boundary.surroundings(), RecordID: i})
		}
		labelled[string(boundary.label)] = append(labelled[string(boundary.label)], int32(i))
	}
	around, index := rtree.BulkLoad(boxes), blocking.NewIndex(s.boundaries.Records, comparison.Passes(), true, workers)
	byNode := make([][]linkage.Pair, len(s.Nodes))
	iter.Iterator[[]linkage.Pair]{MaxGoroutines: workers}.ForEachIdx(byNode, func(i int, pairs *[]linkage.Pair) {
		if ctx.Err() != nil {
			return
		}
		node := &s.Nodes[i]
		candidates := append(index.NewFinder().Find(s.nodes.Records, i), labelled[node.ID]...)
		// The callback returns no error, so neither does the search.
		_ = around.RangeSearch(rtree.Box{MinX: node.Lon, MinY: node.Lat, MaxX: node.Lon, MaxY: node.Lat}, func(boundary int) error {
			candidates = append(candidates, int32(boundary))
			return nil
		})
		slices.Sort(candidates)
		*pairs = s.compareAll(int32(i), slices.Compact(candidates))
	})
	task.Pairs = slices.Concat(byNode...)
	task.Rest = fellegi.Counts{unrelated(): {NonMatches: float64(task.Lefts*task.Rights - len(task.Pairs))}}
	return task, ctx.Err()
}

func (s *Sides) arrange(table *comparison.Table, task *linkage.Task) (places []Place) {
	table.Arrange()
	for i := range table.Records {
		place := s.byID[table.Records[i].ID]
		place.Record = &table.Records[i]
		places = append(places, place)
		task.Identities = append(task.Identities, place.Identity())
	}
	return places
}

// surroundings returns the box of a boundary's surface, widened by what counts as near.
func (p *Place) surroundings() rtree.Box {
	const metresPerDegree = 111_195
	box, north := p.Surface.Box, float64(nearMetres)/metresPerDegree
	east := north / math.Cos(p.Lat*math.Pi/180)
	return rtree.Box{MinX: box.Min.Lon - east, MinY: box.Min.Lat - north, MaxX: box.Max.Lon + east, MaxY: box.Max.Lat + north}
}

// radius is that of a circle with the area of the boundary, in metres.
func (p *Place) radius() float64 {
	return math.Sqrt(p.AreaM2 / math.Pi)
}

// OtherNameKeys are the tags beside `name` that give a current name, also with a language after a colon.
var OtherNameKeys = []string{"alt_name", "int_name", "loc_name", "official_name", "short_name"}

// Row returns an OSM place as a row of a table, so that either can be linked to the other.
func Row(place *schemas.Place) schemas.Record {
	tag := func(keys ...string) string {
		for _, key := range keys {
			if value := place.Tags.Get(key); value != "" {
				return value
			}
		}
		return ""
	}
	row := schemas.Record{
		Name: place.Name, Names: map[string]string{}, Category: place.Category, Lon: place.Lon, Lat: place.Lat, BBox: place.BBox,
		Address:  strings.TrimSpace(tag("addr:housenumber") + " " + tag("addr:street", "addr:place", "addr:full")),
		Postcode: tag("addr:postcode"), Phone: tag("phone", "contact:phone", "contact:mobile"),
		Website: tag("website", "contact:website", "url"), Wikidata: tag("wikidata"),
	}
	maps.Copy(row.Names, place.Names)
	for _, pair := range place.Tags.Pairs {
		if base, _, _ := strings.Cut(pair.Key, ":"); slices.Contains(OtherNameKeys, base) {
			row.Names[pair.Key] = pair.Value
		}
	}
	return row
}

// Records returns the records of Nodes and of Boundaries.
func (s *Sides) Records() (nodes, boundaries comparison.Side) {
	return s.nodes.Records, s.boundaries.Records
}
