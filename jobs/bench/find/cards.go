package main

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

// half names one side of the split of the targets. Each has phrasings of its own.
type half string

const (
	halfTune   half = "tune"
	halfReport half = "report"
)

// scenario is how a customer behaves.
type scenario string

const (
	withRequirement scenario = "one requirement"
	categoryOnly    scenario = "category only"
	withdrawal      scenario = "withdrawal"
	noPreference    scenario = "no preference"
)

var scenarios = []scenario{withRequirement, categoryOnly, withdrawal, noPreference}

// mix is the scenarios of every twenty conversations: 40%, 40%, 15% and 5%.
var mix = slices.Concat(
	slices.Repeat([]scenario{withRequirement, categoryOnly}, 8), slices.Repeat([]scenario{withdrawal}, 3), []scenario{noPreference})

const (
	// mostFacts counts the kind.
	mostFacts = 4
	// listLength is the results of a turn, and the most places that a whole card may fit.
	listLength = 10
	// landmarkChoices is how many of its nearest landmarks a place may be described by.
	landmarkChoices = 3
)

// card is one customer: a hidden target, and what can be said of it.
type card struct {
	target *place
	// facts start with the kind. The second is the one that a customer with a requirement opens with.
	facts    []fact
	scenario scenario
	// mistaken is false of the target. It is said on the first turn of a withdrawal, and taken back on turn withdrawnOn.
	mistaken    fact
	withdrawnOn int
	seed        uint64
}

// hashOf is the same on every machine and in every run.
func hashOf(purpose string, id schemas.EntityID) uint64 {
	sum := sha256.Sum256([]byte(purpose + " " + string(id)))
	return binary.BigEndian.Uint64(sum[:])
}

func halfOf(id schemas.EntityID) half {
	if hashOf("half", id)%2 == 0 {
		return halfTune
	}
	return halfReport
}

// dealer makes cards.
type dealer struct {
	town             *town
	words            *everydayWords
	areas, landmarks []*place
}

func newDealer(t *town, words *everydayWords) *dealer {
	namesakes := map[string][]*place{}
	for _, p := range t.places {
		namesakes[strings.ToLower(p.name)] = append(namesakes[strings.ToLower(p.name)], p)
	}
	d := &dealer{town: t, words: words}
	for _, p := range t.places {
		isElsewhere := func(namesake *place) bool { return p.metresTo(namesake) > nearM }
		switch {
		case p.isArea() && len(fitting(t.pois, fact{slot: slotArea, place: p})) <= len(t.pois)/2:
			// Nobody narrows a search by naming the whole town.
			d.areas = append(d.areas, p)
		case slices.Contains(words.Landmarks, p.category) && !slices.ContainsFunc(namesakes[strings.ToLower(p.name)], isElsewhere):
			d.landmarks = append(d.landmarks, p)
		}
	}
	return d
}

// deal returns up to a number of cards, each of another target, in whole rounds of the mix.
func (d *dealer) deal(side half, most int, seed uint64) []card {
	targets := slices.DeleteFunc(slices.Clone(d.town.pois), func(p *place) bool {
		return halfOf(p.id) != side || d.words.Kinds[p.category] == nil
	})
	slices.SortFunc(targets, func(a, b *place) int { return cmp.Compare(hashOf("order", a.id), hashOf("order", b.id)) })
	var cards []card
	for _, target := range targets {
		if dealt, isUsable := d.cardOf(target, mix[len(cards)%len(mix)], seed); isUsable && len(cards) < most {
			cards = append(cards, dealt)
		}
	}
	return cards[:len(cards)/len(mix)*len(mix)]
}

func (d *dealer) cardOf(target *place, scenario scenario, seed uint64) (dealt card, isUsable bool) {
	dealt = card{target: target, scenario: scenario, seed: hashOf("card", target.id) + seed}
	random := rand.New(rand.NewPCG(dealt.seed, 0))
	details := oneOfEachSlot(random, func(s slot) []fact { return d.trueFacts(target, s) })
	dealt.facts = append([]fact{{slot: slotKind, value: target.category}}, details[:min(len(details), mostFacts-1)]...)
	if len(details) == 0 || len(fitting(d.town.pois, dealt.facts...)) > listLength {
		return dealt, false
	}
	if scenario == withdrawal {
		mistakes := oneOfEachSlot(random, func(s slot) []fact { return d.falseFacts(target, s) })
		if len(mistakes) == 0 {
			return dealt, false
		}
		dealt.mistaken, dealt.withdrawnOn = mistakes[0], pick(random, []int{3, 4})
	}
	return dealt, true
}

// oneOfEachSlot draws a fact for each slot that has any, and shuffles them.
func oneOfEachSlot(random *rand.Rand, choices func(slot) []fact) []fact {
	var facts []fact
	for _, s := range detailSlots {
		if all := choices(s); len(all) > 0 {
			facts = append(facts, pick(random, all))
		}
	}
	random.Shuffle(len(facts), func(i, j int) { facts[i], facts[j] = facts[j], facts[i] })
	return facts
}

func pick[Choice any](random *rand.Rand, choices []Choice) Choice {
	return choices[random.IntN(len(choices))]
}

// possibleFacts lists all that might be wanted, in one slot, of a place of the target's kind.
func (d *dealer) possibleFacts(target *place, s slot) []fact {
	var facts []fact
	switch s {
	case slotArea:
		for _, area := range d.areas {
			facts = append(facts, fact{slot: s, place: area})
		}
	case slotNear:
		for _, landmark := range d.landmarks {
			facts = append(facts, fact{slot: s, place: landmark})
		}
	case slotCuisine:
		// A common cuisine is listed as often as it is served.
		for _, peer := range fitting(d.town.pois, fact{slot: slotKind, value: target.category}) {
			for _, cuisine := range peer.cuisines {
				facts = append(facts, fact{slot: s, value: cuisine})
			}
		}
	case slotFeature:
		for _, feature := range d.words.Features {
			facts = append(facts, fact{slot: s, value: feature.Label})
		}
	default:
		for _, when := range periods() {
			facts = append(facts, fact{slot: s, when: when})
		}
	}
	return facts
}

func (d *dealer) trueFacts(target *place, s slot) []fact {
	facts := slices.DeleteFunc(d.possibleFacts(target, s), func(f fact) bool { return !f.fits(target) })
	if s == slotNear {
		slices.SortStableFunc(facts, func(a, b fact) int { return cmp.Compare(target.metresTo(a.place), target.metresTo(b.place)) })
		return facts[:min(len(facts), landmarkChoices)]
	}
	return facts
}

// falseFacts lists what is known to be false of the target. What the tables leave unsaid is unknown, and is not among them.
func (d *dealer) falseFacts(target *place, s slot) []fact {
	return slices.DeleteFunc(d.possibleFacts(target, s), func(f fact) bool {
		switch {
		case f.fits(target):
			return true
		case f.place != nil:
			return target.metresTo(f.place) < farM
		case s == slotCuisine:
			return len(target.cuisines) == 0
		case s == slotFeature:
			return !slices.Contains(target.refused, d.words.feature(f.value).Key)
		}
		return !f.when.isClosed(target)
	})
}
