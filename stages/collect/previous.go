package collect

import (
	"cmp"
	"maps"
	"os"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// previous is the previous release's table of documents.
type previous struct {
	env *pipeline.Env
	// rows are all but the articles.
	rows, articles map[schemas.DocumentID]*schemas.Document
	children       map[schemas.DocumentID][]schemas.DocumentID
}

func readPrevious(env *pipeline.Env) (*previous, error) {
	p := &previous{
		env: env, rows: map[schemas.DocumentID]*schemas.Document{}, articles: map[schemas.DocumentID]*schemas.Document{},
		children: map[schemas.DocumentID][]schemas.DocumentID{},
	}
	for row, err := range pipeline.ReadPrevious(env, schemas.Documents) {
		switch {
		case err != nil:
			return nil, err
		case row.Kind == schemas.DocumentArticle:
			p.articles[row.ID] = &row
		// This stage's part comes before the cascade's.
		case p.rows[row.ID] == nil:
			p.rows[row.ID] = &row
			if row.ParentID != "" {
				p.children[row.ParentID] = append(p.children[row.ParentID], row.ID)
			}
		}
	}
	return p, nil
}

// withParts returns a message, its attachments and the messages that it forwards.
func (p *previous) withParts(message *schemas.Document) []*schemas.Document {
	family := []*schemas.Document{message}
	for _, id := range p.children[message.ID] {
		family = append(family, p.withParts(p.rows[id])...)
	}
	return family
}

// researched returns the pages that the cascade found before a day, in order of id.
func (p *previous) researched(before string) []schemas.Document {
	var pages []schemas.Document
	for _, id := range slices.Sorted(maps.Keys(p.rows)) {
		if row := p.rows[id]; isFromResearch(row.Source) && row.ChangedOn < before {
			pages = append(pages, *row)
		}
	}
	return pages
}

// intact returns a document's row, if its bytes are still in the evidence store.
func (p *previous) intact(id schemas.DocumentID) *schemas.Document {
	row := p.rows[id]
	if row == nil {
		return nil
	}
	if _, err := os.Stat(p.env.EvidencePath(row.SHA256)); err != nil {
		return nil
	}
	return row
}

// The requests under which the store keeps the bytes of a document that is not from the web, and its text.
func bytesKey(hash string) string { return "bytes " + hash }
func textKey(hash string) string  { return "text " + hash }

// carry adds a document's earlier row if its bytes have not changed, and reports whether it did.
func (h *harvest) carry(id schemas.DocumentID, hash string) bool {
	row := h.previous.intact(id)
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
func (n *night) merge(harvests []*harvest) ([]schemas.Document, error) {
	rows := map[schemas.DocumentID]*schemas.Document{}
	for _, h := range harvests {
		for i := range h.documents {
			found := &h.documents[i]
			if first := rows[found.ID]; first == nil || found.Authenticated && !first.Authenticated {
				rows[found.ID] = found
			}
		}
	}
	for id, earlier := range n.previous.rows {
		if _, isConfigured := n.sources[earlier.Source]; isConfigured && rows[id] == nil && !n.retiring[id] {
			rows[id] = new(*earlier)
		}
	}
	n.forgetReplaced(rows)

	documents := make([]schemas.Document, 0, len(rows))
	for _, id := range slices.Sorted(maps.Keys(rows)) {
		document := *rows[id]
		if message := rows[document.ParentID]; message != nil && document.Kind == schemas.DocumentAttachment {
			document.Source, document.Author, document.Authenticated = message.Source, message.Author, message.Authenticated
		}
		if err := n.date(&document); err != nil {
			return nil, err
		}
		n.creditor.credit(&document, n.sources[document.Source])
		documents = append(documents, document)
	}
	return documents, nil
}

func (n *night) date(document *schemas.Document) error {
	earlier := n.previous.rows[document.ID]
	if earlier == nil {
		return n.archive.Date(document)
	}
	document.FirstSeen, document.ChangedOn = cmp.Or(earlier.FirstSeen, n.today()), n.today()
	if earlier.SHA256 == document.SHA256 {
		document.ChangedOn = earlier.ChangedOn
	}
	return nil
}

// forgetReplaced leaves out of the manifest what no row needs any longer. Earlier releases still name the bytes of a document
// that has changed, and the archive those of one that has retired.
func (n *night) forgetReplaced(rows map[schemas.DocumentID]*schemas.Document) {
	current, retired := map[string]bool{}, map[schemas.DocumentID]bool{}
	for _, row := range rows {
		current[row.SHA256] = true
	}
	for id, earlier := range n.previous.rows {
		if !current[earlier.SHA256] {
			n.store.Drop(bytesKey(earlier.SHA256))
			n.store.Drop(textKey(earlier.SHA256))
		}
		if n.retiring[id] && rows[id] == nil {
			retired[id] = true
			n.store.Drop(unfinishedKey(id))
			n.authenticator.Forget(earlier.SHA256)
		}
	}
	n.crawler.Forget(retired)
}
