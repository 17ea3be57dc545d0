package stories_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
	"github.com/placegate/placegate/stages/stories"
)

const roof = "The Corn Exchange will close on Monday 23 March because its roof is unsafe. " +
	"Councillor Imran Shah said repairs would cost £90,000."

func TestAnswersAreQuotedFromTheirPassages(t *testing.T) {
	m := newMarket(t)
	m.article("echo.example", "Theatre to shut", "By Our Reporter\n\nTHORNMOUTH — "+roof)
	m.article("echo.example", "Cuts", "The landlord plans to cut the rent of every flat. It is due to start soon.")
	story := m.run().story("Theatre to shut")
	var values []string
	for _, answer := range []schemas.Grounded{story.Who, story.What, story.Where, story.When, story.Why} {
		if values = append(values, answer.Value); !strings.Contains(answer.Passage, answer.Value) || answer.DocumentID != "doc_0" {
			t.Errorf("%+v is not grounded", answer)
		}
	}
	m.same(values, []string{
		"Imran Shah", "The Corn Exchange will close on Monday 23 March because its roof is unsafe.", "Corn Exchange", "Monday 23 March",
		"because its roof is unsafe",
	})
	m.same([]any{story.Date, story.PlaceIDs[0], story.Exclusive, story.Topic}, []any{"2026-03-23", m.idOf("node/3"), true, "culture"})
	unknown := m.story("Cuts")
	m.same([]schemas.Grounded{unknown.Who, unknown.Where, unknown.When, unknown.Why}, make([]schemas.Grounded, 4))
}

func TestEpithetIsNoPartOfAName(t *testing.T) {
	m := newMarket(t)
	m.article("echo.example", "Homes", "Builder Oakmere Homes has bought a field. Nobody at Oakmere Homes would say why.")
	m.same(m.run().story("Homes").Organisations, []string{"Oakmere Homes"})
}

func TestNamesakesAreToldApartByContext(t *testing.T) {
	m := newMarket(t)
	m.options.Beat = []string{"Thornmouth"}
	m.article("a.example", "By area", "A man was hurt in a fight at the Red Lion in Sandholme.")
	m.article("b.example", "By neighbour", "The Red Lion, next door to the Corn Exchange, has a new chef.")
	m.article("c.example", "By nothing", "A quiz at the Red Lion raised money for the lifeboat.")
	m.article("d.example", "A street", "Gas works have closed Sandholme Road for a fortnight.")
	m.run()
	m.same(m.story("By area").PlaceIDs, []schemas.EntityID{m.idOf("node/2"), m.idOf("way/4")})
	m.same(m.story("By neighbour").PlaceIDs, []schemas.EntityID{m.idOf("node/1"), m.idOf("node/3")})
	m.same(len(m.story("By nothing").PlaceIDs)+len(m.story("A street").PlaceIDs), 0)
}

func TestScoreFollowsTheBeat(t *testing.T) {
	m := newMarket(t)
	m.options.Watch = []string{"Oakmere Homes"}
	m.article("a.example", "in the beat", "A choir has been founded at the Corn Exchange.")
	m.article("a.example", "near the beat", "Thieves took the till from Gladstone Hall overnight.")
	m.article("a.example", "around the beat", "Bins across Thornmouth are now emptied fortnightly.")
	m.article("a.example", "far from the beat", "Gales tore the canopy off the Pier Pavilion in Thornmouth.")
	m.article("a.example", "unknown", "The central bank kept its rates as they were.")
	m.article("a.example", "watched", "Profits doubled last year at Oakmere Homes, its accounts show.")
	m.run()
	for headline, want := range map[string]schemas.Region{
		"in the beat": "review", "near the beat": "review", "around the beat": "review", "far from the beat": "reject", "unknown": "reject",
	} {
		story := m.story(headline)
		m.same([]any{level(story, "nearness"), story.Region}, []any{headline, want})
		if math.Abs(gate.Score(story.Terms)-story.Score) > 1e-12 {
			t.Errorf("%s: the terms do not add up to the score", headline)
		}
	}
	m.same(m.story("watched").Region, schemas.RegionReview)
	if text := m.file(stories.BriefingMarkdown); strings.Contains(text, "central bank") || !strings.Contains(text, "Left out: 2 stories") {
		t.Errorf("the briefing is:\n%s", text)
	}
}

