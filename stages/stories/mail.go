package stories

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// withoutFooter drops the sentences about the mailing itself. One in the second half starts a footer, which runs to the end.
func withoutFooter(text prose.Text) prose.Text {
	for i := max(len(text.Sentences)/2, headSentences); i < len(text.Sentences); i++ {
		if text.Has(prose.Footer, text.Sentences[i].Words) {
			text.Sentences = text.Sentences[:i]
		}
	}
	return without(text, func(sentence prose.Sentence) bool {
		return text.Has(prose.Footer, sentence.Words) || text.Has(prose.Automatic, sentence.Words) && labelLength(text, &sentence) == 0
	})
}

// labelLength counts the words of any "Fwd:" or "PRESS RELEASE –" that a sentence starts with.
func labelLength(text prose.Text, sentence *prose.Sentence) (length int) {
	for {
		rest, more := sentence.Words[length:], 0
		for _, cue := range []prose.Cue{prose.PressRelease, prose.Reply, prose.Automatic} {
			more = max(more, text.Starts(cue, rest))
		}
		if more == 0 || !strings.ContainsAny(sentence.Gap(length+more), ":–—-|]") {
			return length
		}
		length += more
	}
}

// withoutLabel takes any label off a text's title.
func withoutLabel(text prose.Text) prose.Text {
	title := &text.Sentences[0]
	if length := labelLength(text, title); length > 0 {
		text.Sentences = slices.Concat([]prose.Sentence{prose.NewSentence(title.Text[title.Words[length].Start:])}, text.Sentences[1:])
	}
	return text
}

// itemsOf cuts a newsletter at its headings, or if it has none at its bullets. What comes before the first is a greeting.
func itemsOf(text prose.Text) []prose.Text {
	const longestHeading = 20 // words
	isHeading := func(at int) bool {
		sentence := &text.Sentences[at]
		isAlone := text.Sentences[at-1].Paragraph != sentence.Paragraph &&
			at+1 < len(text.Sentences) && text.Sentences[at+1].Paragraph != sentence.Paragraph
		return isAlone && sentence.IsHeading() && len(sentence.Words) <= longestHeading && !webAddress.MatchString(sentence.Text)
	}
	if items := cutAt(text, isHeading, true); len(items) > 1 {
		return items
	}
	isBullet := func(at int) bool {
		mark, _, _ := strings.Cut(text.Sentences[at].Text, " ")
		return text.Sentences[at-1].Paragraph != text.Sentences[at].Paragraph && slices.Contains([]string{"-", "*", "•", "·"}, mark)
	}
	return cutAt(text, isBullet, false)
}

// cutAt returns the parts that have a statement. Of headings in a row, the longest is the title: the others name a section or an outlet.
func cutAt(text prose.Text, starts func(sentence int) bool, isTitle bool) []prose.Text {
	var parts []prose.Text
	for at := 1; at < len(text.Sentences); at++ {
		sentence := text.Sentences[at]
		if starts(at) {
			sentence = withoutMarks(sentence)
			if len(parts) == 0 || len(parts[len(parts)-1].Sentences) > 1 {
				parts = append(parts, prose.Text{Sentences: []prose.Sentence{{}}, Language: text.Language})
			}
		}
		if len(parts) == 0 {
			continue
		}
		switch part := &parts[len(parts)-1]; {
		case !isTitle || !starts(at):
			part.Sentences = append(part.Sentences, sentence)
		case len(sentence.Words) > len(part.Sentences[0].Words):
			sentence.Paragraph = 0
			part.Sentences[0] = sentence
		}
	}
	return slices.DeleteFunc(parts, func(part prose.Text) bool { return !hasStatement(part) })
}

// withoutMarks drops what plain text sets a heading or a bullet off with.
func withoutMarks(sentence prose.Sentence) prose.Sentence {
	plain := prose.NewSentence(strings.Trim(sentence.Text, "-*•·#=_ "))
	plain.Paragraph = sentence.Paragraph
	return plain
}
