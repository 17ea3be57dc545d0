package mention

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/namescan"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

const (
	longestPerson       = 4 // words
	longestOrganisation = 8
)

// Newsmaker is the name of a person or an organisation in a text.
type Newsmaker struct {
	Span
	// Name is as the list has it.
	Name string
	Kind schemas.NewsmakerKind
}

// Discover returns the people and organisations that a text introduces: by a title, a verb of speech, or a word such as "Trust".
func Discover(text prose.Text) []Newsmaker {
	var found []Newsmaker
	for i := range text.Sentences {
		sentence := &text.Sentences[i]
		if sentence.Capitalised() {
			continue
		}
		for at := 0; at < len(sentence.Words); at++ {
			run := Span{i, at, endOfName(text, sentence, at)}
			if run.To == at {
				found = appendUncased(found, text, run)
				continue
			}
			if span, kind := judge(text, run); kind != "" {
				found = append(found, Newsmaker{span, WithoutPossessive(span.Quote(text)), kind})
			}
			at = run.To - 1
		}
	}
	return found
}

// WithoutPossessive takes the 's off a name.
func WithoutPossessive(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, "'s"), "’s")
}

// appendUncased takes the two words after a title for a name, in a script that has no capitals.
func appendUncased(found []Newsmaker, text prose.Text, title Span) []Newsmaker {
	const nameWords = 2
	sentence := &text.Sentences[title.Sentence]
	name := Span{title.Sentence, title.From + 1, title.From + 1 + nameWords}
	if sentence.Words[title.From].Lower || !text.Is(prose.Titles, sentence.Folded(title.From)) || name.To > len(sentence.Words) ||
		text.Has(prose.Common, sentence.Words[name.From:name.To]) || sentence.Words[title.From].Upper {
		return found
	}
	return append(found, Newsmaker{name, name.Quote(text), schemas.NewsmakerPerson})
}

// endOfName returns the word after a run of capitalised words, which is its start if there is none.
func endOfName(text prose.Text, sentence *prose.Sentence, start int) int {
	isName := func(at int) bool {
		word := sentence.Words[at]
		isInitial := len(word.Folded) == 1 && strings.HasPrefix(sentence.Gap(at+1), ".")
		return word.Upper && (isInitial || !text.Is(prose.Common, word.Folded) && !text.IsCalendarWord(word.Folded))
	}
	if !isName(start) {
		return start
	}
	end := start + 1
	for at := end; at < len(sentence.Words); at++ {
		before := sentence.Quote(at-1, at)
		gap := sentence.Gap(at)
		isShort := len(before) == 1 || text.Is(prose.Titles, sentence.Folded(at-1))
		switch {
		case gap != " " && gap != "-" && gap != " & " && (gap != ". " || !isShort), WithoutPossessive(before) != before:
			return end
		case isName(at):
			end = at + 1
		case at > end || !text.Is(prose.Joiners, sentence.Folded(at)):
			return end
		}
	}
	return end
}

// judge returns the part of a run that is a name, and what it names. The kind is empty if nothing shows that.
func judge(text prose.Text, run Span) (Span, schemas.NewsmakerKind) {
	sentence := &text.Sentences[run.Sentence]
	person, titled := run, text.Is(prose.Titles, sentence.Folded(run.From-1))
	for at := run.From; at < run.To-1; at++ {
		if text.Is(prose.Titles, sentence.Folded(at)) {
			person.From, titled = at+1, true
		}
	}
	words := sentence.Words[person.From:person.To]
	switch {
	case len(words) < 2 || len(words) > longestOrganisation || text.Is(prose.Joiners, words[0].Folded):
		return run, ""
	case text.Has(prose.Organisations, words):
		return person, schemas.NewsmakerOrganisation
	case len(words) > longestPerson || text.Has(prose.Titles, words),
		text.Is(prose.Streets, words[len(words)-1].Folded) || text.Is(prose.Buildings, words[len(words)-1].Folded):
		return run, ""
	}
	const appositionWords = 3
	after := sentence.Words[run.To:min(run.To+appositionWords, len(sentence.Words))]
	isDescribed := sentence.Gap(run.To) == ", " && text.Has(prose.Titles, after) && !isTitledName(text, sentence, run.To)
	speaks := text.Is(prose.Speech, sentence.Folded(run.To)) || isDescribed
	// In "a spokesman for Oak Lane said" and "she said Oak Lane was", the verb is not the name's.
	speaks = speaks && !text.Is(prose.At, sentence.Folded(run.From-1)) && !text.Is(prose.Joiners, sentence.Folded(run.From-1))
	isQuoted := text.Is(prose.Speech, sentence.Folded(run.From-1)) && strings.ContainsAny(sentence.Gap(run.From-1), ",”\"»")
	if titled || speaks || isQuoted {
		return person, schemas.NewsmakerPerson
	}
	return run, ""
}

// isTitledName reports the start of "Sgt. Ann Lee", whose title is not that of the name before it.
func isTitledName(text prose.Text, sentence *prose.Sentence, at int) bool {
	end := endOfName(text, sentence, at)
	return end-at > 2 && text.Is(prose.Titles, sentence.Folded(at)) && !text.Has(prose.Titles, sentence.Words[end-2:end]) &&
		!text.Has(prose.Joiners, sentence.Words[at:end])
}

// List finds known people and organisations.
type List struct {
	scanner *namescan.Scanner
	entries []schemas.Newsmaker
}

// NewList indexes those of some newsmakers that may stand in a corpus. Of two spellings of one name, it keeps the first.
func NewList(entries []schemas.Newsmaker, corpus Corpus) (*List, error) {
	list, seen := &List{}, map[string]bool{}
	var spellings []string
	for _, entry := range entries {
		if key := names.Fold(entry.Name); !seen[key] && entry.Kind != schemas.NewsmakerSender && corpus.vocabulary.MayHold(entry.Name) {
			list.entries, spellings, seen[key] = append(list.entries, entry), append(spellings, entry.Name), true
		}
	}
	var err error
	list.scanner, err = namescan.New(spellings)
	return list, err
}

// Find returns the listed names in a text, in order.
func (l *List) Find(text prose.Text, setting Setting) []Newsmaker {
	var found []Newsmaker
	for i, sentence := range text.Sentences {
		for _, match := range l.scanner.Find(sentence.Text) {
			span, hasWords := spanOf(text, i, match)
			if entry := l.entries[slices.Min(match.Names)]; hasWords && (setting == Casual || !sentence.Words[span.To-1].Lower) {
				found = append(found, Newsmaker{span, entry.Name, entry.Kind})
			}
		}
	}
	return found
}
