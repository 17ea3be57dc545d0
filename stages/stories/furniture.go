package stories

import (
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// withoutFurniture drops what a page sets around its report: the byline, captions with a credit, and pointers to other reports.
func withoutFurniture(text prose.Text) prose.Text {
	isFurniture := map[int]bool{}
	for i := 1; i < len(text.Sentences); i++ {
		sentence := &text.Sentences[i]
		opens := text.Sentences[i-1].Paragraph != sentence.Paragraph
		if opens && isPointer(text, sentence) || isCredit(text, sentence) || text.Has(prose.Colophon, sentence.Words) {
			isFurniture[sentence.Paragraph] = true
		}
	}
	return without(text, func(sentence prose.Sentence) bool { return isFurniture[sentence.Paragraph] })
}

// isPointer tells "Read more: …", "By Ann Lee" and "Published 3 May" from sentences that start with the same words.
func isPointer(text prose.Text, sentence *prose.Sentence) bool {
	const longestByline = 14 // words
	if length := text.Starts(prose.Pointer, sentence.Words); length > 0 {
		return strings.ContainsAny(sentence.Gap(length), ":|>»–—\n")
	}
	length := text.Starts(prose.Byline, sentence.Words)
	return length > 0 && length < len(sentence.Words) && !sentence.Words[length].Lower &&
		sentence.IsHeading() && len(sentence.Words) <= longestByline
}

// isCredit reports "Photo by Ann Lee", "(AP Photo)" and "(Ann Lee/Echo)".
func isCredit(text prose.Text, sentence *prose.Sentence) bool {
	const longestCredit = 10 // words
	if len(sentence.Words) > longestCredit {
		return false
	}
	if strings.HasPrefix(sentence.Text, "(") && strings.HasSuffix(sentence.Text, ")") {
		return strings.Contains(sentence.Text, "/") || text.Has(prose.Credit, sentence.Words)
	}
	length := text.Starts(prose.Credit, sentence.Words)
	return length > 0 && (length == len(sentence.Words) || !sentence.Words[length].Lower)
}

// without returns a text without some sentences of its body.
func without(text prose.Text, drops func(prose.Sentence) bool) prose.Text {
	text.Sentences = slices.Concat(text.Sentences[:1], slices.DeleteFunc(slices.Clone(text.Sentences[1:]), drops))
	return text
}

// dropBoilerplate takes out the sentences that an outlet repeats under other titles, since they would join all its reports.
// It takes three titles to show that, or both if the outlet has only two.
func (n *night) dropBoilerplate() {
	const fewestTitles = 3
	type line struct{ outlet, text string }
	titles := map[line][]string{}
	note := func(key line, title string) {
		if seen := titles[key]; len(seen) < fewestTitles && !slices.Contains(seen, title) {
			titles[key] = append(seen, title)
		}
	}
	for _, a := range n.accounts {
		note(line{outlet: a.Outlet}, a.Title)
		for _, sentence := range a.text.Sentences[1:] {
			note(line{a.Outlet, sentence.Text}, a.Title)
		}
	}
	iter.Iterator[*account]{MaxGoroutines: n.env.Workers}.ForEach(n.accounts, func(each **account) {
		a := *each
		enough := max(len(titles[line{outlet: a.Outlet}]), 2)
		own := without(a.text, func(sentence prose.Sentence) bool { return len(titles[line{a.Outlet, sentence.Text}]) >= enough })
		// A report that has nothing else is one report under several titles.
		if len(own.Sentences) < len(a.text.Sentences) && hasStatement(own) {
			a.text = own
			a.read()
		}
	})
}

func hasStatement(text prose.Text) bool {
	for i := range text.Sentences {
		if _, isStatement := statementIn(text, i); isStatement {
			return true
		}
	}
	return false
}
