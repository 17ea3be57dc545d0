package authority

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/testenv"
)

// checkCases reads a file of model-labelled URLs, which assume the UAE's profile.
func checkCases(t *testing.T, path string) {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	scorer, lines := New("AE", Lists{}), strings.Split(strings.TrimSpace(string(text)), "\n")[1:]
	for _, line := range lines {
		cells := strings.Split(line, "\t")
		if got := scorer.Score(cells[0]); string(got.Tier) != cells[1] {
			t.Errorf("%s: got %s (%s), want %s", cells[0], got.Tier, got.Reason, cells[1])
		}
	}
	t.Logf("%d cases", len(lines))
}

func TestOwnCases(t *testing.T) {
	checkCases(t, "testdata/cases.tsv")
}

func TestSharedCases(t *testing.T) {
	checkCases(t, testenv.SharedFile(t, "source-trust-cases.tsv"))
}

func TestAMarketsOwnLists(t *testing.T) {
	scorer := New("fr", Lists{
		Primary:   []string{"https://www.Town.example/", "townhall.substack.com", "gpt0x.com", "google.com", "192.0.2.1:8080"},
		Reputable: []string{"*.herald.example", "facebook.com/towncouncil", "medium.com/@citydesk"},
		Unknown:   []string{"stale.gov"},
		Low:       []string{"herald.example/ads", "wikipedia.org", "blogspot.com"},
	})
	for url, want := range map[string]schemas.Tier{
		"https://maps.town.example/x":           schemas.TierPrimary,
		"https://town.example/~clerk":           schemas.TierUnknown,
		"https://forum.town.example/":           schemas.TierUnknown,
		"https://townhall.substack.com/p/x":     schemas.TierPrimary,
		"https://other.substack.com/p/x":        schemas.TierUnknown,
		"https://gpt0x.com/":                    schemas.TierPrimary,
		"https://docs.google.com/document/d/x":  schemas.TierUnknown,
		"http://192.0.2.1:8080/":                schemas.TierPrimary,
		"http://192.0.2.1:8081/":                schemas.TierUnknown,
		"https://herald.example/adsorption":     schemas.TierReputable,
		"https://herald.example/ads/1":          schemas.TierLow,
		"https://www.facebook.com/TownCouncil/": schemas.TierReputable,
		"https://www.facebook.com/someone":      schemas.TierUnknown,
		"https://medium.com/@citydesk/x":        schemas.TierReputable,
		"https://www.stale.gov/":                schemas.TierUnknown,
		"https://en.wikipedia.org/wiki/User:X":  schemas.TierLow,
		"https://someone.blogspot.com/":         schemas.TierLow,
		"https://www.lemonde.fr/":               schemas.TierReputable,
		"https://gulfnews.com/":                 schemas.TierUnknown,
	} {
		if got := scorer.Score(url); got.Tier != want {
			t.Errorf("%s: got %+v, want %s", url, got, want)
		}
	}
}

func TestListsAreChecked(t *testing.T) {
	for want, lists := range map[string]Lists{
		"is not a host": {Primary: []string{"the town hall"}},
		"both low and":  {Primary: []string{"www.a.example"}, Low: []string{"https://a.example/"}},
		"<nil>":         {Primary: []string{"a.example"}, Low: []string{"a.example/ads"}},
	} {
		if err := lists.Validate(); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFamilies(t *testing.T) {
	for url, want := range map[string]string{
		"https://news.herald.co.uk/x": "herald.co.uk", "https://a.github.io": "a.github.io", "https://www.gov.uk": "gov.uk",
		"https://ar.wikipedia.org": "wikimedia", "http://192.0.2.1:80": "192.0.2.1", "no url": "",
	} {
		if got := New("", Lists{}).Score(url).Family; got != want {
			t.Errorf("%s: got %q, want %q", url, got, want)
		}
	}
}

func TestATrustedNameLendsNothingToAnotherHost(t *testing.T) {
	scorer := New("ae", Lists{})
	rapid.Check(t, func(t *rapid.T) {
		trusted := rapid.SampledFrom([]string{"census.gov", "www.gov.uk", "en.wikipedia.org", "gulfnews.com"}).Draw(t, "trusted")
		joint := rapid.SampledFrom([]string{"/", "?", "#", `\`, `\@`, "/@", "?@", "#@", "/../", "/.", "#."}).Draw(t, "joint")
		before := rapid.SampledFrom([]string{"", trusted + ".", trusted + "@", trusted + ":443@", "docs."}).Draw(t, "before")
		url := "https://" + before + "towers.example" + joint + trusted + rapid.String().Draw(t, "tail")
		if got := scorer.Score(url); got.Tier != schemas.TierUnknown {
			t.Fatalf("%q: %+v", url, got)
		}
	})
}

func TestEveryShippedEntryIsInForce(t *testing.T) {
	for country, lists := range markets() {
		scorer := New(country, Lists{})
		for _, site := range append(append(lists.Press, lists.Developers...), lists.Reference...) {
			if got := scorer.Score(site); got.Tier != schemas.TierReputable {
				t.Errorf("%s: %s is %+v", country, site, got)
			}
		}
	}
	for _, list := range embedded.MustLoad[[]siteList]("trust/sites.yaml") {
		for _, site := range list.Sites {
			if got := New("", Lists{}).Score(site); got.Tier != list.Tier || !strings.HasSuffix(got.Reason, list.Is) {
				t.Errorf("%s is %+v", site, got)
			}
		}
	}
}

func TestPriorsFollowTheTiers(t *testing.T) {
	order := []string{"developer"}
	for _, tier := range []schemas.Tier{schemas.TierPrimary, schemas.TierReputable, schemas.TierUnknown, schemas.TierLow} {
		order = append(order, Channel(tier))
	}
	order = append(order, channels.Model)
	for i := 1; i < len(order); i++ {
		if channels.Trust(order[i-1], schemas.FacetSemantic) <= channels.Trust(order[i], schemas.FacetSemantic) {
			t.Errorf("%s does not outrank %s", order[i-1], order[i])
		}
	}
	if channels.Trust(Channel(schemas.TierPrimary), schemas.FacetGeographic) >= channels.Trusted() {
		t.Error("a primary page is taken at its word on a location")
	}
}

func BenchmarkScore(b *testing.B) {
	scorer := New("ae", Lists{})
	for b.Loop() {
		scorer.Score("https://www.planning.nsw.gov.au/plans-for-your-area/priority-growth-areas?page=2")
	}
}
