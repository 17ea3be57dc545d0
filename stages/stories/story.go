package stories

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/stories/internal/grouping"
	"github.com/placegate/placegate/stages/stories/internal/mention"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// story is a row in the making.
type story struct {
	schemas.Story
	// accounts are in the order of compareAccounts.
	accounts []*account
	// place is that of Where. It is nil if there is none.
	place    *mention.Place
	nearness nearness
	verdict  schemas.Verdict
}

// group returns the stories in the order of their first accounts.
func (n *night) group() []*story {
	items := make([]grouping.Item, len(n.accounts))
	taken := map[schemas.StoryID]bool{}
	for i, a := range n.accounts {
		items[i] = a.item()
		if running := n.runningOf(a); running != nil {
			items[i].Story, taken[running.ID] = string(running.ID), true
		}
	}
	var stories []*story
	for _, members := range grouping.Group(items) {
		s := &story{}
		for _, member := range members {
			s.accounts = append(s.accounts, n.accounts[member])
			if running := n.runningOf(n.accounts[member]); running != nil {
				s.ID, s.FirstSeen = running.ID, running.FirstSeen
			}
		}
		if s.ID == "" {
			s.ID, s.FirstSeen = newID(s.accounts[0], taken), n.env.AsOf.Format(time.DateOnly)
		}
		slices.SortStableFunc(s.accounts, compareAccounts)
		stories = append(stories, s)
	}
	return stories
}

func (a *account) item() grouping.Item {
	item := grouping.Item{
		Document: string(a.DocumentID), Outlet: a.Outlet, URL: a.URL, Links: a.links, At: a.at,
		Text: a.text, Places: a.places, Newsmakers: a.newsmakers,
		IsPlaced: slices.ContainsFunc(a.places, func(name mention.PlaceName) bool { return !name.Hint && a.isAtTop(name.Sentence) }),
	}
	if isMail(a.document) {
		subject := prose.NewSentence(shortened(a.document.Title, mostTitleBytes))
		item.Parent, item.IsReply = string(a.document.ParentID), a.text.Is(prose.Reply, subject.Folded(0))
	}
	for i, named := range slices.Concat(a.dates, a.laterDates) {
		if named.Day.After(a.written) && !named.Guessed {
			item.Ahead = append(item.Ahead, grouping.Day{Date: named.Day, InLead: i < len(a.dates), IsHappening: a.isHappening(named.sentence)})
		}
	}
	return item
}

// newID passes over an id that a story still has after its first account has left it. Ledgers store ids, so this can never change.
func newID(first *account, taken map[schemas.StoryID]bool) schemas.StoryID {
	const idBytes = 6
	for attempt := 0; ; attempt++ {
		sum := sha256.Sum256(fmt.Appendf(nil, "%s %d %d", first.DocumentID, first.Item, attempt))
		if id := schemas.StoryID("story_" + hex.EncodeToString(sum[:idBytes])); !taken[id] {
			return id
		}
	}
}

var (
	kindsByStanding = []schemas.AccountKind{
		schemas.AccountArticle, schemas.AccountPressRelease, schemas.AccountAlert, schemas.AccountNewsletter, schemas.AccountMail,
		schemas.AccountCommunity,
	}
	tiersByStanding = []schemas.Tier{schemas.TierPrimary, schemas.TierReputable, schemas.TierUnknown, schemas.TierLow}
)

// compareAccounts puts first the one whose words a story should take: any source before hearsay, public before private, and
// reporting before publicity.
func compareAccounts(a, b *account) int {
	return cmp.Or(
		order.FalseFirst(a.setting() == mention.Casual, b.setting() == mention.Casual),
		order.FalseFirst(a.Restricted, b.Restricted),
		order.FalseFirst(a.Tier == schemas.TierLow, b.Tier == schemas.TierLow),
		order.FalseFirst(!a.isDated, !b.isDated),
		slices.Index(kindsByStanding, a.Kind)-slices.Index(kindsByStanding, b.Kind),
		slices.Index(tiersByStanding, a.Tier)-slices.Index(tiersByStanding, b.Tier),
		order.FalseFirst(a.document.Kind == schemas.DocumentAttachment, b.document.Kind == schemas.DocumentAttachment),
	)
}

// describe fills in all that follows from the accounts alone.
func (s *story) describe() {
	s.Headline, s.Exclusive, s.Topic = s.accounts[0].Title, s.outlets() == 1, s.topic()
	for _, a := range s.accounts {
		s.Accounts, s.Private, s.LatestAt = append(s.Accounts, a.Account), s.Private || a.Restricted, max(s.LatestAt, a.PublishedAt)
	}
	s.answerWho()
	s.answerWhat()
	s.answerWhere()
	s.answerWhen()
	s.answerWhy()
}

// outlets counts all mail that is not authenticated as one, since one forger can claim any number of senders.
func (s *story) outlets() int {
	families := map[string]bool{}
	for _, a := range s.accounts {
		if isMail(a.document) && !a.document.Authenticated {
			families[a.document.Family] = true
		} else {
			families[a.Outlet] = true
		}
	}
	return len(families)
}

// topic returns the one that most words of the titles and leads speak for.
func (s *story) topic() string {
	// A word with a capital is more often part of a name, as in "Mill Road".
	const inTitle, inLead, inName = 3.0, 1.0, 0.25
	votes := map[string]float64{}
	for _, a := range s.accounts {
		for _, span := range a.opening() {
			sentence := &a.text.Sentences[span.Sentence]
			marksNames := !sentence.Capitalised() && !a.text.CapitalNouns
			for at, word := range sentence.Words {
				vote := inLead
				if span.Sentence == 0 {
					vote = inTitle
				}
				if word.Upper && at > 0 && marksNames {
					vote *= inName
				}
				for _, topic := range a.text.Topics(word.Folded) {
					votes[topic] += vote
				}
			}
		}
	}
	topics := rules().Topics
	best := topics[len(topics)-1].ID
	for _, topic := range topics {
		if votes[topic.ID] > votes[best] {
			best = topic.ID
		}
	}
	return best
}
