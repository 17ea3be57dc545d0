package listingcheck

import (
	"iter"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/units"
)

// The attributes that the check reads.
const (
	fieldEntranceID schemas.FactType = "entrance_id"
	fieldUnitMix    schemas.FactType = "unit_mix"
)

// Tables is where the graph is read from: a running stage, or else the folder of a release.
type Tables struct {
	Env *pipeline.Env
	Dir string
	// OpenOnly leaves out the rows that may not be redistributed.
	OpenOnly bool
}

func (t Tables) hides(restricted bool) bool {
	return t.OpenOnly && restricted
}

// Reads lists the tables that Load and Atlas.LearnDeeds read.
func Reads() []schemas.TableInfo {
	return []schemas.TableInfo{
		schemas.Entities.TableInfo, schemas.IDs.TableInfo, schemas.Sources.TableInfo, schemas.Names.TableInfo, schemas.Edges.TableInfo,
		schemas.Attributes.TableInfo, schemas.Boundaries.TableInfo, schemas.Seams.TableInfo, schemas.Deeds.TableInfo,
	}
}

func read[Row any](from Tables, info schemas.TableInfo, filters ...pipeline.Filter) iter.Seq2[Row, error] {
	table := schemas.Table[Row]{TableInfo: info}
	if from.Env != nil {
		return pipeline.Read(from.Env, table, filters...)
	}
	return pipeline.ReadTable(from.Dir, table, filters...)
}

// loader holds what only the making of an Atlas needs.
type loader struct {
	*Atlas
	from       Tables
	categories map[*place]string
	footprints map[*place][]byte
}

// Load reads the graph, with the units that its map and its attributes show.
func Load(from Tables, index *gazetteer.Index) (*Atlas, error) {
	l := &loader{
		Atlas: &Atlas{byID: map[string]*place{}, byEntrance: map[string][]*place{}, byDeed: map[string][]*place{}},
		from:  from, categories: map[*place]string{}, footprints: map[*place][]byte{},
	}
	isInBuilding := func(p *place) bool { return p.building != nil }
	l.areas = newNameIndex(l.searcher(index, (*place).encloses, schemas.TypeArea, schemas.TypeCommunity, schemas.TypeDevelopment))
	l.buildings = newNameIndex(l.searcher(index, isInBuilding, schemas.TypeBuilding, schemas.TypePOI))
	for _, step := range []func() error{
		l.readEntities, l.readSources, l.readEdges, l.readBoundaries, l.readSeams, l.findBuildings, l.readNames, l.readAttributes,
	} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	for building, category := range l.categories {
		if unitType, holdsUnits := units.OfBuilding(category); holdsUnits {
			building.learn(schemas.UnitsMapped, units.FromColumns(unitType, nil, 0))
		}
	}
	return l.Atlas, nil
}

func (l *loader) readEntities() error {
	redirects := map[string]string{}
	err := pipeline.Each(read[schemas.Entity](l.from, schemas.Entities.TableInfo), func(row schemas.Entity) {
		if row.Status != schemas.StatusActive {
			redirects[string(row.ID)] = string(row.SupersededBy)
			return
		}
		if l.from.hides(row.Restricted) {
			return
		}
		p := &place{id: row.ID, source: row.SourceID, name: row.Name, level: row.Level, kind: row.Type, announced: row.Announced}
		if box := row.BBox; box != nil && row.Lon != nil && row.Lat != nil {
			p.point = spatial.Point{Lon: *row.Lon, Lat: *row.Lat}
			p.box = &spatial.Box{
				Min: spatial.Point{Lon: float64(box.XMin), Lat: float64(box.YMin)}, Max: spatial.Point{Lon: float64(box.XMax), Lat: float64(box.YMax)},
			}
		}
		if row.Type == schemas.TypeBuilding {
			p.building, l.categories[p] = p, row.Category
		}
		if row.Extent == schemas.ExtentOutline && !p.encloses() {
			l.footprints[p] = row.Geometry
		}
		l.places, l.byID[string(row.ID)] = append(l.places, p), p
	})
	for id, next := range redirects {
		for steps := 0; redirects[next] != "" && steps < len(redirects); steps++ {
			next = redirects[next]
		}
		if heir := l.byID[next]; heir != nil {
			l.byID[id] = heir
		}
	}
	return err
}

func (l *loader) readSources() error {
	return pipeline.Each(read[schemas.Source](l.from, schemas.Sources.TableInfo), func(row schemas.Source) {
		if p := l.byID[string(row.EntityID)]; p != nil && !l.from.hides(row.Restricted) {
			l.byID[string(row.SourceID)] = p
		}
	})
}

