package site

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// tilesOnHome is the most places in one section of the home page.
const tilesOnHome = 24

func (b *builder) writeHome() error {
	pages := b.graph.withPages()
	// What a place holds ranks it. The chosen are shown by name, so that a small change of rank leaves the page as it was.
	held := map[*place]int{}
	for _, p := range b.graph.places {
		for above := p.parent.place; above != nil; above = above.parent.place {
			held[above]++
		}
	}
	// An extract clips the areas around its market, and holds nothing of them.
	pages = slices.DeleteFunc(pages, func(p *place) bool { return p.Extent == schemas.ExtentIncomplete && held[p] == 0 })
	slices.SortStableFunc(pages, func(a, b *place) int {
		return cmp.Or(held[b]+len(b.related[developments])-held[a]-len(a.related[developments]), len(b.attributes)-len(a.attributes))
	})
	where := func(keep func(*place) bool) []*place {
		return slices.DeleteFunc(slices.Clone(pages), func(p *place) bool { return !keep(p) })
	}
	ofType := func(wanted schemas.EntityType) []*place {
		return where(func(p *place) bool { return p.Type == wanted })
	}
	sections := []struct {
		title  string
		places []*place
	}{
		{"Areas", ofType(schemas.TypeArea)},
		{"Communities", ofType(schemas.TypeCommunity)},
		{"Announced places", where(func(p *place) bool { return p.Announced })},
		{"Developments", where(func(p *place) bool { return p.Type == schemas.TypeDevelopment && !p.Announced })},
		{"Developers", ofType(schemas.TypeDeveloper)},
		{"Named buildings", where(func(p *place) bool { return p.Type == schemas.TypeBuilding || p.isBuilding })},
	}
	var figures []figure
	for _, section := range sections {
		if len(section.places) > 0 {
			figures = append(figures, figure{b.words.Say(section.title), formatCount(len(section.places))})
		}
	}

	var m webpage.Markup
	var sources credits
	lede := b.words.Say("Areas, communities and buildings, with the source and the date of every fact.")
	m.Add(`<div class="hero home"><header><p class="eyebrow">{}</p><h1><bdi>{}</bdi></h1><p class="lede">{}</p>`,
		b.words.Say("A guide to its places"), cmp.Or(b.options.Market, b.words.Say("Places")), lede)
	addFigures(&m, figures)
	m.Add("</header>\n")
	if b.atlas != nil {
		s := &sketch{atlas: b.atlas, page: webpage.HomePath}
		shown := b.overview(b.heartland(pages, held))
		s.drawSeveral(slices.SortedFunc(slices.Values(shown[:min(len(shown), maxParts)]), comparePlaces))
		addFigure(&m, s, b.words.Say("Map of {}", b.options.Market), "")
		b.creditAll(&sources, s.sources)
	}
	m.Add("</div>\n")
	addNotes(&m, b.words, webpage.HomePath, b.marketNotes())
	for _, section := range sections {
		b.addTiles(&m, section.title, section.places[:min(len(section.places), tilesOnHome)], &sources)
	}
	return b.writePage(webpage.Page{
		Path: webpage.HomePath, Description: lede, Styles: []string{placeStyles}, LinkedData: b.homeLinkedData(),
		Credit: sources.say(b.words), Body: m.HTML(),
	})
}

// heartland returns the narrowest place that holds most of the market, and the places in it. So a city's site does not
// open on its whole country. One that covers much of a wider one does not replace it, or a small country would lose its
// emptier half. The pages are in falling order of what they hold.
func (b *builder) heartland(pages []*place, held map[*place]int) []*place {
	const most, widestShare = 0.8, 0.5
	var heart *place
	for _, p := range pages {
		outline := b.atlas.outlines[p]
		if outline == nil || float64(held[p]) <= most*float64(max(held[pages[0]], len(pages))) {
			continue
		}
		if heart == nil || spatial.Area(outline) < widestShare*spatial.Area(b.atlas.outlines[heart]) {
			heart = p
		}
	}
	if heart == nil {
		return pages
	}
	return slices.DeleteFunc(slices.Clone(pages), func(p *place) bool { return p != heart && !slices.Contains(p.ancestors(), heart) })
}

// overview returns the places for the home page's map: the widest outlines, or if those are few, the outlines in them.
func (b *builder) overview(pages []*place) []*place {
	const enough = 5
	isDrawn := func(p *place) bool { return p.isRegion() && b.atlas.outlines[p] != nil }
	var layers [][]*place
	for _, p := range pages {
		if !isDrawn(p) {
			continue
		}
		depth := len(slices.DeleteFunc(p.ancestors(), func(above *place) bool { return !isDrawn(above) }))
		for len(layers) <= depth {
			layers = append(layers, nil)
		}
		layers[depth] = append(layers[depth], p)
	}
	if len(layers) == 0 {
		return pages
	}
	if at := slices.IndexFunc(layers, func(layer []*place) bool { return len(layer) >= enough }); at >= 0 {
		return layers[at]
	}
	return slices.MaxFunc(layers, func(a, b []*place) int { return len(a) - len(b) })
}

func (b *builder) marketNotes() []noteLink {
	var links []noteLink
	for i := range b.notes {
		if note := &b.notes[i]; note.Area == "" && note.Merchant == "" {
			links = append(links, noteLink{Title: note.Title, path: notePath(note)})
		}
	}
	return links
}

func (b *builder) addTiles(m *webpage.Markup, title string, places []*place, sources *credits) {
	if len(places) == 0 {
		return
	}
	m.Add(`<section class="band"><h2>{}</h2><ul class="places">`, b.words.Say(title))
	for _, p := range slices.SortedFunc(slices.Values(places), comparePlaces) {
		m.Add(`<li><b><a href="{}"><bdi>{}</bdi></a></b> <span>{}`, p.path(), p.label, b.words.Say(p.kind()))
		if p.parent.place != nil {
			m.Add(` · <bdi>{}</bdi>`, p.parent.label)
		}
		m.Add("</span></li>\n")
		source := b.cite(citation{ID: p.SourceID, Licence: p.licenceOf(p.SourceID)})
		sources.add(source.Name, source.Licence)
	}
	m.Add("</ul></section>\n")
}
