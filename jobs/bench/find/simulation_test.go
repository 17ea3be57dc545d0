package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
)

// gridTown has four areas in a row, each about a kilometre wide, with parks for landmarks.
func gridTown() *town {
	random := rand.New(rand.NewPCG(1, 1))
	t := &town{byID: map[schemas.EntityID]*place{}}
	add := func(p *place) *place {
		p.id = schemas.EntityID(fmt.Sprintf("loc_%012d", len(t.places)))
		t.places, t.byID[p.id] = append(t.places, p), p
		return p
	}
	for i, name := range []string{"Harbour", "Meadows", "Uplands", "Foundry"} {
		area := add(&place{kind: schemas.TypeCommunity, name: name, lon: (float64(i) + 0.5) / 100})
		for n := range 100 {
			p := add(&place{
				kind: schemas.TypePOI, category: pick(random, []string{"cafe", "restaurant", "bank", "pub", "park"}), name: fmt.Sprint(name, " ", n),
				lon: (float64(i) + random.Float64()) / 100, lat: random.Float64() / 100, areas: []*place{area},
			})
			if n%2 == 0 {
				p.cuisines, p.labels = []string{pick(random, []string{"thai", "pizza"})}, []string{"Wi-Fi"}
				p.hours, p.refused = []schemas.Interval{{Opens: 480, Closes: 1200}}, []string{"dog"}
			}
			t.pois = append(t.pois, p)
		}
	}
	return t
}

func simulate(t *testing.T, side half) *simulation {
	t.Helper()
	s, err := newSimulation(gridTown(), side, 100, 0)
	if err != nil || len(s.cards) != 100 {
		t.Fatalf("got %+v, %v", s, err)
	}
	return s
}

