// Package find holds a conversation about which place a person wants. docs/find.md describes the method.
package find

import (
	"context"
	"errors"
	"log/slog"

	"github.com/placegate/placegate/schemas"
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
type Finder struct{}

// Open reads the places in the folder of a release, such as a workspace's "current".
func Open(ctx context.Context, releaseDir string, options OpenOptions) (*Finder, error) {
	return &Finder{}, nil
}

// Answer replies to the last message of a conversation. It keeps no state: the same conversation gets the same reply.
func (f *Finder) Answer(ctx context.Context, conversation Conversation) (Reply, error) {
	return Reply{}, errors.ErrUnsupported
}
