package briefing

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/chart"
	"github.com/placegate/placegate/stages/internal/webpage"
)

//go:embed briefing.html.tmpl
var pageSource string

var pageTemplate = chart.NewPage(pageSource, nil)

const (
	dayLayout  = "Mon 2 Jan"
	timeLayout = "Mon 2 Jan, 15:04"
	longLayout = "Monday 2 January 2006"
	// mostAccounts is how many of a story's are listed.
	mostAccounts = 8
)

// view is a briefing in words, for the page and the Markdown alike.
type view struct {
	Title, Summary, Closing string
	Warnings                []string
	Topics                  []topicView
	Events                  []eventView
}

type topicView struct {
	ID, Label string
	Stories   []storyView
}

type storyView struct {
	ID                  schemas.StoryID
	Headline, URL, What string
	Marks               []mark
	Answers             []answerView
	Accounts            []accountView
	// Unlisted counts the further accounts.
	Unlisted int
}

// mark is a badge. Its class colours it.
type mark struct {
	Class, Text string
}

type answerView struct {
	Question, Value, Passage string
	Private                  bool
}

type accountView struct {
	schemas.Account
	KindWords, When string
}

type eventView struct {
	When, Title, URL, Location string
	Marks                      []mark
}

var privateMark = mark{"private", "private"}

func (b *Briefing) view() view {
	date, _ := time.Parse(time.DateOnly, b.Date)
	v := view{Title: strings.TrimSpace(b.Market + " briefing, " + date.Format(longLayout)), Warnings: b.Warnings, Summary: b.summary()}
	for _, topic := range b.Topics {
		section := topicView{ID: topic.ID, Label: topic.Label}
		for i := range topic.Stories {
			section.Stories = append(section.Stories, b.storyView(&topic.Stories[i]))
		}
		v.Topics = append(v.Topics, section)
	}
	for _, event := range b.Events {
		v.Events = append(v.Events, event.view())
	}
	var left []string
	if b.More > 0 {
		left = append(left, english.Plural(b.More, "further story", "further stories"))
	}
	if b.Dropped > 0 {
		left = append(left, english.Plural(b.Dropped, "story", "stories")+" below the bar or rejected")
	}
	if len(left) > 0 {
		v.Closing = "Left out: " + strings.Join(left, ", and ") + "."
	}
	return v
}

func (b *Briefing) summary() string {
	scope := " since " + b.From.Format(timeLayout+" MST")
	if len(b.Beat) > 0 {
		scope = " for " + english.WordSeries(b.Beat, "and") + scope
	}
	switch {
	case b.Count() > 0:
		return english.Plural(b.Count(), "story", "stories") + scope + "."
	case b.Newest.IsZero():
		return "No stories" + scope + ". The market has no dated document."
	}
	return "No stories" + scope + ". The newest document is of " + b.Newest.In(b.From.Location()).Format(longLayout) + "."
}

func (b *Briefing) storyView(story *Story) storyView {
	leading := story.Accounts[0]
	v := storyView{ID: story.ID, Headline: story.Headline, URL: webpage.SafeURL(leading.URL), Answers: story.answers()}
	// A story that goes on is in the briefing for a new account, and not for the one that gave it its headline.
	if from := b.From.UTC().Format(time.RFC3339); leading.PublishedAt < from {
		if at := slices.IndexFunc(story.Accounts, func(account schemas.Account) bool { return account.PublishedAt >= from }); at > 0 {
			v.Answers = append(v.Answers, answerView{"New", story.Accounts[at].Title, story.Accounts[at].Lead, story.Accounts[at].Restricted})
		}
	}
	if story.What.Value != story.Headline {
		v.What = story.What.Value
	}
	if story.Region == schemas.RegionAccept {
		v.Marks = append(v.Marks, mark{"accept", "approved"})
	}
	if story.Exclusive {
		v.Marks = append(v.Marks, mark{"accent", "only from " + leading.Outlet})
	}
	if leading.Restricted || story.What.Restricted {
		v.Marks = append(v.Marks, privateMark)
		// One mark on the headline covers them all.
		for i := range v.Answers {
			v.Answers[i].Private = false
		}
	}
	if story.FirstSeen < b.Date {
		v.Marks = append(v.Marks, mark{"reject", "running since " + inWords(story.FirstSeen)})
	}
	for _, account := range story.Accounts[:min(len(story.Accounts), mostAccounts)] {
		account.URL = webpage.SafeURL(account.URL)
		kind := strings.ReplaceAll(string(account.Kind), "_", " ")
		v.Accounts = append(v.Accounts, accountView{account, kind, b.timeInWords(account.PublishedAt)})
	}
	v.Unlisted = len(story.Accounts) - len(v.Accounts)
	return v
}

// answers returns who, where, when and why, those that are known. A day is spelt out, since "tomorrow" may have passed.
func (s *Story) answers() []answerView {
	where, when := s.Where, s.When
	if s.Area != "" {
		where.Value += ", " + s.Area
	}
	if date, err := time.Parse(time.DateOnly, s.Date); err == nil && !strings.Contains(" "+when.Value+" ", fmt.Sprint(" ", date.Day(), " ")) {
		when.Value += " (" + date.Format("2 Jan") + ")"
	}
	var answers []answerView
	for i, answer := range []schemas.Grounded{s.Who, where, when, s.Why} {
		if answer.Value != "" {
			answers = append(answers, answerView{[]string{"Who", "Where", "When", "Why"}[i], answer.Value, answer.Passage, answer.Restricted})
		}
	}
	return answers
}

func inWords(day string) string {
	date, _ := time.Parse(time.DateOnly, day)
	return date.Format(dayLayout)
}

// timeInWords takes midnight UTC for a day that has no time.
func (b *Briefing) timeInWords(moment string) string {
	if day, isDay := strings.CutSuffix(moment, "T00:00:00Z"); isDay {
		return inWords(day)
	}
	at, _ := time.Parse(time.RFC3339, moment)
	return at.In(b.From.Location()).Format(timeLayout)
}

func (e *Event) view() eventView {
	v := eventView{
		When: e.Next.Start.Format(timeLayout), Title: cmp.Or(e.Title, "Untitled"), URL: webpage.SafeURL(e.URL), Location: e.Location,
	}
	if e.Next.AllDay {
		v.When = e.Next.Start.Format(dayLayout)
	}
	if e.Cancelled {
		v.Marks = append(v.Marks, mark{"against", "called off"})
	}
	if e.Region == schemas.RegionReview {
		v.Marks = append(v.Marks, mark{"review", "waits in review"})
	}
	if e.Private {
		v.Marks = append(v.Marks, privateMark)
	}
	return v
}
