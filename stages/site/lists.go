package site

import (
	"cmp"
	"maps"
	"slices"

	"github.com/placegate/placegate/stages/internal/webpage"
)

const (
	// placesInView is how many of a list show before the rest are folded away.
	placesInView = 24
	// leastGroup is the fewest POIs of a kind that get a group of their own.
	leastGroup = 3
)

type listSection struct {
	kind  relationKind
	title string
}

var listSections = []listSection{
	{developments, "Projects"}, {children, "Places within"}, {buildings, "Named buildings"}, {pois, "Points of interest"},
	{neighbours, "Neighbours"}, {nearby, "Nearby"},
}

func (w *pageWriter) addLists() {
	for _, section := range listSections {
		shown := w.doc.Related[section.kind]
		if shown.Total == 0 {
			continue
		}
		w.Add(`<section class="band" id="{}"><h2>{} <small>{}</small></h2>`,
			string(section.kind), w.words.Say(section.title), formatCount(shown.Total))
		if section.kind == nearby {
			w.Add(`<p class="muted">{}</p>`, w.words.Say("These lie close to its centre. Whether they belong to it is not known."))
		}
		switch {
		case len(shown.Places) <= placesInView:
			w.addPlaces(shown.Places)
		case section.kind == pois:
			w.addGroups(shown.Places)
		default:
			w.addPlaces(shown.Places[:placesInView])
			w.Add(`<details class="more"><summary>{}</summary>`, w.words.Say("Show {} more", formatCount(len(shown.Places)-placesInView)))
			w.addPlaces(shown.Places[placesInView:])
			w.Add(`</details>`)
		}
		if left := shown.Total - len(shown.Places); left > 0 {
			w.Add(`<p class="muted">{}</p>`, w.words.Say("{} more are not listed here.", formatCount(left)))
		}
		w.Add("</section>\n")
	}
}

// addPlaces gives each place an anchor, by which the search finds one that has no page.
func (w *pageWriter) addPlaces(places []mention) {
	w.Add(`<ul class="places">`)
	for i := range places {
		other := &places[i]
		if other.URL == "" {
			w.Add(`<li id="{}"><b>`, string(other.ID))
		} else {
			w.Add(`<li><b>`)
		}
		w.addMention(other)
		w.Add(`</b> <span>{}`, w.words.Say(other.Kind))
		if other.Announced {
			w.Add(` <span class="badge warm">{}</span>`, w.words.Say("Announced"))
		}
		if other.Contested {
			w.Add(` <span class="badge alert">{}</span>`, w.words.Say("Counted elsewhere"))
		}
		w.Add(`</span> `)
		w.addCitation(&other.Source)
		w.Add("</li>\n")
	}
	w.Add(`</ul>`)
}

// addGroups folds POIs by their kind, the commonest first, and the rare kinds together at the end.
func (w *pageWriter) addGroups(places []mention) {
	groups := map[string][]mention{}
	for _, poi := range places {
		groups[poi.Kind] = append(groups[poi.Kind], poi)
	}
	addGroup := func(kind string, group []mention) {
		w.Add(`<details><summary>{} <small>{}</small></summary>`, w.words.Say(kind), formatCount(len(group)))
		w.addPlaces(group)
		w.Add(`</details>`)
	}
	commonest := func(a, b string) int { return cmp.Or(len(groups[b])-len(groups[a]), cmp.Compare(a, b)) }
	var rare []mention
	w.Add(`<div class="groups">`)
	for _, kind := range slices.SortedFunc(maps.Keys(groups), commonest) {
		if len(groups[kind]) < leastGroup {
			rare = append(rare, groups[kind]...)
		} else {
			addGroup(kind, groups[kind])
		}
	}
	if len(rare) > 0 {
		addGroup("Others", rare)
	}
	w.Add(`</div>`)
}

func (w *pageWriter) addNotes() {
	addNotes(w.Markup, w.words, w.path, w.doc.Notes)
}

func addNotes(m *webpage.Markup, words webpage.Words, page string, notes []noteLink) {
	if len(notes) == 0 {
		return
	}
	m.Add(`<section class="band" id="notes"><h2>{}</h2><ul class="chips">`, words.Say("Notes"))
	for _, note := range notes {
		m.Add(`<li><a class="chip" href="{}" lang="en" dir="ltr">{}</a></li>`, webpage.Href(page, note.path), note.Title)
	}
	m.Add("</ul></section>\n")
}
