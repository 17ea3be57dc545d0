package research_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/collect"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
	"github.com/placegate/placegate/stages/internal/websearch"
	"github.com/placegate/placegate/stages/research"
)

var launch = page("Tern Homes launches Saltmarsh Wharf", `<meta property="article:published_time" content="2026-06-09T08:00:00Z">
	<p>Tern Homes today launched Saltmarsh Wharf, a residential tower by the sea.</p>`)

func announce(m *market) {
	m.drop(collect.Source{Developer: "Tern Homes"}, launch)
	m.options.Developers = []research.Developer{{Name: "Tern Homes", Site: m.URL + "/tern/", AllowPrivate: true}}
}

func TestTheCascadeAsksEachStepOnlyForWhatIsStillWanted(t *testing.T) {
	m := newMarket(t)
	announce(m)
	m.pages["/news/tower"] = page("A tower for the quay", "<p>Saltmarsh Wharf is due for completion in Q4 2028.</p>")
	m.pages["/news/weather"] = page("Rain", "<p>The saltmarsh flooded again.</p>")
	m.hits["Saltmarsh"] = []string{"/news/weather", "/news/tower"}
	m.pages["/tern/"] = page("Tern Homes", `<p>Our projects.</p><a href="saltmarsh-wharf">More</a> <a href="careers">Careers</a>`)
	m.pages["/tern/saltmarsh-wharf"] = page("Saltmarsh Wharf", "<p>Saltmarsh Wharf offers 2-bedroom apartments.</p>")

	m.expect("requests", m.night())
	m.expect("names", m.facts(schemas.FactName), "node/1 Wrenhaven accept osm", "research/saltmarsh-wharf Saltmarsh Wharf accept developer")
	if days := m.measure("announcement_to_searchable_days"); days != 2 {
		t.Errorf("it was searchable after %v days, want 2", days)
	}

	m.expect("requests", m.night(), `/search "Saltmarsh Wharf" Wrenhaven`, "/news/tower", "/tern/", "/sitemap.xml", "/tern/saltmarsh-wharf")
	m.expect("inquiries", m.inquiries(),
		"Saltmarsh Wharf: creation map FOUND [developer]",
		"Saltmarsh Wharf: creation search FOUND [delivery_date]",
		"Saltmarsh Wharf: creation developer_site FOUND [unit_mix]")
	m.expect("dates", m.facts("delivery_date"), "research/saltmarsh-wharf 2028-Q4 review web_unknown")

	m.expect("requests for the field in review", m.night(), `/search "Saltmarsh Wharf" Wrenhaven completion handover`)
	m.expect("requests of a quiet night", m.night())
	m.expect("inquiries", m.inquiries())
	m.expect("dates", m.facts("delivery_date"), "research/saltmarsh-wharf 2028-Q4 review web_unknown")
	if m.run(); m.result.New {
		t.Error("a quiet rerun made a new release")
	}
}

func TestANameInReviewIsSoughtOnItsDevelopersSite(t *testing.T) {
	m := newMarket(t)
	m.drop(collect.Source{Channel: "web"}, launch)
	m.drop(collect.Source{Channel: "web", Redistributable: new(false)}, strings.ReplaceAll(launch, "Saltmarsh", "Secret"))
	m.options.Developers = []research.Developer{{Name: "Tern Homes", Site: m.URL + "/tern/", AllowPrivate: true}}
	m.pages["/tern/"] = page("Tern Homes", `<p>Our projects.</p><a href="saltmarsh-wharf">More</a>`)
	m.pages["/tern/saltmarsh-wharf"] = page("Saltmarsh Wharf", "<p>Saltmarsh Wharf is a tower of 80 apartments.</p>")
	m.night()
	const town, secret = "node/1 Wrenhaven accept osm", "research/secret-wharf Secret Wharf review web"
	m.expect("names", m.facts(schemas.FactName), town, "research/saltmarsh-wharf Saltmarsh Wharf review web", secret)
	m.expect("requests", m.night(), `/search "Saltmarsh Wharf" Wrenhaven`, "/tern/", "/sitemap.xml", "/tern/saltmarsh-wharf")
	m.expect("names", m.facts(schemas.FactName), town, "research/saltmarsh-wharf Saltmarsh Wharf accept developer", secret)
}

