package editor

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/memory"
)

const (
	stiff    = "We are considering a story on this, and would be grateful if you could answer a few questions."
	plain    = "We might write this up, so here are some quick questions."
	deadline = "Please let us know whether you can reply by the end of the week.\n\n"
	form     = "Please treat this as a request under the open records law, on form twelve of the board."
	advert   = "Have you thought of advertising with us? Our rates are low this summer."
)

// The editor of this month always prefers the plain sentence to the stiff one, makes slips and mends them, asks the harbour board
// for its records, and rejects any reply that touts for advertising.
func TestASimulatedMonth(t *testing.T) {
	const days, advertAdded, newContactFrom = 30, 15, 24
	senders := []string{
		"maria.lopez@harbour.example", "omar.haddad@gmail.com", "press@library.example", "li.wei@gmail.com", "ines.costa@school.example",
	}
	var stories []schemas.Story
	for day := range days {
		sender := senders[day%len(senders)]
		if day >= newContactFrom {
			sender = strings.Replace(sender, "maria.lopez", "tom.okafor", 1)
		}
		stories = append(stories, story(day, []string{"transport", "culture", "schools", "housing"}[day%4], sender))
	}
	n := newNewsroom(t, stories...)
	var corrected, rejected []int
	var advertID schemas.MemoryID
	for day := range days {
		n.now = n.now.AddDate(0, 0, 1)
		if day == advertAdded {
			advertID = n.remember(schemas.Memory{
				Scope: schemas.ScopeGlobal, For: schemas.DraftReply, Rule: &schemas.MemoryRule{Kind: schemas.RuleAdd, To: advert},
			})
		}
		reply := n.draft(day, schemas.DraftReply)
		atHarbour := strings.HasSuffix(reply.To, "@harbour.example")
		if asks := strings.Contains(reply.Text, form); asks != (atHarbour && day >= 2*len(senders)) {
			t.Errorf("day %d: whether the reply to %s asks for records is %v", day, reply.To, asks)
		}
		if strings.Contains(reply.Text, advert) {
			n.answer(reply, schemas.AnswerReject)
			rejected = append(rejected, day)
			continue
		}
		var changes []string
		if strings.Contains(reply.Text, stiff) {
			changes, corrected = append(changes, stiff, plain), append(corrected, day)
		} else if !slices.ContainsFunc(reply.Shaped, func(shaper Memory) bool { return strings.Contains(shaper.Text, "write this up") }) {
			t.Errorf("day %d: the reply does not show what shaped it: %+v", day, reply.Shaped)
		}
		if atHarbour && !strings.Contains(reply.Text, form) {
			changes = append(changes, deadline, deadline+form+"\n\n")
		}
		n.answer(reply, schemas.AnswerAccept, changes...)
		mendTypos(n, day)
	}

	if !slices.Equal(corrected, []int{0, 1, 2}) {
		t.Errorf("the editor made the correction on the days %v; the third unrelated sender should be the last", corrected)
	}
	if !slices.Equal(rejected, []int{advertAdded, advertAdded + 1, advertAdded + 2}) {
		t.Errorf("replies were rejected on the days %v; the third should fade the memory", rejected)
	}
	pruned, err := n.memories.Prune(memory.Pruning{}, ann)
	if err != nil || len(pruned) != 1 || pruned[0].ID != advertID || *pruned[0].Effectiveness != 0 {
		t.Errorf("pruned %+v, %v", pruned, err)
	}
	var left []string
	for _, item := range n.remembered() {
		left = append(left, fmt.Sprint(item.Scope, " ", item.Subject, " ", item.Rule.Kind, " ", item.State))
	}
	if want := []string{"global  replace active", "organisation harbour.example add active"}; !slices.Equal(left, want) {
		t.Errorf("the memories are %q, want %q", left, want)
	}
	if _, err := n.memories.Undo("", ann); err != nil || len(n.remembered()) != len(left)+1 {
		t.Errorf("the pruning was not undone: %v", err)
	}
}

// mendTypos approves an article with respellings alone, of far more than a tenth of its words.
func mendTypos(n *newsroom, day int) {
	n.Helper()
	if day%3 != 0 {
		return
	}
	before := len(n.remembered())
	receipt := n.answer(n.draft(day, schemas.DraftArticle), schemas.AnswerAccept,
		" the ", " hte ", "epairs", "epaires", "Harbour", "Harbor", "Traders", "traders", "weekdays.", "week days!")
	if receipt.Change.Class != schemas.EditMinor || len(n.remembered()) != before {
		n.Errorf("day %d: typos gave %+v, %+v", day, receipt.Change, receipt.Learnt)
	}
}

func TestPeopleAtFreeMailAreNoOrganisation(t *testing.T) {
	for domain, colleagues := range map[string]bool{"harbour.example": true, "gmail.com": false, "yahoo.co.uk": false, "web.de": false} {
		n := newNewsroom(t, story(0, "a", "ana.ruiz@"+domain), story(1, "a", "bo.chen@"+domain), story(2, "a", "cy.diallo@"+domain))
		for i, name := range []string{"Ana Ruiz", "Bo Chen"} {
			first, _, _ := strings.Cut(name, " ")
			n.answer(n.draft(i, schemas.DraftReply), schemas.AnswerAccept, "Dear "+name, "Hi "+first, "Yours sincerely", "Cheers", deadline, "")
		}
		third := n.draft(2, schemas.DraftReply).Text
		if strings.HasPrefix(third, "Hi Cy,") != colleagues || strings.Contains(third, deadline) == colleagues {
			t.Errorf("%s: the third sender gets\n%s", domain, third)
		}
		if again := n.draft(1, schemas.DraftReply).Text; !strings.HasPrefix(again, "Hi Bo,") || !strings.HasSuffix(again, "Cheers,\nAnn\n") {
			t.Errorf("%s: the second sender gets\n%s", domain, again)
		}
	}
}
