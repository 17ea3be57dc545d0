package llm

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/replay"
)

// The ways in which a model fails. The first two are final; after the others, the next online run asks again.
var (
	ErrDropped     = errors.New("the model's reply was dropped")
	ErrRefused     = errors.New("the model refused")
	ErrUnavailable = errors.New("the model is unavailable")
	ErrBudget      = errors.New("the budget is spent")
)

const (
	reasonDropped     schemas.Reason = "model_reply_dropped"
	reasonRefused     schemas.Reason = "model_refused"
	reasonUnavailable schemas.Reason = "model_unavailable"
	reasonBudget      schemas.Reason = "budget_spent"
)

var errorOf = map[schemas.Reason]error{
	reasonDropped: ErrDropped, reasonRefused: ErrRefused, reasonUnavailable: ErrUnavailable, reasonBudget: ErrBudget,
}

// Problem returns the row for a failure of a model, which is the same on replay. It is false for any other error, such as
// a cancellation or replay.ErrNotRecorded.
func Problem(id schemas.SourceID, err error) (schemas.Problem, bool) {
	if failure, ok := errors.AsType[*failed](err); ok {
		return schemas.Problem{SourceID: id, Reason: failure.Reason, Detail: failure.Error()}, true
	}
	return schemas.Problem{}, false
}

// record is the outcome of a request, as the evidence store keeps it.
type record struct {
	Text    string      `json:"text,omitempty"`
	Vectors [][]float32 `json:"vectors,omitempty"`
	Usage   Usage       `json:"usage"`
	Failure *failed     `json:"failure,omitempty"`
}

type failed struct {
	Reason schemas.Reason `json:"reason"`
	Detail string         `json:"detail"`
}

func (f *failed) Error() string { return fmt.Sprintf("%v: %s", f.Unwrap(), f.Detail) }
func (f *failed) Unwrap() error { return errorOf[f.Reason] }

func (f *failed) mayPass() bool {
	return f != nil && (f.Reason == reasonUnavailable || f.Reason == reasonBudget)
}

const requestPrefix = "model "

// IsRequest reports whether a request in a store is one to a model.
func IsRequest(request string) bool {
	return strings.HasPrefix(request, requestPrefix)
}

// recorded returns the recorded outcome of a request, and asks only if there is none that is final. The server's address
// is no part of the name, so a model that moves keeps its replies.
func (c *Client) recorded(request any, ask func() (record, error)) (record, error) {
	content, err := json.Marshal(request)
	if err != nil {
		return record{}, err
	}
	name := requestPrefix + fmt.Sprintf("%s %s %s", c.endpoint.Provider, c.endpoint.Model, replay.Hash(content))
	policy := replay.Cached
	if known := replay.Known[record](c.options.Store, name); known != nil && known.Failure.mayPass() {
		policy = replay.Fresh
	}
	reply, err := replay.Ask(c.options.Store, name, policy, func(*record) (record, error) { return ask() })
	if err == nil && reply.Failure != nil {
		err = reply.Failure
	}
	return reply, err
}
