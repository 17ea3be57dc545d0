package graph_test

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/extract"
	"github.com/placegate/placegate/stages/facts"
	"github.com/placegate/placegate/stages/graph"
	"github.com/placegate/placegate/stages/ingest"
	"github.com/placegate/placegate/stages/link"
)

// failer is a test or a property test.
type failer interface {
	Helper()
	Fatalf(format string, values ...any)
}

// town is a workspace with a small map. Positions are in metres east and north of one point, and tags are "key=value|key=value".
type town struct {
	t failer
	pipeline.Workspace
	options graph.Options
	guard   *pipeline.Guard
	// objects holds the XML of each object, by source id.
	objects map[string]string
	tables  []ingest.Source
	lines   []string
	osmFile string
	night   int
	result  *pipeline.Result
}

func newTown(t failer, dir, country string) *town {
	return &town{t: t, Workspace: pipeline.Workspace{Dir: dir}, options: graph.Options{Country: country}, objects: map[string]string{}}
}

func (w *town) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatalf("%v", err)
	}
}

func degrees(east, north float64) (lat, lon float64) {
	return 25 + north/111_195, 55 + east/100_777
}

func tagXML(tags string) (xml string) {
	for tag := range strings.SplitSeq(tags, "|") {
		if key, value, found := strings.Cut(tag, "="); found {
			xml += fmt.Sprintf(`<tag k="%s" v="%s"/>`, key, html.EscapeString(value))
		}
	}
	return xml
}

func (w *town) node(id int, east, north float64, tags string) {
	lat, lon := degrees(east, north)
	w.objects[fmt.Sprint("node/", id)] = fmt.Sprintf(`<node id="%d" lat="%.7f" lon="%.7f">%s</node>`, id, lat, lon, tagXML(tags))
}

// square draws a closed way around a point.
func (w *town) square(id int, east, north, halfSide float64, tags string) {
	var refs string
	for i, corner := range [][2]float64{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}} {
		w.node(1000*id+i%4, east+halfSide*corner[0], north+halfSide*corner[1], "")
		refs += fmt.Sprintf(`<nd ref="%d"/>`, 1000*id+i%4)
	}
	w.objects[fmt.Sprint("way/", id)] = fmt.Sprintf(`<way id="%d">%s%s</way>`, id, refs, tagXML(tags))
}

// boundary draws a square relation, with further members as XML.
func (w *town) boundary(id int, east, north, halfSide float64, tags string, members ...string) {
	w.square(id, east, north, halfSide, "")
	w.objects[fmt.Sprint("relation/", id)] = fmt.Sprintf(`<relation id="%d"><member type="way" ref="%[1]d" role="outer"/>%s%s</relation>`,
		id, strings.Join(members, ""), tagXML("type=boundary|boundary=administrative|"+tags))
}

func (w *town) write(name, text string) {
	w.check(os.WriteFile(filepath.Join(w.Dir, name), []byte(text), 0o600))
}

// table adds or replaces a table. In its text, "@" and two numbers of metres stand for a latitude and a longitude.
func (w *town) table(source ingest.Source, lines ...string) {
	for i, line := range lines {
		if before, after, found := strings.Cut(line, "@"); found {
			var east, north float64
			_, err := fmt.Sscan(after, &east, &north)
			w.check(err)
			lat, lon := degrees(east, north)
			lines[i] = fmt.Sprintf("%s%.7f,%.7f", before, lat, lon)
		}
	}
	w.write(source.Path, strings.Join(lines, "\n"))
	w.tables = append(slices.DeleteFunc(w.tables, func(other ingest.Source) bool { return other.Path == source.Path }), source)
}

// announce adds a document of a channel that states facts, written as tags, about a subject.
func (w *town) announce(channel, subject, stated string) {
	id := fmt.Sprint("document-", len(w.lines))
	add := func(line map[string]string) {
		text, err := json.Marshal(line)
		w.check(err)
		w.lines = append(w.lines, string(text))
	}
	add(map[string]string{"id": id, "channel": channel, "family": id, "text": stated})
	for tag := range strings.SplitSeq(stated, "|") {
		field, value, _ := strings.Cut(tag, "=")
		add(map[string]string{"subject": subject, "field": field, "value": value, "document": id, "snippet": tag, "confidence": "high"})
	}
}

