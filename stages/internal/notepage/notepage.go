// Package notepage renders the reader: a page for each note, the feed with its search, and the lists that lead to every note.
//
// Pages are whole without their script, which adds only the facet filter and the search. Nothing that a document names is
// ever loaded: media are links, and a component shows its fallback.
package notepage

import (
	"cmp"
	"embed"
	"strconv"
	"time"

	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// Assets holds the reader's style sheet and script, under their paths in the site.
//
//go:embed assets
var Assets embed.FS

const (
	stylePath  = "assets/reader.css"
	scriptPath = "assets/reader.js"
	// language is that of the reader's own words, as it is of the notes that placegate composes.
	language = "en"
	// bodyBytes and rowBytes are about what a page needs, and what it needs for each row and its evidence.
	bodyBytes, rowBytes = 5 << 10, 600
)

// Note is a revision of a document, with what its publisher's envelope would say.
type Note struct {
	Document *publication.Document
	// Stem is the path of its files in the site, without ".json" or ".html".
	Stem string
	// Title is the document's, or for a retraction, the last that it had.
	Title     string
	Publisher string
	// Guest marks another publisher's note.
	Guest bool
	// RevisedOn is a date as YYYY-MM-DD.
	RevisedOn string
	// Places is how many places it is about. The larger of two equal notes comes first.
	Places int32
	List   List
}

// List is a category, or a publisher, whose notes are listed together.
type List struct {
	// Key needs no escaping in a path.
	Key, Title string
}

// PagePath returns the path of the note's page.
func (n *Note) PagePath() string {
	return n.Stem + ".html"
}

// DocumentPath returns the path of its JSON.
func (n *Note) DocumentPath() string {
	return n.Stem + ".json"
}

// Retracted reports whether the revision withdraws the note.
func (n *Note) Retracted() bool {
	return n.Document.Action == publication.Retract
}

// Page returns the page of a note.
func Page(site webpage.Site, note *Note) ([]byte, error) {
	w := noteWriter{note: note, document: note.Document}
	w.Grow(bodyBytes + rowBytes*len(note.Document.Evidence))
	if note.Retracted() {
		w.addRetraction()
	} else {
		w.addHeading()
		for _, block := range note.Document.Shown() {
			w.addBlock(&block)
		}
		w.addSources()
	}
	page := webpage.Page{
		Path: note.PagePath(), Title: cmp.Or(note.Title, "Retracted"), Description: note.Document.Summary, Language: language,
		NoIndex: note.Retracted(), Document: note.DocumentPath(), Styles: []string{stylePath}, Body: w.HTML(),
	}
	if w.hasFacets {
		page.Scripts = []string{scriptPath}
	}
	return site.Render(page)
}

// noteWriter builds the body of one note's page.
type noteWriter struct {
	webpage.Markup
	note      *Note
	document  *publication.Document
	hasFacets bool
}

func (w *noteWriter) href(target string) string {
	return webpage.Href(w.note.PagePath(), target)
}

func (w *noteWriter) addRetraction() {
	w.Add(`<nav class="crumbs" aria-label="Breadcrumb"><ol><li><a href="{}">Notes</a></li></ol></nav>`, w.href(webpage.NotesPath))
	w.Add(`<h1 dir="auto">{}</h1>`, cmp.Or(w.note.Title, "A retracted note"))
	w.addByline()
	w.Add(`<p class="notice">This note was retracted. <bdi>{}</bdi></p>`+"\n", w.document.Reason)
}

func (w *noteWriter) addHeading() {
	w.Add(`<nav class="crumbs" aria-label="Breadcrumb"><ol><li><a href="{}">Notes</a></li><li><a href="{}"><bdi>{}</bdi></a></li></ol></nav>`,
		w.href(webpage.NotesPath), w.href(w.note.List.pagePath()), w.note.List.Title)
	w.Add("\n"+`<header lang="{}" dir="{}"><h1>{}</h1><p class="lede">{}</p></header>`,
		w.document.Language, webpage.Direction(w.document.Language), w.document.Title, w.document.Summary)
	w.addByline()
	if origin := w.document.Origin; origin != nil && origin.Kind == publication.Official {
		w.Add(`<p class="notice">These are the claims of <bdi>{}</bdi> about itself. Nobody has checked them, or who made them.</p>`+"\n",
			origin.RepresentedEntity)
	}
}

func (w *noteWriter) addByline() {
	w.Add(`<p class="byline"><bdi class="publisher">{}</bdi> <time datetime="{}">{}</time> <span>Revision {}</span>`,
		w.note.Publisher, w.note.RevisedOn, longDate(w.note.RevisedOn), strconv.FormatInt(w.document.Revision, 10))
	if origin := originName(w.document); origin != "" {
		w.Add(` <span class="badge">{}</span>`, origin)
	}
	w.Add("</p>\n")
}

// addSources lists the evidence in the order that citations count it, and then the origin.
func (w *noteWriter) addSources() {
	if len(w.document.Evidence) == 0 && w.document.Origin == nil {
		return
	}
	w.Add(`<section class="sources"><h2>Evidence</h2>`)
	if w.document.Origin != nil {
		w.Add(`<p class="muted" dir="auto">{}</p>`, w.document.Origin.Statement)
	}
	if w.note.Guest {
		w.Add(`<p class="muted">The origin and the evidence are as the publisher declares them. This site has not checked them.</p>`)
	}
	w.Add("<ol>\n")
	for _, item := range w.document.Evidence {
		w.Add("<li>")
		w.addLink(item.URL, item.Label)
		if item.Locator != "" {
			w.Add(` <small dir="auto">{}</small>`, item.Locator)
		}
		if w.note.Guest {
			w.Add(` <small>{} {}</small>`, hostOf(item.URL), longDate(item.RetrievedAt))
		}
		w.Add("</li>\n")
	}
	w.Add("</ol></section>\n")
}

var originNames = map[string]string{
	publication.Web: "From public sources", publication.Official: "Official",
	"user_material": "From a user's material", "original": "Original",
}

func originName(document *publication.Document) string {
	if document.Origin == nil {
		return ""
	}
	return originNames[document.Origin.Kind]
}

// longDate spells out the day that a date or a time starts with, or returns "".
func longDate(date string) string {
	day, err := time.Parse(time.DateOnly, date[:min(len(date), len(time.DateOnly))])
	if err != nil {
		return ""
	}
	return day.Format("2 January 2006")
}
