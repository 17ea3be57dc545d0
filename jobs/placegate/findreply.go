package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/find"
)

var fitMarks = map[find.Fit]string{find.Yes: "✓", find.Unknown: "?", find.No: "✗"}

type findReply struct {
	Message string `json:"message"`
	find.Reply
	// evidence shows the snippets.
	evidence bool
}

func (r findReply) writeText(w io.Writer) {
	var wishes []string
	for _, wish := range r.Wishes {
		wishes = append(wishes, cell(wish.Text))
	}
	if len(wishes) > 0 {
		fmt.Fprintf(w, "Looking for: %s\n", strings.Join(wishes, " · "))
	}
	for _, remark := range r.Remarks {
		fmt.Fprintln(w, cell(remark))
	}
	if len(wishes) > 0 {
		results := r.worthShowing()
		fmt.Fprintf(w, "%s\n\n", r.tally(results))
		for i, result := range results {
			r.writeResult(w, i+1, result)
		}
	}
	if question := r.Question; question != nil {
		examples := ""
		if len(question.Options) > 0 {
			examples = " (" + cell(strings.Join(question.Options, " · ")) + ")"
		}
		fmt.Fprintf(w, "\n%s%s\n", question.Text, examples)
	}
	fmt.Fprintln(w)
}

// worthShowing leaves out the places that are known not to fit, unless there are no others.
func (r findReply) worthShowing() []find.Result {
	const mostMisfits = 3
	possible := slices.DeleteFunc(slices.Clone(r.Results), func(result find.Result) bool {
		// One with no reason at all only fills the list.
		return result.Fit == find.No || len(result.Why) == 0
	})
	if len(possible) > 0 {
		return possible
	}
	// Nor is a place of another kind or name any help.
	closest := slices.DeleteFunc(slices.Clone(r.Results), func(result find.Result) bool {
		return slices.ContainsFunc(result.Why, func(reason find.Reason) bool {
			return reason.Fit == find.No && (reason.Slot == find.SlotKind || reason.Slot == find.SlotWords)
		})
	})
	return closest[:min(len(closest), mostMisfits)]
}

func (r findReply) tally(shown []find.Result) string {
	unsure := slices.ContainsFunc(shown, func(result find.Result) bool { return result.Fit == find.Unknown })
	text := fmt.Sprintf("%d places fit.", r.Matches)
	switch {
	case len(shown) == 0:
		return "No such place is known."
	case r.Matches == 0 && unsure:
		return "No place is known to fit, but these may."
	case r.Matches == 0:
		return "No place fits. These come closest."
	case r.Matches == 1:
		text = "One place fits."
	}
	if unsure {
		text += " Those marked ? may too."
	}
	return text
}

func (r findReply) writeResult(w io.Writer, rank int, result find.Result) {
	about := slices.DeleteFunc([]string{strings.ReplaceAll(result.Category, "_", " "), result.Address, result.Area}, func(part string) bool {
		return part == ""
	})
	fmt.Fprintf(w, "%2d. %s  (%s)\n", rank, cell(result.Name), cell(strings.Join(about, ", ")))
	var reasons, sources []string
	for _, reason := range result.Why {
		text := fitMarks[reason.Fit] + " " + cell(reason.Text)
		for _, evidence := range reason.Evidence {
			source := cell(cmp.Or(evidence.URL, string(evidence.SourceID)))
			if r.evidence {
				text += fmt.Sprintf("\n        %s  %s", cell(evidence.Snippet), source)
			} else if reason.Slot != find.SlotArea && reason.Slot != find.SlotNear && !slices.Contains(sources, source) {
				sources = append(sources, source)
			}
		}
		reasons = append(reasons, text)
	}
	if r.evidence {
		fmt.Fprintf(w, "    %s\n", strings.Join(reasons, "\n    "))
		return
	}
	fmt.Fprintf(w, "    %s\n    %s\n", strings.Join(reasons, "  "), strings.Join(append([]string{string(result.ID)}, sources...), "  "))
}