func TestADeveloperIsAskedOfAPlaceThatItsDocumentNames(t *testing.T) {
	m := newMarket(t)
	announce(m)
	m.sources = nil
	m.drop(collect.Source{Developer: "Tern Homes"}, page("Saltmarsh Wharf", "<p>Saltmarsh Wharf is a tower of 80 apartments.</p>"))
	m.pages["/tern/"] = page("Tern Homes", `<p>Our projects.</p><a href="saltmarsh-wharf">More</a>`)
	m.pages["/tern/saltmarsh-wharf"] = page("Saltmarsh Wharf", "<p>Saltmarsh Wharf is due for completion in Q4 2028.</p>")
	m.night()
	m.night()
	m.expect("dates", m.facts("delivery_date"), "research/saltmarsh-wharf 2028-Q4 accept developer")
}

func TestFindingNothingIsNoDataAndAFailureIsTriedAgain(t *testing.T) {
	m := newMarket(t)
	m.queries = []schemas.QueryLead{{Query: "heron point", Searches: 9}}
	m.night()
	m.down = true
	m.night()
	m.expect("inquiries", m.inquiries(), "heron point: query map NO_DATA []", "heron point: query search FAILED []")
	if problems := rows(m, schemas.Problems, pipeline.Where("reason", "http_error")); len(problems) != 1 {
		t.Errorf("got the problems %v, want one for the engine", problems)
	}
	m.down = false
	m.night()
	m.expect("inquiries", m.inquiries(), "heron point: query map NO_DATA []", "heron point: query search NO_DATA []")
	m.expect("requests once it is settled", m.night())
}

func TestTheBudgetGoesToTheMostUrgentAndTheRestWait(t *testing.T) {
	m := newMarket(t)
	m.node("amenity=cafe", "name=Gull Coffee", "phone=+1 555 010 0001")
	m.queries = []schemas.QueryLead{{Query: "heron point", Searches: 9}, {Query: "egret point", Searches: 5}}
	m.options.Budget.Inquiries = 1
	m.night()
	report := &schemas.Statement{Subject: "node/2", Fields: []schemas.Field{{FactType: "phone", Value: "+1 555 010 0002"}}}
	if _, err := m.Append(schemas.Entry{Kind: schemas.EntryReport, By: "a user", Statement: report}); err != nil {
		t.Fatal(err)
	}
	m.expect("requests", m.night(), `/search "Gull Coffee" Wrenhaven phone`)
	if waiting := m.measure("research_waiting"); waiting != 2 {
		t.Errorf("%v leads wait, want 2", waiting)
	}
	m.expect("requests", m.night(), "/search heron point Wrenhaven")
	m.expect("requests", m.night(), "/search egret point Wrenhaven")
	m.expect("requests for the report in review, which are cached", m.night())
	m.expect("inquiries", m.inquiries(), "Gull Coffee: flag map NO_DATA []", "Gull Coffee: flag search NO_DATA []")
}

func TestARestrictedNameReachesNoSearchEngine(t *testing.T) {
	m := newMarket(t)
	m.drop(collect.Source{Developer: "Tern Homes", Redistributable: new(false)}, launch)
	m.night()
	m.expect("requests", m.night())
	m.sources[0].Redistributable = nil
	m.night()
	m.expect("requests once it is public", m.night(), `/search "Saltmarsh Wharf" Wrenhaven`)
}

func TestAWebsiteFillsMissingHoursAndDisputesTheMap(t *testing.T) {
	m := newMarket(t)
	m.options.Websites, m.options.Search = true, websearch.Settings{}
	business := func(name, hours string) string {
		return page(name, `<script type="application/ld+json">{"@context": "https://schema.org", "@type": "CafeOrCoffeeShop",
			"name": "`+name+`", "openingHours": "`+hours+`"}</script><p>Welcome to `+name+`.</p>`)
	}
	m.node("amenity=cafe", "name=Gull Coffee", "website="+m.URL+"/gull/")
	m.pages["/gull/"] = page("Gull Coffee", `<p>We roast daily.</p><a href="menu">Menu</a> <a href="contact">Find us</a>`)
	m.pages["/gull/contact"] = business("Gull Coffee", "Mo-Fr 08:00-16:00")
	m.node("amenity=cafe", "name=Kelp Kitchen Café", "website="+m.URL+"/kelp/", "opening_hours=Mo-Su 09:00-17:00")
	m.pages["/kelp/"] = business("Kelp Kitchen", "Tu-Su 10:00-22:00")
	m.node("amenity=cafe", "name=Old Pier", "website="+m.URL+"/pier/")
	m.pages["/pier/"] = business("Lucky Casino", "Mo-Su 00:00-24:00")
	m.node("amenity=cafe", "name=Bean Chain", "website="+m.URL+"/chain/")
	m.node("amenity=cafe", "name=Bean Chain", "website="+m.URL+"/chain/")
	m.night()
	m.expect("requests", slices.Sorted(slices.Values(m.night())), "/gull/", "/gull/contact", "/kelp/", "/pier/")
	want := []string{"node/2 Mo-Fr 08:00-16:00 accept owner", "node/3 Mo-Su 09:00-17:00 review osm", "node/3 Tu-Su 10:00-22:00 review owner"}
	m.expect("hours", m.facts("opening_hours"), want...)
	m.expect("requests for the hours in review", m.night())
	m.expect("requests of a quiet night", m.night())
	m.expect("hours", m.facts("opening_hours"), want...)
}

