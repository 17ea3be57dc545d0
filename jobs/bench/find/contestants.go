package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/placegate/placegate/stages/find"
)

// contestant is a row of the tables.
type contestant struct {
	name     string
	agent    agent
	outcomes []outcome
}

// contestants lists the agent first.
func (s settings) contestants(ctx context.Context, t *town) ([]*contestant, error) {
	options := find.OpenOptions{Embeddings: s.embeddings, CacheDir: s.cacheDir, Log: slog.Default()}
	finder, err := find.Open(ctx, s.release, options)
	if err != nil {
		return nil, err
	}
	all := []*contestant{{name: "placegate find", agent: agentOf(finder, "")}}
	for _, weight := range s.denseWeights {
		options.DenseWeight = &weight
		weighted, err := find.Open(ctx, s.release, options)
		if err != nil {
			return nil, err
		}
		all = append(all, &contestant{name: fmt.Sprint("with a dense weight of ", weight), agent: agentOf(weighted, "")})
	}
	if s.agentOnly {
		return all, nil
	}
	return append(all,
		&contestant{name: "Fixed order of questions", agent: agentOf(finder, find.FixedOrder)},
		&contestant{name: "BM25 on all messages", agent: agentOf(finder, find.AllMessages)},
		&contestant{name: "BM25 on the last message", agent: agentOf(finder, find.LastMessage)},
		&contestant{name: "Reference, given the facts", agent: reference(t)},
	), nil
}

// agentOf passes on the customer's words, and nothing else.
func agentOf(finder *find.Finder, strategy find.Strategy) agent {
	return func(ctx context.Context, messages []message) (reply, error) {
		conversation := find.Conversation{Now: now, Limit: listLength, Strategy: strategy}
		for _, said := range messages {
			conversation.Messages = append(conversation.Messages, said.text)
		}
		answer, err := finder.Answer(ctx, conversation)
		var last reply
		for _, result := range answer.Results {
			last.results = append(last.results, result.ID)
		}
		if asked := answer.Question; asked != nil {
			last.question = question{slot(asked.Slot), asked.Value, asked.Text}
		}
		return last, err
	}
}
