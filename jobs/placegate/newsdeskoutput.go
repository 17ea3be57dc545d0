package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/editor"
)

type pitchRow struct {
	ID schemas.StoryID `json:"id"`
	*editor.Pitch
}

func (r pitchRow) writeText(w io.Writer) {
	headline := cell(r.Headline)
	if r.Story.Private {
		headline += " [private mail]"
	}
	fmt.Fprintf(w, "%s\t%s\t%.2f\t%s\t%d\t%s\n", r.ID, r.State, r.Story.Score, r.Story.Topic, len(r.Story.Accounts), headline)
}

type pitchList []pitchRow

func (l pitchList) writeText(w io.Writer) {
	if len(l) == 0 {
		fmt.Fprintln(w, "No pitches. `placegate run` makes one of each story in the market's documents that is above the bar.")
		return
	}
	fmt.Fprintln(w, "ID\tSTATE\tSCORE\tTOPIC\tACCOUNTS\tHEADLINE")
	for _, row := range l {
		row.writeText(w)
	}
}

type pitchResult pitchRow

func (r pitchResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s\n\nstate\t%s\nproject\t%s\n", cell(r.Headline), r.State, cell(r.Project))
	if r.Angle != "" {
		fmt.Fprintf(w, "angle\t%s\n", cell(r.Angle))
	}
	for _, answer := range r.Answers() {
		fmt.Fprintf(w, "%s\t%s\n", answer.Question, cell(cmp.Or(answer.Value, "unknown")))
	}
	for _, account := range r.Story.Accounts {
		where := account.URL
		if account.Restricted {
			where = "private " + account.Author
		}
		fmt.Fprintf(w, "%s\t%s (%s): %s\n", account.Kind, cell(account.Outlet), account.Tier, cell(where))
	}
	for _, draft := range r.Drafts {
		fmt.Fprintf(w, "draft\t%s: %s, %s\n", draft.ID, draftInWords(draft), draft.State)
	}
	for _, note := range r.Notes {
		fmt.Fprintf(w, "memory\t%s\n", memoryInWords(note))
	}
}

func draftInWords(draft editor.Summary) string {
	if draft.To != "" {
		return "reply to " + cell(draft.To)
	}
	return string(draft.Kind)
}

func memoryInWords(memory editor.Memory) string {
	return fmt.Sprintf("%s (%s): %s", memory.ID, scopeInWords(&memory.Memory), cell(memory.Text))
}

type draftRow editor.Summary

func (r draftRow) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%s\n", r.ID, r.State, r.At.Format(time.DateOnly), draftInWords(editor.Summary(r)), cell(r.Headline))
}

type draftList []draftRow

func (l draftList) writeText(w io.Writer) {
	if len(l) == 0 {
		fmt.Fprintln(w, "No drafts. `placegate news draft STORY` makes one.")
		return
	}
	fmt.Fprintln(w, "ID\tSTATE\tDATE\tKIND\tHEADLINE")
	for _, row := range l {
		row.writeText(w)
	}
}

// draftResult, as text, is all but the draft's own.
type draftResult struct {
	*editor.Sheet
}

func (r draftResult) writeText(w io.Writer) {
	fmt.Fprintf(w, "\n%s: %s, %s\n", r.ID, draftInWords(r.Summary), r.State)
	if post := r.Post; post != nil {
		fmt.Fprintf(w, "Slug: %s\nSEO title: %s\nDescription: %s\nTags: %s\n",
			cell(post.Slug), cell(post.SEOTitle), cell(post.Description), cell(strings.Join(post.Tags, ", ")))
		for _, image := range post.Images {
			fmt.Fprintf(w, "Image %s: %q, %q\n", cell(image.Source), image.Alt, image.Caption)
		}
	}
	for _, memory := range r.Shaped {
		fmt.Fprintf(w, "Shaped by %s\n", memoryInWords(memory))
	}
	for _, memory := range r.Notes {
		fmt.Fprintf(w, "See also %s\n", memoryInWords(memory))
	}
	for _, passage := range r.Private {
		fmt.Fprintf(w, "It draws on private mail from %s, so approving it takes --disclose.\n", cell(passage.From))
	}
	for _, fault := range r.Faults {
		fmt.Fprintf(w, "To mend: %s\n", cell(fault))
	}
}

// withoutControls keeps a text of many lines away from the terminal's controls.
func withoutControls(text string) string {
	return strings.Map(func(char rune) rune {
		if unicode.IsControl(char) && char != '\n' && char != '\t' {
			return ' '
		}
		return char
	}, text)
}

type deskReceipt struct {
	*editor.Receipt
	Undone bool `json:"undone,omitempty"`
}

func (r deskReceipt) writeText(w io.Writer) {
	fmt.Fprintf(w, "%s: %s\n", strings.TrimSpace(r.Action+" "+string(r.Draft)), cell(r.About))
	if r.Undone {
		fmt.Fprintf(w, "That entry, %s, is undone, with all that it taught.\n", r.Entry)
		return
	}
	fmt.Fprintf(w, "The ledger has it as %s.\n", r.Entry)
	if r.Unlearnt != "" {
		fmt.Fprintf(w, "Nothing is learnt: %s.\n", r.Unlearnt)
	} else if r.Change != nil {
		fmt.Fprintf(w, "%.0f%% changed, and the change is classed as %s.\n", 100*r.Change.Magnitude, r.Change.Class)
	}
	for _, learnt := range r.Learnt {
		fmt.Fprintf(w, "%s %s [%s]\n", memoryActions[learnt.Action], memoryInWords(learnt.Memory), learnt.Memory.State)
	}
}
