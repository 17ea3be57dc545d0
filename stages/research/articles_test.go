package research_test

import (
	"path/filepath"
	"testing"

	"github.com/placegate/placegate/stages/collect"
)

func TestAnArticleThatStatedNothingIsReadAgainWithinAWeek(t *testing.T) {
	m := newMarket(t)
	m.options.Search.Provider, m.options.Search.URL, m.options.Search.AllowPrivate = "", "", false
	m.sources = []collect.Source{{Articles: filepath.Join(m.Dir, "articles.csv")}}
	m.write(m.sources[0].Articles, "url,date,title,text\n"+
		"https://courier.example/1,2026-06-10,Rising,Our guests like that Seaview has 30 floors.\n")
	m.night()
	m.expect("what it states of an unknown place", m.facts("floors"))
	m.day = m.day.AddDate(0, 0, 3)
	m.node("building=apartments", "name=Seaview")
	for nights := 0; len(m.facts("floors")) == 0; nights++ {
		if nights > 7 {
			t.Fatal("the article was not read once the map had its place")
		}
		m.night()
	}
	found := m.facts("floors")
	for range 2 {
		m.day = m.day.AddDate(0, 0, 39)
		m.night()
		m.expect("what an old article states", m.facts("floors"), found...)
	}
}
