package wish

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/names"
)

// token is a word or a number of a message.
type token struct {
	// start and end are its bytes in the message.
	start, end int
	// word is folded. A time of day is written "9:30".
	word, stem string
	// capital is set for a capital letter that does not start a sentence.
	capital bool
	// pause is set if punctuation comes before it.
	pause bool
	// corrected is set if word is the listed word that it is a slip for.
	corrected bool
}

var (
	tokenPattern = regexp.MustCompile(`(?i)\p{Nd}{1,2}[:.h]\p{Nd}{2}|\d+\.\d|\p{Nd}+|[ap]\.m\b\.?|[\pL\pM]+(?:['’][\pL\pM]+)*|&`)
	clockPattern = regexp.MustCompile(`^(\d{1,2})[ h](\d{2})$`)
)

func tokenise(message string) []token {
	var tokens []token
	for _, span := range tokenPattern.FindAllStringIndex(message, -1) {
		text := message[span[0]:span[1]]
		next := token{start: span[0], end: span[1], word: wordOf(text)}
		next.stem = bm25.Stem(next.word)
		if len(tokens) > 0 {
			last := tokens[len(tokens)-1]
			gap := message[last.end:next.start]
			if isAbbreviation(message[last.start:last.end]) {
				gap = strings.TrimPrefix(gap, ".")
			}
			next.pause = strings.ContainsAny(gap, ",.;:!?()—…\n،。，") || strings.Contains(gap, " - ") || strings.Contains(gap, " – ")
			first, _ := utf8.DecodeRuneInString(text)
			next.capital = unicode.IsUpper(first) && !strings.ContainsAny(gap, ".!?")
		}
		tokens = append(tokens, next)
	}
	return tokens
}

func wordOf(text string) string {
	folded := names.Fold(text)
	switch {
	case text == "&":
		return "and"
	case clockPattern.MatchString(folded):
		return clockPattern.ReplaceAllString(folded, "$1:$2")
	case isNumber(folded):
		return strings.ReplaceAll(folded, " ", ".")
	}
	return strings.ReplaceAll(folded, " ", "")
}

// isAbbreviation reports a word such as "St" or "J", after which a full stop ends no sentence.
func isAbbreviation(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first) && utf8.RuneCountInString(text) <= 2 && !strings.EqualFold(text, "no") && !strings.EqualFold(text, "ok")
}

func isNumber(word string) bool {
	return word != "" && '0' <= word[0] && word[0] <= '9'
}
