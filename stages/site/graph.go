package site

import (
	"errors"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/pool"
	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/units"
)

// The columns that pages are made from.
type (
	entityRow struct {
		ID           schemas.EntityID   `parquet:"id"`
		Type         schemas.EntityType `parquet:"type"`
		Level        string             `parquet:"level,optional"`
		Category     string             `parquet:"category,optional"`
		Name         string             `parquet:"name,optional"`
		Status       schemas.Status     `parquet:"status"`
		ParentID     schemas.EntityID   `parquet:"parent_id,optional"`
		SupersededBy schemas.EntityID   `parquet:"superseded_by,optional"`
		Announced    bool               `parquet:"announced"`
		Extent       schemas.Extent     `parquet:"extent"`
		Geometry     []byte             `parquet:"geometry,optional"`
		Lon          *float64           `parquet:"lon"`
		Lat          *float64           `parquet:"lat"`
		SourceID     schemas.SourceID   `parquet:"source_id"`
		ChangedOn    string             `parquet:"changed_on"`
		Licence      string             `parquet:"licence,optional"`
		Restricted   bool               `parquet:"restricted"`
	}
	identityRow struct {
		ID   schemas.EntityID `parquet:"id"`
		Seen struct {
			Building bool `parquet:"building"`
		} `parquet:"seen"`
	}
	nameRow struct {
		EntityID   schemas.EntityID `parquet:"entity_id"`
		Name       string           `parquet:"name"`
		Language   string           `parquet:"language,optional"`
		Kind       schemas.NameKind `parquet:"kind"`
		SourceID   schemas.SourceID `parquet:"source_id"`
		Licence    string           `parquet:"licence,optional"`
		Restricted bool             `parquet:"restricted"`
	}
	attributeRow struct {
		EntityID   schemas.EntityID `parquet:"entity_id"`
		FactType   schemas.FactType `parquet:"fact_type"`
		Value      string           `parquet:"value"`
		Fits       bool             `parquet:"fits"`
		Since      string           `parquet:"since"`
		SourceID   schemas.SourceID `parquet:"source_id"`
		URL        string           `parquet:"url,optional"`
		Licence    string           `parquet:"licence,optional"`
		Restricted bool             `parquet:"restricted"`
	}
	documentRow struct {
		ID         schemas.DocumentID `parquet:"id"`
		URL        string             `parquet:"url,optional"`
		Tier       schemas.Tier       `parquet:"tier"`
		Channel    string             `parquet:"channel"`
		Family     string             `parquet:"family"`
		Restricted bool               `parquet:"restricted"`
	}
)

// footprint is the outline of a building, named or not, or of grounds such as a park.
type footprint struct {
	wkb []byte
	// shape is decoded in advance for grounds, which many maps show. Buildings are too many to hold so.
	shape geom.T
	box   spatial.Box
	// credit is nil for OpenStreetMap's, as most are.
	credit *citation
}

// graph is as much of the graph as pages draw on.
type graph struct {
	// places are in the order of comparePlaces, once they are read.
	places     []*place
	byID       map[schemas.EntityID]*place
	footprints []footprint
	// restricted are the records that may not be redistributed.
	restricted map[schemas.SourceID]bool
	// slugs are the open records that have one.
	slugs     []schemas.Source
	documents map[schemas.DocumentID]documentRow
	// documentURLs come from attributes, since a name or an edge does not carry the address of its document.
	documentURLs map[schemas.SourceID]string
}

func newGraph() *graph {
	return &graph{
		byID: map[schemas.EntityID]*place{}, restricted: map[schemas.SourceID]bool{}, documents: map[schemas.DocumentID]documentRow{},
		documentURLs: map[schemas.SourceID]string{},
	}
}

// each visits some columns of a table.
func each[Row any](env *pipeline.Env, table schemas.TableInfo, visit func(Row), filters ...pipeline.Filter) error {
	return pipeline.Each(pipeline.Read(env, schemas.Table[Row]{TableInfo: table}, filters...), visit)
}

func (g *graph) read(env *pipeline.Env, options Options) error {
	if err := g.readEntities(env); err != nil {
		return err
	}
	var edges []edgeRow
	// Each of these fills in fields that no other touches.
	reads := pool.New().WithMaxGoroutines(env.Workers).WithErrors()
	reads.Go(func() (err error) {
		edges, err = g.readEdges(env)
		return err
	})
	reads.Go(func() error { return each(env, schemas.Sources.TableInfo, g.addRecord) })
	reads.Go(func() error { return each(env, schemas.Names.TableInfo, g.addName) })
	reads.Go(func() error { return each(env, schemas.Attributes.TableInfo, g.addAttribute) })
	reads.Go(func() error { return each(env, schemas.IDs.TableInfo, g.addIdentity) })
	reads.Go(func() error { return each(env, schemas.Documents.TableInfo, g.addDocument) })
	if err := reads.Wait(); err != nil {
		return err
	}
	for _, p := range g.places {
		p.chooseLabel(options.Language)
	}
	sortPlaces(g.places)
	g.relate(edges)
	return errors.Join(
		each(env, schemas.Seams.TableInfo, g.addSeam),
		each(env, schemas.Transactions.TableInfo, func(row schemas.Transaction) { g.addTransaction(&row, options.OpenTables) }),
	)
}

