package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// leastScore is the agent's target on the reported half.
const leastScore = 0.85

// simulation is the customers of one half of a town.
type simulation struct {
	town  *town
	voice voice
	cards []card
}

func newSimulation(t *town, side half, conversations int, seed uint64) (*simulation, error) {
	everyday, err := loadPhrasings[everydayWords]("everyday")
	if err != nil {
		return nil, err
	}
	own, err := loadPhrasings[phrasings](string(side))
	if err != nil {
		return nil, err
	}
	return &simulation{t, voice{everyday: everyday, own: own}, newDealer(t, everyday).deal(side, conversations, seed)}, nil
}

func (s *simulation) playAll(ctx context.Context, respond agent) ([]outcome, error) {
	outcomes := make([]outcome, len(s.cards))
	for i, dealt := range s.cards {
		var err error
		if outcomes[i], err = play(ctx, &customer{card: dealt, town: s.town, voice: s.voice}, respond); err != nil {
			return nil, err
		}
	}
	return outcomes, nil
}

func (s settings) compare(ctx context.Context, out io.Writer) error {
	t, err := readTown(s.release)
	if err != nil {
		return err
	}
	customers, err := newSimulation(t, s.half, s.conversations, s.seed)
	if err != nil {
		return err
	}
	if len(customers.cards) == 0 {
		return fmt.Errorf("the mix needs %d conversations, and this half has too few places that a card singles out", len(mix))
	}
	all, err := s.contestants(ctx, t)
	if err != nil {
		return err
	}
	for _, each := range all {
		if each.outcomes, err = customers.playAll(ctx, each.agent); err != nil {
			return fmt.Errorf("%s: %w", each.name, err)
		}
	}
	for _, played := range worst(all[0].outcomes, s.show) {
		played.write(out, t)
	}
	fmt.Fprintf(out, "\n%d conversations of the half %q, among %d named points of interest.\n", len(customers.cards), s.half, len(t.pois))
	writeTables(out, all)
	return nil
}

func scoreOf(played outcome) float64 {
	return measure([]outcome{played}).score()
}

func worst(outcomes []outcome, most int) []outcome {
	sorted := slices.SortedStableFunc(slices.Values(outcomes), func(a, b outcome) int { return cmp.Compare(scoreOf(a), scoreOf(b)) })
	return sorted[:max(0, min(most, len(sorted)))]
}

func writeTables(out io.Writer, all []*contestant) {
	fmt.Fprintln(out, "\n| Agent | HitRate@10 | MRR | Efficiency | Score | Behind the first, ± 95% |\n|---|---|---|---|---|---|")
	for _, each := range all {
		fmt.Fprintf(out, "| %s | %s | %s |\n", each.name, cells(measure(each.outcomes)), gap(all[0], each))
	}
	fmt.Fprintln(out, "\n| Scenario | Agent | HitRate@10 | MRR | Efficiency | Score |\n|---|---|---|---|---|---|")
	for _, wanted := range scenarios {
		for _, each := range all {
			some := slices.DeleteFunc(slices.Clone(each.outcomes), func(played outcome) bool { return played.card.scenario != wanted })
			fmt.Fprintf(out, "| %s (%d) | %s | %s |\n", wanted, len(some), each.name, cells(measure(some)))
		}
	}
	fmt.Fprintf(out, "\nThe agent scores %.3f; the target on the reported half is at least %.2f, and above each baseline.\n",
		measure(all[0].outcomes).score(), leastScore)
}

func cells(f figures) string {
	return fmt.Sprintf("%.3f | %.3f | %.3f | %.3f", f.hitRate, f.mrr, f.efficiency, f.score())
}

// gap compares two contestants card by card.
func gap(first, other *contestant) string {
	const z95 = 1.96
	if other == first {
		return ""
	}
	differences := make([]float64, len(first.outcomes))
	for i := range differences {
		differences[i] = scoreOf(first.outcomes[i]) - scoreOf(other.outcomes[i])
	}
	mean, deviation := stat.MeanStdDev(differences, nil)
	return fmt.Sprintf("%.3f ± %.3f", mean, z95*deviation/math.Sqrt(float64(len(differences))))
}
