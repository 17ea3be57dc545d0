// Package replay records what the network, a model or another program answered, so that a later run need not ask again and
// an offline run cannot.
package replay

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// ErrNotRecorded reports a request that an offline run has no reply to. Callers go on as if it had not been asked.
var ErrNotRecorded = errors.New("no reply is recorded")

// Policy says when a recorded reply will do.
type Policy int

// The policies.
const (
	// Fresh asks on every run that is not offline.
	Fresh Policy = iota
	// Cached asks only if no reply is recorded.
	Cached
	// Local is Cached for work that needs no network, so an offline run does it too.
	Local
)

// Store holds one stage's replies, by request. Each stays from release to release until it is replaced or dropped.
// It is safe for concurrent use. A nil Store records nothing, and always asks.
type Store struct {
	env    *pipeline.Env
	prefix string

	mutex sync.Mutex
	// earlier are the replies that still stand, and made the hashes of this run's, which lie in the scratch folder.
	earlier map[string]schemas.File
	made    map[string]string
	// used are the requests that this run has looked up.
	used map[string]bool
}

// Open returns the store of an Online stage. Its name starts each request in the manifest.
func Open(env *pipeline.Env, name string) *Store {
	s := &Store{env: env, prefix: name + ": ", earlier: map[string]schemas.File{}, made: map[string]string{}, used: map[string]bool{}}
	for _, reply := range env.Recorded() {
		if request, ours := strings.CutPrefix(reply.Name, s.prefix); ours {
			s.earlier[request] = reply
		}
	}
	return s
}

// Ask returns the reply to a request, which must name all that the reply depends on and hold no secret. If the policy calls
// for a new reply, ask makes it, and is given the recorded one, if any. An error of ask is not recorded, so a failure that
// an offline run should repeat belongs in the reply.
func Ask[Reply any](s *Store, request string, policy Policy, ask func(known *Reply) (Reply, error)) (Reply, error) {
	if s == nil {
		return ask(nil)
	}
	var reply Reply
	known := Known[Reply](s, request)
	switch {
	case known != nil && (policy != Fresh || s.env.Offline || s.isNew(request)):
		return *known, nil
	case policy != Local && s.env.Offline:
		return reply, ErrNotRecorded
	}
	reply, err := ask(known)
	if err != nil {
		return reply, err
	}
	content, err := json.Marshal(reply)
	if err != nil {
		return reply, err
	}
	if _, err := s.Put(request, content); err != nil {
		return reply, err
	}
	// The caller gets what a replay will give, since JSON changes text that is not UTF-8.
	var recorded Reply
	return recorded, json.Unmarshal(content, &recorded)
}

// Known returns the recorded reply to a request, or nil if there is none that is intact.
func Known[Reply any](s *Store, request string) *Reply {
	content, err := s.Get(request)
	var reply Reply
	if err != nil || json.Unmarshal(content, &reply) != nil {
		return nil
	}
	return &reply
}

// Put records bytes, such as a body or an image, in place of any under that name. It returns their hash.
func (s *Store) Put(request string, content []byte) (string, error) {
	hash := Hash(content)
	if s == nil {
		return hash, nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if _, err := os.Stat(s.scratchPath(hash)); err != nil {
		if err := os.WriteFile(s.scratchPath(hash), content, 0o600); err != nil {
			return "", err
		}
	}
	delete(s.earlier, request)
	s.made[request] = hash
	return hash, nil
}

// Get returns the bytes recorded under a name. Its error is ErrNotRecorded if they are absent or damaged.
func (s *Store) Get(request string) ([]byte, error) {
	if s == nil {
		return nil, ErrNotRecorded
	}
	s.mutex.Lock()
	s.used[request] = true
	hash, isNew := s.made[request]
	path := s.scratchPath(hash)
	if !isNew {
		hash = s.earlier[request].SHA256
		path = s.env.EvidencePath(hash)
	}
	s.mutex.Unlock()
	if hash == "" {
		return nil, ErrNotRecorded
	}
	content, err := os.ReadFile(path)
	if err != nil || Hash(content) != hash {
		return nil, fmt.Errorf("%w intact: %s is missing or damaged", ErrNotRecorded, path)
	}
	return content, nil
}

// Drop forgets a reply.
func (s *Store) Drop(request string) {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.earlier, request)
	delete(s.made, request)
}

// DropUnused forgets those of the chosen replies that this run has not looked up, and so a rebuild of it will not.
func (s *Store) DropUnused(isChosen func(request string) bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	maps.DeleteFunc(s.earlier, func(request string, _ schemas.File) bool { return !s.used[request] && isChosen(request) })
}

// Close puts the replies in the evidence store and the manifest. Until then, the hash of a new one leads nowhere.
func (s *Store) Close() error {
	for _, request := range slices.Sorted(maps.Keys(s.earlier)) {
		if err := s.env.Carry(s.earlier[request]); err != nil {
			s.env.Log.Warn("forgetting a reply that the evidence store has lost", "request", request, "fault", err)
		}
	}
	for _, request := range slices.Sorted(maps.Keys(s.made)) {
		if _, err := s.env.Record(s.prefix+request, s.scratchPath(s.made[request])); err != nil {
			return err
		}
	}
	return nil
}

// Hash returns the name under which the evidence store keeps some bytes.
func Hash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

func (s *Store) isNew(request string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.made[request] != ""
}

func (s *Store) scratchPath(hash string) string {
	return filepath.Join(s.env.ScratchDir, "reply-"+hash)
}