func (l *loader) readEdges() error {
	type edge struct {
		FromID     string           `parquet:"from_id"`
		Kind       schemas.EdgeKind `parquet:"kind"`
		ToID       string           `parquet:"to_id"`
		Canonical  bool             `parquet:"canonical"`
		Restricted bool             `parquet:"restricted"`
	}
	wanted := pipeline.Where("kind", schemas.EdgeContains, schemas.EdgeAdjacentTo)
	return pipeline.Each(read[edge](l.from, schemas.Edges.TableInfo, wanted), func(row edge) {
		switch from, to := l.byID[row.FromID], l.byID[row.ToID]; {
		case from == nil || to == nil || l.from.hides(row.Restricted):
		case row.Kind == schemas.EdgeAdjacentTo:
			from.neighbours = append(from.neighbours, to)
		case row.Canonical:
			to.parent, from.holdsPlaces = from, from.holdsPlaces || to.encloses()
		default:
			to.others = append(to.others, from)
		}
	})
}

func (l *loader) readBoundaries() error {
	var outlined []*place
	wanted := pipeline.Where("status", schemas.BoundaryInForce, schemas.BoundaryHeld, schemas.BoundaryWaiting)
	err := pipeline.Each(read[schemas.Boundary](l.from, schemas.Boundaries.TableInfo, wanted), func(row schemas.Boundary) {
		switch p, outline := l.byID[string(row.EntityID)], spatial.SurfaceOf(row.Geometry); {
		case p == nil || outline == nil || l.from.hides(row.Restricted):
		case row.Status != schemas.BoundaryInForce:
			p.pending = append(p.pending, outline)
		case row.Canonical:
			p.outlines, p.boundary, p.areaM2 = slices.Insert(p.outlines, 0, outline), row.ID, row.AreaM2
			outlined = append(outlined, p)
		default:
			p.outlines = append(p.outlines, outline)
		}
	})
	l.outlined = spatial.NewIndex(outlined, func(p *place) spatial.Box { return p.outlines[0].Box })
	return err
}

func (l *loader) readSeams() error {
	type seam struct {
		EntityID   string `parquet:"entity_id"`
		RivalID    string `parquet:"rival_entity_id"`
		Restricted bool   `parquet:"restricted"`
	}
	return pipeline.Each(read[seam](l.from, schemas.Seams.TableInfo), func(row seam) {
		first, second := l.byID[row.EntityID], l.byID[row.RivalID]
		if first != nil && second != nil && first != second && !l.from.hides(row.Restricted) {
			first.rivals, second.rivals = appendNew(first.rivals, second), appendNew(second.rivals, first)
		}
	})
}

// findBuildings marks the points of interest that are buildings, such as hotels, and gives each other the one that it is in.
func (l *loader) findBuildings() error {
	type record struct {
		Present bool `parquet:"present"`
		Seen    struct {
			SourceID string `parquet:"source_id"`
			Building bool   `parquet:"building"`
		} `parquet:"seen"`
	}
	err := pipeline.Each(read[record](l.from, schemas.IDs.TableInfo), func(row record) {
		if p := l.byID[row.Seen.SourceID]; p != nil && row.Present && row.Seen.Building {
			p.building = p
		}
	})
	lacksFootprint := func(p *place) bool { return p.building == nil || l.footprints[p] == nil || p.box == nil }
	drawn := slices.DeleteFunc(slices.Clone(l.places), lacksFootprint)
	index := spatial.NewIndex(drawn, func(p *place) spatial.Box { return *p.box })
	for _, tenant := range l.places {
		if tenant.kind != schemas.TypePOI || tenant.building != nil || tenant.box == nil {
			continue
		}
		for _, host := range index.Append(nil, spatial.Box{Min: tenant.point, Max: tenant.point}) {
			isSmaller := host.box.Contains(tenant.box.Min) && host.box.Contains(tenant.box.Max)
			if footprint := spatial.SurfaceOf(l.footprints[host]); isSmaller && footprint != nil && footprint.Contains(tenant.point) {
				tenant.building = host
			}
		}
	}
	return err
}

func (l *loader) readNames() error {
	return pipeline.Each(read[schemas.Name](l.from, schemas.Names.TableInfo), func(row schemas.Name) {
		p := l.byID[string(row.EntityID)]
		if p == nil || l.from.hides(row.Restricted) {
			return
		}
		if p.encloses() {
			l.areas.add(row.Name, p)
		}
		if p.building != nil {
			l.buildings.add(row.Name, p)
		}
	})
}

func (l *loader) readAttributes() error {
	wanted := pipeline.Where("fact_type", fieldEntranceID, fieldUnitMix)
	return pipeline.Each(read[schemas.Attribute](l.from, schemas.Attributes.TableInfo, wanted), func(row schemas.Attribute) {
		switch p := l.byID[string(row.EntityID)]; {
		case p == nil || !row.Fits || l.from.hides(row.Restricted):
		case row.FactType == fieldEntranceID:
			// A shop with an entrance id has the door of some building, even if none is mapped.
			key := letters(row.Value)
			l.byEntrance[key] = appendNew(l.byEntrance[key], firstOf(p.building, p))
		default:
			for _, unit := range units.ParseList(row.Value) {
				p.mix.State(unit)
				p.learn(schemas.UnitsStated, unit)
			}
		}
	})
}

func firstOf(places ...*place) *place {
	for _, p := range places {
		if p != nil {
			return p
		}
	}
	return nil
}
