package main

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// place is a named, active entity with a position.
type place struct {
	id       schemas.EntityID
	kind     schemas.EntityType
	category string
	name     string
	aliases  []string
	lon, lat float64
	// areas are all that contain it, and those known only as a point that the graph puts it near.
	areas    []*place
	cuisines []string
	// labels are its rows of `features`, and refused the keys of its tags that say "no".
	labels, refused []string
	// hours is nil where they are unknown.
	hours []schemas.Interval
}

// metresTo takes the ground as flat, which is close enough within a town.
func (p *place) metresTo(other *place) float64 {
	const metresPerDegree = 111_195
	east := math.Remainder(p.lon-other.lon, 360) * math.Cos(p.lat*math.Pi/180)
	return math.Hypot(east, p.lat-other.lat) * metresPerDegree
}

func (p *place) isArea() bool {
	return p.kind == schemas.TypeArea || p.kind == schemas.TypeCommunity
}

// town is what customers know. It is read from a release's tables, and owes nothing to the agent's code.
type town struct {
	// places are in order of id, and pois are those of them that are points of interest.
	places, pois []*place
	byID         map[schemas.EntityID]*place
	bySource     map[schemas.SourceID]*place
}

func readTown(dir string) (*town, error) {
	t := &town{byID: map[schemas.EntityID]*place{}, bySource: map[schemas.SourceID]*place{}}
	if err := pipeline.Each(pipeline.ReadTable(dir, schemas.Entities), t.addEntity); err != nil {
		return nil, err
	}
	slices.SortFunc(t.places, func(a, b *place) int { return cmp.Compare(a.id, b.id) })
	t.pois = slices.DeleteFunc(slices.Clone(t.places), func(p *place) bool { return p.kind != schemas.TypePOI })
	return t, errors.Join(
		pipeline.Each(pipeline.ReadTable(dir, schemas.Sources), t.addSource),
		pipeline.Each(pipeline.ReadTable(dir, schemas.Names), t.addName),
		pipeline.Each(pipeline.ReadTable(dir, schemas.Edges), t.addEdge),
		pipeline.Each(pipeline.ReadTable(dir, schemas.Attributes, pipeline.Where("fact_type", "cuisine")), t.addCuisine),
		pipeline.Each(pipeline.ReadTable(dir, schemas.Features), t.addFeature),
		pipeline.Each(pipeline.ReadTable(dir, schemas.Places, pipeline.Present("name")), t.addRecord),
	)
}

func (t *town) addEntity(row schemas.Entity) {
	if row.Status != schemas.StatusActive || row.Name == "" || row.Lon == nil || row.Lat == nil {
		return
	}
	p := &place{id: row.ID, kind: row.Type, category: row.Category, name: row.Name, lon: *row.Lon, lat: *row.Lat}
	t.places, t.byID[p.id] = append(t.places, p), p
}

func (t *town) addSource(row schemas.Source) {
	if p := t.byID[row.EntityID]; p != nil {
		t.bySource[row.SourceID] = p
	}
}

func (t *town) addName(row schemas.Name) {
	if p := t.byID[row.EntityID]; p != nil && (row.Kind == schemas.NameAlias || row.Language == "en") {
		p.aliases = append(p.aliases, row.Name)
	}
}

func (t *town) addEdge(row schemas.Edge) {
	from, to := t.byID[row.FromID], t.byID[row.ToID]
	switch {
	case from == nil || to == nil:
	case row.Kind == schemas.EdgeContains && from.isArea():
		to.areas = append(to.areas, from)
	case row.Kind == schemas.EdgeNear && to.isArea():
		from.areas = append(from.areas, to)
	}
}

func (t *town) addCuisine(row schemas.Attribute) {
	if p := t.byID[row.EntityID]; p != nil && !strings.ContainsAny(row.Value, ",/") {
		p.cuisines = append(p.cuisines, strings.ToLower(row.Value))
	}
}

func (t *town) addFeature(row schemas.Feature) {
	if p := t.bySource[row.SourceID]; p != nil && !slices.Contains(p.labels, row.Label) {
		p.labels = append(p.labels, row.Label)
	}
}

func (t *town) addRecord(row schemas.Place) {
	p := t.bySource[row.SourceID]
	if p == nil {
		return
	}
	if len(p.hours) == 0 && len(row.OpenMinutes) > 0 {
		p.hours = slices.Clone(row.OpenMinutes)
	}
	for _, tag := range row.Tags.Pairs {
		if tag.Value == "no" {
			p.refused = append(p.refused, tag.Key)
		}
	}
}
