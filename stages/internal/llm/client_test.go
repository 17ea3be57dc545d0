package llm_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/llm"
	"github.com/placegate/placegate/stages/internal/llm/llmtest"
)

type (
	reply = llmtest.Reply
	tower struct{ Floors int }
)

var (
	request = llm.Request{System: "Read.", Prompt: "It has 42 floors.", MaxTokens: 50, Schema: []byte(`{"type": "object",
		"additionalProperties": false, "required": ["floors"], "properties": {"floors": {"type": "integer", "maximum": 200}}}`)}
	good = reply{Text: `{"floors": 42}`}
)

func newClient(t *testing.T, endpoint schemas.Endpoint, options llm.Options) *llm.Client {
	t.Helper()
	client, err := llm.New(endpoint, options)
	if err != nil {
		t.Fatal(err)
	}
	return client
}

// eachAPI runs a test in both APIs, each with a fake of its own.
func eachAPI(t *testing.T, replies []reply, test func(*testing.T, *llmtest.Server, schemas.Endpoint)) {
	for _, provider := range []string{schemas.ProviderOpenAI, schemas.ProviderAnthropic} {
		t.Run(provider, func(t *testing.T) {
			server := llmtest.Start(t, replies...)
			if provider == schemas.ProviderAnthropic {
				server.Endpoint = server.Anthropic
			}
			test(t, server, server.Endpoint)
		})
	}
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestWhatComesOfEachKindOfReply(t *testing.T) {
	for name, test := range map[string]struct {
		replies []reply
		calls   int
		want    error
	}{
		"good":                {[]reply{good}, 1, nil},
		"fenced":              {[]reply{{Text: "```json\n" + good.Text + "\n```"}}, 1, nil},
		"after thinking":      {[]reply{{Text: `<think>{"floors": 1}</think>` + good.Text}}, 1, nil},
		"prose, then good":    {[]reply{{Text: "Sure! " + good.Text}, good}, 2, nil},
		"out of bounds":       {[]reply{{Text: `{"floors": 420}`}}, 3, llm.ErrDropped},
		"a key of its own":    {[]reply{{Text: `{"floors": 42, "confidence": 1}`}}, 3, llm.ErrDropped},
		"two values":          {[]reply{{Text: good.Text + good.Text}}, 3, llm.ErrDropped},
		"cut off, then good":  {[]reply{{Text: `{"floo`, CutOff: true}, good}, 2, nil},
		"cut off but valid":   {[]reply{{Text: good.Text, CutOff: true}}, 3, llm.ErrDropped},
		"refused":             {[]reply{{Refused: true}}, 1, llm.ErrRefused},
		"429, then good":      {[]reply{{Status: 429}, good}, 2, nil},
		"500, 529, then good": {[]reply{{Status: 500}, {Status: llmtest.StatusOverloaded}, good}, 3, nil},
		"always 503":          {[]reply{{Status: 503}}, 3, llm.ErrUnavailable},
		"out of credit":       {[]reply{{Status: 429, Text: "insufficient_quota"}}, 1, llm.ErrUnavailable},
		"400":                 {[]reply{{Status: 400}}, 1, llm.ErrUnavailable},
		"401":                 {[]reply{{Status: 401}}, 1, llm.ErrUnavailable},
		"broken, then good":   {[]reply{{Broken: true}, good}, 2, nil},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			eachAPI(t, test.replies, func(t *testing.T, server *llmtest.Server, endpoint schemas.Endpoint) {
				var got tower
				_, err := newClient(t, endpoint, llm.Options{}).Structured(t.Context(), request, &got)
				if !errors.Is(err, test.want) || len(server.Calls()) != test.calls || (got.Floors == 42) != (err == nil) {
					t.Errorf("got %+v and %v after %d calls", got, err, len(server.Calls()))
				}
				if _, isProblem := llm.Problem("", err); isProblem != (err != nil) {
					t.Errorf("%v is no problem row", err)
				}
			})
		})
	}
}

func TestATimeoutIsRetriedAndThenNamed(t *testing.T) {
	t.Parallel()
	eachAPI(t, []reply{{Hang: true}}, func(t *testing.T, server *llmtest.Server, endpoint schemas.Endpoint) {
		t.Parallel()
		endpoint.Timeout = 500 * time.Millisecond
		_, _, err := newClient(t, endpoint, llm.Options{}).Text(t.Context(), request)
		if !errors.Is(err, llm.ErrUnavailable) || !strings.Contains(err.Error(), "within 500ms") || len(server.Calls()) < 2 {
			t.Errorf("got %v after %d calls", err, len(server.Calls()))
		}
	})
}

