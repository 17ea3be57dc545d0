package wordpress

import (
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// receipts are what the ledger says of one site. A receipt's Digest is that of the last version that was dealt with, and is
// empty once the article is withdrawn.
type receipts struct {
	// final has the last receipt of each article that is not pending, and pending the articles that have a later one that is.
	final   map[schemas.DraftID]schemas.Receipt
	pending map[schemas.DraftID]schemas.Entry
}

func readReceipts(ledger pipeline.Ledger, target string) receipts {
	r := receipts{final: map[schemas.DraftID]schemas.Receipt{}, pending: map[schemas.DraftID]schemas.Entry{}}
	for _, entry := range ledger.InForce(schemas.EntryReceipt) {
		switch id := schemas.DraftID(entry.Receipt.Item); {
		case entry.Receipt.Target != target:
		case entry.Receipt.Pending:
			r.pending[id] = entry
		default:
			r.final[id] = *entry.Receipt
			delete(r.pending, id)
		}
	}
	return r
}

func (r receipts) isDue(approved article) bool {
	_, inDoubt := r.pending[approved.id]
	return inDoubt || r.final[approved.id].Digest != approved.digest
}

func (p *pusher) record(receipt schemas.Receipt) (schemas.EntryID, error) {
	written, err := p.workspace.Append(schemas.Entry{Kind: schemas.EntryReceipt, By: p.By, Receipt: &receipt})
	if err != nil {
		return "", err
	}
	return written[0].ID, nil
}

// takeBack undoes the pending receipt of a request that was refused, so that the next push does not wait for it.
func (p *pusher) takeBack(pending schemas.EntryID) error {
	_, err := p.workspace.Append(schemas.Entry{Kind: schemas.EntryUndo, By: p.By, Undoes: pending})
	return err
}
