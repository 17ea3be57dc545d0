package site

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// town is a workspace whose graph the test writes itself. A place's id is its name in lower case.
type town struct {
	*testing.T
	workspace pipeline.Workspace
	options   Options
	nights    int
	workers   int
	// files are those of the last night's site, by path.
	files map[string]string

	entities     []schemas.Entity
	sources      []schemas.Source
	names        []schemas.Name
	attributes   []schemas.Attribute
	edges        []schemas.Edge
	seams        []schemas.Seam
	transactions []schemas.Transaction
	documents    []schemas.Document
}

// newTown has a county of two communities far apart. Quay has a tower and a café, and Heath a lodge.
func newTown(t *testing.T) *town {
	w := &town{T: t, workspace: pipeline.Workspace{Dir: t.TempDir()}, options: DefaultOptions()}
	w.options.Market, w.options.BaseURL = "Wren", "https://wren.example/guide"
	w.add("County", schemas.TypeArea, "", square(0, 0, 1))
	w.add("Quay", schemas.TypeCommunity, "county", square(0.1, 0.1, 0.01))
	w.add("Heath", schemas.TypeCommunity, "county", square(0.8, 0.8, 0.01))
	w.add("Tower", schemas.TypeBuilding, "quay", square(0.101, 0.101, 0.0002))
	w.add("Cafe", schemas.TypePOI, "quay", geom.NewPointFlat(geom.XY, []float64{0.109, 0.109}))
	w.add("Lodge", schemas.TypeBuilding, "heath", square(0.801, 0.801, 0.0002))
	return w
}

func square(west, south, side float64) geom.T {
	east, north := west+side, south+side
	return geom.NewPolygonFlat(geom.XY, []float64{west, south, east, south, east, north, west, north, west, south}, []int{10})
}

func (w *town) add(name string, entityType schemas.EntityType, parent schemas.EntityID, shape geom.T) {
	id := schemas.EntityID(strings.ToLower(name))
	source := schemas.SourceID("survey/" + id)
	entity := schemas.Entity{ID: id, Type: entityType, Name: name, Status: schemas.StatusActive, ParentID: parent, SourceID: source}
	if shape != nil {
		at := spatial.LabelPoint(shape)
		entity.Geometry, entity.Lon, entity.Lat, entity.Extent = spatial.AppendWKB(nil, shape), &at.Lon, &at.Lat, schemas.ExtentOutline
	}
	w.entities = append(w.entities, entity)
	w.sources = append(w.sources, schemas.Source{EntityID: id, SourceID: source, Licence: "CC0-1.0"})
	w.names = append(w.names, schemas.Name{EntityID: id, Name: name, Kind: schemas.NameMain, SourceID: source})
	if parent != "" {
		w.edges = append(w.edges, schemas.Edge{
			FromID: parent, Kind: schemas.EdgeContains, ToID: id, Canonical: true, FromSource: schemas.SourceID("survey/" + parent),
		})
	}
}

// at returns where a place stands in entities, sources and names.
func (w *town) at(id schemas.EntityID) int {
	return slices.IndexFunc(w.entities, func(entity schemas.Entity) bool { return entity.ID == id })
}

func (w *town) state(id schemas.EntityID, field schemas.FactType, value string) *schemas.Attribute {
	w.attributes = append(w.attributes, schemas.Attribute{
		EntityID: id, FactType: field, Value: value, Fits: true, Since: "2026-01-01", SourceID: "way/1",
	})
	return &w.attributes[len(w.attributes)-1]
}

// night makes a release, on 1 July 2026 and then a day later each time. It returns the paths that differ from the last.
func (w *town) night() []string {
	w.Helper()
	w.nights++
	stage := New(w.options)
	graph := pipeline.Stage{Name: "graph", Options: w.nights, Writes: stage.Reads, Run: func(_ context.Context, env *pipeline.Env) error {
		return errors.Join(
			pipeline.Write(env, schemas.Entities, w.entities), pipeline.Write(env, schemas.Sources, w.sources),
			pipeline.Write(env, schemas.Names, w.names), pipeline.Write(env, schemas.Attributes, w.attributes),
			pipeline.Write(env, schemas.Edges, w.edges), pipeline.Write(env, schemas.Seams, w.seams),
			pipeline.Write(env, schemas.Transactions, w.transactions), pipeline.Write(env, schemas.Documents, w.documents),
			pipeline.Write(env, schemas.IDs, nil), pipeline.Write(env, schemas.Notes, nil))
	}}
	options := pipeline.Options{AsOf: time.Date(2026, 7, w.nights, 0, 0, 0, 0, time.UTC), Workers: w.workers}
	result, err := w.workspace.Run(w.Context(), []pipeline.Stage{graph, stage}, pipeline.RunOptions{Options: options})
	if err != nil {
		w.Fatal(err)
	}
	before, site := w.files, os.DirFS(filepath.Join(result.Dir, "site"))
	w.files = map[string]string{}
	for _, output := range result.Manifest.Outputs {
		if path, inSite := strings.CutPrefix(output.Name, "site/"); inSite {
			content, err := fs.ReadFile(site, path)
			if err != nil {
				w.Fatal(err)
			}
			w.files[path] = string(content)
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(w.files)), func(path string) bool { return before[path] == w.files[path] })
}

func (w *town) document(id string) document {
	w.Helper()
	var doc document
	if err := json.Unmarshal([]byte(w.files["places/"+id+".json"]), &doc); err != nil {
		w.Fatal(id, err)
	}
	return doc
}

func (w *town) has(path string, texts ...string) {
	w.Helper()
	for _, text := range texts {
		if !strings.Contains(w.files[path], text) {
			w.Errorf("%s lacks %s:\n%s", path, text, w.files[path])
		}
	}
}

// nowhere wants no file of the site to hold any of the texts, in any case.
func (w *town) nowhere(texts ...string) {
	w.Helper()
	for path, content := range w.files {
		for _, text := range texts {
			if strings.Contains(strings.ToLower(path+content), strings.ToLower(text)) {
				w.Errorf("%s holds %s", path, text)
			}
		}
	}
}
