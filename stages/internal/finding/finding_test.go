package finding

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
)

func samplesOf(t testing.TB, name string) Samples {
	t.Helper()
	var text []byte
	for _, file := range []string{"known", name} {
		part, err := fs.ReadFile(data.Files, "research/samples/"+file+".yaml")
		if err != nil {
			t.Fatal(err)
		}
		text = append(text, part...)
	}
	samples, err := ParseSamples(text)
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func knownPlaces(t testing.TB) *Gazetteer {
	t.Helper()
	known, err := samplesOf(t, "tuning").Gazetteer()
	if err != nil {
		t.Fatal(err)
	}
	return known
}

func read(t testing.TB, options Options, source Source) ([]Finding, []schemas.Problem) {
	t.Helper()
	findings, problems, err := New(options).Read(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	return findings, problems
}

func textSource(text string) Source {
	return Source{Document: schemas.Document{ID: "doc", Text: text}}
}

func summary(findings []Finding) string {
	var lines []string
	for _, found := range findings {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s=%s %s", found.Place(), found.Field, found.Value, found.Language)))
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "; ")
}

func TestRulesMakeNoMistakeOnTheTuningSamples(t *testing.T) {
	const mostMissed = 10
	measured, err := Measure(t.Context(), Options{}, samplesOf(t, "tuning"))
	if err != nil {
		t.Fatal(err)
	}
	mistakes := strings.Join(measured.Rules.Mistakes, "\n")
	if len(measured.Rules.Mistakes) > mostMissed || strings.Contains(mistakes, ": wrong ") || measured.Rules.Ungrounded > 0 {
		t.Errorf("%d ungrounded, and:\n%s", measured.Rules.Ungrounded, mistakes)
	}
}

func TestTheShippedAccuracyIsThatOfTheRules(t *testing.T) {
	measured, err := Measure(t.Context(), Options{}, samplesOf(t, "held-out"))
	if err != nil {
		t.Fatal(err)
	}
	rules := Accuracy{}
	for reader, tallies := range shipped() {
		if !strings.Contains(reader, " ") {
			rules[reader] = tallies
		}
	}
	if got := string(measured.Accuracy.YAML()); got != string(rules.YAML()) {
		t.Errorf("regenerate data/research/accuracy.yaml as docs/reading.md says; the rules now give:\n%s", got)
	}
}

func TestABrochureHasItsNameAcceptedAndItsLocationReviewed(t *testing.T) {
	const semantic, geographic = 0.85, 0.5622
	gate := schemas.DefaultGate().Facts
	findings, _ := read(t, Options{}, textSource("AVOCET\nby Tern Homes\n\fAvocet is a 24-storey tower.\n\fSite: 25.1873, 55.2741\n\f"))
	byField := map[schemas.FactType]Finding{}
	for _, found := range findings {
		byField[found.Field] = found
	}
	if name := byField["name"]; name.Value != "Avocet" || name.Page != 1 || semantic*name.Accuracy < gate.Accept {
		t.Errorf("the name is %+v", name)
	}
	if location := byField["location"]; location.Page != 3 || geographic*location.Accuracy < gate.Review {
		t.Errorf("the location is %+v", location)
	}
}

func TestAccuracy(t *testing.T) {
	own, err := ParseAccuracy([]byte("model good: {floors: {right: 99, of: 100}, units: {right: 1, of: 20}}\n" +
		"launch: {name: {right: 1, of: 1}}"))
	if err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		reader    string
		field     schemas.FactType
		low, high float64
	}{
		{"model good", "floors", 0.97, 0.98},
		{"model good", "units", 0.05, 0.2},
		{"model good", "status", 0.7, 0.7},
		{"model other", "floors", 0.7, 0.7},
		{"vision other", "location", 0.81, 0.81},
		{"launch", "name", 0.75, 0.85},
		{"markup", "phone", 0.95, 0.98},
	} {
		if got := own.of(test.reader, test.field); got < test.low || got > test.high {
			t.Errorf("%s, %s: got %v", test.reader, test.field, got)
		}
	}
	if again, err := ParseAccuracy(own.YAML()); err != nil || string(again.YAML()) != string(own.YAML()) {
		t.Errorf("the table does not survive writing: %v", err)
	}
	for text, want := range map[string]string{
		"":                                    "empty",
		"model: {}":                           "is none of",
		"launch: {colour: {right: 1, of: 1}}": "no field",
		"launch: {name: {right: 2, of: 1}}":   "2 right of 1",
		"launch: {name: {confidence: 1}}":     "confidence",
	} {
		if _, err := ParseAccuracy([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestUnifyJoinsTheLanguagesOfOneProject(t *testing.T) {
	options := Options{Gazetteer: knownPlaces(t)}
	var findings []Finding
	for _, text := range []string{
		"أطلقت دار الرمال مشروع «لؤلؤة الخور» السكني في الواحة، ويضم ٢٤٠ شقة.",
		"Dar Al Rimal has launched Creek Pearl (لؤلؤة الخور) in Al Waha. It is residential.",
		"Dar Al Rimal has launched Creek Pearl in Port Sorrel. It is residential.",
	} {
		found, _ := read(t, options, textSource(text))
		findings = append(findings, found...)
	}
	const want = "creek-pearl developer=Dar Al Rimal; creek-pearl name=Creek Pearl; creek-pearl name=لؤلؤة الخور ar; " +
		"creek-pearl parent=Al Waha; creek-pearl status=announced; creek-pearl units=240"
	if got := summary(Unify(findings, options.Gazetteer)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// A place lasts only while its name is found, so knowing it must change nothing but its entity.
func TestALaunchReadsTheSameOnceItsPlaceIsKnown(t *testing.T) {
	for _, sample := range samplesOf(t, "tuning").Samples {
		first, _ := read(t, Options{}, sample.Source())
		var places []Place
		for _, found := range first {
			if found.Field == schemas.FactName && found.Value == found.Subject {
				places = append(places, Place{ID: schemas.EntityID(Key(found.Value)), Type: "building", Names: []string{found.Value}, Announced: true})
			}
		}
		known, err := NewGazetteer(places)
		if err != nil {
			t.Fatal(err)
		}
		if second, _ := read(t, Options{Gazetteer: known}, sample.Source()); summary(second) != summary(first) {
			t.Errorf("%s:\nfirst  %s\nsecond %s", sample.ID, summary(first), summary(second))
		}
	}
}

func TestNamesakesAndLongerNamesAreNotTheKnownPlace(t *testing.T) {
	known, err := NewGazetteer([]Place{
		{ID: "a", Type: "building", Names: []string{"Park Tower"}}, {ID: "b", Type: "building", Names: []string{"Park Tower"}},
		{ID: "c", Type: "building", Names: []string{"Alder Gate"}}, {ID: "d", Type: "building", Names: []string{"The Residences"}},
	})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"Alder Gate has 30 floors.":                        "c floors=30",
		"We hear that Park Tower has 30 floors.":           "",
		"We hear that Alder Gate II has 30 floors.":        "",
		"We hear that the alder gate has 30 floors.":       "",
		"We hear that The Residences has 30 floors.":       "",
		"Alder Gate is open. Birch Heights got 30 floors.": "",
	} {
		if got, _ := read(t, Options{Gazetteer: known}, textSource(text)); summary(got) != want {
			t.Errorf("%q: got %q, want %q", text, summary(got), want)
		}
	}
}

func TestAHugeDocumentIsReadInPart(t *testing.T) {
	text := "Tern Homes has launched Avocet, a 24-storey tower. " + strings.Repeat("x", 4*mostTextBytes)
	findings, problems := read(t, Options{}, textSource(text))
	if len(findings) == 0 || len(problems) != 1 || problems[0].Reason != ReasonPartlyRead {
		t.Errorf("got %s, and %v", summary(findings), problems)
	}
}

func TestEveryFindingOfTheRulesIsGrounded(t *testing.T) {
	options, samples := Options{Gazetteer: knownPlaces(t)}, samplesOf(t, "tuning").Samples
	rapid.Check(t, func(r *rapid.T) {
		source := rapid.SampledFrom(samples).Draw(r, "sample").Source()
		other, text := rapid.SampledFrom(samples).Draw(r, "other").Text, source.Document.Text
		source.Document.Text = text[:rapid.IntRange(0, len(text)).Draw(r, "end")] + rapid.String().Draw(r, "noise") +
			other[rapid.IntRange(0, len(other)).Draw(r, "start"):]
		findings, _ := read(t, options, source)
		for _, found := range findings {
			field, _ := fields.Get(found.Field)
			if err := Evidence(&source.Document).Check(field, found.Value, found.Snippet, false); err != nil || found.Accuracy <= 0 {
				r.Fatalf("%+v: %v", found, err)
			}
		}
	})
}

func BenchmarkRead(b *testing.B) {
	extractor, samples, size := New(Options{Gazetteer: knownPlaces(b)}), samplesOf(b, "tuning").Samples, 0
	for _, sample := range samples {
		size += len(sample.Text)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for _, sample := range samples {
			if _, _, err := extractor.Read(b.Context(), sample.Source()); err != nil {
				b.Fatal(err)
			}
		}
	}
}
