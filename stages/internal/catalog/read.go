package catalog

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/hours"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/sourcename"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/wish"
)

// The columns that are read.
type (
	entityRow struct {
		ID            schemas.EntityID   `parquet:"id"`
		Type          schemas.EntityType `parquet:"type,dict"`
		Category      string             `parquet:"category,optional,dict"`
		Name          string             `parquet:"name,optional"`
		Status        schemas.Status     `parquet:"status,dict"`
		Announced     bool               `parquet:"announced"`
		Extent        schemas.Extent     `parquet:"extent,dict"`
		Geometry      []byte             `parquet:"geometry,optional"`
		Lon           *float64           `parquet:"lon"`
		Lat           *float64           `parquet:"lat"`
		GuessedReachM float64            `parquet:"guessed_reach_m,optional"`
		SourceID      schemas.SourceID   `parquet:"source_id"`
		Restricted    bool               `parquet:"restricted"`
	}
	objectRow struct {
		SourceID schemas.SourceID `parquet:"source_id"`
		Name     string           `parquet:"name,optional"`
		Tags     schemas.Tags     `parquet:"tags"`
	}
	recordRow struct {
		SourceID   schemas.SourceID  `parquet:"source_id"`
		Attributes map[string]string `parquet:"attributes"`
	}
)

// goneStatuses are the values of the field `status` with which a place cannot be visited.
var goneStatuses = []string{"closed", "demolished", "cancelled"}

// reading is a catalog while its tables are read.
type reading struct {
	*Catalog
	dir      string
	public   bool
	bySource map[schemas.SourceID]*Place
}

// Open reads the folder of a release. With public, it leaves out what may not be redistributed, and all of the private tables.
func Open(ctx context.Context, dir string, public bool) (*Catalog, error) {
	index, err := gazetteer.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	if public {
		index = index.Public()
	}
	r := &reading{
		Catalog: &Catalog{index: index, byID: map[schemas.EntityID]*Place{}},
		dir:     dir, public: public, bySource: map[schemas.SourceID]*Place{},
	}
	steps := []func() error{r.readEntities, r.readSources, r.readNames, r.readGuesses, r.readAttributes, r.readObjects, r.readRecords}
	for _, step := range steps {
		if err := errors.Join(step(), ctx.Err()); err != nil {
			return nil, err
		}
	}
	r.finish()
	return r.Catalog, nil
}

// each visits some columns of a table's rows.
func each[Row any](dir string, table schemas.TableInfo, visit func(Row), filters ...pipeline.Filter) error {
	return pipeline.Each(pipeline.ReadTable(dir, schemas.Table[Row]{TableInfo: table}, filters...), visit)
}

// unlessAbsent passes over the lack of a table that only some markets have.
func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (r *reading) readEntities() error {
	return each(r.dir, schemas.Entities.TableInfo, func(row entityRow) {
		if row.Status != schemas.StatusActive || row.Type == schemas.TypeDeveloper || r.public && row.Restricted {
			return
		}
		p := &Place{ID: row.ID, Type: row.Type, ReachM: row.GuessedReachM, Brand: names.Fold(row.Name), gone: row.Announced}
		p.Name = Fact{row.Name, evidenceOf(row.SourceID, "name="+row.Name)}
		// A building's "yes" says nothing.
		if row.Category != "" && row.Category != "yes" {
			p.Category = Fact{row.Category, evidenceOf(row.SourceID, "category="+row.Category)}
			p.Categories = wish.IDs(wish.Kind, row.Category)
		}
		if row.Lon != nil && row.Lat != nil {
			p.Point, p.Located = spatial.Point{Lon: *row.Lon, Lat: *row.Lat}, true
		}
		if row.Extent == schemas.ExtentOutline {
			p.Outline = outlineOf(row.Geometry, p.IsArea())
		}
		r.byID[row.ID] = p
	}, pipeline.Present("name"))
}

// outlineOf returns nil for what is no polygon, and for a small place.
func outlineOf(encoded []byte, isArea bool) *spatial.Surface {
	const smallM = 80
	box, isPolygon := spatial.PolygonBox(encoded)
	if !isPolygon || !isArea && spatial.Distance(box.Min, box.Max) < smallM {
		return nil
	}
	return spatial.SurfaceOf(encoded)
}

func evidenceOf(id schemas.SourceID, snippet string) Evidence {
	evidence := Evidence{SourceID: id, Snippet: snippet}
	if sourcename.IsOSM(sourcename.Of(id)) {
		evidence.URL = "https://www.openstreetmap.org/" + string(id)
	}
	return evidence
}

