package provenance

import (
	"slices"
	"testing"
	"time"
)

func TestTrace(t *testing.T) {
	const release = "Tern Homes today launched Saltmarsh Wharf, a waterfront development of 180 homes with a public boardwalk."
	const chinese = "瑞安房地产今日宣布翠湖天地六期正式开盘，共推出住宅一百零八套。"
	day := func(number int) time.Time { return time.Date(2026, 6, number, 0, 0, 0, 0, time.UTC) }
	documents := []Document{
		{ID: "release", URL: "https://tern.example/press/1", Family: "Tern", Date: day(1), Text: release},
		{ID: "brochure", Family: "tern"},
		{ID: "site", URL: "https://www.tern.example/"},
		{ID: "rewrite", URL: "https://a.example", Date: day(9), Text: "A WATERFRONT development of 180 homes, with a public boardwalk!"},
		{ID: "digest", URL: "https://b.example", Cites: []string{"rewrite"}},
		{ID: "linked", URL: "https://c.example", Text: "See http://www.tern.example/press/1/?utm_source=x."},
		{ID: "visit", URL: "https://d.example/1", Date: day(9), Text: "We walked past Saltmarsh Wharf, where Tern Homes has put up a fence."},
		{ID: "roundup", URL: "https://e.example", Cites: []string{"visit", "release"}},
		{ID: "wire1", URL: "https://f.example", Cites: []string{"https://wire.example/7"}},
		{ID: "wire2", URL: "https://g.example", Cites: []string{"https://wire.example/7", "https://www.openstreetmap.org/way/1"}},
		{ID: "loop1", Family: "h", Cites: []string{"loop2"}},
		{ID: "loop2", Family: "i", Cites: []string{"loop1"}},
		{ID: "zh1", Family: "j", Text: chinese},
		{ID: "zh2", Family: "k", Text: "据报道，翠湖天地六期正式开盘，共推出住宅一百零八套。"},
	}
	for range 2 {
		lineages := Trace(documents)
		lineages["map"] = Of("OpenStreetMap")
		for _, test := range []struct {
			a, b string
			want Reason
		}{
			{"release", "brochure", ByFamily}, {"release", "site", ByFamily}, {"release", "rewrite", ByText}, {"brochure", "rewrite", ByText},
			{"release", "digest", ByCitation}, {"release", "linked", ByCitation}, {"wire1", "wire2", ByCitation}, {"wire2", "map", ByCitation},
			{"loop1", "loop2", ByCitation}, {"zh1", "zh2", ByText}, {"roundup", "visit", ByCitation},
			// A document that cites two others does not make them one.
			{"release", "visit", Independent}, {"wire1", "map", Independent},
		} {
			if got, back := lineages[test.a].Shares(lineages[test.b]), lineages[test.b].Shares(lineages[test.a]); got != test.want || back != got {
				t.Errorf("%s and %s: got %q and %q, want %q", test.a, test.b, got, back, test.want)
			}
		}
		slices.Reverse(documents)
	}
}
