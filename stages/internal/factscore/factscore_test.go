package factscore

import (
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/provenance"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "1000")
	os.Exit(m.Run())
}

// says returns a grounded statement of a document that is its own family.
func says(family, channel, value string, changes ...func(*Statement)) *Statement {
	statement := &Statement{
		Subject: "news/p", Value: value, Source: schemas.SourceID("news/" + family), Channel: channel, Lineage: provenance.Of(family),
		Snippet: family + ": " + value, Extraction: &Extraction{Grounded: true, Accuracy: 1},
	}
	for _, change := range changes {
		change(statement)
	}
	return statement
}

func on(day int) func(*Statement) {
	return func(s *Statement) { s.Extraction.Date = time.Date(2026, 1, day, 0, 0, 0, 0, time.UTC) }
}

func demoted(bits float64) func(*Statement) {
	return func(s *Statement) { s.Extraction.Demotion = bits }
}

func ungrounded(s *Statement) { s.Extraction.Grounded = false }
func misread(s *Statement)    { s.Extraction.Accuracy = 0.8 }
func restricted(s *Statement) { s.Restricted = true }

// verdicts returns the verdict on each value, by value.
func verdicts(factType schemas.FactType, statements ...*Statement) map[string]schemas.Verdict {
	field, _ := fields.Get(factType)
	scorer, found := Scorer{Field: field}, map[string]schemas.Verdict{}
	values := scorer.Group(statements)
	for _, value := range values {
		found[value.Lead().Value] = gate.Decide(scorer.Score(value, scorer.Rivals(value, values)).Claim, schemas.DefaultGate().Facts)
	}
	return found
}

func TestThePapersFactRecord(t *testing.T) {
	got := verdicts("parent", says("emaar", "developer", "Meydan", demoted(0.40/math.Ln2)))["Meydan"]
	if want := 1 / (1 + math.Exp(-(0.25 - 0.40))); math.Abs(got.Score-want) > 1e-4 || fmt.Sprintf("%.2f", got.Score) != "0.46" {
		t.Errorf("the score is %v, want %v", got.Score, want)
	}
	if got.Region != schemas.RegionReview {
		t.Errorf("it went to %s", got.Region)
	}
}

func TestOneWeakAgreementAgainstTwoStrongContradictions(t *testing.T) {
	alone := verdicts("units", says("emaar", "developer", "310"))["310"]
	agreed := verdicts("units", says("emaar", "developer", "310"), says("blog", "mention", "310"))["310"]
	disputed := verdicts("units",
		says("emaar", "developer", "310"), says("blog", "mention", "310"), says("land", "registry", "280"), says("maps", "commercial_map", "280"),
	)["310"]
	if agreed.Score <= alone.Score || disputed.Score >= alone.Score || disputed.Region == schemas.RegionAccept {
		t.Errorf("alone %v, with the agreement %v, and disputed %v", alone.Score, agreed.Score, disputed.Score)
	}
}

