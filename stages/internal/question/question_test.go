package question

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var market = []Known{
	{Name: "Alder Gate"}, {Name: "Alder"}, {Name: "The Address"}, {Name: "Pool"}, {Name: "Where"}, {Name: "Bank of Wren"},
	{Name: "برج الميناء"}, {Name: "東京タワー"}, {Name: "Old Quay", Setting: true},
}

func parse(text string) *Question {
	mentioned := Mentions(text)
	return Parse(text, slices.DeleteFunc(slices.Clone(market), func(known Known) bool { return !mentioned(known.Name) }))
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"When will Alder Gate be handed over?":             `["Alder Gate"] [completion handover] []`,
		"who is developing alder gate in old quay":         `["alder gate" "old quay"] [developer] []`,
		"In Old Quay, how tall is Zephyr Tower 2?":         `["Zephyr Tower 2" "Old Quay"] [floors] []`,
		"How many floors has Alder Gate 2?":                `["Alder Gate 2"] [floors] []`,
		"Is Alder Gate Old Quay finished?":                 `["Alder Gate" "Old Quay"] [completion handover] []`,
		"Does Alder Gate have a pool?":                     `["Alder Gate"] [] [pool]`,
		"Where is The Address?":                            `["The Address"] [location] []`,
		"What is the address of the Bank of Wren's office": `["Bank of Wren"] [location] [office]`,
		`who built "delivery wharf"`:                       `["delivery wharf"] [developer] []`,
		"when is zephyr tower ready":                       `[] [completion handover] [zephyr tower]`,
		"متى موعد تسليم برج الميناء؟":                      `["برج الميناء"] [completion handover] []`,
		"東京タワーの高さ":                                         `["東京タワー"] [] [の 高 さ]`,
	} {
		q := parse(text)
		var aspects []string
		for _, aspect := range q.Aspects {
			aspects = append(aspects, aspect.Search)
		}
		if got := fmt.Sprintf("%q %v %v", q.Names, aspects, q.Words); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestQueries(t *testing.T) {
	got := parse("Who built Alder Gate, and how tall is it? site:x").Queries("Wrenhaven")
	want := []string{
		"Who built Alder Gate and how tall is it site x", `"Alder Gate" developer`, `"Alder Gate" floors`, `"Alder Gate" Wrenhaven`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWhichSentencesAnswer(t *testing.T) {
	const article = "Tern Homes has launched Zephyr Tower 2 in Old Quay. It will have 31\nfloors and a rooftop pool. " +
		"Handover is due in Q4 2028.\nThe harbour is busy. Ferries run daily. Lantern Court has 60 floors.\f" +
		"When is Zephyr Tower 2 ready in 2028? Zephyr Tower 2 will be complete one day."
	for text, want := range map[string]string{
		"How tall is Zephyr Tower 2?":           "It will have 31 floors and a rooftop pool.",
		"When will Zephyr Tower 2 be finished?": "Handover is due in Q4 2028.",
		"Who is behind Zephyr Tower 2?":         "Tern Homes has launched Zephyr Tower 2 in Old Quay.",
		"Where is Zephyr Tower 2?":              "Tern Homes has launched Zephyr Tower 2 in Old Quay.",
		"Has Zephyr Tower 2 a pool?":            "It will have 31 floors and a rooftop pool.",
		"when is lantern court ready":           "",
		"how tall is lantern court":             "Lantern Court has 60 floors.",
		"Who is the architect of Zephyr Tower?": "",
		"How tall is Zephyr Tower 3?":           "",
	} {
		var got []string
		for _, passage := range parse(text).Passages("Property news", article) {
			if passage.Answers {
				got = append(got, passage.Sentence)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q", text, got)
		}
	}
}

func TestAPassageIsTheDocumentsOwnWords(t *testing.T) {
	squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{" Alder Gate ", ". ", "\n", "\f", strings.Repeat("塔", 300)}))
		text := strings.Join(rapid.SliceOf(parts).Draw(t, "text"), "")
		for _, passage := range parse("Alder Gate "+rapid.String().Draw(t, "question")).Passages("Alder Gate", text) {
			if !strings.Contains(squeezed(text), squeezed(passage.Text)) {
				t.Fatalf("%q is not in the text", passage.Text)
			}
		}
	})
}
