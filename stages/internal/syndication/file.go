package syndication

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/textfile"
)

// maxFileBytes holds two thousand documents of the largest size.
const maxFileBytes = 64 << 20

// offer is one JSON value of a file, which should be a document.
type offer struct {
	// where is its file, with its line or its number if the file has several.
	where string
	text  []byte
	// agent and created are set where a newsroom's listing gives them.
	agent   agent
	created time.Time
}

type agent struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// wrapping is what a newsroom puts around documents: a listing, one post, a post's history, or a row of those.
type wrapping struct {
	Protocol     json.RawMessage   `json:"protocol"`
	Publications []json.RawMessage `json:"publications"`
	Revisions    []json.RawMessage `json:"revisions"`
	Publication  *row              `json:"publication"`
	row
}

type row struct {
	Document json.RawMessage `json:"document"`
	Agent    agent           `json:"agent"`
	// CreatedAt is in milliseconds since 1970, or is a date or a time as text.
	CreatedAt any `json:"createdAt"`
}

// readOffers takes one document, an array of them, JSON Lines, or a newsroom's answer.
func readOffers(path, shownPath string) ([]offer, error) {
	text, err := readText(path)
	if err != nil {
		return nil, err
	}
	var offers []offer
	if values, whole := splitValues(text); whole && len(values) == 1 {
		return unwrap(values[0], shownPath), nil
	} else if whole {
		return unwrapAll(values, shownPath), nil
	}
	// In JSON Lines, a broken line costs only itself.
	number, anyValid := 0, false
	for line := range bytes.Lines(text) {
		number++
		if line = bytes.TrimSpace(line); len(line) > 0 {
			anyValid = anyValid || bytes.Contains(line, []byte(publication.Protocol)) && json.Valid(line)
			offers = append(offers, unwrap(line, fmt.Sprintf("%s, line %d", shownPath, number))...)
		}
	}
	if !anyValid {
		return nil, syntaxFault(text)
	}
	return offers, nil
}

func readText(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFileBytes {
		return nil, fmt.Errorf("the file is over the limit of %d MiB", maxFileBytes>>20)
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	encoding, err := textfile.Detect(bytes.NewReader(raw))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(encoding.Decode(bytes.NewReader(raw)))
}

// splitValues returns the JSON values of a text, and whether it holds nothing else.
func splitValues(text []byte) (values []json.RawMessage, whole bool) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for {
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return values, errors.Is(err, io.EOF) && len(values) > 0
		}
		values = append(values, value)
	}
}

func syntaxFault(text []byte) error {
	if len(bytes.TrimSpace(text)) == 0 {
		return errors.New("the file is empty")
	}
	err := json.Unmarshal(text, new(json.RawMessage))
	if syntax, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return fmt.Errorf("line %d is not JSON: %w", 1+bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n")), err)
	}
	return err
}

// unwrap returns the documents of a file's value.
func unwrap(value json.RawMessage, where string) []offer {
	var list []json.RawMessage
	if value[0] == '[' && json.Unmarshal(value, &list) == nil {
		return unwrapAll(list, where)
	}
	var wrapped wrapping
	if json.Unmarshal(value, &wrapped) == nil && wrapped.Protocol == nil && (wrapped.Publications != nil || wrapped.Revisions != nil) {
		return unwrapAll(append(wrapped.Publications, wrapped.Revisions...), where)
	}
	return []offer{newOffer(value, where)}
}

func unwrapAll(values []json.RawMessage, where string) []offer {
	offers := make([]offer, len(values))
	for i, value := range values {
		offers[i] = newOffer(value, fmt.Sprintf("%s, document %d", where, i+1))
	}
	return offers
}

func newOffer(value json.RawMessage, where string) offer {
	found := offer{where: where, text: value}
	var wrapped wrapping
	if json.Unmarshal(value, &wrapped) == nil && wrapped.Protocol == nil {
		if wrapped.Publication != nil {
			wrapped.row = *wrapped.Publication
		}
		if wrapped.Document != nil {
			found.text, found.agent, found.created = wrapped.Document, wrapped.Agent, timeOf(wrapped.CreatedAt)
		}
	}
	found.text = compacted(found.text)
	return found
}

// compacted lets the limit on bytes count what a publisher would send: no indentation, and no escape that is not needed.
func compacted(text []byte) []byte {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if !json.Valid(text) || decoder.Decode(&value) != nil {
		return text
	}
	if compact, err := publication.Encode(value); err == nil {
		return bytes.TrimSpace(compact)
	}
	return text
}

// timeOf returns the zero time for what it cannot read.
func timeOf(value any) time.Time {
	if milliseconds, isNumber := value.(float64); isNumber && milliseconds > 0 {
		return time.UnixMilli(int64(milliseconds)).UTC()
	}
	text, _ := value.(string)
	day, _ := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))])
	return day
}
