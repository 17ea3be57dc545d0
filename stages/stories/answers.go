package stories

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/stories/internal/mention"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// mostAnswerBytes bounds an answer that is a sentence or a clause.
const mostAnswerBytes = 500

// tally finds what a story's accounts name most prominently.
type tally[Key comparable] struct {
	entries []*tallied[Key]
	byKey   map[Key]*tallied[Key]
}

// tallied is one thing that is named, with its first mention.
type tallied[Key comparable] struct {
	key     Key
	weight  float64
	account *account
	span    mention.Span
	// counted is the last account that named it, since each counts once.
	counted *account
}

// add weighs a mention by how early it stands. Give an account's mentions in order, and the accounts in the story's.
func (t *tally[Key]) add(key Key, a *account, span mention.Span, worth float64) {
	if t.byKey == nil {
		t.byKey = map[Key]*tallied[Key]{}
	}
	entry := t.byKey[key]
	if entry == nil {
		entry = &tallied[Key]{key: key, account: a, span: span}
		t.entries, t.byKey[key] = append(t.entries, entry), entry
	}
	// A headline shortens a name, and may give each word a capital.
	if entry.account == a && entry.span.Sentence == 0 {
		entry.span = span
	}
	if entry.counted != a {
		earlier := slices.IndexFunc(a.statements, func(statement mention.Span) bool { return statement.Sentence >= span.Sentence })
		if earlier < 0 {
			earlier = len(a.statements)
		}
		entry.weight, entry.counted = entry.weight+worth*(1+1/float64(1+earlier)), a
	}
}

// ranked returns the heaviest first, and of equals the first named.
func (t *tally[Key]) ranked() []*tallied[Key] {
	slices.SortStableFunc(t.entries, func(a, b *tallied[Key]) int { return cmp.Compare(b.weight, a.weight) })
	return t.entries
}

func (s *story) answerWho() {
	type named struct {
		name string
		kind schemas.NewsmakerKind
	}
	var mentions tally[named]
	for _, a := range s.accounts {
		for _, found := range a.newsmakers {
			mentions.add(named{found.Name, found.Kind}, a, found.Span, 1)
		}
	}
	for i, entry := range mentions.ranked() {
		if i == 0 {
			s.Who = entry.account.quote(entry.span)
			s.Who.Value = mention.WithoutPossessive(s.Who.Value)
		}
		if entry.key.kind == schemas.NewsmakerPerson {
			s.People = append(s.People, entry.key.name)
		} else {
			s.Organisations = append(s.Organisations, entry.key.name)
		}
	}
}

// answerWhat takes the first statement of the leading account that is no pleasantry, or else its title. On a page, a short
// one with a paragraph to itself is a caption or a teaser, and yields to a full one below it.
func (s *story) answerWhat() {
	const fullWords = 11
	a := s.accounts[0]
	statements := slices.DeleteFunc(slices.Clone(a.statements[:min(len(a.statements), leadStatements)]), func(span mention.Span) bool {
		return a.text.Starts(prose.Pleasantry, a.text.Sentences[span.Sentence].Words[span.From:]) > 0
	})
	if len(statements) > 0 {
		chosen := statements[0]
		full := slices.IndexFunc(statements, func(span mention.Span) bool { return span.To-span.From >= fullWords })
		if a.Kind == schemas.AccountArticle && full > 0 && full < topStatements &&
			a.text.Sentences[statements[1].Sentence].Paragraph != a.text.Sentences[chosen.Sentence].Paragraph {
			chosen = statements[full]
		}
		s.What = a.ground(strings.TrimSuffix(shortened(a.wording(chosen), mostAnswerBytes), "…"), chosen.Sentence)
		return
	}
	if title := a.text.Sentences[0].Text; title != "" {
		s.What = a.ground(title, 0)
	}
}

func (s *story) answerWhere() {
	// Every account names its town, and the one that names the spot says more.
	const areaWorth = 0.4
	var mentions tally[*mention.Place]
	for _, a := range s.accounts {
		for _, name := range a.places {
			if name.IsLink() && name.Place.IsArea() {
				mentions.add(name.Place, a, name.Span, areaWorth)
			} else if name.IsLink() {
				mentions.add(name.Place, a, name.Span, 1)
			}
		}
	}
	ranked := mentions.ranked()
	if len(ranked) == 0 {
		return
	}
	best := ranked[0]
	for _, entry := range ranked[1:] {
		if best.key.IsArea() && entry.key.Within(best.key) {
			best = entry
		}
	}
	s.Where, s.place, s.PlaceIDs = best.account.quote(best.span), best.key, []schemas.EntityID{best.key.ID}
	for _, entry := range ranked {
		if entry != best {
			s.PlaceIDs = append(s.PlaceIDs, entry.key.ID)
		}
	}
}

func (s *story) answerWhen() {
	// Of two days in one sentence, the one with its month is the date, and the weekday may be a habit.
	const explicitWorth = 1.1
	var mentions tally[time.Time]
	for _, a := range s.accounts {
		for _, named := range a.dates {
			if named.Explicit {
				mentions.add(named.Day, a, named.span(), explicitWorth)
			} else if a.isDated { // "Today" means nothing in a document that has no date.
				mentions.add(named.Day, a, named.span(), 1)
			}
		}
	}
	if ranked := mentions.ranked(); len(ranked) > 0 {
		s.When, s.Date = ranked[0].account.quote(ranked[0].span), ranked[0].key.Format(time.DateOnly)
		if strings.HasSuffix(s.When.Value, ".m") && strings.Contains(s.When.Passage, s.When.Value+".") { // "7 p.m."
			s.When.Value += "."
		}
	}
}

func (s *story) answerWhy() {
	for _, a := range s.accounts {
		for _, statement := range a.opening() {
			if clause, found := causeIn(a.text, statement); found {
				s.Why = a.quote(clause)
				return
			}
		}
	}
}

// causeIn returns the clause from a word such as "because" on.
func causeIn(text prose.Text, statement mention.Span) (mention.Span, bool) {
	const fewestWords, mostWords = 2, 30
	sentence := &text.Sentences[statement.Sentence]
	for at := statement.From; at < statement.To; at++ {
		cue := text.Starts(prose.Cause, sentence.Words[at:])
		// "Plans to cut" and "is due to" say what will be done, and not why.
		if cue == 0 || text.Is(prose.Intending, sentence.Folded(at-1)) && text.Has(prose.Infinitive, sentence.Words[at:at+cue]) {
			continue
		}
		end := at + cue
		for end < min(statement.To, at+mostWords) && !endsClause(sentence.Gap(end)) {
			end++
		}
		if end-at-cue >= fewestWords {
			return mention.Span{Sentence: statement.Sentence, From: at, To: end}, true
		}
	}
	return mention.Span{}, false
}

// endsClause tells the comma of "it closed, and" from that of "1,200".
func endsClause(gap string) bool {
	return strings.ContainsAny(gap, ";”\"(،，；") || strings.ContainsAny(gap, ",:–—") && strings.Contains(gap, " ")
}
