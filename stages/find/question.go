package find

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/placegate/placegate/stages/internal/catalog"
	"github.com/placegate/placegate/stages/internal/wish"
)

const (
	// mostWeighed is how many of the best candidates a question is tried on.
	mostWeighed = 1000
	mostOptions = 4
	// leastGain is in bits. A question that promises less is not worth a turn.
	leastGain = 0.1
)

// fixedOrder is that of the baseline, and settles ties.
var fixedOrder = []wish.Slot{wish.Kind, wish.Area, wish.Near, wish.Cuisine, wish.Feature, wish.Open}

var questionTexts = map[wish.Slot]string{
	wish.Kind:    "What kind of place?",
	wish.Area:    "In which area?",
	wish.Near:    "Should it be near anything?",
	wish.Cuisine: "What kind of food?",
	wish.Feature: "Is there anything that it must have?",
	wish.Open:    "When should it be open?",
}

func openQuestion() *Question {
	return &Question{Slot: SlotAny, Text: "What else can you tell me about it?"}
}

// ask picks the question whose answer is expected to say the most about which candidate is wanted. Each slot is asked about once.
// It also returns what the next message will answer.
func (t *talk) ask(candidates []candidate) (*Question, wish.Asked) {
	remaining := best(candidates, mostWeighed)
	var chosen *split
	for _, slot := range fixedOrder {
		if t.asked[slot] || slot != wish.Feature && t.state.Has(slot) {
			continue
		}
		next := t.split(slot, remaining)
		if t.strategy == FixedOrder {
			chosen = next
			break
		}
		if next.gain >= leastGain && (chosen == nil || next.gain > chosen.gain) {
			chosen = next
		}
	}
	if chosen == nil {
		if countMatches(candidates) == 1 {
			return nil, wish.Asked{}
		}
		return openQuestion(), wish.Asked{}
	}
	t.asked[chosen.slot] = true
	return chosen.question()
}

// split is how the answers to one question would part the candidates.
type split struct {
	slot wish.Slot
	// chances are those of each answer. "" is that of none, from the places of which nothing is known.
	chances map[string]float64
	gain    float64
}

// split takes a candidate's chance of being the one from its score. The gain is the mutual information of place and answer.
func (t *talk) split(slot wish.Slot, remaining []candidate) *split {
	s := &split{slot: slot, chances: map[string]float64{}}
	total, doubt := 0.0, 0.0
	for _, each := range remaining {
		total += math.Exp(each.score - remaining[0].score)
	}
	for _, each := range remaining {
		chance := math.Exp(each.score-remaining[0].score) / total
		answers := t.answersOf(slot, each.place)
		if len(answers) == 0 {
			answers = []string{""}
		}
		for _, answer := range answers {
			s.chances[answer] += chance / float64(len(answers))
		}
		doubt += chance * math.Log2(float64(len(answers)))
	}
	for _, answer := range slices.Sorted(maps.Keys(s.chances)) {
		if chance := s.chances[answer]; chance > 0 {
			s.gain -= chance * math.Log2(chance)
		}
	}
	s.gain = (s.gain - doubt) * loadWeights().Answerable[string(slot)]
	return s
}

// answersOf returns what a person who wanted a place might answer.
func (t *talk) answersOf(slot wish.Slot, p *catalog.Place) []string {
	switch slot {
	case wish.Kind:
		return p.Categories[:min(len(p.Categories), 1)]
	case wish.Area:
		return nameOf(p.Locality)
	case wish.Near:
		return nameOf(p.Landmark)
	case wish.Cuisine:
		return slices.Collect(maps.Keys(p.Cuisines))
	case wish.Feature:
		var ids []string
		for id, feature := range p.Features {
			spoken := slices.ContainsFunc(t.state.Wishes, func(w wish.Wish) bool { return slices.Contains(w.Values, id) })
			if feature.Has && wish.Rules().Features[id].Asked && !spoken {
				ids = append(ids, id)
			}
		}
		return ids
	default:
		return timesOf(p, t.now)
	}
}

func nameOf(p *catalog.Place) []string {
	if p == nil {
		return nil
	}
	return []string{p.Name.Value}
}

// timesOf returns the times that are worth naming at which a place is open.
func timesOf(p *catalog.Place, now time.Time) []string {
	if p.Schedule == nil {
		return nil
	}
	var times []string
	week := p.Schedule.Week(now)
	for _, when := range wish.TellingTimes() {
		if len(when.MetOn(week)) > 0 {
			times = append(times, when.String())
		}
	}
	if len(times) == 0 {
		return []string{"on a weekday"}
	}
	return times
}

func (s *split) question() (*Question, wish.Asked) {
	// An answer that only an unlikely place would give is not offered.
	const leastChance = 0.005
	answers := slices.DeleteFunc(slices.Sorted(maps.Keys(s.chances)), func(answer string) bool {
		return answer == "" || s.chances[answer] < leastChance
	})
	slices.SortStableFunc(answers, func(a, b string) int { return cmp.Compare(s.chances[b], s.chances[a]) })
	question, asked := &Question{Slot: string(s.slot), Text: questionTexts[s.slot]}, wish.Asked{Slot: s.slot}
	if s.slot == wish.Feature && len(answers) == 1 {
		asked.Feature, question.Value = answers[0], wish.Label(wish.Feature, answers[0])
		question.Text, question.Options = question.Value+": do you need that?", []string{"yes", "no"}
		return question, asked
	}
	for _, answer := range answers[:min(len(answers), mostOptions)] {
		if s.slot == wish.Kind || s.slot == wish.Cuisine || s.slot == wish.Feature {
			answer = wish.Label(s.slot, answer)
		}
		question.Options = append(question.Options, answer)
	}
	return question, asked
}