func TestACancellationIsNoFailureOfTheModel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	server := llmtest.StartFunc(t, func(llmtest.Call) reply {
		cancel()
		return reply{Hang: true}
	})
	if _, _, err := newClient(t, server.Endpoint, llm.Options{}).Text(ctx, request); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsSent(t *testing.T) {
	eachAPI(t, []reply{{CutOff: true}, {Text: "{}"}, good}, func(t *testing.T, server *llmtest.Server, endpoint schemas.Endpoint) {
		endpoint.InputPrice, endpoint.OutputPrice = 1000, 10_000
		illustrated := request
		illustrated.Images = [][]byte{[]byte("\x89PNG\r\n\x1a\n")}
		usage, err := newClient(t, endpoint, llm.Options{}).Structured(t.Context(), illustrated, new(tower))
		if want := (llm.Usage{Calls: 3, InputTokens: 300, OutputTokens: 60, Cost: 0.9}); err != nil || usage != want {
			t.Fatalf("got %+v, %v", usage, err)
		}
		first, last := server.Calls()[0], server.Calls()[2]
		if first.System != request.System || first.Prompt != request.Prompt || first.Images != 1 {
			t.Errorf("first: %+v", first)
		}
		for _, part := range []string{`"json_schema"`, `["floors"]`, "image/png", `"max_tokens":100`, "missing property 'floors'"} {
			if !strings.Contains(last.Body, part) {
				t.Errorf("%s lacks %s", last.Body, part)
			}
		}
		isOpenAI := endpoint.Provider == schemas.ProviderOpenAI
		if strings.Contains(last.Body, `"maximum"`) != isOpenAI || strings.Contains(last.Body, `"strict":true`) != isOpenAI {
			t.Errorf("the schema is not in the provider's form: %s", last.Body)
		}
	})
}

func TestAReasoningModelGetsItsOwnParameters(t *testing.T) {
	var refusals atomic.Int32
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if body, _ := io.ReadAll(r.Body); !bytes.Contains(body, []byte("max_completion_tokens")) {
			refusals.Add(1)
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprint(w, `{"error": {"message": "Unsupported parameter", "param": "max_tokens", "code": "unsupported_parameter"}}`)
			return
		}
		fmt.Fprint(w, `{"choices": [{"message": {"content": "forty-two"}}]}`)
	})
	client := newClient(t, schemas.Endpoint{URL: url, Model: "o3"}, llm.Options{})
	for range 2 {
		if text, usage, err := client.Text(t.Context(), request); text != "forty-two" || usage.Tokens() == 0 || refusals.Load() != 1 {
			t.Errorf("got %q, %+v and %v after %d refusals", text, usage, err, refusals.Load())
		}
	}
}

func TestServersThatAreNoModel(t *testing.T) {
	elsewhere := llmtest.Start(t, good)
	for want, handler := range map[string]http.HandlerFunc{
		"not of the API's form": func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "<html>Welcome") },
		"HTTP 404":              http.NotFound,
		"HTTP 307": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, elsewhere.Anthropic.URL+r.URL.Path, http.StatusTemporaryRedirect)
		},
		"HTTP 429": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "86400")
			w.WriteHeader(http.StatusTooManyRequests)
		},
	} {
		for _, provider := range []string{schemas.ProviderOpenAI, schemas.ProviderAnthropic} {
			client := newClient(t, schemas.Endpoint{Provider: provider, URL: serve(t, handler), Model: "m"}, llm.Options{})
			if _, _, err := client.Text(t.Context(), request); !errors.Is(err, llm.ErrUnavailable) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", provider, err, want)
			}
		}
	}
	if len(elsewhere.Calls()) > 0 {
		t.Error("a redirect was followed")
	}
}

