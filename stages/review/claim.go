package review

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// claimTime is how long a question that was shown to one person is kept from the others.
const claimTime = 10 * time.Minute

// anyoneMayWrite leaves it to the umask who shares a workspace.
const anyoneMayWrite = 0o666

// A claim is a file in the cache, so that servers on one workspace see each other's. It only saves double work: no answer
// depends on it, so a cache that cannot be read or written is no error.
func (d *Desk) claimsDir() string {
	return filepath.Join(d.workspace.Dir, "cache", "claims")
}

// lockClaims must come before the reading of the ledger. Otherwise somebody could answer a question and give up their
// claim on it in between, and it would look both open and free.
func (d *Desk) lockClaims() (unlock func()) {
	_ = os.MkdirAll(d.claimsDir(), os.ModePerm)
	lock := flock.New(filepath.Join(d.claimsDir(), ".lock"), flock.SetPermissions(anyoneMayWrite))
	_ = lock.Lock()
	return func() { lock.Close() }
}

// claim picks a topic for a person, and notes that they have it. If others have every topic, it also returns who has this one.
func (s *sitting) claim(topics []*topic, selection Selection) (chosen *topic, holder string) {
	dir := s.claimsDir()
	holders := s.readClaims(dir, selection.By)
	chosen = topics[0]
	if first, _ := splitQuestionID(selection.First); chosen.key != first {
		chosen = topics[max(slices.IndexFunc(topics, func(topic *topic) bool { return holders[topic.key] == "" }), 0)]
	}
	own := filepath.Join(dir, digest(strings.ToLower(oneLine(selection.By))))
	_ = os.WriteFile(own, []byte(chosen.key+"\n"+s.now.Add(claimTime).Format(time.RFC3339)+"\n"+selection.By), anyoneMayWrite)
	return chosen, holders[chosen.key]
}

// readClaims returns who else has each topic. A claim's lines are the topic's key, when it lapses, and the person.
func (s *sitting) readClaims(dir, by string) map[string]string {
	holders := map[string]string{}
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		text, _ := os.ReadFile(filepath.Join(dir, file.Name()))
		key, rest, _ := strings.Cut(string(text), "\n")
		until, holder, _ := strings.Cut(rest, "\n")
		if lapses, err := time.Parse(time.RFC3339, until); err == nil && s.now.Before(lapses) && !samePerson(holder, by) {
			holders[key] = holder
		}
	}
	return holders
}
