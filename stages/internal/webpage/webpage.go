// Package webpage is the frame that every public page shares, and the means to put other people's text in it safely.
//
// Links within the site are relative, so it works under any path and from a folder. The content security policy allows only
// the site's own files: no inline script, no style element and no style attribute.
package webpage

import (
	"cmp"
	"encoding/json"
	"html/template"
	"strings"
)

// Dir is the site's folder in a release. Every other path in this package starts inside it.
const Dir = "site/"

// The pages that the header leads to.
const (
	HomePath  = "index.html"
	NotesPath = "notes/index.html"
)

// Attribution is the credit that OpenStreetMap's licence asks for, and AttributionURL the page that it leads to.
const (
	Attribution    = "© OpenStreetMap contributors"
	AttributionURL = "https://www.openstreetmap.org/copyright"
)

const policy = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; img-src 'self'; " +
	"base-uri 'none'; form-action 'self'"

// Site is what all pages have in common.
type Site struct {
	// Name is the market's.
	Name string
	// BaseURL is the address of the site's folder on the web. Without it, canonical links are relative.
	BaseURL string
	// Language is a code such as "ar". The frame is in English if it has no words in that language.
	Language string
}

// Page is what one page puts in the frame.
type Page struct {
	// Path is such as "notes/cafes-market.html".
	Path string
	// Title goes before the site's name. The home page has none.
	Title       string
	Description string
	// Language is that of the Body, if it is not the frame's.
	Language string
	// NoIndex keeps the page out of search engines.
	NoIndex bool
	// MovedTo is the path of the page that a browser should go on to at once.
	MovedTo string
	// Document is the path of the same content as JSON.
	Document string
	// Styles and Scripts are the paths of the page's own assets. Scripts are deferred, and are not modules.
	Styles, Scripts []string
	// LinkedData is written as JSON-LD.
	LinkedData any
	// Credit names the sources other than OpenStreetMap.
	Credit string
	// Body is the content of the main element.
	Body template.HTML
}

// Render returns a whole page. It fails only if the page's LinkedData has no JSON form.
func (s Site) Render(page Page) ([]byte, error) {
	return s.RenderIn(new(Markup), page)
}

// RenderIn is Render in the memory of a Markup, whose content it replaces.
func (s Site) RenderIn(m *Markup, page Page) ([]byte, error) {
	const frameBytes = 3 << 10
	words, root := WordsIn(s.Language), Root(page.Path)
	m.Reset()
	m.Grow(len(page.Body) + frameBytes)
	m.Add("<!doctype html>\n"+`<html lang="{}" dir="{}">`+"\n", words.Language, Direction(words.Language))
	if err := s.addHead(m, &page); err != nil {
		return nil, err
	}
	m.Add(`<body><a class="skip" href="#main">{}</a>`+"\n", words.Say("Skip to the content"))
	s.addHeader(m, root, words)
	language := cmp.Or(page.Language, words.Language)
	m.Add(`<main id="main" lang="{}" dir="{}">`+"\n", language, Direction(language))
	m.AddHTML(page.Body)
	m.Add("</main>\n"+`<footer class="colophon"><p><a href="{}" lang="en" dir="ltr">{}</a></p>`, AttributionURL, Attribution)
	if page.Credit != "" {
		m.Add(`<p dir="auto">{}</p>`, page.Credit)
	}
	if page.Document != "" {
		m.Add(`<p><a href="{}">{}</a></p>`, Href(page.Path, page.Document), words.Say("This page as JSON"))
	}
	m.Add("</footer></body></html>\n")
	return m.Bytes(), nil
}

func (s Site) addHead(m *Markup, page *Page) error {
	root, title := Root(page.Path), s.Name
	if page.Title != "" {
		title = strings.TrimSuffix(page.Title+" · "+s.Name, " · ")
	}
	m.Add(`<head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">` + "\n" +
		`<meta http-equiv="Content-Security-Policy" content="` + policy + `">` + "\n")
	m.Add(`<title>{}</title><meta property="og:title" content="{}">`+"\n", title, cmp.Or(page.Title, s.Name))
	if page.Description != "" {
		m.Add(`<meta name="description" content="{}">`+"\n", page.Description)
	}
	if page.NoIndex {
		m.Add(`<meta name="robots" content="noindex">` + "\n")
	}
	if page.MovedTo != "" {
		m.Add(`<meta http-equiv="refresh" content="0; url={}">`+"\n", Href(page.Path, page.MovedTo))
	}
	m.Add(`<link rel="canonical" href="{}">`+"\n", s.Address(page.Path, cmp.Or(page.MovedTo, page.Path)))
	if page.Document != "" {
		m.Add(`<link rel="alternate" type="application/json" href="{}">`+"\n", Href(page.Path, page.Document))
	}
	m.Add(`<link rel="icon" href="{}assets/icon.svg"><link rel="stylesheet" href="{}assets/site.css">`, root, root)
	for _, path := range page.Styles {
		m.Add(`<link rel="stylesheet" href="{}">`, Href(page.Path, path))
	}
	m.Add(`<script defer src="{}"></script>`, root+SearchScript)
	for _, path := range page.Scripts {
		m.Add(`<script defer src="{}"></script>`, Href(page.Path, path))
	}
	if page.LinkedData != nil {
		data, err := ScriptJSON(page.LinkedData)
		if err != nil {
			return err
		}
		m.Add("\n" + `<script type="application/ld+json">`)
		m.AddHTML(data)
		m.Add(`</script>`)
	}
	m.Add("</head>\n")
	return nil
}

// addHeader leaves the search box hidden, for its script to show.
func (s Site) addHeader(m *Markup, root string, words Words) {
	m.Add(`<header class="masthead"><a class="brand" href="{}"><bdi>{}</bdi></a>`+"\n", root+HomePath, cmp.Or(s.Name, words.Say("Places")))
	m.Add(`<form class="place-search" role="search" data-root="{}" data-none="{}" data-failed="{}" hidden>`,
		root, words.Say("No place has such a name."), words.Say("The search could not be loaded."))
	m.Add(`<input type="search" id="place-query" placeholder="{}" aria-label="{}"></form>`+"\n",
		words.Say("Find a place"), words.Say("Find a place"))
	m.Add(`<nav><a href="{}">{}</a> <a href="{}">{}</a></nav></header>`+"\n",
		root+HomePath, words.Say("Places"), root+NotesPath, words.Say("Notes"))
}

// ScriptJSON returns a value as JSON that can stand in a script element, since it holds no "<", ">" or "&".
func ScriptJSON(value any) (template.HTML, error) {
	text, err := json.Marshal(value)
	return template.HTML(text), err
}