func TestUnknownBeatIsNamed(t *testing.T) {
	m := newMarket(t)
	m.options.Beat = []string{"Atlantis", "The Red Lion", "way/2"}
	problems := rows(m.run(), schemas.Problems, pipeline.Where("reason", "unknown_beat"))
	if len(problems) != 2 || !strings.Contains(problems[0].Detail, "no place") || !strings.Contains(problems[1].Detail, "several places") {
		t.Errorf("the problems are %+v", problems)
	}
	if page := m.file(stories.BriefingPage); !strings.Contains(page, "Atlantis") || !strings.Contains(page, "no dated document") {
		t.Errorf("the briefing is:\n%s", page)
	}
}

func TestKindsOfMail(t *testing.T) {
	m := newMarket(t)
	want := map[string]schemas.AccountKind{}
	for _, test := range []struct {
		from, subject, text, title string
		kind                       schemas.AccountKind
	}{
		{"jo@a.example", "Fwd: PRESS RELEASE – New ward opens", "A new ward has opened with 24 beds.", "New ward opens", "press_release"},
		{"press@b.example", "Profits rise", "Our profits have doubled since the spring.", "Profits rise", "press_release"},
		{"alerts@c.example", "Flood warning", "The river is expected to top its banks.", "Flood warning", "alert"},
		{"club@d.example", "This month", "Chess is on the up among juniors.\n\nUnsubscribe here.", "This month", "newsletter"},
		{"jo@e.example", "Re: your press release", "Thank you, but we cannot use it.", "your press release", "mail"},
		{"jo@f.example", "A warning about my landlord", "He has changed the locks twice now.", "A warning about my landlord", "mail"},
	} {
		m.mail(test.from, test.subject, test.text)
		want[test.title] = test.kind
	}
	got := map[string]schemas.AccountKind{}
	for _, story := range rows(m.run(), schemas.Stories) {
		got[story.Headline] = story.Accounts[0].Kind
	}
	m.same(got, want)
}

func TestNewsletterItemsJoinTheirOwnStories(t *testing.T) {
	m := newMarket(t)
	m.article("echo.example", "Theatre to shut", roof)
	m.mail("news@council.example", "March newsletter", "Hello all,\n\nCULTURE\n\nRoof repairs at the theatre\n\n"+
		"The Corn Exchange closes on 23 March while its unsafe roof is mended.\n\nNew bins are coming\n\n"+
		"Every household gets a caddy for food waste.\nhttps://council.example/bins\n\nTo unsubscribe, reply STOP.")
	m.mail("club@rovers.example", "Weekly digest", "- Rovers won the derby by three goals.\n- Season tickets go on sale soon.")
	m.same(m.run().groups(), []string{
		"New bins are coming", "Rovers won the derby by three goals.", "Season tickets go on sale soon.",
		"Theatre to shut + Roof repairs at the theatre",
	})
	story := m.story("Theatre to shut")
	m.same(m.story("New bins are coming").Accounts[0].URL, "https://council.example/bins")
	m.same([]bool{story.Private, story.Exclusive, story.What.Restricted}, []bool{true, false, false})
}

func TestLikeReportsOfOtherPlacesStayApart(t *testing.T) {
	m := newMarket(t)
	const report = "Police are appealing for witnesses after thieves broke into the %s and stole cash."
	m.article("a.example", "Raid one", strings.Replace(report, "%s", "Corn Exchange", 1))
	m.article("b.example", "Raid two", strings.Replace(report, "%s", "Pier Pavilion", 1))
	m.article("c.example", "Cash taken", "Thieves who broke in at the Pier Pavilion took cash from the bar.")
	m.same(m.run().groups(), []string{"Raid one", "Raid two + Cash taken"})
}

