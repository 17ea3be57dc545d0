package ask_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/placegate/placegate/stages/ask"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
)

const handover = "When will Zephyr Tower be handed over?"

var rivals = map[string]string{
	"/farm/a":          "Zephyr Tower will be handed over in 2026.",
	"/blog/a":          "Zephyr Tower is due in 2027.",
	"/official/a":      "The council has approved Zephyr Tower. Completion is expected in 2028.",
	"/official/budget": "The harbour wall will be completed in 2030.",
}

func TestTheReleaseAnswersWithoutARequest(t *testing.T) {
	w := newWeb(t, nil)
	w.options.ReleaseDir = writeRelease(t)
	expect(t, w.ask(t, "How tall is alder gate?"), "FOUND map=FOUND\nAlder Gate, floors: 42. [reputable]")
	expect(t, w.ask(t, "How tall is Harbour Light?"), "FOUND map=FOUND\nAlder Gate, floors: 42. [reputable]")
	expect(t, w.ask(t, "Who built Alder Gate, and where is it?"),
		"FOUND map=FOUND\nAlder Gate, lies in: Old Quay. [reputable]\nAlder Gate, developer: Tern Homes. [primary]")
	prices := w.ask(t, "ما أسعار بوابة ألدر؟")
	expect(t, prices, "FOUND map=FOUND\nPrices start at EUR 400,000. [primary]")
	if got := w.ask(t, "Who built Alder Gate?").InReview; len(got) != 1 || prices.InReview != nil {
		t.Errorf("in review: %v and %v", got, prices.InReview)
	}
	if !prices.Citations[0].Restricted || w.requests.Load() != 0 {
		t.Errorf("got %+v after %d requests", prices.Citations, w.requests.Load())
	}
}

func TestAFeedsItemDoesNotHideItsArticle(t *testing.T) {
	w := newWeb(t, nil)
	w.options.ReleaseDir = writeRelease(t)
	expect(t, w.ask(t, "When will Gannet Wharf be completed?"), "FOUND map=FOUND\nGannet Wharf will be completed in 2028. [reputable]")
}

func TestTheDevelopersSiteComesLast(t *testing.T) {
	w := newWeb(t, map[string]string{
		"/tern/": `<html><title>Tern Homes</title><p>We build homes by the sea.</p>
			<a href="/tern/careers">Careers</a> <a href="/tern/alder-gate">More</a>`,
		"/tern/alder-gate": "Alder Gate\nHandover: Q4 2028",
		"/blog/a":          "Alder Gate is due in 2027.",
	}, "/blog/a")
	w.options.ReleaseDir = writeRelease(t)
	answer := w.ask(t, "When will Alder Gate be ready?")
	expect(t, answer, "FOUND map=NO_DATA search=FOUND developer_site=FOUND\nHandover: Q4 2028 [primary]\nAlder Gate is due in 2027. [unknown]")
	if answer.Steps[2].Read != 1 {
		t.Errorf("got %+v", answer.Steps)
	}
}

func TestSourcesAreKeptByRelevanceAndAuthority(t *testing.T) {
	const official, blog, farm = "\nCompletion is expected in 2028. [primary]", "\nZephyr Tower is due in 2027. [unknown]",
		"\nZephyr Tower will be handed over in 2026. [low]"
	w := newWeb(t, rivals, "/farm/a", "/official/budget", "/blog/a", "/official/a")
	for mode, want := range map[authority.Mode]string{
		authority.Prefer: official + blog + farm, authority.Strict: official + blog, authority.Off: farm + blog + official,
	} {
		w.options.Authority = mode
		expect(t, w.ask(t, handover), "FOUND search=FOUND"+want)
	}
	w.options.Authority, w.options.PerDomain = authority.Prefer, 1
	expect(t, w.ask(t, handover), "FOUND search=FOUND"+official)
}

func TestTheFanOutReturnsToAnAuthority(t *testing.T) {
	w := newWeb(t, map[string]string{
		"/official/a": "The council has approved Zephyr Tower.", "/official/deep": "Zephyr Tower must be complete by 2028.",
	}, "/official/a", "/official/deep")
	expect(t, w.ask(t, handover), "FOUND search=FOUND\nZephyr Tower must be complete by 2028. [primary]")
	w.options.Authority = authority.Off
	expect(t, w.ask(t, handover), "NO_DATA search=NO_DATA")
}

