package site

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
)

func expect[Value any](t *testing.T, what string, got, want Value) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func TestANightChangesOnlyThePagesThatShowTheChange(t *testing.T) {
	w := newTown(t)
	w.night()
	w.workers = 1
	expect(t, "a quiet night", w.night(), []string{})

	w.state("tower", "floors", "40")
	expect(t, "a new fact", w.night(), []string{"places/tower.html", "places/tower.json"})

	before := w.files
	w.entities[w.at("tower")].Name, w.names[w.at("tower")].Name = "Spire", "Spire"
	for _, path := range w.night() {
		if path != "search/shards.js" && !strings.Contains(before[path], "Tower") && !strings.Contains(w.files[path], "Spire") {
			t.Errorf("%s changed, and shows neither name", path)
		}
	}
	doc := w.document("tower")
	expect(t, "the dates", []string{doc.Names[0].Source.Since, doc.Position.Source.Since, doc.Facts[0].Source.Since},
		[]string{"2026-07-04", "2026-07-01", "2026-01-01"})
	w.has("places/tower.html", `<link rel="canonical" href="https://wren.example/guide/places/tower.html">`)
}

func TestAThinPageIsLeftOutOfTheIndex(t *testing.T) {
	w := newTown(t)
	w.state("tower", "floors", "40")
	w.state("tower", "units", "300")
	w.state("tower", "address", "1 Quay Road")
	w.state("lodge", "floors", "2")
	w.night()
	w.has("places/lodge.html", `<meta name="robots" content="noindex">`, "© OpenStreetMap contributors", "survey (CC0-1.0)")
	w.has("sitemap.xml", "<loc>https://wren.example/guide/places/tower.html</loc><lastmod>2026-07-01</lastmod>")
	if strings.Contains(w.files["places/tower.html"], "noindex") || strings.Contains(w.files["sitemap.xml"], "lodge") {
		t.Error("the tower is thin, or the lodge is in the sitemap")
	}
	expect(t, "the café's page", w.files["places/cafe.html"], "")
	w.has("search/63.js", `"quay.html#cafe"`)
	w.has("places/quay.html", `<li id="cafe">`)
}

func TestAddressesOutliveTheirPlaces(t *testing.T) {
	w := newTown(t)
	w.sources[w.at("tower")].Slug, w.sources[w.at("lodge")].Slug, w.sources[w.at("quay")].Slug = "/Wren/Tower/", "lodge", "../up"
	w.sources[w.at("heath")].Slug = "lodge"
	w.night()
	w.has("go/wren/tower.html", `content="0; url=../../places/tower.html"`)
	var reasons []schemas.Reason
	for problem, err := range pipeline.ReadTable(w.workspace.Dir+"/current", schemas.Problems) {
		if err != nil {
			t.Fatal(err)
		}
		reasons = append(reasons, problem.Reason)
	}
	expect(t, "the problems", reasons, []schemas.Reason{reasonRepeatedSlug, reasonBadSlug})

	tower, lodge, heath := &w.entities[w.at("tower")], &w.entities[w.at("lodge")], &w.entities[w.at("heath")]
	tower.Status, tower.SupersededBy, w.sources[w.at("tower")].Slug = schemas.StatusMerged, "lodge", ""
	lodge.Status, lodge.SupersededBy = schemas.StatusDemoted, "cafe"
	heath.Status, heath.ChangedOn = schemas.StatusRetired, "2026-07-02"
	w.night()
	w.has("places/tower.html", `content="0; url=cafe.html"`, `rel="canonical" href="https://wren.example/guide/places/cafe.html"`)
	w.has("places/tower.json", `"status":"merged","superseded_by":"cafe"`)
	w.has("go/wren/tower.html", `content="0; url=../../places/cafe.html"`)
	w.has("places/cafe.html", "<h1><bdi>Cafe</bdi></h1>")
	w.has("places/heath.html", "no longer listed", "2026-07-02", "noindex")

	w.options.Pages = false
	w.night()
	w.nowhere("places/")
	w.options.Pages = true
	w.night()
	w.has("go/wren/tower.html", "places/cafe.html")
	expect(t, "the date of a name", w.document("quay").Names[0].Source.Since, "2026-07-01")
}

