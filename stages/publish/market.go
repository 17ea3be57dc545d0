package publish

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

// goneStatuses are the values of the field `status` that take a place out of the notes.
var goneStatuses = []string{"closed", "demolished", "cancelled"}

// market is all that notes can be about.
type market struct {
	name       string
	categories []tagrules.Category
	// ranked has the places of each category, each place once, the most complete first.
	ranked [][]*place
	areas  []area
	// shapeless are the areas that have no whole outline tonight.
	shapeless map[schemas.SourceID]bool
	// merchants have claims of their own, and problems are those of their sheet.
	merchants []*entity
	problems  []schemas.Problem
}

// subject is what one note is about.
type subject struct {
	category tagrules.Category
	area     area
	ranked   []*place
}

func readMarket(env *pipeline.Env, options Options, rules tagrules.NoteRules) (*market, error) {
	records, err := readRecords(env, rules)
	if err != nil {
		return nil, err
	}
	g, err := readGraph(env, records)
	if err != nil {
		return nil, err
	}
	m := &market{
		name: cmp.Or(shortName(options.Market), "the market"), categories: rules.Categories,
		ranked: make([][]*place, len(rules.Categories)), shapeless: map[schemas.SourceID]bool{},
	}
	if err := g.readOwnersFacts(env, options.OwnSources); err != nil {
		return nil, err
	}
	if m.problems, err = g.readAnswers(env, options.Merchants); err != nil {
		return nil, err
	}
	for _, e := range g.entities {
		if len(e.claims) > 0 && !e.isGone() {
			m.merchants = append(m.merchants, e)
		}
		m.addArea(e, rules.Areas)
		if err := m.addPlace(g, e); err != nil {
			return nil, err
		}
	}
	for i := range m.ranked {
		slices.SortFunc(m.ranked[i], compareRank)
		m.ranked[i] = dropRepeats(m.ranked[i])
	}
	m.tellAreasApart()
	return m, nil
}

func (m *market) addPlace(g *graph, e *entity) error {
	if e.Announced || e.isGone() || e.mapped() == "" && g.unsettled[e.SourceID] {
		return nil
	}
	// A curator's word on the category outranks the map's tags, and those outrank a table's word.
	word := ""
	if g.isCurated(e, fields.Category) || e.mapped() == "" {
		word = e.Category
	}
	for i, category := range m.categories {
		r := e.recordAs(category, word)
		if r == nil {
			continue
		}
		p, err := g.newPlace(e, r)
		if err != nil {
			return err
		}
		m.ranked[i] = append(m.ranked[i], p)
	}
	return nil
}

func (e *entity) isGone() bool {
	status, found := e.attribute(factStatus)
	if !found || status.Restricted {
		return false
	}
	rules, _ := fields.Get(factStatus)
	choice, _ := rules.Normalise(status.Value)
	return slices.Contains(goneStatuses, choice)
}

// mapped returns one of the entity's OSM objects, or "" if it has none.
func (e *entity) mapped() schemas.SourceID {
	for _, source := range e.sources {
		if isOSM(source.SourceID) {
			return source.SourceID
		}
	}
	return ""
}

// recordAs returns the record that stands for an entity in the notes of a category, or nil if it is not of that category.
// A word for its category, if one is given, decides rather than its tags.
func (e *entity) recordAs(category tagrules.Category, word string) *record {
	if word != "" && (e.Type != schemas.TypePOI || !isCalled(category, word)) {
		return nil
	}
	var best *record
	for _, r := range e.records {
		retyped := r.Kind == schemas.KindPOI && e.Type != schemas.TypePOI
		if fits := word != "" || !retyped && category.Tags.Passes(r.tag); fits && (best == nil || compareRecords(r, best) < 0) {
			best = r
		}
	}
	if best == nil && word != "" {
		return &record{SourceID: cmp.Or(e.mapped(), e.SourceID)}
	}
	return best
}

// isCalled reports whether a word is one of a category's own, or the value of one of its tags.
func isCalled(category tagrules.Category, word string) bool {
	word = fold(strings.TrimSpace(word))
	return word == category.ID || word == category.Singular || word == category.Plural ||
		category.Tags.Passes(func(string) string { return word })
}

// subjects pairs each category with the whole market, and with each area that holds any of its places.
func (m *market) subjects() []subject {
	var subjects []subject
	for i, category := range m.categories {
		if len(m.ranked[i]) == 0 {
			continue
		}
		subjects = append(subjects, subject{category, area{name: m.name}, m.ranked[i]})
		inside := map[schemas.EntityID][]*place{}
		for _, p := range m.ranked[i] {
			for _, container := range p.containers {
				inside[container] = append(inside[container], p)
			}
		}
		for _, a := range m.areas {
			if places := inside[a.entity]; len(places) > 0 {
				subjects = append(subjects, subject{category, a, places})
			}
		}
	}
	return subjects
}
