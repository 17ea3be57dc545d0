package llm_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/llm"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
	"github.com/placegate/placegate/stages/internal/replay"
)

func TestEveryOutcomeIsReplayed(t *testing.T) {
	replies := map[string]reply{"good": good, "bad": {Text: "{}"}, "refused": {Refused: true}, "down": {Status: 500}, "over budget": good}
	server := llmtest.StartFunc(t, func(call llmtest.Call) reply { return replies[call.System] })
	workspace, nights := pipeline.Workspace{Dir: t.TempDir()}, 0
	night := func(offline bool, budget *llm.Budget) (outcomes []string, calls int) {
		nights++
		before := len(server.Calls())
		stage := pipeline.Stage{Name: "read", Online: true, Options: nights, Run: func(ctx context.Context, env *pipeline.Env) error {
			store := replay.Open(env, "read")
			client := newClient(t, server.Endpoint, llm.Options{Store: store, Budget: budget})
			for _, kind := range []string{"down", "good", "bad", "refused", "over budget"} {
				var got tower
				usage, err := client.Structured(ctx, llm.Request{System: kind, Schema: request.Schema}, &got)
				outcomes = append(outcomes, fmt.Sprint(got, usage, err))
			}
			return store.Close()
		}}
		options := pipeline.RunOptions{Options: pipeline.Options{Offline: offline, AsOf: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)}}
		if _, err := workspace.Run(t.Context(), []pipeline.Stage{stage}, options); err != nil {
			t.Fatal(err)
		}
		return outcomes, len(server.Calls()) - before
	}

	first, _ := night(false, &llm.Budget{MaxTokens: 600})
	if want := "{0} {0 0 0 0} the budget is spent: fake was not asked"; first[4] != want {
		t.Fatalf("got %q", first)
	}
	budget := &llm.Budget{MaxTokens: 1}
	offline, calls := night(true, budget)
	if diff := cmp.Diff(first, offline); diff != "" || calls != 0 || budget.Spent().Calls != 0 {
		t.Errorf("offline made %d calls:\n%s", calls, diff)
	}
	replies["down"] = good
	later, calls := night(false, nil)
	if diff := cmp.Diff([]string{first[1], first[1], first[2], first[3], first[1]}, later); diff != "" || calls != 2 {
		t.Errorf("the next night made %d calls:\n%s", calls, diff)
	}
}
