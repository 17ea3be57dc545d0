package bm25

import (
	"strings"

	"github.com/placegate/placegate/stages/internal/names"
)

// Terms returns the words of a text, folded and stemmed. A script without spaces gives each pair of characters.
func Terms(text string) []string {
	var terms []string
	for word := range strings.FieldsSeq(names.Fold(text)) {
		if names.WrittenIn(word) != "unspaced" {
			terms = append(terms, Stem(word))
			continue
		}
		chars := []rune(word)
		for i := range max(len(chars)-1, 1) {
			terms = append(terms, string(chars[i:min(i+2, len(chars))]))
		}
	}
	return terms
}

// Stem gives a folded word and its plural in -s one form. Cutting more would join "parking" to "park".
func Stem(word string) string {
	const shortestPlural = 4
	endsIn := func(ending string) bool { return strings.HasSuffix(word, ending) }
	switch {
	case len(word) < shortestPlural, endsIn("ss"), endsIn("us"):
		return word
	case endsIn("ies") && len(word) > shortestPlural:
		return strings.TrimSuffix(word, "ies") + "y"
	case endsIn("ie"):
		return strings.TrimSuffix(word, "ie") + "y"
	case endsIn("ches"), endsIn("shes"), endsIn("sses"), endsIn("xes"):
		return strings.TrimSuffix(word, "es")
	}
	return strings.TrimSuffix(word, "s")
}
