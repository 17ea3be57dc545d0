package prose_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// written is a Thursday.
var written = time.Date(2026, time.March, 12, 0, 0, 0, 0, time.UTC)

func TestDates(t *testing.T) {
	for _, test := range []struct{ language, text, want string }{
		{"en", "It will open on Saturday 28 March at 7.30pm.", "2026-03-28 19:30"},
		{"en", "Doors open at 7pm on March 28th, 2027.", "2027-03-28 19:00"},
		{"en", "The fair is on the 3rd of April, 2-4pm.", "2026-04-03 14:00"},
		{"en", "It was robbed on Monday.", "2026-03-09"},
		{"en", "They will meet on Monday.", "2026-03-16"},
		{"en", "It was sold on 20 December.", "2025-12-20"},
		{"en", "It shut yesterday and opens tomorrow at noon.", "2026-03-11, 2026-03-13 12:00"},
		{"en", "It is closed until 2026-04-01.", "2026-04-01 bound"},
		{"en", "The 12 may stay until 03/04/2026, or 31 February.", ""},
		{"de", "Das Fest findet am 22. März um 10 Uhr statt.", "2026-03-22 10:00"},
		{"fr", "Le concert aura lieu le 1er avril à 19h30.", "2026-04-01 19:30"},
		{"es", "La feria será el 5 de abril a las 18:00.", "2026-04-05 18:00"},
		{"ar", "يقام المهرجان يوم ١٤ مارس في الحديقة.", "2026-03-14"},
	} {
		text := prose.Parse("", test.text, test.language)
		var got []string
		for _, date := range text.Dates(&text.Sentences[1], written) {
			words := date.Day.Format(time.DateOnly)
			if date.Timed {
				words = date.Day.Add(date.Clock).Format("2006-01-02 15:04")
			}
			if date.Bound {
				words += " bound"
			}
			got = append(got, words)
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%s gives %q, want %q", test.text, got, test.want)
		}
	}
}

func TestDatesLieWithinTheirSentence(t *testing.T) {
	pieces := []string{"March", "1", "19", "2026", "st", "h", "pm", "at", "of", "to", "Monday", "next", "noon", " ", " ", ":", ".", "-", ","}
	rapid.Check(t, func(t *rapid.T) {
		body := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), rapid.SampledFrom([]string{"", " "}).Draw(t, "gap"))
		text := prose.Parse("", body, rapid.SampledFrom([]string{"en", "fr"}).Draw(t, "language"))
		for _, sentence := range text.Sentences {
			for _, date := range text.Dates(&sentence, written) {
				if date.From < 0 || date.From >= date.To || date.To > len(sentence.Words) || date.Clock >= 24*time.Hour {
					t.Fatalf("%q has %+v", sentence.Text, date)
				}
			}
		}
	})
}