func (r *reading) readSources() error {
	return each(r.dir, schemas.Sources.TableInfo, func(row gazetteer.SourceRow) {
		if p := r.byID[row.EntityID]; p != nil && !p.IsArea() && (!r.public || !row.Restricted) {
			r.bySource[row.SourceID] = p
		}
	})
}

func (r *reading) readNames() error {
	return each(r.dir, schemas.Names.TableInfo, func(row gazetteer.NameRow) {
		if p := r.byID[row.EntityID]; p != nil && row.Name != p.Name.Value && (!r.public || !row.Restricted) {
			p.Aliases = append(p.Aliases, row.Name)
		}
	})
}

func (r *reading) readGuesses() error {
	return each(r.dir, schemas.Edges.TableInfo, func(row gazetteer.EdgeRow) {
		if p, area := r.byID[row.FromID], r.byID[row.ToID]; p != nil && area != nil && (!r.public || !row.Restricted) {
			p.Guessed = append(p.Guessed, area)
		}
	}, pipeline.Where("kind", schemas.EdgeNear))
}

func (r *reading) readAttributes() error {
	status, _ := fields.Get("status")
	return each(r.dir, schemas.Attributes.TableInfo, func(row schemas.Attribute) {
		p := r.byID[row.EntityID]
		if p == nil || !row.Fits || r.public && row.Restricted {
			return
		}
		fact := Fact{row.Value, Evidence{row.SourceID, row.URL, row.Snippet}}
		switch row.FactType {
		case "address":
			p.Address = fact
		case "opening_hours":
			// Hours that cannot be read are unknown.
			p.Hours = fact
			p.Schedule, _ = hours.Parse(row.Value)
		case "cuisine":
			p.addCuisines(fact)
		case "status":
			choice, _ := status.Normalise(row.Value)
			p.gone = p.gone || slices.Contains(goneStatuses, choice)
		case "website":
			p.addFeatures(func(key string) string { return map[string]string{"website": row.Value}[key] }, fact.Evidence)
		case "payment":
			p.addFeatures(func(key string) string { return map[string]string{"payment:" + row.Value: "yes"}[key] }, fact.Evidence)
		}
	})
}

func (r *reading) readObjects() error {
	return unlessAbsent(each(r.dir, schemas.Places.TableInfo, func(row objectRow) {
		if p := r.bySource[row.SourceID]; p != nil {
			p.addTags(row.Tags.Get, evidenceOf(row.SourceID, ""))
		}
	}, pipeline.Present("name")))
}

// readRecords takes a table's further columns as tags, so that a column "wheelchair" or "Outdoor seating" counts.
func (r *reading) readRecords() error {
	if r.public {
		return nil
	}
	return unlessAbsent(each(r.dir, schemas.Records.TableInfo, func(row recordRow) {
		if p := r.bySource[row.SourceID]; p != nil && len(row.Attributes) > 0 {
			tags := map[string]string{}
			for _, header := range slices.Sorted(maps.Keys(row.Attributes)) {
				tags[headerAsKey.Replace(strings.ToLower(header))] = cellAsValue(row.Attributes[header])
			}
			p.addTags(func(key string) string { return tags[key] }, evidenceOf(row.SourceID, ""))
		}
	}))
}

var headerAsKey = strings.NewReplacer("wi-fi", "wifi", " ", "_", "-", "_")

func cellAsValue(cell string) string {
	switch strings.ToLower(cell) {
	case "true", "y", "1":
		return "yes"
	case "false", "n", "0":
		return "no"
	}
	return cell
}

func (r *reading) finish() {
	for _, id := range slices.Sorted(maps.Keys(r.byID)) {
		if p := r.byID[id]; !p.IsArea() && !p.gone {
			r.Places = append(r.Places, p)
		}
	}
	r.relate()
	r.indexStreets()
	r.markChains()
	for _, p := range r.Places {
		p.Facts = len(p.Features) + min(len(p.Cuisines), 1)
		for _, fact := range []Fact{p.Address, p.Hours} {
			if fact.Value != "" {
				p.Facts++
			}
		}
		if wish.Shares(p.Categories, wish.Rules().ServeFood) {
			p.NamedCuisines = wish.IDs(wish.Cuisine, p.Name.Value)
		}
		r.Text.Add(p.fields()...)
	}
}
