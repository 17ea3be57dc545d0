package fields

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/placegate/placegate/stages/internal/names"
)

var numberText = regexp.MustCompile(`\d+(?:[.,'’٬]\d+| \d{3}\b)*`)

// StatedIn reports whether a text holds a normalised value, in any spelling that Normalise, InProse or InMarkup reads.
func (f Field) StatedIn(value, text string) bool {
	isValue := func(stated string) bool { return stated == value || f.Kind == kindHours && f.Agree(stated, value) }
	if slices.ContainsFunc(f.InMarkup(text), isValue) || slices.ContainsFunc(f.InProse(text), isValue) {
		return true
	}
	switch kind := kinds[f.Kind]; {
	case f.Numeric:
		return slices.ContainsFunc(numberText.FindAllString(westernDigits(text), -1), func(number string) bool {
			normal, err := kind.read(f, number)
			return err == nil && normal == value
		})
	case kind.read == nil:
		return holdsPhrase(text, value)
	default:
		return f.holdsSpelling(kind, value, strings.Fields(text))
	}
}

// holdsSpelling tries every run of words that is short enough to be a value.
func (f Field) holdsSpelling(kind kind, value string, words []string) bool {
	isEdge := func(char rune) bool { return unicode.IsPunct(char) && char != '-' }
	// taken is the end of the last hours that were read. A part of them means something else: "9am-5pm" is every day.
	taken := 0
	for start := range words {
		for end := min(start+kind.mostWords, len(words)); end > max(start, taken); end-- {
			normal, err := kind.read(f, strings.TrimFunc(strings.Join(words[start:end], " "), isEdge))
			if err == nil && f.Kind == kindHours {
				taken = end
			}
			// "2028" agrees with "2028-Q4", but does not state it.
			if err == nil && (normal == value || f.Kind != kindDate && kind.agree(f, normal, value)) {
				return true
			}
		}
	}
	return false
}

// holdsPhrase wants whole words, except in scripts that write particles or whole sentences without a space.
func holdsPhrase(text, phrase string) bool {
	return holdsFolded(names.Fold(text), names.Fold(phrase))
}

func holdsFolded(text, phrase string) bool {
	script := names.WrittenIn(phrase)
	if script == "unspaced" || script == "arabic" || names.WrittenIn(text) == "unspaced" {
		return phrase != "" && strings.Contains(text, phrase)
	}
	return phrase != "" && strings.Contains(" "+text+" ", " "+phrase+" ")
}
