package notepage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// feedCards is how many notes the feed shows before a search.
const feedCards = 36

func (l List) pagePath() string  { return "notes/lists/" + l.Key + ".html" }
func (l List) indexPath() string { return "notes/lists/" + l.Key + ".json" }

// Feed returns, by path, the feed's page, and for each list a page and a search index. notes are those that are not
// retracted, in the feed's order, and credit names their sources other than OpenStreetMap.
func Feed(site webpage.Site, notes []*Note, credit string) (map[string][]byte, error) {
	var lists []List
	members := map[List][]*Note{}
	for _, note := range notes {
		if members[note.List] == nil {
			lists = append(lists, note.List)
		}
		members[note.List] = append(members[note.List], note)
	}
	slices.SortFunc(lists, func(a, b List) int { return cmp.Compare(a.Key, b.Key) })

	files := map[string][]byte{}
	var err error
	for _, list := range lists {
		// In this order, a list changes only when one of its own notes does.
		slices.SortFunc(members[list], func(a, b *Note) int { return cmp.Or(cmp.Compare(a.Title, b.Title), cmp.Compare(a.Stem, b.Stem)) })
		if files[list.pagePath()], err = site.Render(listPage(list, members[list])); err != nil {
			return nil, err
		}
		if files[list.indexPath()], err = searchIndex(members[list]); err != nil {
			return nil, err
		}
	}
	page := feedPage(site, notes, lists, members)
	page.Credit = credit
	files[page.Path], err = site.Render(page)
	return files, err
}

func feedPage(site webpage.Site, notes []*Note, lists []List, members map[List][]*Note) webpage.Page {
	const path = webpage.NotesPath
	description := "Short lists of the places in " + cmp.Or(site.Name, "the market") + ", with the evidence for every line."
	var indexes []string
	for _, list := range lists {
		indexes = append(indexes, webpage.Href(path, list.indexPath()))
	}
	var m webpage.Markup
	m.Add(`<h1>Notes</h1><p class="lede">{}</p>`+"\n", description)
	m.Add(`<form class="feed-search" role="search" data-indexes="{}" hidden>`, strings.Join(indexes, " "))
	m.Add(`<input type="search" id="note-query" name="q" autocomplete="off" aria-label="Search the notes" ` +
		`placeholder="Search the notes, as in “café wifi”"></form>` + "\n")
	m.Add(`<nav aria-label="Lists of notes"><ul class="chips lists">`)
	for _, list := range lists {
		m.Add(`<li><a class="chip" href="{}"><bdi>{}</bdi> <small>{}</small></a></li>`,
			webpage.Href(path, list.pagePath()), list.Title, strconv.Itoa(len(members[list])))
	}
	m.Add("</ul></nav>\n")
	m.Add(`<p id="feed-status" class="eyebrow" role="status">{}</p><ol id="feed" class="feed">`+"\n", feedStatus(len(notes)))
	for _, note := range notes[:min(len(notes), feedCards)] {
		addCard(&m, cardOf(note))
	}
	m.Add(`</ol><button type="button" id="more-notes" class="chip" hidden>Show more</button>` + "\n" + `<template id="note-card">`)
	addCard(&m, card{Page: "index.html"})
	m.Add("</template>\n")
	return webpage.Page{
		Path: path, Title: "Notes", Description: description, Language: language, Document: "feed.json",
		Styles: []string{stylePath}, Scripts: []string{scriptPath}, Body: m.HTML(),
	}
}

func feedStatus(notes int) string {
	switch {
	case notes == 0:
		return "There are no notes yet"
	case notes <= feedCards:
		return "Newest first"
	default:
		return "The newest of " + strconv.Itoa(notes)
	}
}

// card is what the feed shows of a note.
type card struct {
	// Page is the link from the feed.
	Page      string `json:"page"`
	Title     string `json:"title"`
	Summary   string `json:"summary"`
	Publisher string `json:"publisher"`
	Date      string `json:"date"`
	Official  bool   `json:"official,omitempty"`
}

func cardOf(note *Note) card {
	origin := note.Document.Origin
	return card{
		Page: webpage.Href(webpage.NotesPath, note.PagePath()), Title: note.Title, Summary: note.Document.Summary,
		Publisher: note.Publisher, Date: note.RevisedOn, Official: origin != nil && origin.Kind == publication.Official,
	}
}

func addCard(m *webpage.Markup, c card) {
	official := ""
	if c.Official {
		official = originNames[publication.Official]
	}
	m.Add(`<li class="card"><h2 dir="auto"><a href="{}">{}</a></h2><p class="summary" dir="auto">{}</p>`, c.Page, c.Title, c.Summary)
	m.Add(`<p class="byline"><bdi class="publisher">{}</bdi> <time datetime="{}">{}</time> <span class="badge warm">{}</span></p></li>`+"\n",
		c.Publisher, c.Date, longDate(c.Date), official)
}

func listPage(list List, notes []*Note) webpage.Page {
	path := list.pagePath()
	var m webpage.Markup
	m.Add(`<nav class="crumbs" aria-label="Breadcrumb"><ol><li><a href="{}">Notes</a></li></ol></nav>`, webpage.Href(path, webpage.NotesPath))
	m.Add(`<h1><bdi>{}</bdi></h1><ul class="titles card">`+"\n", list.Title)
	for _, note := range notes {
		m.Add(`<li><a href="{}" dir="auto">{}</a></li>`+"\n", webpage.Href(path, note.PagePath()), note.Title)
	}
	m.Add("</ul>\n")
	return webpage.Page{Path: path, Title: list.Title, Language: language, Styles: []string{stylePath}, Body: m.HTML()}
}
