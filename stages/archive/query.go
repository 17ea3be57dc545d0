package archive

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/segment"
)

// DefaultLimit is how many hits a search gives unless it is told.
const DefaultLimit = 10

const (
	maxLimit     = 10_000
	maxTextBytes = 8 << 10
)

// Method says how to search.
type Method string

// The methods. Both fuses the two rankings, and does with keywords if there are no vectors or the endpoint fails.
const (
	Both    Method = ""
	Keyword Method = "keyword"
	Meaning Method = "meaning"
)

// Query is a search. An empty field does not narrow it.
type Query struct {
	// Text is the words sought, in any order. Only the first 64 different ones count.
	Text string
	// AnyWord also finds the documents that lack some of them.
	AnyWord bool
	By      Method
	// Embeddings is the market's endpoint, which is sent the text.
	Embeddings schemas.Endpoint

	// Since and Until bound a hit's Date, and include it.
	Since, Until string
	// Outlets are texts, of which an outlet's name must hold one.
	Outlets []string
	Sources []string
	Kinds   []schemas.DocumentKind
	Tiers   []schemas.Tier
	// Public leaves out what is restricted, as mail is.
	Public bool

	// Newest orders the hits by date, and searches by keyword.
	Newest bool
	// Limit is the most hits. Zero is DefaultLimit.
	Limit int
	// Log takes warnings. It may be nil.
	Log *slog.Logger
}

var (
	tiers = []schemas.Tier{schemas.TierPrimary, schemas.TierReputable, schemas.TierUnknown, schemas.TierLow}
	kinds = []schemas.DocumentKind{
		schemas.DocumentArticle, schemas.DocumentPage, schemas.DocumentFeedItem, schemas.DocumentMail, schemas.DocumentAttachment,
		schemas.DocumentFile, schemas.DocumentSubmission,
	}
)

// Validate reports a query that makes no sense.
func (q Query) Validate() error {
	switch {
	case len(q.Text) > maxTextBytes:
		return fmt.Errorf("a query may have %d bytes, and this has %d", maxTextBytes, len(q.Text))
	case len(bm25.Terms(q.Text)) == 0:
		return errors.New("the query has no word")
	case q.Limit < 0 || q.Limit > maxLimit:
		return fmt.Errorf("the limit is from 1 to %d, not %d", maxLimit, q.Limit)
	case q.By != Both && q.By != Keyword && q.By != Meaning:
		return fmt.Errorf("a search is by %s or by %s, not by %q", Keyword, Meaning, q.By)
	case q.By == Meaning && q.Embeddings.IsZero():
		return errors.New("a search by meaning needs an endpoint under models.embeddings")
	case q.By == Meaning && q.Newest:
		return errors.New("every document is somewhat near in meaning, so such a search cannot put the newest first; narrow its dates")
	}
	for _, day := range []string{q.Since, q.Until} {
		if _, err := time.Parse(time.DateOnly, day); err != nil && day != "" {
			return fmt.Errorf("%q is not a date such as 2026-03-02", day)
		}
	}
	if q.Until != "" && q.Since > q.Until {
		return fmt.Errorf("no date is since %s and until %s", q.Since, q.Until)
	}
	return cmp.Or(checkAmong("kind", q.Kinds, kinds), checkAmong("tier", q.Tiers, tiers))
}

func checkAmong[Value ~string](what string, given, known []Value) error {
	for _, value := range given {
		if !slices.Contains(known, value) {
			return fmt.Errorf("a %s is one of %v, not %q", what, known, value)
		}
	}
	return nil
}

func (q Query) limit() int {
	return cmp.Or(q.Limit, DefaultLimit)
}

func (q Query) log() *slog.Logger {
	return cmp.Or(q.Log, slog.New(slog.DiscardHandler))
}

func (q Query) scope() segment.Scope {
	// A story may be there three times: as an article, as a feed's item and as its page.
	const copies = 3
	return segment.Scope{Wants: q.wants, Since: q.Since, Until: q.Until, Newest: q.Newest, Limit: max(copies*q.limit(), leastDepth)}
}

func (q Query) wants(label segment.Label) bool {
	isNamed := func(outlet string) bool { return strings.Contains(names.Fold(label.Outlet), names.Fold(outlet)) }
	return allows(q.Sources, label.Source) && allows(q.Kinds, label.Kind) && allows(q.Tiers, label.Tier) &&
		(!q.Public || !label.Restricted) && (len(q.Outlets) == 0 || slices.ContainsFunc(q.Outlets, isNamed))
}

func allows[Value comparable](wanted []Value, value Value) bool {
	return len(wanted) == 0 || slices.Contains(wanted, value)
}
