package pipeline

import (
	"fmt"
	"iter"
	"os"

	"github.com/placegate/placegate/schemas"
)

// Record copies the file at path into the evidence store as the reply to a request, and returns its hash.
// To record that an earlier reply still stands, pass its [Env.EvidencePath].
func (e *Env) Record(request, path string) (string, error) {
	file, err := e.runner.evidence.Keep(path)
	if err != nil {
		return "", err
	}
	file.Name = request
	e.addReply(file)
	return file.SHA256, nil
}

// Recorded returns the replies that an Online stage may replay: those of the previous release, or of one that is being
// rebuilt, whichever stage recorded them. They must not be changed.
func (e *Env) Recorded() []schemas.File {
	if e.runner.replayed == nil || !e.stage.Online {
		return nil
	}
	return e.runner.replayed.Replies
}

// ReadRecorded is [ReadPrevious] for a table in which an Online stage lists its replies. In a rebuild it yields the table
// of the release that is being rebuilt.
func ReadRecorded[Row any](env *Env, table schemas.Table[Row]) iter.Seq2[Row, error] {
	if r := env.runner; r.replayed != r.previous {
		return ReadTable(r.releases.Dir(r.replayed.Release), table)
	}
	return ReadPrevious(env, table)
}

// Carry records one of [Env.Recorded] again. It reads none of it, so a reply that is only kept costs a night next to nothing.
func (e *Env) Carry(reply schemas.File) error {
	info, err := os.Stat(e.EvidencePath(reply.SHA256))
	if err != nil {
		return err
	}
	if info.Size() != reply.Bytes {
		return fmt.Errorf("%s has %d bytes, not %d", e.EvidencePath(reply.SHA256), info.Size(), reply.Bytes)
	}
	e.addReply(reply)
	return nil
}

// EvidencePath returns where the evidence store keeps the reply with a hash.
func (e *Env) EvidencePath(hash string) string {
	return e.runner.evidence.Path(hash)
}

func (e *Env) addReply(reply schemas.File) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.entry.Replies = append(e.entry.Replies, reply)
}