func TestAModelIsPaidOnceAndItsInventionsEarnNothing(t *testing.T) {
	m := newMarket(t)
	announce(m)
	type claim = map[string]string
	model := llmtest.Start(t, llmtest.JSON(map[string]any{"places": []any{map[string]any{"name": "Saltmarsh Wharf", "facts": []claim{
		{"field": "floors", "value": "40", "quote": "Saltmarsh Wharf has 40 floors"},
		{"field": "units", "value": "300", "quote": "a residential tower by the sea"},
	}}}}))
	model.Endpoint.InputPrice = 2
	m.options.Models = schemas.Models{Extractor: model.Endpoint}
	m.night()
	m.expect("an invented quote", m.facts("floors"), "research/saltmarsh-wharf 40 reject model")
	m.expect("a real quote without the value", m.facts("units"), "research/saltmarsh-wharf 300 reject model")
	cost := m.measure(schemas.MeasureModelCost)
	if m.night(); len(model.Calls()) != 1 || cost == 0 || m.measure(schemas.MeasureModelCost) != cost {
		t.Errorf("%d calls cost %v and then %v; want one, at one price", len(model.Calls()), cost, m.measure(schemas.MeasureModelCost))
	}

	m.options.Models.Reviewer = model.Endpoint
	if m.night(); !strings.Contains(m.log.String(), "the reviewer is of the same family") {
		t.Error("no warning of a reviewer that is the extractor")
	}
}

func TestAnOfflineRunAsksNothing(t *testing.T) {
	m := newMarket(t)
	announce(m)
	m.pages["/news/tower"] = page("A tower for the quay", "<p>Saltmarsh Wharf is due for completion in Q4 2028.</p>")
	m.hits["Saltmarsh"] = []string{"/news/tower"}
	m.night()
	m.night()
	m.offline = true
	if m.expect("requests", m.run()); m.result.New {
		t.Error("the offline run made another release")
	}
	m.expect("requests of the next night", m.night())
	m.expect("dates", m.facts("delivery_date"), "research/saltmarsh-wharf 2028-Q4 review web_unknown")
	if waiting := m.measure("research_waiting"); waiting != 1 {
		t.Errorf("%v leads wait for the network, want the one on the date in review", waiting)
	}
}

func TestEachNightIsRebuiltByteForByteWithNoRequest(t *testing.T) {
	m := newMarket(t)
	announce(m)
	model := llmtest.Start(t, llmtest.JSON(map[string]any{"places": []any{}}))
	m.options.Models = schemas.Models{Extractor: model.Endpoint}
	m.sources = append(m.sources, collect.Source{Name: "dead", Feed: m.URL + "/feed.xml", AllowPrivate: true})
	m.pages["/news/tower"] = page("A tower for the quay", "<p>Saltmarsh Wharf is due for completion in Q4 2028.</p>")
	m.hits["Saltmarsh"] = []string{"/news/tower"}
	var releases []*schemas.Manifest
	for _, down := range []bool{false, true, false} {
		m.down = down
		m.night()
		releases = append(releases, m.result.Manifest)
	}
	m.expect("dates", m.facts("delivery_date"), "research/saltmarsh-wharf 2028-Q4 review web_unknown")
	calls := len(model.Calls())
	m.requests = nil
	for _, release := range releases {
		differences, err := m.Rebuild(t.Context(), release, m.stages, pipeline.Options{})
		if err != nil || len(differences)+len(m.requests) > 0 || len(model.Calls()) > calls {
			t.Errorf("%s: %v, with the differences %q and the requests %q", release.AsOf, err, differences, m.requests)
		}
	}
}
