package lexicon

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/stages/internal/names"
)

// The lengths of an initialism. Six letters fit a uint32.
const (
	fewestInitials = 2
	mostInitials   = 6
)

// pack returns an initialism as a number, or false for a text that cannot be one.
func pack(letters string) (uint32, bool) {
	const bitsPerLetter = 5
	if len(letters) < fewestInitials || len(letters) > mostInitials {
		return 0, false
	}
	var packed uint32
	for _, letter := range []byte(letters) {
		if letter < 'a' || letter > 'z' {
			return 0, false
		}
		packed = packed<<bitsPerLetter | uint32(letter-'a'+1)
	}
	return packed, true
}

// initialisms returns the ways to abbreviate a name: without its small words, with all of them, and with only the
// first of each run of them, as in MOE for Mall of the Emirates.
func initialisms(folded string) []uint32 {
	var main, all, some []byte
	afterSmall := true
	for word := range strings.SplitSeq(folded, " ") {
		if word == "" || isDigit(word[0]) {
			continue
		}
		small := names.IsIgnored(word)
		all = append(all, word[0])
		if !small {
			main = append(main, word[0])
		}
		if !small || !afterSmall {
			some = append(some, word[0])
		}
		afterSmall = small
	}
	var found []uint32
	for _, letters := range [][]byte{main, some, all} {
		if packed, ok := pack(string(letters)); ok && !slices.Contains(found, packed) {
			found = append(found, packed)
		}
	}
	return found
}

// Abbreviated returns the forms whose initials are the given lower-case letters.
func (l *Lexicon) Abbreviated(letters string) []Form {
	packed, ok := pack(letters)
	if !ok {
		return nil
	}
	forms := l.byInitials.Append(nil, packed)
	for i, at := range forms {
		forms[i] = l.initialled[at]
	}
	return forms
}
