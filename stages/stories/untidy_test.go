package stories_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/stories"
)

func paragraphs(texts ...string) string {
	return strings.Join(texts, "\n\n")
}

func TestPageFurnitureIsNotTheReport(t *testing.T) {
	m := newMarket(t)
	const house = "Our reporters work from Gladstone Hall, and rely on generous readers who value independent, fearless and honest coverage."
	for title, report := range map[string]string{
		"Theatre to shut": roof, "Otters return": "Otters have been filmed in the estuary for the first time in decades.",
		"Rates held": "The central bank kept its rates as they were, to the relief of borrowers.",
	} {
		m.article("echo.example", title, paragraphs(
			"By The Canadian Press", "Published 9 March 2026 | 4 min read", "Crowds at the Pier Pavilion on Sunday. Photo by Ann Lee",
			"The scene as it looked from above.", report, "READ MORE: Pier Pavilion to host a concert on 20 March", house,
		))
	}
	m.same(m.run().groups(), []string{"Otters return", "Rates held", "Theatre to shut"})
	story := m.story("Theatre to shut")
	m.same([]any{story.What.Value, story.Date, story.PlaceIDs},
		[]any{"The Corn Exchange will close on Monday 23 March because its roof is unsafe.", "2026-03-23", []schemas.EntityID{m.idOf("node/3")}})
	m.same(len(m.story("Rates held").PlaceIDs), 0)
}

func TestOneReportUnderSeveralTitlesKeepsItsText(t *testing.T) {
	m := newMarket(t)
	for _, title := range []string{"One", "Two", "Three"} {
		m.article("echo.example", title, roof)
	}
	m.same(m.run().groups(), []string{"One + Two + Three"})
}

func TestOneWordNeedsASignThatThePlaceIsMeant(t *testing.T) {
	m := newMarket(t)
	tests := []struct {
		title, text string
		links       int
	}{
		{"Tariffs", "Exporters want the Canadian government to act.", 0},
		{"Wedding", "They were married at the Canadian in June.", 1},
		{"Pothole", "The van of a busy restaurant was stuck for hours on West 4th Avenue, blocking buses and cyclists.", 0},
		{"Newcomer", "She moved here from Victoria when she was six.", 0},
		{"Poetry", "Poets will gather at Victoria to read.", 1},
		{"Board Weighs Closing Bayview Annex Classrooms", "Parents fear for the library.", 0},
		{"Books", "Loans have doubled at the Library since May.", 0},
		{"Theft", "He drove a West, sold in Leeds.", 0},
		{"Profits", "The bank Lloyds has doubled its dividend.", 0},
	}
	for i, test := range tests {
		m.article(fmt.Sprint(i, ".example"), test.title, test.text)
	}
	m.run()
	for _, test := range tests {
		m.same([]any{test.text, len(m.story(test.title).PlaceIDs)}, []any{test.text, test.links})
	}
}

func TestThingsAreNoPeople(t *testing.T) {
	m := newMarket(t)
	m.article("echo.example", "Crash", "She was hit by a grey Toyota Corolla, Sgt. Steve Addison said. She teaches at Lord Byng Secondary.")
	m.same(m.run().story("Crash").People, []string{"Steve Addison"})
}

func TestPlacesInPassingCountLess(t *testing.T) {
	m := newMarket(t)
	m.article("a.example", "Rates", "The central bank kept its rates as they were. Borrowers had hoped for a cut. "+
		"Savers had feared one all winter. House prices in Thornmouth are flat.")
	m.article("b.example", "Gales", "Gales tore the canopy off the Pier Pavilion. Nobody was under it at the time. "+
		"Repairs may take some months. Its manager once ran the Corn Exchange.")
	m.run()
	m.same([]string{level(m.story("Rates"), "nearness"), level(m.story("Gales"), "nearness")}, []string{"unknown", "near the beat"})
}

func TestMailIsReadForItsMatter(t *testing.T) {
	const matter = "The Corn Exchange will close on Monday 23 March because its roof is unsafe."
	const note = "You really ought to see this one before anybody else at Gladstone Hall does, I think."
	const header = "From: Hall <hall@corn.example>\nDate: Wed, 11 Mar 2026\nSubject: Closure\nTo: <jo@a.example>"
	for name, test := range map[string]struct{ subject, text string }{
		"forward":        {"Fwd: Closure", paragraphs("Do see this.\n-- \nJo, Gladstone Hall", "----- Forwarded message -----\n"+header, matter)},
		"quoted forward": {"Fwd: Closure", paragraphs("You ought to see this before anybody else.", "Begin forwarded message:", "> "+matter)},
		"reply":          {"RE: Closure", paragraphs(matter, "________________\n"+header, note)},
		"release": {"Closure", paragraphs("Hi there,", "How is your week going so far? "+note, "FOR IMMEDIATE RELEASE", "Media contact: Jo Lee",
			"Sandholm, UK, March 11, 2026 /CNW/ - "+matter, "About the Arts Trust", "It also runs the Pier Pavilion.")},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMarket(t)
			m.mail("jo@a.example", test.subject, test.text)
			story := m.run().story("Closure")
			m.same([]any{story.What.Value, story.PlaceIDs}, []any{matter, []schemas.EntityID{m.idOf("node/3")}})
		})
	}
}

