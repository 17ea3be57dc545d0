package ask

import (
	"context"
	"errors"
	"io/fs"

	"github.com/placegate/placegate/stages/internal/segment"
)

// mostArchived is how many of the archive's documents are read for a question.
const mostArchived = 50

// readArchive adds the best documents on the subject that have left the table of documents.
func (q *inquiry) readArchive(ctx context.Context, step *Step, g *graph) error {
	set, err := segment.OpenSet(g.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer set.Close()
	matches, err := set.Keyword(ctx, q.question.Subject(), false, segment.Scope{Limit: mostArchived})
	if err != nil {
		return err
	}
	for _, match := range matches {
		document, _, err := set.Read(match)
		if err != nil {
			return err
		}
		if _, isRead := g.ratings[document.ID]; !isRead {
			q.addDocument(step, &document, document.ID)
		}
	}
	return nil
}
