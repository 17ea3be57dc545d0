package find

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/catalog"
	"github.com/placegate/placegate/stages/internal/wish"
)

// talk is a conversation while it is replayed. Each turn is worked out again, since "yes" depends on what was asked,
// and the next list on what was shown.
type talk struct {
	*Finder
	now      time.Time
	limit    int
	strategy Strategy

	state wish.State
	// pending is the question that the next message answers, and asked has the slots of all so far.
	pending wish.Asked
	asked   map[wish.Slot]bool
	// seen has the positions of the places that were shown since the wishes last changed course.
	seen   map[int]bool
	judged map[string][]judgement
	// last answers the latest message.
	last turn
}

// turn is a reply before it is put into words.
type turn struct {
	list     []candidate
	matches  int
	question *Question
}

// hear takes the next message. likeness is that of each place to the conversation by embeddings, already weighted, or nil.
func (t *talk) hear(message string, likeness []float64) {
	t.state = t.reader.Read(t.state, t.pending, message, t.now)
	if t.state.Last.Thanks && t.last.list != nil {
		// The list stands, and its question is not pressed, though it may still be answered.
		t.last.question = nil
		return
	}
	if t.state.Last.Afresh {
		clear(t.asked)
	}
	if t.state.Last.Afresh || t.state.Last.Revised {
		clear(t.seen)
	}
	candidates := t.weigh()
	next := turn{matches: countMatches(candidates)}
	// The question rests on neither the limit nor the endpoint, so that a later "yes" always answers the same one.
	next.question, t.pending = t.ask(candidates)
	seenFactor := loadWeights().Order.Seen
	if t.state.Last.More {
		seenFactor = loadWeights().Fit.Alike
	}
	for position := range t.seen {
		candidates[position].score += math.Log(seenFactor)
	}
	for i, like := range likeness {
		candidates[i].score += like
	}
	if next.list = best(candidates, t.limit); t.mode() == Browsing {
		next.list = varied(candidates, t.limit)
	}
	for _, shown := range next.list {
		t.seen[shown.position] = true
	}
	t.last = next
}

// isKnown reports whether any place has a term of a text.
func (t *talk) isKnown(text string) bool {
	return slices.ContainsFunc(bm25.Terms(text), func(term string) bool { return t.catalog.Text.Holders(term) > 0 })
}

func countMatches(candidates []candidate) int {
	matches := 0
	for _, each := range candidates {
		if each.fit == Yes {
			matches++
		}
	}
	return matches
}

// mode is Deciding once there is a name or a requirement beyond the kind and the area, unless the last message asked for ideas.
func (t *talk) mode() Mode {
	requires := slices.ContainsFunc(t.state.Wishes, func(w wish.Wish) bool { return w.Slot != wish.Kind && w.Slot != wish.Area })
	if (requires || t.wordsDecide()) && !t.state.Last.Browsing {
		return Deciding
	}
	return Browsing
}

func (t *talk) reply() Reply {
	last := t.last
	reply := Reply{Wishes: []Wish{}, Mode: t.mode(), Matches: last.matches, Results: []Result{}, Question: last.question}
	judges := make([]judge, len(t.state.Wishes))
	for i, each := range t.state.Wishes {
		reply.Wishes = append(reply.Wishes, Wish{string(each.Slot), each.String(), each.Negated})
		judges[i] = t.judgeOf(each)
	}
	if t.wordsDecide() {
		reply.Wishes = append(reply.Wishes, Wish{Slot: SlotWords, Text: quoted(t.state.Words)})
	}
	for _, shown := range last.list {
		result := resultOf(shown)
		for i, each := range t.state.Wishes {
			text, evidence := judges[i].explain(shown.place)
			result.Why = append(result.Why, reasonOf(each.Slot, t.judgements(each)[shown.position].fit, text, evidence))
		}
		result.Why = append(result.Why, wordsReason(shown.place, slices.Concat(t.state.Words, t.state.Qualities))...)
		reply.Results = append(reply.Results, result)
	}
	reply.Remarks = t.remarks()
	return reply
}

func (t *talk) remarks() []string {
	var remarks []string
	last := t.state.Last
	if last.Thanks {
		return []string{"You are welcome."}
	}
	if len(last.Qualities) > 0 {
		remarks = append(remarks, fmt.Sprintf("No source rates places as %s, so that is not checked.", quoted(last.Qualities)))
	}
	if len(last.Parts) > 0 {
		remarks = append(remarks, fmt.Sprintf("No source says which places have %s, so that is not checked.", quoted(last.Parts)))
	}
	if last.Here {
		remarks = append(remarks, "Your position is not known. Name an area, a street or a landmark near you.")
	}
	for _, name := range last.Unplaced {
		remarks = append(remarks, fmt.Sprintf("No place or street is called “%s”, so that is left out.", name))
	}
	if last.Understood && len(last.Words) > 0 && len(t.state.Wishes) > 0 && !t.wordsDecide() {
		remarks = append(remarks, fmt.Sprintf("No wish was made of %s, so that is only searched for as text.", quoted(last.Words)))
	}
	if !last.Understood && !slices.ContainsFunc(last.Words, t.isKnown) {
		remarks = append(remarks, "That was not understood. Name a kind of place, an area, a landmark, a cuisine, a feature or a time.")
	}
	return remarks
}

func quoted(words []string) string {
	return "“" + strings.Join(words, "”, “") + "”"
}

func resultOf(shown candidate) Result {
	const steps = 1e4
	p := shown.place
	result := Result{
		ID: p.ID, Name: p.Name.Value, Category: p.Category.Value, Address: p.Address.Value,
		Score: math.Round(shown.score*steps) / steps, Fit: shown.fit, Why: []Reason{},
	}
	if at := slices.IndexFunc(p.Within, (*catalog.Place).IsArea); at >= 0 {
		result.Area = p.Within[at].Name.Value
	}
	if p.Locality != nil && !slices.Contains(p.Within, p.Locality) {
		result.Area = "near " + p.Locality.Name.Value
	}
	if point := p.Point; p.Located {
		result.Lon, result.Lat = &point.Lon, &point.Lat
	}
	return result
}

func reasonOf(slot wish.Slot, fit Fit, text string, evidence []catalog.Evidence) Reason {
	reason := Reason{Slot: string(slot), Fit: fit, Text: text}
	for _, each := range evidence {
		if each.SourceID != "" {
			reason.Evidence = append(reason.Evidence, Evidence(each))
		}
	}
	return reason
}

// wordsReason names those of some words that are in what is known of a place, if any are.
func wordsReason(p *catalog.Place, words []string) []Reason {
	description := p.Description()
	words = slices.DeleteFunc(words, func(word string) bool { return !hasTerms(description, bm25.Terms(word)) })
	if len(words) == 0 {
		return nil
	}
	evidence := p.Name.Evidence
	evidence.Snippet = description
	return []Reason{reasonOf(wish.Name, Yes, "mentions "+quoted(words), []catalog.Evidence{evidence})}
}
