package site

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// pageWriter writes the body of a place's page.
type pageWriter struct {
	*webpage.Markup
	*builder
	place   *place
	path    string
	doc     *document
	credits *credits
}

// markups are reused from page to page.
var markups = sync.Pool{New: func() any { return new(webpage.Markup) }}

func documentPath(page string) string {
	return strings.TrimSuffix(page, ".html") + ".json"
}

// writePlace writes a place's document and its page.
func (b *builder) writePlace(p *place) error {
	path, shape := p.path(), b.atlas.shapeOf(p)
	d := &describer{builder: b, place: p, path: path, calendar: b.register.calendarOf(path)}
	doc := d.describe(shape)
	encoded, err := b.writeDocument(path, doc)
	if err != nil {
		return err
	}
	row := schemas.Page{Path: path, EntityID: p.ID, Status: schemas.PageThin, Shown: d.calendar.shown}
	if doc.Indexed {
		row.Status = schemas.PageIndexed
	}
	b.register.add(row, encoded)

	body := markups.Get().(*webpage.Markup)
	defer markups.Put(body)
	body.Reset()
	w := &pageWriter{Markup: body, builder: b, place: p, path: path, doc: doc, credits: &d.credits}
	w.addBody(shape)
	title := p.label
	if doc.Parent != nil && doc.Parent.Name != p.label && doc.Parent.Name != b.options.Market {
		title += ", " + doc.Parent.Name
	}
	return b.writePage(webpage.Page{
		Path: path, Title: title, Description: w.description(), NoIndex: !doc.Indexed, Document: documentPath(path),
		Styles: []string{placeStyles}, LinkedData: linkedData(doc), Credit: d.credits.say(b.words), Body: w.HTML(),
	})
}

// writeDocument writes the JSON that stands beside a page.
func (b *builder) writeDocument(page string, content any) ([]byte, error) {
	encoded, err := json.Marshal(content)
	if err != nil {
		return nil, fmt.Errorf("the document of %s: %w", page, err)
	}
	encoded = append(encoded, '\n')
	return encoded, b.write(documentPath(page), encoded)
}

func (w *pageWriter) addBody(shape geom.T) {
	w.addBreadcrumbs()
	w.Add(`<div class="hero"><header>`)
	w.addHeading()
	w.addFigures()
	w.Add("</header>\n")
	w.addMap(shape)
	w.Add(`</div>` + "\n" + `<div class="panels">`)
	w.addFacts()
	w.addNames()
	w.addSeams()
	w.addUnitMix()
	w.Add("</div>\n")
	w.addHistory()
	w.addLists()
	w.addNotes()
}

func (w *pageWriter) href(id schemas.EntityID) string {
	return webpage.Href(w.path, webpage.PlacePath(id))
}

// addMention writes another place's name, as a link if it has a page.
func (w *pageWriter) addMention(m *mention) {
	if m.URL == "" {
		w.Add(`<bdi>{}</bdi>`, m.Name)
	} else {
		w.Add(`<a href="{}"><bdi>{}</bdi></a>`, w.href(m.ID), m.Name)
	}
}

func (w *pageWriter) addBreadcrumbs() {
	w.Add(`<nav class="crumbs" aria-label="{}"><ol><li><a href="{}">{}</a></li>`,
		w.words.Say("Breadcrumbs"), webpage.Href(w.path, webpage.HomePath), w.words.Say("Home"))
	for i, step := range w.doc.Breadcrumbs {
		if i > 0 && step.Name == w.doc.Breadcrumbs[i-1].Name {
			step.Name += " (" + strings.ToLower(w.words.Say(step.Kind)) + ")"
		}
		w.Add(`<li>`)
		w.addMention(&step)
		w.Add(`</li>`)
	}
	w.Add(`<li aria-current="page"><bdi>{}</bdi></li></ol></nav>`+"\n", w.doc.Name)
}

