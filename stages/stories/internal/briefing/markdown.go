package briefing

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/placegate/placegate/stages/internal/markdown"
)

func (v view) markdown() []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, "# %s\n\n%s Not for publication.\n", markdown.Literal(v.Title), markdown.Literal(v.Summary))
	for _, warning := range v.Warnings {
		fmt.Fprintf(&out, "\n> %s\n", markdown.Literal(warning))
	}
	for _, topic := range v.Topics {
		fmt.Fprintf(&out, "\n## %s\n", topic.Label)
		for _, story := range topic.Stories {
			story.writeMarkdown(&out)
		}
	}
	if len(v.Events) > 0 {
		out.WriteString("\n## Coming up\n\n")
	}
	for _, event := range v.Events {
		fmt.Fprintf(&out, "- **%s** %s", event.When, markdown.Link(event.Title, event.URL))
		if event.Location != "" {
			fmt.Fprintf(&out, ", at %s", markdown.Literal(event.Location))
		}
		if len(event.Marks) > 0 {
			fmt.Fprintf(&out, " *(%s)*", inMarkdown(event.Marks))
		}
		out.WriteString("\n")
	}
	if v.Closing != "" {
		fmt.Fprintf(&out, "\n%s\n", v.Closing)
	}
	return out.Bytes()
}

func (s storyView) writeMarkdown(out *bytes.Buffer) {
	fmt.Fprintf(out, "\n### %s\n\n", markdown.Literal(s.Headline))
	if s.What != "" {
		fmt.Fprintf(out, "%s\n\n", markdown.Literal(s.What))
	}
	var answers []string
	for _, answer := range s.Answers {
		answers = append(answers, fmt.Sprintf("**%s:** %s%s", answer.Question, markdown.Literal(answer.Value), ifPrivate(answer.Private)))
	}
	if len(answers) > 0 {
		fmt.Fprintf(out, "%s\n\n", strings.Join(answers, " · "))
	}
	for _, account := range s.Accounts {
		fmt.Fprintf(out, "- %s: %s, %s, %s source, %s%s\n", markdown.Link(account.Title, account.URL), markdown.Literal(account.Outlet),
			account.KindWords, account.Tier, account.When, ifPrivate(account.Restricted))
	}
	if s.Unlisted > 0 {
		fmt.Fprintf(out, "- and %d more\n", s.Unlisted)
	}
	fmt.Fprintf(out, "\n`%s`", s.ID)
	if len(s.Marks) > 0 {
		fmt.Fprintf(out, " *(%s)*", inMarkdown(s.Marks))
	}
	out.WriteString("\n")
}

func ifPrivate(isPrivate bool) string {
	if isPrivate {
		return " *(private)*"
	}
	return ""
}

func inMarkdown(marks []mark) string {
	var texts []string
	for _, each := range marks {
		texts = append(texts, markdown.Literal(each.Text))
	}
	return strings.Join(texts, "; ")
}
