package stories

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// releaseIn returns a press release without the covering note above its label, and without all from its end mark, its notes to
// editors or its "About us" on.
func releaseIn(text prose.Text) prose.Text {
	body := text.Sentences[1:]
	textOf := func(sentences []prose.Sentence) prose.Text {
		return prose.Text{Sentences: slices.Concat(text.Sentences[:1], sentences), Language: text.Language}
	}
	label := slices.IndexFunc(body, func(sentence prose.Sentence) bool {
		return text.Starts(prose.PressRelease, sentence.Words) == len(sentence.Words) || labelLength(text, &sentence) > 0
	})
	if label > 0 && label < len(body)/2+headSentences && hasStatement(textOf(body[label:])) {
		body = body[label:]
	}
	// Contact details may also stand above the release.
	hasBegun := false
	for i := range body {
		if hasBegun && endsRelease(text, &body[i]) {
			return textOf(body[:i])
		}
		hasBegun = hasBegun || !body[i].IsHeading() && hasStatement(textOf(body[i:i+1]))
	}
	return textOf(body)
}

func endsRelease(text prose.Text, sentence *prose.Sentence) bool {
	if text.Starts(prose.PressFooter, sentence.Words) > 0 || text.Starts(prose.EndMark, sentence.Words) == len(sentence.Words) {
		return true
	}
	// "About the Harbour Trust", and not "About 200 boats".
	name := text.Starts(prose.About, sentence.Words)
	if name > 0 && text.Is(prose.Articles, sentence.Folded(name)) {
		name++
	}
	return name > 0 && name < len(sentence.Words) && sentence.Words[name].Upper && !strings.HasSuffix(sentence.Text, "?")
}
