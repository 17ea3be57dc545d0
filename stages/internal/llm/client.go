// Package llm asks language models for JSON under a schema, for text and for embeddings, within a budget, and records each reply.
package llm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/replay"
)

const (
	defaultMaxTokens = 2048
	// mostTries is how often a model is asked before a reply that cannot be used is dropped.
	mostTries = 3
)

// Options are what a Client works with. Each may be nil.
type Options struct {
	Store  *replay.Store
	Budget *Budget
	Log    *slog.Logger
}

// Request is one question to a model.
type Request struct {
	System, Prompt string
	// Images are PNG, JPEG, GIF or WebP files, shown before the prompt.
	Images [][]byte
	// Schema is the JSON Schema of a Structured reply, which is an object. Write alternatives with anyOf, not a list of types.
	// OpenAI enforces it only if every object requires all its properties and has "additionalProperties": false.
	Schema json.RawMessage
	// MaxTokens bounds the reply; zero is 2,048. A reply that is cut off is asked for again with twice as many.
	MaxTokens int
}

// Client talks to one model. It is safe for concurrent use.
type Client struct {
	endpoint schemas.Endpoint
	options  Options
	api      api
	// key is kept to be struck from what servers say. keyFault is why there is none, if one is needed.
	key      string
	keyFault string
	breaker  breaker
}

// api is a provider's protocol. Its errors are those of the network, or a *statusError.
type api interface {
	complete(ctx context.Context, request Request) (completion, error)
	embed(ctx context.Context, texts []string) (vectors [][]float32, tokens int64, err error)
}

// completion is one reply as the server gave it.
type completion struct {
	text                      string
	cutOff, refused           bool
	inputTokens, outputTokens int64
}

// New returns the client of an endpoint, which is nil for the zero one. A missing key is no error until a request must be sent.
func New(endpoint schemas.Endpoint, options Options) (*Client, error) {
	if err := endpoint.Validate(); err != nil || endpoint.IsZero() {
		return nil, err
	}
	endpoint.Provider = cmp.Or(endpoint.Provider, schemas.ProviderOpenAI)
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	c := &Client{endpoint: endpoint, options: options}
	if variable := keyVariable(endpoint); variable != "" {
		if c.key = strings.TrimSpace(os.Getenv(variable)); c.key == "" {
			c.keyFault = "the environment variable " + variable + " holds no key"
		}
	}
	if endpoint.Provider == schemas.ProviderAnthropic {
		c.api = newAnthropicAPI(endpoint, c.key)
	} else {
		c.api = newOpenAIAPI(endpoint, c.key)
	}
	return c, nil
}

// keyVariable keeps a provider's key from a server that merely speaks its API.
func keyVariable(endpoint schemas.Endpoint) string {
	if endpoint.KeyEnv != "" || endpoint.URL != "" {
		return endpoint.KeyEnv
	}
	return strings.ToUpper(endpoint.Provider) + "_API_KEY"
}

// Endpoint returns what the client was made with.
func (c *Client) Endpoint() schemas.Endpoint {
	return c.endpoint
}

// Structured decodes into a value a reply that obeys the request's schema. A failure of the model is one of this package's
// errors, or replay.ErrNotRecorded, and leaves the value alone. The Usage and the error are the same on replay.
func (c *Client) Structured(ctx context.Context, request Request, into any) (Usage, error) {
	schema, err := compileSchema(request.Schema)
	if err != nil {
		return Usage{}, fmt.Errorf("the schema of a request: %w", err)
	}
	text, usage, err := c.converse(ctx, request, func(text string) (string, error) { return conform(schema, text) })
	if err != nil {
		return usage, err
	}
	if err := json.Unmarshal([]byte(text), into); err != nil {
		return usage, &failed{Reason: reasonDropped, Detail: c.quotable(err.Error())}
	}
	return usage, nil
}

// Text returns a whole reply in plain text. It fails as Structured does.
func (c *Client) Text(ctx context.Context, request Request) (string, Usage, error) {
	request.Schema = nil
	return c.converse(ctx, request, func(text string) (string, error) {
		if text == "" {
			return "", errors.New("it is empty")
		}
		return text, nil
	})
}

// accept returns the part of a reply to keep, or why it will not do.
type accept func(text string) (string, error)

func (c *Client) converse(ctx context.Context, request Request, check accept) (string, Usage, error) {
	request.MaxTokens = cmp.Or(request.MaxTokens, defaultMaxTokens)
	for _, image := range request.Images {
		if imageType(image) == "" {
			return "", Usage{}, errors.New("an image for a model must be PNG, JPEG, GIF or WebP")
		}
	}
	reply, err := c.recorded(request, func() (record, error) { return c.insist(ctx, request, check) })
	c.options.Budget.use(c.priced(reply.Usage))
	return reply.Text, c.priced(reply.Usage), err
}

// insist asks until a reply is accepted, telling the model what was wrong with the last one.
func (c *Client) insist(ctx context.Context, first Request, check accept) (record, error) {
	var reply record
	var fault error
	request := first
	for range mostTries {
		var answer completion
		failure, err := c.send(ctx, estimate(request.System, request.Prompt), &reply.Usage, func() (Usage, error) {
			var err error
			answer, err = c.api.complete(ctx, request)
			return answer.usage(request), err
		})
		if reply.Failure = failure; failure != nil || err != nil {
			return reply, err
		}
		if answer.refused {
			reply.Failure = &failed{Reason: reasonRefused, Detail: c.endpoint.Model + " declined to answer"}
			return reply, nil
		}
		if answer.cutOff {
			fault = fmt.Errorf("it was cut off at %d tokens", request.MaxTokens)
			request.MaxTokens = 2 * first.MaxTokens
		} else if reply.Text, fault = check(withoutThinking(answer.text)); fault == nil {
			return reply, nil
		}
		request.Prompt = fmt.Sprintf("%s\n\nYour last reply could not be used: %s. Reply again, and be brief.", first.Prompt, fault)
	}
	detail := fmt.Sprintf("after %d tries of %s: %s", mostTries, c.endpoint.Model, fault)
	reply.Failure = &failed{Reason: reasonDropped, Detail: c.quotable(detail)}
	return reply, nil
}

// usage estimates what a server did not count, so that the budget still binds.
func (a completion) usage(request Request) Usage {
	if a.inputTokens <= 0 && a.outputTokens <= 0 {
		return Usage{InputTokens: estimate(request.System, request.Prompt), OutputTokens: estimate(a.text)}
	}
	return Usage{InputTokens: max(a.inputTokens, 0), OutputTokens: max(a.outputTokens, 0)}
}

// withoutThinking removes the reasoning that some open models put before their reply.
func withoutThinking(text string) string {
	text = strings.TrimSpace(text)
	if _, after, closed := strings.Cut(text, "</think>"); closed && strings.HasPrefix(text, "<think>") {
		return strings.TrimSpace(after)
	}
	return text
}
