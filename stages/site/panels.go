package site

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
)

const (
	factWebsite  schemas.FactType = "website"
	factWikidata schemas.FactType = "wikidata"
	// namesInView is how many names show before the rest are folded away.
	namesInView = 6
)

// tierLabels say how far a document's publisher is trusted.
var tierLabels = map[schemas.Tier]struct{ label, tone string }{
	schemas.TierPrimary:   {"Primary source", "good"},
	schemas.TierReputable: {"Reputable source", "good"},
	schemas.TierUnknown:   {"Unrated source", "warm"},
	schemas.TierLow:       {"Low-trust source", "alert"},
}

func (w *pageWriter) addCitation(c *citation) {
	w.Add(`<cite>`)
	if c.URL == "" {
		w.Add(`<bdi title="{}">{}</bdi>`, string(c.ID), c.Name)
	} else {
		w.Add(`<a href="{}" rel="nofollow"><bdi>{}</bdi></a>`, c.URL, c.Name)
	}
	if tier, isRated := tierLabels[c.Tier]; isRated {
		w.Add(` <span class="badge {}">{}</span>`, tier.tone, w.words.Say(tier.label))
	}
	w.Add(` <time>{}</time></cite>`, c.Since)
}

func (w *pageWriter) openPanel(id, title string) {
	w.Add(`<section class="card" id="{}"><h2>{}</h2>`, id, w.words.Say(title))
}

// addRow writes one row of a list of facts, with whatever value a function writes.
func (w *pageWriter) addRow(label string, source *citation, addValue func()) {
	w.Add(`<div><dt><bdi>{}</bdi></dt><dd><span>`, label)
	addValue()
	w.Add(`</span> `)
	w.addCitation(source)
	w.Add("</dd></div>\n")
}

func fieldLabel(factType schemas.FactType) string {
	field, _ := fields.Get(factType)
	return cmp.Or(field.Label, sentenceCase(string(factType)))
}

func formatValue(f fact) string {
	if field, _ := fields.Get(f.Field); field.Numeric {
		if count, err := strconv.Atoi(f.Value); err == nil {
			return formatCount(count)
		}
	}
	return f.Value
}

// link returns the address that a fact's value stands for, if it is a safe one.
func (f fact) link() string {
	switch f.Field {
	case factWebsite:
		return websiteURL(f.Value)
	case factWikidata:
		return wikidataURL(f.Value)
	default:
		return ""
	}
}

// factRelations are the lists that are short enough to be rows of the facts.
var factRelations = []listSection{{alsoIn, "Also lies in"}, {near, "Near"}, {capitalOf, "Capital of"}, {developers, "Developer"}}

func (w *pageWriter) addFacts() {
	doc := w.doc
	if doc.Parent == nil && doc.Position == nil && len(doc.Facts)+doc.Related[developers].Total == 0 {
		return
	}
	w.openPanel("facts", "Facts")
	w.Add(`<dl class="facts">`)
	if doc.Parent != nil {
		w.addRow(w.words.Say("Lies in"), &doc.Parent.Source, func() { w.addMention(doc.Parent) })
	}
	for _, section := range factRelations {
		for _, other := range doc.Related[section.kind].Places {
			w.addRow(w.words.Say(section.title), &other.Source, func() { w.addMention(&other) })
		}
	}
	for _, f := range doc.Facts {
		w.addRow(w.words.Say(fieldLabel(f.Field)), &f.Source, func() {
			if link := f.link(); link != "" {
				shown := strings.TrimPrefix(strings.TrimPrefix(f.Value, "https://"), "http://")
				w.Add(`<a href="{}" rel="nofollow ugc"><bdi>{}</bdi></a>`, link, strings.TrimSuffix(shown, "/"))
			} else {
				w.Add(`<bdi>{}</bdi>`, formatValue(f))
			}
		})
	}
	if at := doc.Position; at != nil {
		degrees := func(value float64) string { return strconv.FormatFloat(value, 'f', 5, 64) }
		w.addRow(w.words.Say("Position"), &at.Source, func() { w.Add(`<bdi>{}, {}</bdi>`, degrees(at.Lat), degrees(at.Lon)) })
	}
	w.Add("</dl></section>\n")
}

var nameLabels = map[schemas.NameKind]string{
	schemas.NameMain: "Main name", schemas.NameTranslation: "Other name", schemas.NameAlias: "Other name", schemas.NameFormer: "Former name",
}

func (w *pageWriter) addNames() {
	all := w.doc.Names
	if len(all) == 0 {
		return
	}
	w.openPanel("names", "Names")
	// One name is not worth a fold.
	if len(all) <= namesInView+1 {
		w.addNameRows(all)
	} else {
		w.addNameRows(all[:namesInView])
		w.Add(`<details><summary>{}</summary>`, w.words.Say("{} more names", formatCount(len(all)-namesInView)))
		w.addNameRows(all[namesInView:])
		w.Add(`</details>`)
	}
	w.Add("</section>\n")
}

func (w *pageWriter) addNameRows(rows []name) {
	w.Add(`<dl class="facts">`)
	for _, row := range rows {
		label := w.words.Say(nameLabels[row.Kind])
		if row.Kind == schemas.NameTranslation && row.Language != "" {
			label = languageName(row.Language)
		}
		w.addRow(label, &row.Source, func() { w.addName(row.Name, row.Language) })
	}
	w.Add(`</dl>`)
}

func (w *pageWriter) addSeams() {
	if len(w.doc.Seams) == 0 {
		return
	}
	w.openPanel("seams", "Disputed ground")
	w.Add(`<ul class="seams">`)
	for _, s := range w.doc.Seams {
		area := formatArea(w.words, s.AreaM2)
		if s.Kind == schemas.SeamExtent {
			w.Add(`<li><p>{}</p>`, w.words.Say("Two sources draw its outline, and differ on {}.", area))
		} else {
			counter := s.With.Name
			if s.CountedHere {
				counter = w.doc.Name
			}
			w.Add(`<li><p>`)
			w.addMention(&s.With)
			w.Add(` {}</p>`, w.words.Say("also claims {} of it. What stands there is counted under {}.", area, isolate(counter)))
		}
		for i := range s.Sources {
			w.addCitation(&s.Sources[i])
		}
		w.Add("</li>\n")
	}
	w.Add("</ul></section>\n")
}
