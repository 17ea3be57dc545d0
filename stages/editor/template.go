package editor

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/edits"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/markdown"
	"github.com/placegate/placegate/stages/internal/passages"
	"github.com/placegate/placegate/stages/internal/recall"
)

const (
	mostQuoted  = 4
	mostEarlier = 3
	// repeats is the likeness from which an account adds nothing to one that is quoted.
	repeats = 0.7
)

// wording is a file of data/desk.
type wording struct {
	Reply struct {
		Greeting, Unnamed, Thanks, Interest, Deadline string
		SignOff                                       string `yaml:"sign_off"`
		Questions                                     map[string]string
	}
	Article struct {
		According, Forum, Unnamed, Quote, Known, Earlier, Sources, Closing string
		Labels                                                             map[string]string
	}
}

func wordingOf(language string) wording {
	code, _, _ := strings.Cut(strings.ToLower(language), "-")
	name := "desk/" + code + ".yaml"
	if _, err := fs.Stat(data.Files, name); err != nil {
		name = "desk/en.yaml"
	}
	return embedded.MustLoad[wording](name)
}

// stock returns the paragraphs that the templates put in every draft.
func (w wording) stock() []string {
	stock := []string{w.Reply.Thanks, w.Reply.Interest, w.Reply.Deadline, w.Article.Known, w.Article.Earlier, w.Article.Sources}
	return slices.AppendSeq(append(stock, w.Article.Closing), maps.Values(w.Reply.Questions))
}

// Answer is one of a story's who, what, where, when and why.
type Answer struct {
	Question string
	schemas.Grounded
}

// Answers returns all five, known or not.
func (p *Pitch) Answers() []Answer {
	story := p.Story
	return []Answer{{"who", story.Who}, {"what", story.What}, {"where", story.Where}, {"when", story.When}, {"why", story.Why}}
}

// reply asks for what the story leaves unknown. It repeats nothing but the recipient's own subject.
func (w wording) reply(pitch *Pitch, fields map[string]string) string {
	greeting := w.Reply.Greeting
	if fields["name"] == "" {
		greeting = w.Reply.Unnamed
	}
	var questions []string
	for _, answer := range pitch.Answers() {
		if answer.Value == "" {
			questions = append(questions, w.Reply.Questions[answer.Question])
		}
	}
	asked := cmp.Or(strings.Join(questions, "\n"), w.Reply.Questions["other"])
	paragraphs := []string{greeting, w.Reply.Thanks, w.Reply.Interest, asked, w.Reply.Deadline, w.Reply.SignOff}
	return recall.Fill(strings.Join(paragraphs, "\n\n"), fields) + "\n"
}

// article sets out what the sources say, in their own words and under their names, for the editor to write from.
func (w wording) article(pitch *Pitch, earlier []Coverage) string {
	title := "# " + markdown.Literal(pitch.Headline)
	if hasPrivateHeadline(pitch) {
		title = PrivateMark + "\n" + title
	}
	paragraphs := []string{title}
	if pitch.Angle != "" {
		paragraphs = append(paragraphs, "<!-- "+strings.NewReplacer("--", "–", ">", "›").Replace(pitch.Angle)+" -->")
	}
	for i, account := range quoted(pitch.Story) {
		paragraphs = append(paragraphs, w.quotation(account, i == 0))
	}
	var known, before, sources []string
	for _, answer := range pitch.Answers() {
		line := fmt.Sprintf("**%s:** %s", w.Article.Labels[answer.Question], markdown.Literal(answer.Value))
		if answer.Restricted {
			line += " " + PrivateMark
		}
		if answer.Value != "" {
			known = append(known, line)
		}
	}
	for _, account := range pitch.Story.Accounts {
		if !account.Restricted {
			sources = append(sources, markdown.Link(cmp.Or(account.Title, account.Outlet), account.URL)+", "+markdown.Literal(account.Outlet))
		}
	}
	for _, coverage := range earlier[:min(len(earlier), mostEarlier)] {
		before = append(before, markdown.Link(coverage.Title, coverage.URL))
	}
	paragraphs = slices.Concat(paragraphs, section(w.Article.Known, known), []string{w.Article.Closing},
		section(w.Article.Earlier, before), section(w.Article.Sources, sources))
	return strings.Join(paragraphs, "\n\n") + "\n"
}

func section(heading string, items []string) []string {
	if len(items) == 0 {
		return nil
	}
	return []string{"## " + heading, "- " + strings.Join(items, "\n- ")}
}

// quotation runs the first into its paragraph, from which a post takes its description.
func (w wording) quotation(account schemas.Account, isFirst bool) string {
	introduction := w.Article.According
	if account.Kind == schemas.AccountCommunity {
		introduction = w.Article.Forum
	}
	// A link in private mail may name its recipient.
	mark, source := "", markdown.Link(account.Outlet, account.URL)
	if account.Restricted {
		mark, source = PrivateMark+"\n", markdown.Literal(account.Outlet)
	}
	// Whoever writes in is not named unless the editor names them.
	if account.Kind == schemas.AccountMail || strings.Contains(account.Outlet, "@") {
		source = w.Article.Unnamed
	}
	introduction = mark + strings.ReplaceAll(introduction, "{source}", source)
	if isFirst {
		return introduction + " " + strings.Replace(w.Article.Quote, "{text}", markdown.Literal(innerQuotes.Replace(opening(account))), 1)
	}
	return introduction + "\n> " + markdown.Literal(opening(account))
}

// quoted returns the accounts that each add something.
func quoted(story *schemas.Story) []schemas.Account {
	var accounts []schemas.Account
	for _, account := range story.Accounts {
		isRepeated := func(earlier schemas.Account) bool {
			return edits.Likeness(opening(earlier), opening(account)) >= repeats
		}
		if opening(account) != "" && len(accounts) < mostQuoted && !slices.ContainsFunc(accounts, isRepeated) {
			accounts = append(accounts, account)
		}
	}
	return accounts
}

// opening returns an account's first passage, without its title.
func opening(account schemas.Account) string {
	if all := passages.Split(strings.TrimPrefix(account.Lead, account.Title+"\n")); len(all) > 0 {
		return oneLine(all[0].Text)
	}
	return ""
}

var innerQuotes = strings.NewReplacer("“", "‘", "”", "’", "„", "‚", "«", "‹", "»", "›")

// tagsOf suggests the topic, and the names that a draft has outside its private passages.
func tagsOf(pitch *Pitch, text string) []string {
	const mostTags, longestTag = 6, 50
	lines := strings.Split(text, "\n\n")
	public := strings.Join(slices.DeleteFunc(lines, func(paragraph string) bool { return strings.Contains(paragraph, PrivateMark) }), "\n")
	story := pitch.Story
	tags := []string{story.Topic}
	for _, name := range slices.Concat([]string{story.Where.Value}, story.Organisations, story.People) {
		if name != "" && len(name) <= longestTag && len(tags) < mostTags && strings.Contains(public, name) && !slices.Contains(tags, name) {
			tags = append(tags, name)
		}
	}
	return tags
}
