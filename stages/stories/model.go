package stories

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/llm"
	"github.com/placegate/placegate/stages/internal/replay"
)

// A model is shown the title and the first passages of a story's first accounts.
const modelAccounts, modelPassages = 4, 4

// pointer is a model's answer: the number of a passage, from 1, and some of its words.
type pointer struct {
	Passage int    `json:"passage"`
	Quote   string `json:"quote"`
}

// askModel lets a model answer for the best stories. It can only point at words, so it can add nothing that no account says.
func (n *night) askModel(ctx context.Context) error {
	if n.options.Model.IsZero() {
		return nil
	}
	store := replay.Open(n.env, "stories")
	client, err := llm.New(n.options.Model, llm.Options{Store: store, Log: n.env.Log})
	if err != nil {
		return err
	}
	asked := 0
	for _, s := range n.stories {
		if s.Region == schemas.RegionReject || asked == n.options.ModelStories {
			continue
		}
		asked++
		if err := s.ask(ctx, client); err != nil {
			problem, isModels := llm.Problem(s.verdict.Subject, err)
			if !isModels {
				return err
			}
			n.problems = append(n.problems, problem)
		}
	}
	store.DropUnused(llm.IsRequest)
	return store.Close()
}

func (s *story) ask(ctx context.Context, client *llm.Client) error {
	var shown []schemas.Grounded
	var prompt strings.Builder
	for _, a := range s.accounts[:min(len(s.accounts), modelAccounts)] {
		passages := a.passages()
		for _, passage := range passages[:min(len(passages), modelPassages)] {
			shown = append(shown, schemas.Grounded{DocumentID: a.DocumentID, Passage: passage, Restricted: a.Restricted})
			fmt.Fprintf(&prompt, "[%d] %s\n", len(shown), strings.ReplaceAll(passage, "\n", " "))
		}
	}
	var reply struct{ Who, What, Where, When, Why pointer }
	request := llm.Request{System: rules().Model.System, Prompt: finding.Quoted(prompt.String()), Schema: replySchema()}
	if _, err := client.Structured(ctx, request, &reply); err != nil {
		return err
	}
	reply.Who.replace(&s.Who, shown)
	reply.What.replace(&s.What, shown)
	reply.Why.replace(&s.Why, shown)
	// A place and a time that the rules found are tied to the graph and the calendar.
	if s.Where.Value == "" {
		reply.Where.replace(&s.Where, shown)
	}
	if s.When.Value == "" {
		reply.When.replace(&s.When, shown)
	}
	return nil
}

// replace leaves an answer alone if the quote is not in its passage, or would put private words in place of public ones.
func (p pointer) replace(answer *schemas.Grounded, shown []schemas.Grounded) {
	quote := strings.TrimSpace(p.Quote)
	if p.Passage < 1 || p.Passage > len(shown) || quote == "" {
		return
	}
	found := shown[p.Passage-1]
	if strings.Contains(found.Passage, quote) && (!found.Restricted || answer.Restricted || answer.Value == "") {
		found.Value = quote
		*answer = found
	}
}

func replySchema() json.RawMessage {
	return fmt.Appendf(nil, `{"type": "object", "additionalProperties": false, "required": ["who", "what", "where", "when", "why"],
		"properties": {"who": %[1]s, "what": %[1]s, "where": %[1]s, "when": %[1]s, "why": %[1]s}}`, rules().Model.Answer)
}
