// Package find holds a conversation about which place a person wants. docs/find.md describes the method.
package find

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/catalog"
	"github.com/placegate/placegate/stages/internal/wish"
)

// Limits on a conversation.
const (
	mostMessages   = 50
	longestMessage = 1000
	mostResults    = 100
	defaultResults = 10
)

// ErrConversation is wrapped by the error for a conversation that is empty, over a limit or otherwise at fault.
var ErrConversation = errors.New("the conversation cannot be answered")

// OpenOptions say how to read a release.
type OpenOptions struct {
	// Public leaves out what may not be redistributed.
	Public bool
	// Embeddings is the endpoint for dense retrieval. If it is unset or fails, ranking does without.
	Embeddings schemas.Endpoint
	// DenseWeight is how much likeness by embeddings counts. Nil stands for the default.
	DenseWeight *float64
	// CacheDir is a folder in which the places' vectors are kept, such as a workspace's "cache". With none, each Open asks for them.
	CacheDir string
	// Log gets the warning of a fallback. It may be nil.
	Log *slog.Logger
}

// Finder answers conversations from one release, which it holds in memory. It is safe for concurrent use.
type Finder struct {
	catalog *catalog.Catalog
	reader  *wish.Reader
	// dense is nil where embeddings are not used.
	dense *dense
}

// Open reads the places in the folder of a release, such as a workspace's "current".
func Open(ctx context.Context, releaseDir string, options OpenOptions) (*Finder, error) {
	places, err := catalog.Open(ctx, releaseDir, options.Public)
	if err != nil {
		return nil, fmt.Errorf("reading the places of %s: %w", releaseDir, err)
	}
	categories, cuisines := places.Vocabulary()
	finder := &Finder{catalog: places, reader: wish.NewReader(places, categories, cuisines)}
	if finder.dense, err = openDense(ctx, places.Places, options); err != nil {
		return nil, err
	}
	return finder, nil
}

// Answer replies to the last message of a conversation. It keeps no state: the same conversation gets the same reply.
func (f *Finder) Answer(ctx context.Context, conversation Conversation) (Reply, error) {
	if err := conversation.check(); err != nil {
		return Reply{}, fmt.Errorf("%w: %w", ErrConversation, err)
	}
	messages, limit := conversation.Messages, cmp.Or(conversation.Limit, defaultResults)
	switch conversation.Strategy {
	case LastMessage:
		return f.byWordsAlone(messages[len(messages)-1], limit), nil
	case AllMessages:
		return f.byWordsAlone(strings.Join(messages, "\n"), limit), nil
	}
	t := &talk{
		Finder: f, now: conversation.Now, limit: limit, strategy: conversation.Strategy,
		asked: map[wish.Slot]bool{}, seen: map[int]bool{}, judged: map[string][]judgement{},
	}
	if t.now.IsZero() {
		t.now = time.Now()
	}
	vectors := f.dense.embedTurns(ctx, messages)
	for i, message := range messages {
		if err := ctx.Err(); err != nil {
			return Reply{}, err
		}
		t.hear(message, f.dense.likeness(vectors, i))
	}
	return t.reply(), nil
}

func (c Conversation) check() error {
	switch {
	case len(c.Messages) == 0 || len(c.Messages) > mostMessages:
		return fmt.Errorf("it has from 1 to %d messages, not %d", mostMessages, len(c.Messages))
	case c.Limit < 0 || c.Limit > mostResults:
		return fmt.Errorf("a limit is from 1 to %d, not %d", mostResults, c.Limit)
	case c.Strategy != "" && c.Strategy != LastMessage && c.Strategy != AllMessages && c.Strategy != FixedOrder:
		return fmt.Errorf("a baseline is %s, %s or %s, not %q", LastMessage, AllMessages, FixedOrder, c.Strategy)
	}
	for i, message := range c.Messages {
		if len(message) > longestMessage {
			return fmt.Errorf("message %d is over the limit of %d bytes", i+1, longestMessage)
		}
		if !utf8.ValidString(message) || strings.Contains(message, "\x00") {
			return fmt.Errorf("message %d is not UTF-8 text", i+1)
		}
	}
	return nil
}

// byWordsAlone is the baseline that knows no slots.
func (f *Finder) byWordsAlone(text string, limit int) Reply {
	candidates := make([]candidate, len(f.catalog.Places))
	for i, score := range f.catalog.Text.Scores(text) {
		candidates[i] = candidate{f.catalog.Places[i], i, score, Unknown}
	}
	reply := Reply{Wishes: []Wish{}, Mode: Browsing, Results: []Result{}, Question: openQuestion()}
	for _, shown := range best(candidates, limit) {
		reply.Results = append(reply.Results, resultOf(shown))
	}
	return reply
}