func (w *town) try() (err error) {
	file := w.osmFile
	if file == "" {
		var xml strings.Builder
		for _, object := range w.objects {
			xml.WriteString(object)
		}
		file = "town.osm"
		w.write(file, `<osm version="0.6">`+xml.String()+"</osm>")
	}
	stated := facts.Options{Dir: w.Dir}
	if len(w.lines) > 0 {
		w.write("news.jsonl", strings.Join(w.lines, "\n"))
		stated.Sources = []facts.Source{{Path: "news.jsonl"}}
	}
	stages := []pipeline.Stage{
		extract.New(extract.Options{Files: []string{file}, Add: []string{"entrance"}}), ingest.New(ingest.Options{Sources: w.tables}),
		link.New(link.DefaultOptions()), facts.New(stated), graph.New(w.options),
	}
	w.night++
	options := pipeline.RunOptions{Options: pipeline.Options{AsOf: time.Date(2026, 7, w.night, 0, 0, 0, 0, time.UTC)}, Guard: w.guard}
	result, err := w.Run(context.Background(), stages, options)
	if err == nil {
		w.result = result
	}
	return err
}

func (w *town) run() {
	w.t.Helper()
	w.check(w.try())
}

func rowsOf[Row any](w *town, table schemas.Table[Row], filters ...pipeline.Filter) []Row {
	w.t.Helper()
	rows, err := pipeline.Collect(pipeline.ReadTable(w.result.Dir, table, filters...))
	w.check(err)
	return rows
}

// entity returns the entity with an id, or that of a record. It is the zero value if there is none.
func (w *town) entity(id string) schemas.Entity {
	w.t.Helper()
	for _, source := range rowsOf(w, schemas.Sources, pipeline.Where("source_id", id)) {
		id = string(source.EntityID)
	}
	return append(rowsOf(w, schemas.Entities, pipeline.Where("id", id)), schemas.Entity{})[0]
}

// ancestry names an entity and its canonical parents, with their levels.
func (w *town) ancestry(id string) string {
	entity := w.entity(id)
	text := strings.TrimSpace(entity.Name + " " + entity.Level)
	if entity.ParentID != "" {
		text += " < " + w.ancestry(string(entity.ParentID))
	}
	return text
}

// edgesOf lists the edges of a kind as "name>name", in order.
func (w *town) edgesOf(kind schemas.EdgeKind) string {
	var edges []string
	for _, edge := range rowsOf(w, schemas.Edges, pipeline.Where("kind", kind)) {
		edges = append(edges, w.entity(string(edge.FromID)).Name+">"+w.entity(string(edge.ToID)).Name)
	}
	slices.Sort(edges)
	return strings.Join(edges, ", ")
}

func (w *town) attribute(id string, field schemas.FactType) schemas.Attribute {
	own := pipeline.Where("entity_id", w.entity(id).ID)
	return append(rowsOf(w, schemas.Attributes, own, pipeline.Where("fact_type", field)), schemas.Attribute{})[0]
}

// changed lists the night's changes as "change name field", in order.
func (w *town) changed() string {
	var changes []string
	for _, change := range rowsOf(w, schemas.Changes) {
		changes = append(changes, strings.TrimSpace(fmt.Sprint(change.Change, " ", change.Name, " ", change.Field)))
	}
	slices.Sort(changes)
	return strings.Join(changes, ", ")
}

func (w *town) editor() *graph.Editor {
	editor, err := graph.Open(w.Workspace, w.options)
	w.check(err)
	return editor
}

func (w *town) append(entry schemas.Entry) schemas.EntryID {
	written, err := w.Append(entry)
	w.check(err)
	return written[0].ID
}

func (w *town) operate(request graph.Request) *graph.Plan {
	w.t.Helper()
	plan, err := w.editor().Plan(request)
	w.check(err)
	plan.Entry.ID = w.append(plan.Entry)
	return plan
}

// answer decides the one verdict of a fact type.
func (w *town) answer(factType schemas.FactType, answer schemas.Answer, correction string) schemas.EntryID {
	w.t.Helper()
	verdicts := rowsOf(w, schemas.Verdicts, pipeline.Where("fact_type", factType))
	if len(verdicts) != 1 {
		w.t.Fatalf("the verdicts of %s are %+v", factType, verdicts)
	}
	decision := &schemas.Decision{Judged: verdicts[0].Judged(""), Answer: answer, Correction: correction}
	return w.append(schemas.Entry{Kind: schemas.EntryDecision, Decision: decision})
}

func (w *town) undo(id schemas.EntryID) {
	w.append(schemas.Entry{Kind: schemas.EntryUndo, Undoes: id})
}

func (w *town) expect(what string, got, want any) {
	w.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		w.t.Fatalf("night %d: %s:\n got %v\nwant %v", w.night, what, got, want)
	}
}