func TestRouting(t *testing.T) {
	const sentence = "the tower will have 1 floor more than was first planned by its makers"
	quoting := func(s *Statement) { s.Snippet = sentence }
	for name, test := range map[string]struct {
		statements []*Statement
		want       string
	}{
		"one article":               {[]*Statement{says("a", "web", "1")}, "0.70 review"},
		"two independent ones":      {[]*Statement{says("a", "web", "1", on(1)), says("b", "web", "1", on(20))}, "0.83 accept"},
		"two of one family":         {[]*Statement{says("a", "web", "1"), says("a", "web", "1")}, "0.70 review"},
		"two in one week":           {[]*Statement{says("a", "web", "1", on(1)), says("b", "web", "1", on(3))}, "0.70 review"},
		"two with one sentence":     {[]*Statement{says("a", "web", "1", quoting), says("b", "web", "1", quoting)}, "0.70 review"},
		"a failed grounding":        {[]*Statement{says("a", "registry", "1", ungrounded)}, "0.30 reject"},
		"which corroborates none":   {[]*Statement{says("a", "web", "1"), says("b", "registry", "1", ungrounded)}, "0.70 review"},
		"and contradicts none":      {[]*Statement{says("a", "web", "1"), says("b", "registry", "2", ungrounded)}, "0.70 review"},
		"a doubtful extraction":     {[]*Statement{says("a", "developer", "1", misread)}, "0.68 review"},
		"a demotion is bounded":     {[]*Statement{says("a", "registry", "1", demoted(99))}, "0.70 review"},
		"and never raises":          {[]*Statement{says("a", "web", "1", demoted(-9))}, "0.70 review"},
		"a demoted weak agreement":  {[]*Statement{says("a", "osm", "1"), says("b", "web", "1", demoted(3))}, "0.82 accept"},
		"a weak rival":              {[]*Statement{says("a", "osm", "1"), says("b", "web", "2")}, "0.82 accept"},
		"two make a strong one":     {[]*Statement{says("a", "osm", "1"), says("b", "web", "2"), says("c", "web", "2")}, "0.52 review"},
		"a restricted rival":        {[]*Statement{says("a", "osm", "1"), says("b", "registry", "2", restricted)}, "0.82 accept"},
		"a rival family counts one": {[]*Statement{says("a", "registry", "1"), says("b", "osm", "2"), says("b", "osm", "3")}, "0.87 accept"},
		"a later word supersedes":   {[]*Statement{says("a", "developer", "1", on(1)), says("a", "developer", "2", on(2))}, "0.26 reject"},
		"an earlier one does not":   {[]*Statement{says("a", "developer", "1", on(2)), says("a", "developer", "2", on(1))}, "0.85 accept"},
		"undated, a person chooses": {[]*Statement{says("a", "developer", "1"), says("a", "developer", "2")}, "0.85 review"},
	} {
		verdict := verdicts("floors", test.statements...)["1"]
		if got := fmt.Sprintf("%.2f %s", verdict.Score, verdict.Region); got != test.want {
			t.Errorf("%s: got %s, want %s: %v", name, got, test.want, verdict.Terms)
		}
	}
}

func drawStatements(t *rapid.T) []*Statement {
	statements := make([]*Statement, rapid.IntRange(1, 8).Draw(t, "count"))
	for i := range statements {
		family := rapid.SampledFrom([]string{"a", "b", "c", "d", "e"}).Draw(t, "family")
		statement := says(family, rapid.SampledFrom(channels.Names()).Draw(t, "channel"),
			rapid.SampledFrom([]string{"2028", "2028-Q1", "2028-Q4", "2029", "soon"}).Draw(t, "value"),
			demoted(rapid.SampledFrom([]float64{0, 0, 0.5, 2, 9}).Draw(t, "demotion")))
		statement.Source += schemas.SourceID(fmt.Sprint(i))
		statement.Restricted = rapid.IntRange(0, 5).Draw(t, "restricted") == 5
		statement.Extraction.Grounded = rapid.IntRange(0, 5).Draw(t, "grounded") < 5
		statement.Extraction.Accuracy = rapid.SampledFrom([]float64{1, 0.9, 0.7}).Draw(t, "accuracy")
		if day := rapid.IntRange(0, 30).Draw(t, "day"); day > 0 {
			on(day)(statement)
		}
		statements[i] = statement
	}
	return statements
}

func TestADemotionRaisesNoScore(t *testing.T) {
	rank := []schemas.Region{schemas.RegionReject, schemas.RegionReview, schemas.RegionAccept}
	rapid.Check(t, func(t *rapid.T) {
		statements := drawStatements(t)
		before := verdicts("delivery_date", statements...)
		rapid.SampledFrom(statements).Draw(t, "demoted").Extraction.Demotion += rapid.Float64Range(0, 20).Draw(t, "more")
		for value, after := range verdicts("delivery_date", statements...) {
			earlier := before[value]
			if after.Score > earlier.Score+1e-12 || slices.Index(rank, after.Region) > slices.Index(rank, earlier.Region) {
				t.Fatalf("%s rose from %v to %v", value, earlier.Terms, after.Terms)
			}
			if lost := logOdds(earlier.Score) - logOdds(after.Score); lost > load().MaxDemotion+1e-9 || after.Basis != earlier.Basis {
				t.Fatalf("%s lost %v bits, or its basis", value, lost)
			}
		}
	})
}

func TestTheOrderOfStatementsDoesNotMatter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		statements := drawStatements(t)
		shuffled := rapid.Permutation(statements).Draw(t, "order")
		if diff := cmp.Diff(verdicts("delivery_date", statements...), verdicts("delivery_date", shuffled...)); diff != "" {
			t.Fatal(diff)
		}
	})
}
