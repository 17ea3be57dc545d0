// Package llmtest serves a fake model on loopback, in OpenAI's API and in Anthropic's.
package llmtest

import (
	"cmp"
	"encoding/json"
	"hash/fnv"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/placegate/placegate/schemas"
)

// The tokens that every reply claims.
const (
	InputTokens  = 100
	OutputTokens = 20
)

// Reply is what the fake does with a request.
type Reply struct {
	Text string
	// CutOff and Refused end the reply as a token limit or a refusal does.
	CutOff, Refused bool
	// Status, if set, is that of an error whose message is Text. It asks for a retry after a millisecond.
	Status int
	// Hang sends nothing until the client gives up, and Broken closes the connection in the middle of the body.
	Hang, Broken bool
}

// Call is a request as the fake received it.
type Call struct {
	System, Prompt string
	Images         int
	Header         http.Header
	Body           string
}

// Server is a running fake. Its embeddings count words, so texts that share words are near each other.
type Server struct {
	// Endpoint and Anthropic reach it by either API.
	Endpoint, Anthropic schemas.Endpoint

	answer func(Call) Reply
	mutex  sync.Mutex
	calls  []Call
}

// Start serves some replies in turn, and then repeats the last, until the test ends.
func Start(t testing.TB, replies ...Reply) *Server {
	return StartFunc(t, func(Call) Reply {
		if len(replies) == 0 {
			return Reply{}
		}
		reply := replies[0]
		replies = replies[min(1, len(replies)-1):]
		return reply
	})
}

// StartFunc serves what a function answers, which is called for one request at a time.
func StartFunc(t testing.TB, answer func(Call) Reply) *Server {
	s := &Server{answer: answer}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/chat/completions", s.handler(openAIReply))
	mux.Handle("POST /v1/messages", s.handler(anthropicReply))
	mux.Handle("POST /v1/embeddings", s.handler(embeddingsReply))
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.Endpoint = schemas.Endpoint{Provider: schemas.ProviderOpenAI, URL: server.URL + "/v1", Model: "fake"}
	s.Anthropic = schemas.Endpoint{Provider: schemas.ProviderAnthropic, URL: server.URL, Model: "claude-fake"}
	return s
}

// JSON returns the reply that holds a value.
func JSON(value any) Reply {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return Reply{Text: string(text)}
}

// Calls returns the requests so far.
func (s *Server) Calls() []Call {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.calls)
}

type object = map[string]any

func (s *Server) handler(render func(Call, Reply) object) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		call := readCall(r)
		s.mutex.Lock()
		s.calls = append(s.calls, call)
		reply := s.answer(call)
		s.mutex.Unlock()

		w.Header().Set("Content-Type", "application/json")
		body := render(call, reply)
		switch {
		case reply.Hang:
			<-r.Context().Done()
			return
		case reply.Broken:
			w.Header().Set("Content-Length", "1000000")
		case reply.Status != 0:
			w.Header().Set("Retry-After-Ms", "1")
			w.WriteHeader(reply.Status)
			body = object{"type": "error", "error": object{"type": cmp.Or(errorTypes[reply.Status], "api_error"), "message": reply.Text}}
		}
		_ = json.NewEncoder(w).Encode(body)
	}
}

// StatusOverloaded is Anthropic's status for a busy API.
const StatusOverloaded = 529

var errorTypes = map[int]string{
	http.StatusBadRequest:      "invalid_request_error",
	http.StatusUnauthorized:    "authentication_error",
	http.StatusTooManyRequests: "rate_limit_error",
	StatusOverloaded:           "overloaded_error",
}

func readCall(r *http.Request) Call {
	body, _ := io.ReadAll(r.Body)
	var request struct {
		System   json.RawMessage
		Messages []struct {
			Role    string
			Content json.RawMessage
		}
	}
	_ = json.Unmarshal(body, &request)
	call := Call{Header: r.Header, Body: string(body)}
	call.System, _ = readContent(request.System)
	for _, message := range request.Messages {
		if message.Role == "system" {
			call.System, _ = readContent(message.Content)
		} else {
			call.Prompt, call.Images = readContent(message.Content)
		}
	}
	return call
}

// readContent reads a text, or a list of parts.
func readContent(content json.RawMessage) (text string, images int) {
	var parts []struct{ Type, Text string }
	if json.Unmarshal(content, &text) == nil || json.Unmarshal(content, &parts) != nil {
		return text, 0
	}
	for _, part := range parts {
		if text += part.Text; part.Type != "text" {
			images++
		}
	}
	return text, images
}

func openAIReply(_ Call, reply Reply) object {
	message, finish := object{"role": "assistant", "content": reply.Text}, "stop"
	if reply.CutOff {
		finish = "length"
	}
	if reply.Refused {
		message["content"], message["refusal"] = nil, "I cannot help with that."
	}
	return object{
		"object":  "chat.completion",
		"choices": []object{{"index": 0, "message": message, "finish_reason": finish}},
		"usage":   object{"prompt_tokens": InputTokens, "completion_tokens": OutputTokens},
	}
}

func anthropicReply(_ Call, reply Reply) object {
	stop := "end_turn"
	if reply.CutOff {
		stop = "max_tokens"
	}
	if reply.Refused {
		stop = "refusal"
	}
	return object{
		"type": "message", "role": "assistant", "stop_reason": stop,
		"content": []object{{"type": "text", "text": reply.Text}},
		"usage":   object{"input_tokens": InputTokens, "output_tokens": OutputTokens},
	}
}

func embeddingsReply(call Call, _ Reply) object {
	const dimensions = 64
	var request struct{ Input []string }
	_ = json.Unmarshal([]byte(call.Body), &request)
	var data []object
	// The API promises no order.
	for i, text := range slices.Backward(request.Input) {
		vector := make([]float32, dimensions)
		for word := range strings.FieldsSeq(strings.ToLower(text)) {
			hash := fnv.New32a()
			hash.Write([]byte(word))
			vector[hash.Sum32()%dimensions]++
		}
		data = append(data, object{"object": "embedding", "index": i, "embedding": vector})
	}
	return object{"object": "list", "data": data, "usage": object{"prompt_tokens": InputTokens}}
}