func TestNothingFoundIsNotAFailure(t *testing.T) {
	w := newWeb(t, rivals, "/official/a", "/blog/a")
	expect(t, w.ask(t, "Who is the architect of Zephyr Tower?"), "NO_DATA search=NO_DATA")
	expect(t, w.ask(t, "When will Nimbus Tower be handed over?"), "NO_DATA search=NO_DATA")
	w.options.Search.URL += "/gone/search"
	failed := w.ask(t, handover)
	if expect(t, failed, "FAILED search=FAILED"); len(failed.Problems) != 1 {
		t.Errorf("got %v", failed.Problems)
	}
	if _, err := ask.Research(t.Context(), " ? ", w.options); !errors.Is(err, ask.ErrBadQuestion) {
		t.Errorf("got %v", err)
	}
}

func TestAQuestionAskedAgainMakesNoRequest(t *testing.T) {
	const want = "FOUND search=FOUND\nCompletion is expected in 2028. [primary]"
	w := newWeb(t, rivals, "/official/a")
	w.ask(t, handover)
	w.requests.Store(0)
	expect(t, w.ask(t, handover), want)
	w.options.Offline = true
	expect(t, w.ask(t, handover), want)
	if expect(t, w.ask(t, "Where is Nimbus Tower?"), "FAILED search=FAILED"); w.requests.Load() != 0 {
		t.Errorf("%d requests", w.requests.Load())
	}
	w.options.Offline, w.options.Fresh = false, true
	if expect(t, w.ask(t, handover), want); w.requests.Load() == 0 {
		t.Error("nothing was fetched afresh")
	}
}

func TestAModelsSentenceMustBeBorneOut(t *testing.T) {
	claim := func(passage int, quote, text string) map[string]any {
		return map[string]any{"passage": passage, "quote": quote, "text": text}
	}
	model := llmtest.Start(t,
		llmtest.JSON(map[string]any{"queries": []string{"Zephyr Tower permit", "cheap flights"}}),
		llmtest.JSON(map[string]any{"sentences": []any{
			claim(1, "completion is expected in 2028", "Zephyr Tower should be finished in 2028."),
			claim(1, "Completion is expected in 2025", "It is expected in 2025."),
			claim(1, "Completion is expected", "Completion is expected in 2025."),
			claim(1, "Completion is expected in 2028", "Gull Estates expects completion in 2028."),
			claim(1, "Zephyr Tower", "Zephyr Tower is cancelled."),
			claim(9, "Completion is expected in 2028", "It is due in 2028."),
		}}))
	w := newWeb(t, rivals, "/official/a")
	w.options.Model = model.Endpoint
	w.options.Model.InputPrice = 1000
	answer := w.ask(t, handover)
	expect(t, answer, "FOUND search=FOUND\nZephyr Tower should be finished in 2028. [primary]")
	if want := (ask.Usage{Calls: 2, InputTokens: 200, OutputTokens: 40, Cost: 0.2}); answer.Usage != want || answer.Dropped != 5 {
		t.Errorf("got %+v", answer)
	}
	searched := strings.Join(answer.Steps[0].Requests, "|")
	if !strings.Contains(searched, "permit") || strings.Contains(searched, "flights") {
		t.Errorf("searched for %s", searched)
	}
	if again := w.ask(t, handover); again.Usage.Calls != 0 || again.Method != "model" {
		t.Errorf("asked again: %+v", again)
	}
}

func TestAFailingModelLeavesQuotations(t *testing.T) {
	w := newWeb(t, rivals, "/official/a")
	w.options.Model = llmtest.Start(t, llmtest.Reply{Status: 500}).Endpoint
	answer := w.ask(t, handover)
	expect(t, answer, "FOUND search=FOUND\nCompletion is expected in 2028. [primary]")
	if answer.Method != "quotes" || len(answer.Problems) != 1 || answer.Problems[0].Reason != "model_unavailable" {
		t.Errorf("got %+v", answer)
	}
}