func TestNothingRestrictedIsShown(t *testing.T) {
	w := newTown(t)
	w.sources[w.at("quay")].Slug = "quay-slug"
	w.night()

	w.entities[w.at("quay")].Restricted, w.sources[w.at("quay")].Restricted = true, true
	for i := range w.edges {
		w.edges[i].Restricted = w.edges[i].FromID == "quay" || w.edges[i].ToID == "quay"
		if w.edges[i].ToID == "lodge" {
			w.edges[i].Restricted, w.edges[i].Basis = true, schemas.BasisStated
		}
	}
	w.state("tower", "phone", "secret phone").Restricted = true
	w.state("tower", "population", "unfitting").Fits = false
	w.names = append(w.names, schemas.Name{EntityID: "tower", Name: "Secret name", Kind: schemas.NameAlias, Restricted: true})
	w.seams = []schemas.Seam{{Kind: schemas.SeamExtent, EntityID: "heath", RivalEntityID: "heath", SourceID: "secret/1", Restricted: true}}
	w.transactions = []schemas.Transaction{{SourceID: "secret/1", BuildingID: "tower", Kind: "Secret sale", UnitType: "secret"}}
	w.night()
	w.has("places/quay.json", `"status":"withheld"`)
	delete(w.files, "places/quay.json")
	delete(w.files, "places/quay.html")
	w.nowhere("secret", "unfitting", "quay")
	expect(t, "the tower's parent", w.document("tower").Parent.ID, "county")
	expect(t, "the lodge's parent", w.document("lodge").Parent, nil)
}

func TestTransactionsCountOnceUnderEachPlaceAbove(t *testing.T) {
	w := newTown(t)
	w.options.OpenTables = map[string]string{"land": "CC-BY-4.0"}
	sale := func(date, kind string, price, size float64) schemas.Transaction {
		return schemas.Transaction{
			SourceID: "land/1", BuildingID: "tower", CommunityID: "quay", Date: date, Kind: kind, Price: price, SizeM2: size,
			UnitType: "apartment", Bedrooms: new(int32(2)),
		}
	}
	w.transactions = []schemas.Transaction{
		sale("2024-03-01", "Sale", 100, 10), sale("03/04/2024", "Sale", 300, 0), sale("2024", "Gift", 0, 30), sale("2025", "Sale", 90, 20),
	}
	w.night()
	for _, id := range []string{"tower", "quay", "county"} {
		doc := w.document(id)
		expect(t, id, doc.History.Years, []yearOfKind{{2025, "Sale", 1, 90, 5}, {2024, "Gift", 1, 0, 0}, {2024, "Sale", 2, 200, 10}})
		expect(t, id, doc.UnitMix, []unitCount{{schemas.UnitsRegistered, "apartment", new(int32(2)), 4, 10, 30, "2026-07-01"}})
	}
	w.has("places/tower.html", "Apartment, 2-bedroom", "land (CC-BY-4.0)")
	expect(t, "the heath's history", w.document("heath").History, nil)
}

