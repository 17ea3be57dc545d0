package fields

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/placegate/placegate/stages/internal/names"
)

// sameAddress reports addresses that could be one: they have a house number in common, or one has none, and they share
// most words of the shorter. Addresses in different scripts are told apart by their numbers alone.
func sameAddress(_ Field, a, b string) bool {
	const leastOverlap = 0.5
	firstNumbers, secondNumbers := houseNumbers(a), houseNumbers(b)
	shareNumber := slices.ContainsFunc(firstNumbers, func(span span) bool { return slices.ContainsFunc(secondNumbers, span.meets) })
	if len(firstNumbers) > 0 && len(secondNumbers) > 0 && !shareNumber {
		return false
	}
	vocabulary := names.NewVocabulary()
	first, second := streetWords(vocabulary, a), streetWords(vocabulary, b)
	if len(first) == 0 || len(second) == 0 || names.WrittenIn(a) != names.WrittenIn(b) {
		return true
	}
	return names.Overlap(spellOut(first, second), spellOut(second, first)) > leastOverlap
}

// span is a house number, or a range of them such as 29-33.
type span struct {
	first, last int
}

func (s span) meets(other span) bool {
	return s.first <= other.last && other.first <= s.last
}

var spanText = regexp.MustCompile(`(\d{1,9})(?: ?[-–] ?(\d{1,9}))?`)

func houseNumbers(address string) []span {
	const widestRange = 100
	var spans []span
	for _, found := range spanText.FindAllStringSubmatch(westernDigits(address), -1) {
		first, _ := strconv.Atoi(found[1]) // The pattern lets only digits through.
		switch last, err := strconv.Atoi(found[2]); {
		case err != nil:
			spans = append(spans, span{first, first})
		case first < last && last-first <= widestRange:
			spans = append(spans, span{first, last})
		default:
			spans = append(spans, span{first, first}, span{last, last})
		}
	}
	return spans
}

func streetWords(vocabulary *names.Vocabulary, address string) []*names.Word {
	return slices.DeleteFunc(slices.Clone(vocabulary.ParseWhole(address).Words), func(word *names.Word) bool {
		return word.Class == names.Number || digitsOf(word.Text) != ""
	})
}

// spellOut replaces each word that starts one of the others, as "Cir" does "Circle", with that word.
func spellOut(words, others []*names.Word) []*names.Word {
	const shortest = 3
	spelt := slices.Clone(words)
	for i, word := range words {
		at := slices.IndexFunc(others, func(other *names.Word) bool { return strings.HasPrefix(other.Text, word.Text) })
		if at >= 0 && len(word.Text) >= shortest {
			spelt[i] = others[at]
		}
	}
	return spelt
}