func TestCopiesOfAnArticleAreOneAccount(t *testing.T) {
	m := newMarket(t)
	item := m.article("echo.example", "Theatre to shut", "The Corn Exchange will close for repairs.")
	item.Kind, item.URL = schemas.DocumentFeedItem, "https://www.echo.example/roof?utm_source=rss"
	id := m.run().story("Theatre to shut").ID
	page := m.article("echo.example", "Theatre to shut", roof)
	page.URL, page.PublishedAt = "https://echo.example/roof/", ""
	other := m.article("The Echo", "Roof bill", "Mending the unsafe roof of the Corn Exchange will cost £90,000, Imran Shah said.")
	other.Kind, other.URL = schemas.DocumentArticle, "https://echo.example/bill"
	story := m.run().story("Theatre to shut")
	m.same(m.groups(), []string{"Theatre to shut + Roof bill"})
	first := story.Accounts[0]
	m.same([]any{story.ID, story.Exclusive, first.DocumentID, first.PublishedAt},
		[]any{id, true, schemas.DocumentID("doc_1"), "2026-03-11T12:00:00Z"})
}

func TestStoryKeepsItsIDAndItsAnswer(t *testing.T) {
	m := newMarket(t)
	m.article("echo.example", "Theatre to shut", "The Corn Exchange has closed because its roof is unsafe. Councillor Imran Shah is sorry.")
	m.article("echo.example", "New chef", "Gladstone Hall has hired a chef from Lyon.")
	first := m.run().story("Theatre to shut")
	m.answer(first.VerdictID, schemas.AnswerAccept)

	// An older account that comes late does not rename it, and a name once introduced needs no title.
	m.article("radio.example", "Roof fears",
		"The roof of the Corn Exchange is unsafe, and it may be closed.").PublishedAt = "2026-03-10T08:00:00Z"
	m.article("radio.example", "Marathon", "Among the runners in Northcliffe was Imran Shah.")
	second := m.run().story("Roof fears")
	m.same([]any{second.ID, second.Region, second.FirstSeen, len(second.Accounts)}, []any{first.ID, schemas.RegionAccept, "2026-03-12", 2})
	m.same([]any{m.story("Marathon").People, level(m.story("Marathon"), "known")}, []any{[]string{"Imran Shah"}, "one known name"})

	m.day = m.day.AddDate(0, 0, 10)
	m.same(m.run().groups(), []string{"Roof fears + Theatre to shut"})
	m.day = m.day.AddDate(0, 0, 30)
	m.same(m.run().groups(), []string(nil))
	m.same(rows(m, schemas.Newsmakers)[0].Name, "Imran Shah")
}

func TestBriefingCoversItsHoursInTheMarketsZone(t *testing.T) {
	m := newMarket(t)
	m.options.TimeZone = "Asia/Dubai"
	m.article("a.example", "Just in", "A choir was founded at the Corn Exchange today.").PublishedAt = "2026-03-09T20:30:00Z"
	m.article("a.example", "Too old", "Thieves took the till from the Red Lion in Northcliffe.").PublishedAt = "2026-03-09T19:30:00Z"
	m.article("a.example", "From the future", "Bins in Northcliffe are now emptied fortnightly.").PublishedAt = "2062-03-09T19:30:00Z"
	var briefing struct {
		From   time.Time
		Topics []struct{ Stories []schemas.Story }
	}
	m.must(json.Unmarshal([]byte(m.run().file(stories.BriefingJSON)), &briefing))
	m.same(briefing.From.Format(time.RFC3339), "2026-03-10T00:00:00+04:00")
	if len(briefing.Topics) != 1 || len(briefing.Topics[0].Stories) != 1 || briefing.Topics[0].Stories[0].Date != "2026-03-10" {
		t.Errorf("the topics are %+v", briefing.Topics)
	}
	m.same(level(m.story("From the future"), "timeliness"), "undated")
}

