package pipeline

import "github.com/placegate/placegate/pipeline/internal/ledger"

// FollowLedger returns a function that reads the ledger as [Workspace.Ledger] does, but parses each line only once, as a server needs.
// It is safe for concurrent use. Its results share their entries, which must not be changed.
func (w Workspace) FollowLedger() func() (Ledger, error) {
	follower := &ledger.Follower{Store: w.ledger()}
	return func() (Ledger, error) {
		contents, err := follower.Read()
		return Ledger{Entries: contents.Entries, Faults: contents.Faults}, err
	}
}
