package gazetteer_test

import (
	"testing"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/lexicon"
)

type counts = map[schemas.EntityID]float64

func TestTheSurfacePrefersItsType(t *testing.T) {
	for _, developer := range []string{"Meydan", "Meydan Group"} {
		g := graphOf("area | area | | Meydan\nfirm | developer | | " + developer)
		for _, popular := range []schemas.EntityID{"area", "firm"} {
			g.signals.Visits = counts{popular: 1000}
			for surface, want := range (answers{"rent": "area", "buy": "area", "new-projects": "firm"}) {
				expectBest(t, g.index(t), gazetteer.Query{Text: "Meydan", Surface: surface}, want)
			}
		}
	}
}

func TestNamesakesRankByUseAndElseByTheMap(t *testing.T) {
	for name, c := range map[string]struct {
		signals gazetteer.Signals
		want    schemas.EntityID
	}{
		"what it holds":       {gazetteer.Signals{}, "marina"},
		"population":          {gazetteer.Signals{Populations: counts{"marina2": 50_000}}, "marina2"},
		"visits":              {gazetteer.Signals{Visits: counts{"marina": 10, "marina2": 500}}, "marina2"},
		"listings":            {gazetteer.Signals{Listings: counts{"marina2": 2}}, "marina2"},
		"listings within it":  {gazetteer.Signals{Listings: counts{"marina2": 20, "gate": 30, "vista": 30}}, "marina"},
		"clicks beat traffic": {gazetteer.Signals{Visits: counts{"marina": 500}, Clicks: clicks("marina", "marina2", 0.5)}, "marina2"},
		"another's clicks":    {gazetteer.Signals{Clicks: clicks("harbour", "marina2", 0.9)}, "marina"},
	} {
		t.Run(name, func(t *testing.T) {
			g := emirates()
			g.signals = c.signals
			expectAll(t, g.index(t), answers{"Marina": c.want})
		})
	}
}

func clicks(query string, id schemas.EntityID, share float64) []gazetteer.Click {
	return []gazetteer.Click{{Key: lexicon.Key(query), Entity: id, Share: share}}
}

func TestACapitalIsNotSwallowed(t *testing.T) {
	g := graphOf(`
		hamlet  | area |       | Washington
		capital | area | state | Washington
		state   | area |       | District of Columbia`)
	g.relate("capital", schemas.EdgeCapitalOf, "state")
	expectAll(t, g.index(t), answers{"Washington": "capital", "District of Columbia": "state"})
}

func TestRecencyCountsOnlyForNovelWords(t *testing.T) {
	g := graphOf(`
		vista  | development | | Marina Vista
		twin   | development | | Marina
		marina | building    | | Marina
		gate   | building    | | Marina Gate
		vesta  | community   | | Marina Vistas`)
	for _, id := range []schemas.EntityID{"vista", "twin"} {
		g.entity(id).Announced, g.entity(id).CreatedOn = true, "2026-07-01"
	}
	scoreOn := func(date time.Time) float64 {
		g.signals.AsOf = date
		index := g.index(t)
		expectAll(t, index, answers{"Marina": "marina", "marin": "marina", "Marina Vista": "vista", "vista": "vista"})
		for _, found := range index.Resolve(gazetteer.Query{Text: "Marina"}) {
			if found.Boost != "" {
				t.Errorf("%+v is raised for a word that is not new", found)
			}
		}
		return index.Resolve(gazetteer.Query{Text: "vista"})[0].Score
	}
	nextDay := time.Date(2026, time.July, 2, 0, 0, 0, 0, time.UTC)
	if fresh, stale := scoreOn(nextDay), scoreOn(nextDay.AddDate(1, 0, 0)); fresh <= stale {
		t.Errorf("the score is %.3f after a day, and %.3f after a year", fresh, stale)
	}
}
