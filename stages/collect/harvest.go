package collect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/replay"
)

// The reasons of the stage's problems, besides those of the packages crawl, doctext and websearch.
const (
	reasonUnreadable schemas.Reason = "unreadable_file"
	reasonBrokenMail schemas.Reason = "broken_mail"
	reasonBadRow     schemas.Reason = "bad_row"
	reasonOverLimit  schemas.Reason = "over_limit"
)

// harvest is what one source has tonight.
type harvest struct {
	*night
	source  Source
	name    string
	listing listing

	documents []schemas.Document
	problems  []schemas.Problem
	// settled are its files and messages that the next night need not read, by name.
	settled map[string]settled
	// leads are the addresses that it points to, which are visited once all sources have given theirs.
	leads []*lead
	// unrecorded counts the requests that an offline run had no reply to.
	unrecorded int
}

func (h *harvest) gather(ctx context.Context) error {
	h.problems = append(h.problems, h.listing.Problems...)
	switch h.source.kind() {
	case feedKind:
		return h.gatherFeed(ctx)
	case siteKind:
		return h.gatherSite(ctx)
	case searchKind:
		return h.gatherSearch(ctx)
	case imapKind:
		return h.gatherIMAP(ctx)
	case articlesKind:
		// They are imported once the others have been read.
		return nil
	}
	for _, file := range h.listing.Files {
		if err := cmp.Or(h.gatherFile(ctx, file), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func (h *harvest) add(document schemas.Document) {
	document.Source = h.name
	h.documents = append(h.documents, document)
}

// note turns a failure into a problem, and returns only an error that must end the run. record is what is at fault within
// the source, or empty for all of it. place, if any, starts the detail.
func (h *harvest) note(record, place string, err error) error {
	if errors.Is(err, replay.ErrNotRecorded) {
		h.unrecorded++
		return nil
	}
	if crawl.AsFailure(err) == nil {
		return err
	}
	h.complain(record, place, err)
	return nil
}

// complain is note for what is known to be a failure.
func (h *harvest) complain(record, place string, failure error) {
	if place != "" {
		failure = fmt.Errorf("%s: %w", place, failure)
	}
	h.problems = append(h.problems, crawl.Problem(recordID(h.name, record), failure))
}

func recordID(source, record string) schemas.SourceID {
	return schemas.SourceID(strings.TrimSuffix(source+"/"+record, "/"))
}

func failure(reason schemas.Reason, format string, values ...any) *crawl.Failure {
	return &crawl.Failure{Reason: reason, Detail: fmt.Sprintf(format, values...)}
}

func (h *harvest) report() {
	if len(h.problems) > 0 {
		h.env.Log.Warn("a source has problems", "source", h.name, "count", len(h.problems), "first", h.problems[0].Detail)
	}
	if h.unrecorded > 0 {
		h.env.Log.Warn("going on offline without what was never fetched", "source", h.name, "requests", h.unrecorded)
	}
}