func TestAKeyGoesOnlyWhereItIsNamedFor(t *testing.T) {
	const key = "sk-made-up-for-this-test"
	for _, variable := range []string{"OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OWN_KEY"} {
		t.Setenv(variable, key)
	}
	eachAPI(t, []reply{{Status: 400, Text: "bad key " + key}}, func(t *testing.T, server *llmtest.Server, endpoint schemas.Endpoint) {
		_, _, _ = newClient(t, endpoint, llm.Options{}).Text(t.Context(), request)
		var log bytes.Buffer
		endpoint.KeyEnv = "OWN_KEY"
		_, _, err := newClient(t, endpoint, llm.Options{Log: slog.New(slog.NewTextHandler(&log, nil))}).Text(t.Context(), request)
		if calls := server.Calls(); strings.Contains(fmt.Sprint(calls[0]), key) || !strings.Contains(fmt.Sprint(calls[1].Header), key) {
			t.Errorf("got %+v", calls)
		}
		if said := fmt.Sprint(err, &log); strings.Contains(said, key) || !strings.Contains(said, "bad key [key]") {
			t.Errorf("got %s", said)
		}
		endpoint.KeyEnv = "UNSET_KEY"
		_, _, err = newClient(t, endpoint, llm.Options{}).Text(t.Context(), request)
		if !strings.Contains(fmt.Sprint(err), "UNSET_KEY") || len(server.Calls()) != 2 {
			t.Errorf("got %v", err)
		}
	})
}

func TestADeadServerIsLeftAlone(t *testing.T) {
	for status, want := range map[int]int{http.StatusBadGateway: 9, http.StatusBadRequest: 20} {
		server := llmtest.Start(t, reply{Status: status})
		client := newClient(t, server.Endpoint, llm.Options{})
		for range 20 {
			if _, _, err := client.Text(t.Context(), request); !errors.Is(err, llm.ErrUnavailable) {
				t.Fatal(err)
			}
		}
		if got := len(server.Calls()); got != want {
			t.Errorf("%d: %d calls, want %d", status, got, want)
		}
	}
}

func TestABudgetStopsRequests(t *testing.T) {
	for _, budget := range []*llm.Budget{{MaxTokens: 200}, {MaxCost: 0.2}} {
		server := llmtest.Start(t, good)
		server.Endpoint.InputPrice = 1000
		client := newClient(t, server.Endpoint, llm.Options{Budget: budget})
		for _, want := range []error{nil, nil, llm.ErrBudget} {
			if _, _, err := client.Text(t.Context(), request); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
		if len(server.Calls()) != 2 || budget.Spent().Tokens() != 240 {
			t.Errorf("spent %+v", budget.Spent())
		}
	}
}

func TestEmbeddingsKeepTheirOrder(t *testing.T) {
	server := llmtest.Start(t)
	// A bare host gains its /v1.
	server.Endpoint.URL = server.Anthropic.URL
	var texts []string
	for i := range 70 {
		texts = append(texts, strings.Repeat("tea ", i))
	}
	vectors, err := newClient(t, server.Endpoint, llm.Options{}).Embed(t.Context(), texts)
	if err != nil || len(vectors) != len(texts) || len(server.Calls()) != 2 {
		t.Fatalf("got %d vectors, %v", len(vectors), err)
	}
	for i, vector := range vectors {
		var words float32
		for _, count := range vector {
			words += count
		}
		if int(words) != i {
			t.Errorf("vector %d is of %v words", i, words)
		}
	}
}

func TestSettings(t *testing.T) {
	if client, err := llm.New(schemas.Endpoint{}, llm.Options{}); client != nil || err != nil {
		t.Errorf("no model gave %v, %v", client, err)
	}
	for want, endpoint := range map[string]schemas.Endpoint{
		"provider is":   {Provider: "ollama", Model: "m"},
		"name of the":   {Provider: "openai"},
		"give a":        {Model: "m"},
		"never the key": {Provider: "openai", Model: "m", KeyEnv: "sk-secret"},
		"no password":   {URL: "https://me:secret@models.example/v1", Model: "m"},
		"http or https": {URL: "localhost:8080", Model: "m"},
		"a price":       {Provider: "openai", Model: "m", InputPrice: -1},
	} {
		if _, err := llm.New(endpoint, llm.Options{}); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSameFamily(t *testing.T) {
	for _, test := range []struct {
		a, b, familyOfB string
		want            bool
	}{
		{"gpt-4o-mini", "o3", "", true},
		{"claude-haiku-4-5", "anthropic/claude-opus-4", "", true},
		{"qwen3:4b", "deepseek-ai/DeepSeek-R1-Distill-Qwen-32B", "", true},
		{"gemma3:4b", "gemini-2.5-pro", "", true},
		{"granite-3b", "granite-8b", "", true},
		{"llama3.2", "house-model", "Llama", true},
		{"llama3.2", "gpt-4o", "", false},
		{"phi4", "dolphin", "", false},
	} {
		if got := llm.SameFamily(schemas.Endpoint{Model: test.a}, schemas.Endpoint{Model: test.b, Family: test.familyOfB}); got != test.want {
			t.Errorf("%s and %s: got %v", test.a, test.b, got)
		}
	}
}