func (s *simulation) mustPlay(t *testing.T, respond agent) []outcome {
	t.Helper()
	outcomes, err := s.playAll(t.Context(), respond)
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

// asking is an agent that always asks about one slot, and finds nothing.
func asking(s slot) agent {
	return func(context.Context, []message) (reply, error) {
		return reply{make([]schemas.EntityID, listLength), question{slot: s}}, nil
	}
}

func TestCardsFollowTheRules(t *testing.T) {
	taken := map[schemas.EntityID]bool{}
	for _, side := range []half{halfTune, halfReport} {
		s, counts := simulate(t, side), map[scenario]int{}
		for _, c := range s.cards {
			counts[c.scenario]++
			fit := fitting(s.town.pois, c.facts...)
			if taken[c.target.id] || len(c.facts) > 4 || len(fit) > 10 || !slices.Contains(fit, c.target) {
				t.Errorf("the card %v of %s fits %d places, or is dealt twice", c.facts, c.target.name, len(fit))
			}
			if c.scenario == withdrawal && (c.mistaken.fits(c.target) || c.withdrawnOn < 3 || c.withdrawnOn > 4) {
				t.Errorf("%v is withdrawn of %s on turn %d", c.mistaken, c.target.name, c.withdrawnOn)
			}
			taken[c.target.id] = true
		}
		if want := (map[scenario]int{withRequirement: 40, categoryOnly: 40, withdrawal: 15, noPreference: 5}); !reflect.DeepEqual(counts, want) {
			t.Errorf("the mix is %v", counts)
		}
	}
}

func TestAnOpenQuestionYieldsTheLeastSelectiveFact(t *testing.T) {
	s := simulate(t, halfTune)
	for _, played := range s.mustPlay(t, asking(slotAny)) {
		first, second, last := played.messages[0].wishes, played.messages[1].wishes, played.messages[mostTurns-1].wishes
		if len(last) != len(played.card.facts) || !slices.Contains(fitting(s.town.pois, last...), played.card.target) {
			t.Errorf("the card %v ends as %v", played.card.facts, last)
		}
		if played.card.scenario == noPreference && len(second) != 1 {
			t.Errorf("the first question gets %v", second)
		}
		if played.card.scenario != categoryOnly {
			continue
		}
		for _, other := range played.card.facts[1:] {
			if len(first) != 1 || len(second) != 2 || len(fitting(s.town.pois, first[0], other)) > len(fitting(s.town.pois, second...)) {
				t.Errorf("of %v, the customer tells %v and then %v", played.card.facts, first, second)
			}
		}
	}
}

func TestAQuestionYieldsOnlyItsOwnSlot(t *testing.T) {
	for _, played := range simulate(t, halfTune).mustPlay(t, asking(slotCuisine)) {
		want := played.card.facts[:1:1]
		if cuisine, has := inSlot(played.card.facts, slotCuisine); has {
			want = append(want, cuisine)
		}
		if got := played.messages[mostTurns-1].wishes; played.card.scenario == categoryOnly && !slices.Equal(got, want) {
			t.Errorf("of %v, the customer tells %v", played.card.facts, got)
		}
	}
}

func TestAHitCountsOnlyOnceTheWishIsWithdrawn(t *testing.T) {
	s := simulate(t, halfTune)
	for _, dealt := range s.cards {
		played, err := play(t.Context(), &customer{card: dealt, town: s.town, voice: s.voice}, func(context.Context, []message) (reply, error) {
			return reply{results: slices.Insert(make([]schemas.EntityID, listLength-1), 1, dealt.target.id)}, nil
		})
		if err != nil || played.rank != 2 || len(played.messages) != max(1, dealt.withdrawnOn) {
			t.Errorf("%s ends on turn %d at rank %d: %v", dealt.scenario, len(played.messages), played.rank, err)
		}
	}
}

func TestAShortListIsRefused(t *testing.T) {
	_, err := simulate(t, halfTune).playAll(t.Context(), func(context.Context, []message) (reply, error) {
		return reply{results: []schemas.EntityID{"loc_1"}}, nil
	})
	if err == nil || !strings.Contains(err.Error(), "every turn needs 10") {
		t.Errorf("got %v", err)
	}
}

func TestScoutsFormula(t *testing.T) {
	// The mean turn is (1 + 3 + 11 + 11) / 4.
	got := measure([]outcome{{rank: 1, messages: make([]message, 1)}, {rank: 4, messages: make([]message, 3)}, {}, {}})
	if want := 0.5*0.5 + 0.3*1.25/4 + 0.2*(11-6.5)/10; math.Abs(got.score()-want) > 1e-9 {
		t.Errorf("%+v scores %v, want %v", got, got.score(), want)
	}
}

func TestEveryCardIsAnswerableAndPlaysTheSameTwice(t *testing.T) {
	for _, side := range []half{halfTune, halfReport} {
		s, again := simulate(t, side), simulate(t, side)
		outcomes := s.mustPlay(t, reference(s.town))
		if !reflect.DeepEqual(outcomes, again.mustPlay(t, reference(again.town))) {
			t.Error("two runs differ")
		}
		for _, played := range outcomes {
			isUnfilled := func(said message) bool { return said.text == "" || strings.Contains(said.text, "{") }
			if played.rank == 0 || slices.ContainsFunc(played.messages, isUnfilled) {
				t.Errorf("%v gives %v at rank %d", played.card.facts, played.messages, played.rank)
			}
		}
	}
}

// texts lists the strings in a value, without case.
func texts(value reflect.Value) (all []string) {
	switch value.Kind() {
	case reflect.String:
		return []string{strings.ToLower(value.String())}
	case reflect.Struct:
		for _, field := range value.Fields() {
			all = append(all, texts(field)...)
		}
	default:
		for _, item := range value.Seq2() {
			all = append(all, texts(item)...)
		}
	}
	return all
}

func TestTheHalvesShareNoPhrasing(t *testing.T) {
	reported := texts(reflect.ValueOf(*simulate(t, halfReport).voice.own))
	for _, text := range texts(reflect.ValueOf(*simulate(t, halfTune).voice.own)) {
		if slices.Contains(reported, text) {
			t.Errorf("both have %q", text)
		}
	}
}

func TestTheCommandSkipsOrRefusesInWords(t *testing.T) {
	t.Setenv(testDataVariable, "")
	var out strings.Builder
	if err := (settings{half: halfReport}).run(t.Context(), &out); err != nil || !strings.HasPrefix(out.String(), "Skipped") {
		t.Errorf("with no extract: %q, %v", out.String(), err)
	}
	if err := (settings{half: halfReport, show: 1}).run(t.Context(), &out); err == nil {
		t.Error("the reported half's conversations are shown")
	}
}
