package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

const mostTurns = 10

// reply is one turn of an agent.
type reply struct {
	results  []schemas.EntityID
	question question
}

// agent replies to the last of a customer's messages.
type agent func(ctx context.Context, messages []message) (reply, error)

// outcome is a finished conversation.
type outcome struct {
	card     card
	messages []message
	replies  []reply
	// rank is that of the target in the last reply, from 1. It is 0 for a miss.
	rank int
}

// play ends at the first hit that counts. A short list is an error, since holding results back would buy rank.
func play(ctx context.Context, c *customer, respond agent) (outcome, error) {
	played := outcome{card: c.card}
	var asked question
	for played.rank == 0 && c.turn < mostTurns {
		played.messages = append(played.messages, c.speak(asked))
		last, err := respond(ctx, played.messages)
		if want := min(listLength, len(c.town.pois)); err == nil && len(last.results) != want {
			err = fmt.Errorf("the list has %d places, and every turn needs %d", len(last.results), want)
		}
		if err != nil {
			return played, fmt.Errorf("turn %d of the conversation about %s: %w", c.turn, c.target.id, err)
		}
		played.replies, asked = append(played.replies, last), last.question
		if c.turn >= c.withdrawnOn {
			played.rank = slices.Index(last.results, c.target.id) + 1
		}
	}
	return played, nil
}

// figures are Scout's measures.
type figures struct {
	hitRate, mrr, efficiency float64
}

func (f figures) score() float64 {
	return 0.5*f.hitRate + 0.3*f.mrr + 0.2*f.efficiency
}

// measure counts a miss as a hit on the turn after the last, which earns nothing.
func measure(outcomes []outcome) figures {
	var mean figures
	share := 1 / float64(len(outcomes))
	for _, played := range outcomes {
		if played.rank > 0 {
			mean.hitRate += share
			mean.mrr += share / float64(played.rank)
			mean.efficiency += share * float64(mostTurns+1-len(played.messages)) / mostTurns
		}
	}
	return mean
}

// write prints the conversation, with the first three places of each list.
func (o outcome) write(w io.Writer, t *town) {
	const shown = 3
	fmt.Fprintf(w, "\n%s (%s), %s: %v; rank %d\n", o.card.target.name, o.card.target.id, o.card.scenario, o.card.facts, o.rank)
	for i, last := range o.replies {
		var names []string
		for _, id := range last.results[:min(shown, len(last.results))] {
			if p := t.byID[id]; p != nil {
				names = append(names, fmt.Sprintf("%s (%s)", p.name, p.category))
			}
		}
		fmt.Fprintf(w, "  > %s\n      %s\n      [%s] %s\n", o.messages[i].text, strings.Join(names, ", "), last.question.slot, last.question.text)
	}
}