func TestSeamsDevelopersAndAnnouncements(t *testing.T) {
	w := newTown(t)
	w.add("Tern", schemas.TypeDeveloper, "", nil)
	w.add("Wharf", schemas.TypeDevelopment, "quay", nil)
	w.entities[w.at("wharf")].Announced = true
	w.edges = append(w.edges,
		schemas.Edge{FromID: "wharf", Kind: schemas.EdgeDevelopedBy, ToID: "tern", FromSource: "research/document/d1"},
		schemas.Edge{FromID: "heath", Kind: schemas.EdgeContains, ToID: "tower"})
	w.documents = []schemas.Document{{ID: "d1", URL: "https://www.tern.example/wharf", Tier: schemas.TierPrimary}}
	w.seams = []schemas.Seam{{
		Kind: schemas.SeamOverlap, EntityID: "quay", RivalEntityID: "heath", AreaM2: 1200, SourceID: "way/1", RivalSourceID: "way/2",
		Geometry: spatial.AppendWKB(nil, square(0.1, 0.1, 0.002)),
	}}
	w.night()
	w.has("places/wharf.html", "has been announced", `<a href="tern.html">`, "<bdi>tern.example</bdi>", "Primary source",
		"Its exact position is not known. The map shows Quay.")
	w.has("places/tern.html", `"@type":"Organization"`, `<a href="wharf.html">`, "Announced")
	w.has("places/quay.html", `fill="url(#hatching)"`, "also claims 1,200 m²")
	w.has("places/heath.html", "counted under "+isolate("Quay"), "Counted elsewhere")
	w.has("places/tower.html", "Also lies in")
}

func TestALanguageChoosesNamesWordsAndDirection(t *testing.T) {
	w := newTown(t)
	w.options.Language = "ar-AE"
	w.names = append(w.names, schemas.Name{EntityID: "quay", Name: "الرصيف", Language: "ar", Kind: schemas.NameTranslation})
	w.night()
	w.has("places/quay.html", `<html lang="ar" dir="rtl">`, `<h1><bdi lang="ar">الرصيف</bdi></h1><p class="other-name"><bdi>Quay`, "العربية")
	w.has("places/tower.html", "<h1><bdi>Tower</bdi></h1>", "يقع في")
}

func TestWithoutABaseURLLinksAreRelativeAndThereIsNoSitemap(t *testing.T) {
	w := newTown(t)
	w.options.BaseURL = ""
	w.night()
	w.has("places/tower.html", `<link rel="canonical" href="tower.html">`)
	w.nowhere("sitemap")
	w.options.BaseURL = "https://wren.example"
	w.night()
	w.has("robots.txt", "Sitemap: https://wren.example/sitemap.xml")
}

func TestOptionsAreChecked(t *testing.T) {
	for options, isValid := range map[[2]string]bool{
		{"", ""}: true, {"http://localhost:8000/a/", "pt-BR"}: true,
		{"example.org", ""}: false, {"javascript:alert(1)", ""}: false, {"https://example.org/?a", ""}: false, {"", "Arabic please"}: false,
	} {
		if err := (Options{BaseURL: options[0], Language: options[1]}).Validate(); (err == nil) != isValid {
			t.Errorf("%q: %v", options, err)
		}
	}
}

func TestASitemapIsSplitAtTheProtocolsLimits(t *testing.T) {
	for name, test := range map[string]struct {
		count, urlBytes int
		want            []string
	}{
		"full":     {maxSitemapURLs, 1, []string{"sitemap.xml"}},
		"too many": {maxSitemapURLs + 1, 1, []string{"sitemap-1.xml", "sitemap-2.xml", "sitemap.xml"}},
		"too long": {26_000, 2040, []string{"sitemap-1.xml", "sitemap-2.xml", "sitemap.xml"}},
	} {
		entries := slices.Repeat([]sitemapEntry{{url: strings.Repeat("x", test.urlBytes)}}, test.count)
		files, total := sitemaps(entries, func(path string) string { return path }), 0
		expect(t, name, slices.Sorted(maps.Keys(files)), test.want)
		for path, content := range files {
			count := strings.Count(string(content), "<url>")
			if total += count; count > 50_000 || len(content) > 52_428_800 {
				t.Errorf("%s: %s has %d addresses in %d bytes", name, path, count, len(content))
			}
			if path != sitemapPath && !strings.Contains(string(files[sitemapPath]), "<sitemap><loc>"+path) {
				t.Errorf("%s: the index lacks %s", name, path)
			}
		}
		expect(t, name, total, test.count)
	}
}
