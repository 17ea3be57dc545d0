package review

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/recall"
)

// Memory is something that the newsroom remembers.
type Memory = recall.Item

// recall returns the notes that match the names in a question, or are about one of its sources. It asks no model, to stay quick.
func (s *sitting) recall(question *Question) []Memory {
	const mostShown = 3
	if s.options.Blind {
		return nil
	}
	var situation recall.Situation
	about := []string{inWords(question.FactType)}
	for _, span := range question.Title {
		if span.Marked {
			about = append(about, span.Text)
		}
	}
	for _, quote := range question.Quotes {
		if address, err := url.Parse(quote.URL); err == nil {
			situation.Domains = append(situation.Domains, address.Hostname())
		}
	}
	situation.About = strings.Join(about, "\n")
	bank := recall.Fold(s.history.Ledger)
	// A note on an organisation or a sender counts wherever it matches, and one that does not match only in its own scope.
	usable := bank.Usable(situation)
	notes := slices.DeleteFunc(slices.Clone(bank.Memories), func(known *recall.Known) bool {
		return known.Rule != nil || known.For != "" && known.Class != schemas.EditFactual || known.Record().Faded()
	})
	ranked := slices.DeleteFunc(new(recall.Ranker).Notes(context.Background(), notes, situation.About, len(notes)), func(item Memory) bool {
		return item.Relevance == 0 && !slices.Contains(usable, bank.Get(item.ID))
	})
	return ranked[:min(len(ranked), mostShown)]
}

// happeningIn gives a value that cannot be read as the title, so that it can still be rejected.
func happeningIn(verdict *schemas.Verdict) schemas.Happening {
	happening, err := schemas.ParseHappening(verdict.Value)
	if err != nil {
		happening.Title = verdict.Value
	}
	happening.Title = oneLine(happening.Title)
	return happening
}

// phraseNews asks about a story or an event, neither of which is a record.
func phraseNews(pattern string, verdict *schemas.Verdict) Text {
	if verdict.FactType == schemas.FactStory {
		headline := verdict.Value
		if len(verdict.Evidence) > 0 {
			headline = cmp.Or(verdict.Evidence[0].Title, headline)
		}
		return fill(pattern, map[string]string{"subject": oneLine(headline)})
	}
	happening := happeningIn(verdict)
	occasion := "on " + inLocalTime(happening.Start)
	if happening.End != "" && happening.End != happening.Start {
		occasion += " to " + strings.TrimPrefix(inLocalTime(happening.End), dayOf(happening.Start)+", ")
	}
	// A series keeps the zone of its file, where a single event is given in the market's.
	if happening.Rule != "" && happening.TimeZone == "UTC" {
		occasion += " UTC"
	}
	if happening.Location != "" {
		occasion += ", at " + oneLine(happening.Location)
	}
	if happening.Cancelled {
		pattern = "Is “{subject}”, {value}, called off?"
	}
	return fill(pattern, map[string]string{"subject": happening.Title, "value": occasion})
}

func dayOf(moment string) string {
	date, _, _ := strings.Cut(moment, "T")
	if day, err := time.Parse(time.DateOnly, date); err == nil {
		return day.Format("Mon 2 Jan 2006")
	}
	return oneLine(moment)
}

func inLocalTime(moment string) string {
	if at, err := time.Parse(time.RFC3339, moment); err == nil {
		return dayOf(moment) + at.Format(", 15:04")
	}
	return dayOf(moment)
}

// eventNotes show the rest of what the approval of an event would publish.
func eventNotes(verdict *schemas.Verdict) []string {
	if verdict.FactType != schemas.FactEvent {
		return nil
	}
	happening := happeningIn(verdict)
	var notes []string
	if slices.ContainsFunc(verdict.Evidence, func(evidence schemas.Evidence) bool { return evidence.Restricted }) {
		notes = append(notes, "It comes from private mail.")
	}
	for _, detail := range [][2]string{{"It repeats: ", happening.Rule}, {"Description: ", happening.Description}, {"Link: ", happening.URL}} {
		if detail[1] != "" {
			notes = append(notes, detail[0]+oneLine(detail[1]))
		}
	}
	if happening.PlaceID == "" {
		notes = append(notes, "Its place was not found in the graph.")
	}
	return notes
}