// readEntities keeps only the outline and the count of a building without a name, as most are.
func (g *graph) readEntities(env *pipeline.Env) error {
	mapped := map[schemas.EntityID]map[schemas.UnitType]int{}
	err := each(env, schemas.Entities.TableInfo, func(row entityRow) {
		if row.Type == schemas.TypeBuilding && row.Status == schemas.StatusActive && !row.Restricted {
			g.footprints = appendFootprint(g.footprints, &row)
			if unitType, _ := units.OfBuilding(row.Category); unitType != "" {
				if mapped[row.ParentID] == nil {
					mapped[row.ParentID] = map[schemas.UnitType]int{}
				}
				mapped[row.ParentID][unitType]++
			}
		}
		if row.Name != "" || row.Type != schemas.TypeBuilding || row.SupersededBy != "" {
			p := &place{entityRow: row}
			g.places, g.byID[row.ID] = append(g.places, p), p
		}
	})
	for id, counts := range mapped {
		if p := g.byID[id]; p != nil {
			p.mappedUnits = counts
		}
	}
	return err
}

func appendFootprint(footprints []footprint, row *entityRow) []footprint {
	if box, isPolygon := spatial.PolygonBox(row.Geometry); isPolygon {
		return append(footprints, footprint{wkb: row.Geometry, box: box, credit: row.geometryCredit()})
	}
	return footprints
}

func (g *graph) addIdentity(row identityRow) {
	if !row.Seen.Building {
		return
	}
	if p := g.byID[row.ID]; p.isOpen() && p.Type == schemas.TypePOI {
		p.isBuilding = true
		g.footprints = appendFootprint(g.footprints, &p.entityRow)
	}
}

func (g *graph) addRecord(row schemas.Source) {
	p := g.byID[row.EntityID]
	if row.Restricted {
		g.restricted[row.SourceID] = true
	}
	if p == nil {
		return
	}
	if row.Restricted {
		p.hasRestrictedRecord = true
		return
	}
	if p.records = append(p.records, row); row.Slug != "" {
		g.slugs = append(g.slugs, row)
	}
}

func (g *graph) addName(row nameRow) {
	if p := g.byID[row.EntityID]; p.isOpen() && !row.Restricted && strings.TrimSpace(row.Name) != "" {
		p.names = append(p.names, row)
	}
}

func (g *graph) addAttribute(row attributeRow) {
	if p := g.byID[row.EntityID]; p.isOpen() && row.Fits && !row.Restricted {
		if p.attributes = append(p.attributes, row); row.URL != "" && isDocument(row.SourceID) {
			g.documentURLs[row.SourceID] = row.URL
		}
	}
}

func (g *graph) addDocument(row documentRow) {
	if !row.Restricted {
		g.documents[row.ID] = row
	}
}

func (g *graph) addSeam(seam schemas.Seam) {
	own, rival := g.byID[seam.EntityID], g.byID[seam.RivalEntityID]
	if seam.Restricted || !own.isOpen() || !rival.isOpen() {
		return
	}
	if own.seams = append(own.seams, &seam); rival != own {
		rival.seams = append(rival.seams, &seam)
	}
}

// addNotes gives each area the notes on it.
func (g *graph) addNotes(notes []schemas.Note) {
	byArea := map[schemas.SourceID][]*schemas.Note{}
	for i := range notes {
		byArea[notes[i].Area] = append(byArea[notes[i].Area], &notes[i])
	}
	for _, p := range g.places {
		for _, record := range p.records {
			p.notes = append(p.notes, byArea[record.SourceID]...)
		}
	}
}

// choosePages gives a page to every open place but the plain POIs. One of those gets a page if an address must lead to it.
func (g *graph) choosePages(register *register) {
	for _, p := range g.places {
		holdsOthers := len(p.related[children])+len(p.related[buildings])+len(p.related[pois]) > 0
		isOwed := p.Type != schemas.TypePOI || p.isBuilding || holdsOthers || len(p.transactions) > 0 || register.has(p.path())
		if heir := g.heirOf(p.ID); isOwed && heir.isOpen() && p.Name != "" {
			heir.hasPage = true
		}
	}
	for _, record := range g.slugs {
		if heir := g.heirOf(record.EntityID); heir.isOpen() {
			heir.hasPage = true
		}
	}
}

// heirOf follows merges and demotions to their end, which is nil if it is a building without a name.
func (g *graph) heirOf(id schemas.EntityID) *place {
	p := g.byID[id]
	for steps := 0; p != nil && p.SupersededBy != "" && steps < len(g.places); steps++ {
		p = g.byID[p.SupersededBy]
	}
	return p
}

func (g *graph) withPages() []*place {
	return slices.DeleteFunc(slices.Clone(g.places), func(p *place) bool { return !p.hasPage })
}
