package publish

import (
	"cmp"
	"slices"

	"github.com/sourcegraph/conc/pool"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// The fields that notes read, besides schemas.FactName.
const (
	factHours   schemas.FactType = "opening_hours"
	factWebsite schemas.FactType = "website"
	factAddress schemas.FactType = "address"
	factStatus  schemas.FactType = "status"
)

// The parts of the graph's rows that notes are made from.
type (
	entityRow struct {
		ID           schemas.EntityID   `parquet:"id"`
		Type         schemas.EntityType `parquet:"type"`
		Category     string             `parquet:"category,optional"`
		Name         string             `parquet:"name,optional"`
		Status       schemas.Status     `parquet:"status"`
		Announced    bool               `parquet:"announced"`
		Extent       schemas.Extent     `parquet:"extent"`
		Lon          *float64           `parquet:"lon"`
		Lat          *float64           `parquet:"lat"`
		SourceID     schemas.SourceID   `parquet:"source_id"`
		GeometryHash string             `parquet:"geometry_hash,optional"`
		Restricted   bool               `parquet:"restricted"`
	}
	edgeRow struct {
		FromID     schemas.EntityID  `parquet:"from_id"`
		Kind       schemas.EdgeKind  `parquet:"kind"`
		ToID       schemas.EntityID  `parquet:"to_id"`
		Canonical  bool              `parquet:"canonical"`
		Basis      schemas.EdgeBasis `parquet:"basis"`
		FromSource schemas.SourceID  `parquet:"from_source,optional"`
		Restricted bool              `parquet:"restricted"`
	}
	linkRow struct {
		LeftID schemas.SourceID `parquet:"left_id"`
		Region schemas.Region   `parquet:"region"`
	}
	statementRow struct {
		EntityID schemas.EntityID `parquet:"entity_id,optional"`
		Subject  schemas.SourceID `parquet:"subject"`
		FactType schemas.FactType `parquet:"fact_type"`
		Channel  string           `parquet:"channel"`
	}
)

// entity is an active, named node of the graph that is not restricted.
type entity struct {
	entityRow
	// sources are those that are not restricted.
	sources []schemas.Source
	// records are those of its OSM objects that bear on notes.
	records []*record
	// attributes are those that fit, and its name as one more.
	attributes []schemas.Attribute
	// alsoIn are the `contains` edges that lead to it, but for the canonical one.
	alsoIn []edgeRow
	// claims are what it says of itself.
	claims []claim
}

// attribute returns the winning value of a field.
func (e *entity) attribute(factType schemas.FactType) (schemas.Attribute, bool) {
	at := slices.IndexFunc(e.attributes, func(a schemas.Attribute) bool { return a.FactType == factType })
	if at < 0 {
		return schemas.Attribute{}, false
	}
	return e.attributes[at], true
}

// statement is a field of an entity or a record, by its id.
type statement struct {
	id       string
	factType schemas.FactType
}

// graph is as much of the graph as notes draw on.
type graph struct {
	entities []*entity
	byID     map[schemas.EntityID]*entity
	// parents has the canonical `contains` edge that leads to each entity, and to each container without a name.
	parents map[schemas.EntityID]edgeRow
	// restricted records may not be redistributed, and unsettled ones have a link that waits in review.
	restricted, unsettled map[schemas.SourceID]bool
	// curated are the fields that a curator set or emptied.
	curated map[statement]bool
}

func readGraph(env *pipeline.Env, records map[schemas.SourceID]*record) (*graph, error) {
	g := &graph{
		byID: map[schemas.EntityID]*entity{}, parents: map[schemas.EntityID]edgeRow{},
		restricted: map[schemas.SourceID]bool{}, unsettled: map[schemas.SourceID]bool{}, curated: map[statement]bool{},
	}
	named := pipeline.Read(env, narrowed[entityRow](schemas.Entities.TableInfo), pipeline.Present("name"))
	if err := pipeline.Each(named, g.addEntity); err != nil {
		return nil, err
	}
	// Each of these fills in fields that no other touches.
	reads := pool.New().WithMaxGoroutines(env.Workers).WithErrors()
	reads.Go(func() error {
		sources := pipeline.Read(env, schemas.Sources)
		return pipeline.Each(sources, func(source schemas.Source) { g.addSource(source, records[source.SourceID]) })
	})
	reads.Go(func() error {
		contains := pipeline.Where("kind", schemas.EdgeContains)
		return pipeline.Each(pipeline.Read(env, narrowed[edgeRow](schemas.Edges.TableInfo), contains), g.addEdge)
	})
	reads.Go(func() error { return g.readAttributes(env) })
	reads.Go(func() error { return g.readRulings(env) })
	return g, reads.Wait()
}

func (g *graph) addEntity(row entityRow) {
	if row.Status == schemas.StatusActive && !row.Restricted && shortName(row.Name) != "" {
		g.byID[row.ID] = &entity{entityRow: row}
		g.entities = append(g.entities, g.byID[row.ID])
	}
}

func (g *graph) addSource(source schemas.Source, r *record) {
	if source.Restricted {
		g.restricted[source.SourceID] = true
	} else if e := g.byID[source.EntityID]; e != nil {
		e.sources = append(e.sources, source)
		if r != nil {
			e.records = append(e.records, r)
		}
	}
}

func (g *graph) addEdge(edge edgeRow) {
	e := g.byID[edge.ToID]
	// These bases place most of the graph, and nothing that they place holds anything by its outline.
	ofLeaf := edge.Basis == schemas.BasisFootprint || edge.Basis == schemas.BasisEntrance || edge.Basis == schemas.BasisPoint
	switch {
	case edge.Restricted && (edge.Basis == schemas.BasisStated || edge.Basis == schemas.BasisPhase):
	case edge.Canonical && (e != nil || !ofLeaf):
		g.parents[edge.ToID] = edge
	case e != nil:
		e.alsoIn = append(e.alsoIn, edge)
	}
}

func (g *graph) readAttributes(env *pipeline.Env) error {
	add := func(attribute schemas.Attribute) {
		if e := g.byID[attribute.EntityID]; e != nil && attribute.Fits {
			e.attributes = append(e.attributes, attribute)
		}
	}
	wanted := pipeline.Where("fact_type", factHours, factWebsite, factAddress, factStatus)
	if err := pipeline.Each(pipeline.Read(env, schemas.Attributes, wanted), add); err != nil {
		return err
	}
	return pipeline.Each(pipeline.Read(env, schemas.Names, pipeline.Where("kind", schemas.NameMain)), func(name schemas.Name) {
		add(schemas.Attribute{
			EntityID: name.EntityID, FactType: schemas.FactName, Value: name.Name, Fits: true,
			SourceID: name.SourceID, Licence: name.Licence, Restricted: name.Restricted,
		})
	})
}

// readRulings reads what the graph does not show: which links wait in review, and which fields a curator has spoken on.
func (g *graph) readRulings(env *pipeline.Env) error {
	inReview := pipeline.Where("region", schemas.RegionReview)
	err := pipeline.Each(pipeline.Read(env, narrowed[linkRow](schemas.Links.TableInfo), inReview), func(link linkRow) {
		g.unsettled[link.LeftID] = true
	})
	if err != nil {
		return err
	}
	byCurator := pipeline.Where("channel", schemas.ChannelCurator)
	return pipeline.Each(pipeline.Read(env, narrowed[statementRow](schemas.Facts.TableInfo), byCurator), func(fact statementRow) {
		g.curated[statement{cmp.Or(string(fact.EntityID), string(fact.Subject)), fact.FactType}] = true
	})
}

func (g *graph) isCurated(e *entity, factType schemas.FactType) bool {
	return g.curated[statement{string(e.ID), factType}] ||
		slices.ContainsFunc(e.sources, func(source schemas.Source) bool { return g.curated[statement{string(source.SourceID), factType}] })
}

// containers returns all that holds an entity: its chain of canonical parents, and any other claim on it.
// A restricted outline holds nothing, though the chain goes on above it.
func (g *graph) containers(e *entity) []schemas.EntityID {
	edges := slices.Clone(e.alsoIn)
	for edge, found := g.parents[e.ID]; found && !slices.Contains(edges, edge); edge, found = g.parents[edge.FromID] {
		edges = append(edges, edge)
	}
	var ids []schemas.EntityID
	for _, edge := range edges {
		if !g.restricted[edge.FromSource] && !slices.Contains(ids, edge.FromID) {
			ids = append(ids, edge.FromID)
		}
	}
	return ids
}
