package ask

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/replay"
)

const (
	cacheLife = 24 * time.Hour

	reasonNotCached schemas.Reason = "not_cached"
)

var errNotCached = errors.New("offline, only what an earlier question fetched can be read")

// cached returns the reply to a request, which names all that the reply depends on. A question makes no release, so its
// replies lie in the cache and not among the evidence. A failure is not kept.
func cached[Reply any](q *inquiry, request []any, ask func() (Reply, error)) (Reply, error) {
	var reply Reply
	name, err := json.Marshal(request)
	if err != nil {
		return reply, err
	}
	path := filepath.Join(q.CacheDir, replay.Hash(name)+".json")
	if info, err := os.Stat(path); err == nil && q.CacheDir != "" && (q.Offline || !q.Fresh && time.Since(info.ModTime()) < cacheLife) {
		if content, err := os.ReadFile(path); err == nil && json.Unmarshal(content, &reply) == nil {
			return reply, nil
		}
	}
	if q.Offline {
		return reply, errNotCached
	}
	if reply, err = ask(); err != nil || q.CacheDir == "" {
		return reply, err
	}
	// A file that is half written fails to decode, and is asked for again.
	content, err := json.Marshal(reply)
	if err := errors.Join(err, os.MkdirAll(q.CacheDir, 0o750), os.WriteFile(path, content, 0o600)); err != nil {
		q.Log.Warn("a reply is not cached", "fault", err)
	}
	return reply, nil
}