func (w *pageWriter) addHeading() {
	doc := w.doc
	w.Add(`<p class="eyebrow">{}`, w.words.Say(doc.Kind))
	if doc.Announced {
		w.Add(` <span class="badge warm">{}</span>`, w.words.Say("Announced"))
	}
	w.Add(`</p><h1>`)
	w.addName(doc.Name, w.place.language)
	w.Add(`</h1>`)
	if other := doc.nameInOtherScript(w.words.Language); other != nil {
		w.Add(`<p class="other-name">`)
		w.addName(other.Name, other.Language)
		w.Add(`</p>`)
	}
	if where := w.where(); where != "" {
		w.Add(`<p class="lede">{}</p>`, where)
	}
	if doc.Announced {
		w.Add(`<p class="notice">{}</p>`, w.words.Say("This place has been announced, and is on no map or register yet. Plans may change."))
	}
}

func (w *pageWriter) addName(text, language string) {
	if language == "" {
		w.Add(`<bdi>{}</bdi>`, text)
	} else {
		w.Add(`<bdi lang="{}">{}</bdi>`, language, text)
	}
}

// nameInOtherScript returns the name to set under the heading: the main one, that in the site's language, or a place's only translation.
func (doc *document) nameInOtherScript(language string) *name {
	const mainAndOneMore = 2
	for i, other := range doc.Names {
		isWanted := other.Kind == schemas.NameMain ||
			other.Kind == schemas.NameTranslation && (other.Language == language || len(doc.Names) == mainAndOneMore)
		if isWanted && !strings.Contains(doc.Name, other.Name) && names.WrittenIn(other.Name) != names.WrittenIn(doc.Name) {
			return &doc.Names[i]
		}
	}
	return nil
}

// isolate keeps a name's direction from disturbing the sentence around it.
func isolate(text string) string {
	return "\u2068" + text + "\u2069"
}

// where says what the place is and which two places hold it, if any does.
func (w *pageWriter) where() string {
	above := slices.CompactFunc(slices.Clone(w.doc.Breadcrumbs), func(a, b mention) bool { return a.Name == b.Name })
	switch kind := w.words.Say(w.doc.Kind); len(above) {
	case 0:
		return ""
	case 1:
		return w.words.Say("{} in {}.", kind, isolate(above[0].Name))
	default:
		return w.words.Say("{} in {}, {}.", kind, isolate(above[len(above)-1].Name), isolate(above[len(above)-2].Name))
	}
}

// description is for a search engine's results.
func (w *pageWriter) description() string {
	parts := []string{w.doc.Name + ":", cmp.Or(w.where(), w.words.Say(w.doc.Kind)+".")}
	for _, figure := range w.figures() {
		parts = append(parts, figure.label+": "+figure.value+".")
	}
	return strings.Join(parts, " ")
}

// figure is a headline number, which a section of the page bears out.
type figure struct {
	label, value string
}

func (w *pageWriter) figures() []figure {
	const most = 4
	var all []figure
	add := func(label, value string) { all = append(all, figure{w.words.Say(label), value}) }
	if at := w.doc.Position; at != nil && at.AreaM2 > 0 {
		label := "Footprint"
		if listOf(w.place) == children {
			label = "Extent"
		}
		add(label, formatArea(w.words, at.AreaM2))
	}
	for _, f := range w.doc.Facts {
		if slices.Contains(headlineFields, f.Field) && len(f.Value) <= longestFigure {
			add(fieldLabel(f.Field), formatValue(f))
		}
	}
	if w.doc.History != nil {
		add("Transactions", formatCount(w.doc.History.Total))
	}
	for _, section := range listSections {
		if total := w.doc.Related[section.kind].Total; total > 0 && section.kind != nearby {
			add(section.title, formatCount(total))
		}
	}
	return all[:min(len(all), most)]
}

var headlineFields = []schemas.FactType{"population", "floors", "units", "rooms", "delivery_date"}

// longestFigure is in bytes.
const longestFigure = 12

func (w *pageWriter) addFigures() {
	addFigures(w.Markup, w.figures())
}

func addFigures(m *webpage.Markup, figures []figure) {
	if len(figures) == 0 {
		return
	}
	m.Add(`<dl class="figures">`)
	for _, f := range figures {
		m.Add(`<div><dt>{}</dt><dd><bdi>{}</bdi></dd></div>`, f.label, f.value)
	}
	m.Add(`</dl>`)
}
