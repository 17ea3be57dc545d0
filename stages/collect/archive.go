package collect

import (
	"cmp"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// archive is the documents of the previous release.
type archive struct {
	env      *pipeline.Env
	rows     map[schemas.DocumentID]*schemas.Document
	children map[schemas.DocumentID][]schemas.DocumentID
}

func readArchive(env *pipeline.Env) (*archive, error) {
	a := &archive{env: env, rows: map[schemas.DocumentID]*schemas.Document{}, children: map[schemas.DocumentID][]schemas.DocumentID{}}
	for row, err := range pipeline.ReadPrevious(env, schemas.Documents) {
		if err != nil {
			return nil, err
		}
		// This stage's part comes before the cascade's.
		if a.rows[row.ID] != nil {
			continue
		}
		a.rows[row.ID] = &row
		if row.ParentID != "" {
			a.children[row.ParentID] = append(a.children[row.ParentID], row.ID)
		}
	}
	return a, nil
}

// intact returns a document's row, if its bytes are still in the evidence store.
func (a *archive) intact(id schemas.DocumentID) *schemas.Document {
	row := a.rows[id]
	if row == nil {
		return nil
	}
	if _, err := os.Stat(a.env.EvidencePath(row.SHA256)); err != nil {
		return nil
	}
	return row
}

// The requests under which the store keeps the bytes of a document that is not from the web, and its text.
func bytesKey(hash string) string { return "bytes " + hash }
func textKey(hash string) string  { return "text " + hash }

// carry adds a document's earlier row if its bytes have not changed, and reports whether it did.
func (h *harvest) carry(id schemas.DocumentID, hash string) bool {
	row := h.archive.intact(id)
	if row == nil || row.SHA256 != hash {
		return false
	}
	h.add(*row)
	return true
}

// keep adds a document, and puts its bytes in the store.
func (h *harvest) keep(document schemas.Document, content []byte) error {
	h.add(document)
	_, err := h.store.Put(bytesKey(document.SHA256), content)
	return err
}

// merge lays tonight's documents over the earlier ones of the same sources, and returns all in order of id. A document that
// several sources have belongs to the first, or to the first that shows it to be authentic.
func (n *night) merge(harvests []*harvest) []schemas.Document {
	rows, sources := map[schemas.DocumentID]*schemas.Document{}, map[string]Source{}
	for _, h := range harvests {
		sources[h.name] = h.source
		for i := range h.documents {
			found := &h.documents[i]
			if first := rows[found.ID]; first == nil || found.Authenticated && !first.Authenticated {
				rows[found.ID] = found
			}
		}
	}
	for id, earlier := range n.archive.rows {
		if _, isConfigured := sources[earlier.Source]; isConfigured && rows[id] == nil {
			rows[id] = new(*earlier)
		}
	}
	n.forgetReplaced(rows)

	creditor := newCreditor(n.options.Sources, n.rater)
	documents := make([]schemas.Document, 0, len(rows))
	for _, id := range slices.Sorted(maps.Keys(rows)) {
		document := *rows[id]
		if message := rows[document.ParentID]; message != nil && document.Kind == schemas.DocumentAttachment {
			document.Source, document.Author, document.Authenticated = message.Source, message.Author, message.Authenticated
		}
		n.date(&document)
		creditor.credit(&document, sources[document.Source])
		documents = append(documents, document)
	}
	return documents
}

func (n *night) date(document *schemas.Document) {
	today := n.env.AsOf.Format(time.DateOnly)
	document.FirstSeen, document.ChangedOn = today, today
	if earlier := n.archive.rows[document.ID]; earlier != nil {
		document.FirstSeen = cmp.Or(earlier.FirstSeen, today)
		if earlier.SHA256 == document.SHA256 {
			document.ChangedOn = earlier.ChangedOn
		}
	}
}

// forgetReplaced leaves out of the manifest the bytes that no row has any longer. Earlier releases still name them.
func (n *night) forgetReplaced(rows map[schemas.DocumentID]*schemas.Document) {
	current := map[string]bool{}
	for _, row := range rows {
		current[row.SHA256] = true
	}
	for _, earlier := range n.archive.rows {
		if !current[earlier.SHA256] {
			n.store.Drop(bytesKey(earlier.SHA256))
			n.store.Drop(textKey(earlier.SHA256))
		}
	}
}