func TestTextStaysTextAndPrivate(t *testing.T) {
	m := newMarket(t)
	const title = "<script>alert(1)</script> [x](javascript:y) \x1b[31m"
	m.article("a.example", title, "A <b>choir</b> has been founded at the Corn Exchange.").URL = "javascript:alert(2)"
	m.run()
	for name, bad := range map[string][]string{
		stories.BriefingPage:     {"<script>", "<b>choir", `href="javascript`},
		stories.BriefingMarkdown: {" <script>", "[x](", "\x1b", "alert(2)"},
	} {
		text := m.file(name)
		if !strings.Contains(text, "alert(1)") || slices.ContainsFunc(bad, func(part string) bool { return strings.Contains(text, part) }) {
			t.Errorf("%s is:\n%s", name, text)
		}
	}
	for _, file := range m.result.Manifest.Outputs {
		if file.Public && strings.Contains(m.file(file.Name), "choir") {
			t.Errorf("%s is public", file.Name)
		}
	}
}

func TestModelCanOnlyPointAtWords(t *testing.T) {
	m := newMarket(t)
	pointer := func(passage int, quote string) map[string]any {
		return map[string]any{"passage": passage, "quote": quote}
	}
	server := llmtest.Start(t, llmtest.JSON(map[string]any{
		"who": pointer(2, "The Mayor of Paris"), "what": pointer(2, "The Corn Exchange will close"), "where": pointer(1, "Theatre"),
		"when": pointer(99, "Monday"), "why": pointer(4, "after a secret survey"),
	}))
	m.options.Model = server.Endpoint
	m.article("echo.example", "Theatre to shut", roof)
	m.mail("press@corn.example", "Closure", "The Corn Exchange closes on 23 March for roof repairs, after a secret survey.")
	m.article("echo.example", "Rates", "The central bank kept its rates as they were.")
	story := m.run().run().story("Theatre to shut")
	m.same([]string{story.Who.Value, story.What.Value, story.Where.Value, story.When.Value, story.Why.Value},
		[]string{"Imran Shah", "The Corn Exchange will close", "Corn Exchange", "Monday 23 March", "because its roof is unsafe"})
	m.same(len(server.Calls()), 1)
	differing, err := m.Rebuild(t.Context(), m.result.Manifest, m.stages, pipeline.Options{Workers: 1})
	if err != nil || len(differing) > 0 {
		t.Errorf("a rebuild differs in %v: %v", differing, err)
	}
}

func TestFailedModelLeavesTheRules(t *testing.T) {
	m := newMarket(t)
	m.options.Model = llmtest.Start(t, llmtest.Reply{Refused: true}).Endpoint
	m.article("echo.example", "Theatre to shut", roof)
	story := m.run().story("Theatre to shut")
	m.same([]any{story.Who.Value, len(rows(m, schemas.Problems, pipeline.Where("source_id", "story/"+story.ID)))}, []any{"Imran Shah", 1})
}

func TestOddDocuments(t *testing.T) {
	m := newMarket(t)
	for _, text := range []string{
		"", " \n", "…", "Re:", "PRESS RELEASE:", "- \n- \n", "> \n", "\xff\xfe", "31 February at 99pm", "###\n\n===\n\nx", "Fwd: -",
		strings.Repeat("Corn Exchange ", 50_000), strings.Repeat("図", 50_000), strings.Repeat("Re: ", 5000),
	} {
		m.article("a.example", text, text)
		m.mail("newsletter@a.example", text, text).Bulk = true
		m.mail("", "Newsletter", text)
	}
	for _, story := range rows(m.run(), schemas.Stories) {
		if story.Headline == "" || len(story.Headline) > 400 || len(story.Accounts[0].Lead) > 1100 {
			t.Errorf("a story has the headline %q, and a lead of %d bytes", story.Headline, len(story.Accounts[0].Lead))
		}
	}
}