func TestNoiseStaysBelowTheBar(t *testing.T) {
	m := newMarket(t)
	m.mail("a@a.example", "Automatic reply: Northcliffe", "I am away from Northcliffe until further notice.")
	m.mail("b@b.example", "Northcliffe homeowners!", "You have been selected for a free gift. Act now.").Bulk = true
	m.mail("c@c.example", "March newsletter", paragraphs("Choir founded", "A choir has been founded at the Corn Exchange.", "Donate today",
		"Your gift keeps all of Northcliffe singing.", "Our mailing address is:", "2 Mill Road, Northcliffe", "Would you like fewer of these?"))
	m.article("forum.example", "Sofa", "It is in good condition, and in Northcliffe. DM me.").Community = true
	m.mail("jo@d.example", "A scam", "Callers tell pensioners in Northcliffe that you have won, and must act now.")
	cover := m.mail("e@e.example", "Invitation: Quiz", "You are invited to a quiz at the Corn Exchange.").ID
	m.calendar("UID:a\nSUMMARY:Quiz\nDTSTART:20260320T190000Z\n" +
		"DESCRIPTION:<b>Pens</b> &amp\\; paper\\n" + strings.Repeat("_", 32) + "\\nPasscode: 1")
	m.documents[len(m.documents)-1].ParentID = cover
	var pitched []string
	for _, story := range rows(m.run(), schemas.Stories) {
		if story.Region == schemas.RegionReview {
			pitched = append(pitched, story.Headline)
		}
	}
	slices.Sort(pitched)
	m.same(pitched, []string{"A scam", "Choir founded"})
	m.same(m.approveOne().Description, "Pens & paper")
}

func TestEventInPassingHasItsOwnTitleAndPlace(t *testing.T) {
	m := newMarket(t)
	const aside = "Neighbours of the Pier Pavilion plan a concert at the Corn Exchange on 21 March."
	m.article("echo.example", "Fire guts flats", "Thirty people are homeless after a fire beside Gladstone Hall. "+
		"Nobody was hurt in the blaze. "+aside+" Insurers will hold a meeting on 25 March.")
	event := m.run().approveOne()
	m.same([]any{event.Title, event.PlaceID}, []any{aside, m.idOf("node/3")})
}

func TestOneStoryMayNameNeighboursAndOtherDays(t *testing.T) {
	m := newMarket(t)
	m.article("a.example", "Deck to be rebuilt", "The rotten deck at the Pier Pavilion will be rebuilt for £41,000, starting on 8 April.")
	m.article("b.example", "Have your say",
		"The rotten deck by Pier Gardens is to be rebuilt for £41,000. A meeting will be held on 20 March.")
	m.same(m.run().groups(), []string{"Deck to be rebuilt + Have your say"})
}

func TestReplyStaysWithItsThread(t *testing.T) {
	m := newMarket(t)
	m.mail("jo@a.example", "Fwd: Evictions", "All tenants above the Corn Exchange must leave by the autumn.")
	m.mail("jo@a.example", "RE: Fwd: Evictions", "Yes, coffee at the Pier Pavilion would suit me very well.")
	m.same(m.run().groups(), []string{"Evictions + Evictions"})
}

func TestOlderStoryNamesItsNewAccount(t *testing.T) {
	m := newMarket(t)
	m.article("echo.example", "Theatre to shut", roof)
	m.run().run().article("radio.example", "Roof bill doubles", "Mending the unsafe roof of the Corn Exchange costs more, Imran Shah said.")
	if text := m.run().file(stories.BriefingMarkdown); !strings.Contains(text, "**New:** Roof bill doubles") {
		t.Errorf("the briefing is:\n%s", text)
	}
}

func TestPlaceInPassingDoesNotPartAStory(t *testing.T) {
	m := newMarket(t)
	m.article("a.example", "Theatre to shut", roof)
	m.article("b.example", "Actors gutted", "An unsafe roof will close the old theatre for repairs. They will cost £90,000, Imran Shah said. "+
		"Nobody knows when it may reopen. One actor has found work at the Pier Pavilion.")
	m.same(m.run().groups(), []string{"Theatre to shut + Actors gutted"})
}

func TestCalendarWithTrailingSpaces(t *testing.T) {
	m := newMarket(t)
	m.calendar("UID:a\nSUMMARY:Spring\n  fair\nDTSTART:20260320T190000Z")
	m.documents[0].Text = strings.ReplaceAll(strings.ReplaceAll(m.documents[0].Text, "\n", " \t\n"), " \t\n  ", " \n ")
	event := m.run().approveOne()
	m.same([]string{event.Title, event.StartsAt}, []string{"Spring fair", "2026-03-20T19:00:00Z"})
}
