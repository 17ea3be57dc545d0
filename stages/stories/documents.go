package stories

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/sourcegraph/conc/iter"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calendar"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// mostDocuments is how many a night reads.
const mostDocuments = 20_000

const reasonOverLimit schemas.Reason = "over_limit"

// accountKey names an account from night to night.
type accountKey struct {
	document schemas.DocumentID
	item     int32
}

func keyOf(account *schemas.Account) accountKey {
	return accountKey{account.DocumentID, account.Item}
}

// readRunning keeps last night's stories that are fresh, that are about a day to come, or that an editor has taken up.
func (n *night) readRunning(context.Context) error {
	approved := map[schemas.VerdictID]bool{}
	for _, entry := range n.gate.Decisions(schemas.FactStory) {
		approved[entry.Decision.VerdictID] = entry.Decision.Answer == schemas.AnswerAccept
	}
	fresh, today := stamp(n.start.Add(-freshFor)), n.env.AsOf.Format(time.DateOnly)
	n.running = map[accountKey]*schemas.Story{}
	return pipeline.Each(pipeline.ReadPrevious(n.env, schemas.Stories), func(story schemas.Story) {
		if story.LatestAt >= fresh || story.Date >= today || approved[story.VerdictID] {
			for i := range story.Accounts {
				n.running[keyOf(&story.Accounts[i])] = &story
			}
		}
	})
}

// stamp writes a time so that texts sort as times do.
func stamp(at time.Time) string {
	return at.UTC().Format(time.RFC3339)
}

// timeOf returns when a document was published, and whether it says so. One that does not, or that claims a time after it was
// first seen, gets the start of that day.
func timeOf(document *schemas.Document) (at time.Time, isDated bool) {
	// A run may last into the next day.
	const leeway = 2 * day
	seen, _ := time.Parse(time.DateOnly, document.FirstSeen)
	published, err := time.Parse(time.RFC3339, document.PublishedAt)
	if err != nil || published.After(seen.Add(leeway)) {
		return seen, false
	}
	return published, true
}

// mayBeNews leaves out calendars, users' submissions, and the standing pages of businesses.
func mayBeNews(document *schemas.Document) bool {
	isStanding := document.OwnerID != "" ||
		document.Channel == channels.Owner && document.Kind != schemas.DocumentFeedItem && !isMail(document)
	return document.MediaType != calendar.MediaType && document.Kind != schemas.DocumentSubmission && !isStanding
}

// readDocuments makes the accounts, the oldest first, and sets the calendars aside.
func (n *night) readDocuments(context.Context) error {
	inRunning := map[schemas.DocumentID]bool{}
	for key := range n.running {
		inRunning[key.document] = true
	}
	var recent []*schemas.Document
	err := pipeline.Each(pipeline.Read(n.env, schemas.Documents), func(document schemas.Document) {
		at, isDated := timeOf(&document)
		if isDated && at.After(n.newest) {
			n.newest = at
		}
		if document.MediaType == calendar.MediaType || len(document.Markup) > 0 {
			n.calendars = append(n.calendars, &document)
		}
		if age := n.start.Sub(at); mayBeNews(&document) && (age <= freshFor || age <= keptFor && inRunning[document.ID]) {
			recent = append(recent, &document)
		}
	})
	recent = n.newestOf(recent)
	mapper := iter.Mapper[*schemas.Document, []*account]{MaxGoroutines: n.env.Workers}
	n.accounts = slices.Concat(mapper.Map(recent, func(document **schemas.Document) []*account {
		return accountsOf(*document, n.start.Location())
	})...)
	slices.SortFunc(n.accounts, compareTimes)
	nameOutlets(n.accounts)
	hasCalendar := map[schemas.DocumentID]bool{}
	for _, document := range n.calendars {
		hasCalendar[document.ParentID] = true
	}
	n.accounts = slices.DeleteFunc(withoutCopies(n.accounts), func(a *account) bool {
		// An item of an old newsletter does not start a story because another of its items goes on.
		isStale := n.start.Sub(a.at) > freshFor && n.runningOf(a) == nil
		return isStale || a.hasSubject(prose.AutoReply) || a.hasSubject(prose.Invitation) && hasCalendar[a.DocumentID]
	})
	n.dropBoilerplate()
	slices.SortFunc(n.accounts, compareTimes)
	return err
}

// newestOf bounds a night's memory.
func (n *night) newestOf(documents []*schemas.Document) []*schemas.Document {
	if len(documents) <= mostDocuments {
		return documents
	}
	n.complain("news/documents", reasonOverLimit, "%d documents are recent, and only the newest %d are read for stories",
		len(documents), mostDocuments)
	slices.SortFunc(documents, func(a, b *schemas.Document) int { return compareDocuments(b, a) })
	return documents[:mostDocuments]
}

// compareDocuments puts the oldest first.
func compareDocuments(a, b *schemas.Document) int {
	first, _ := timeOf(a)
	second, _ := timeOf(b)
	return cmp.Or(first.Compare(second), cmp.Compare(a.ID, b.ID))
}

func compareTimes(a, b *account) int {
	return cmp.Or(a.at.Compare(b.at), cmp.Compare(a.DocumentID, b.DocumentID), cmp.Compare(a.Item, b.Item))
}

// runningOf returns the story that an account, or a copy of it, was in last night. It is nil if there is none that goes on.
func (n *night) runningOf(a *account) *schemas.Story {
	story := n.running[keyOf(&a.Account)]
	for _, id := range a.copies {
		story = cmp.Or(story, n.running[accountKey{document: id}])
	}
	return story
}
