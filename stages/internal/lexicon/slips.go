package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/stages/internal/names"
)

// A slip of the hand may fall on an article, a synonym or a space, and then changes the words that a name is read as.
// So each name is also kept as a hash of its letters, and each text one slip from a query is looked up among those.

// The lengths of a name, in characters, between which a slip is looked for.
const (
	shortestSlipped, longestSlipped   = 5, 64
	shortestUnspaced, longestUnspaced = 4, 12
)

// lettersOf returns a folded text without its spaces.
func lettersOf(folded string) string { return strings.ReplaceAll(folded, " ", "") }

// hashLetters is FNV-1a of 64 bits, which is enough to need no check.
func hashLetters[Text string | []byte](letters Text) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211
	hash := uint64(offset)
	for i := range len(letters) {
		hash = (hash ^ uint64(letters[i])) * prime
	}
	return hash
}

// addLetters keeps a name's letters. A script without spaces has too many to try each, so its names are also kept with
// each character left out.
func (l *Lexicon) addLetters(letters string, form Form) {
	add := func(letters string) {
		hash := hashLetters(letters)
		l.letterKeys, l.letterChecks = append(l.letterKeys, uint32(hash>>32)), append(l.letterChecks, uint32(hash))
		l.lettered = append(l.lettered, form)
	}
	add(letters)
	if length := utf8.RuneCountInString(letters); length >= shortestUnspaced && length <= longestUnspaced && isUnspaced(letters) {
		for at, char := range letters {
			if !unicode.IsDigit(char) {
				add(letters[:at] + letters[at+utf8.RuneLen(char):])
			}
		}
	}
}

// slipped returns the forms whose letters are the query's, or if it has an unknown word, one slip from them.
// It tries no slip that would score less than the best match so far.
func (q *Query) slipped(best float32) []Match {
	if q.letters == "" {
		return nil
	}
	var matches []Match
	var places []uint32
	digits := digitsOf(q.letters)
	lookUp := func(letters []byte, score float32) {
		hash := hashLetters(letters)
		places = q.lexicon.byLetters.Append(places[:0], uint32(hash>>32))
		for _, at := range places {
			if q.lexicon.letterChecks[at] == uint32(hash) && digitsOf(string(letters)) == digits {
				matches = append(matches, Match{Form: q.lexicon.lettered[at], Score: score, How: Respelt})
			}
		}
	}
	length := utf8.RuneCountInString(q.letters)
	shortest, same, slip := shortestSlipped, float32(respelt), slipQuality(length)
	var alphabet []rune
	if isUnspaced(q.letters) {
		// A character is much of a word, and what is found may lack one too.
		shortest, same, slip = shortestUnspaced, slip, respelt*(1-1/float32(length))
	} else {
		alphabet = alphabetOf(q.letters)
	}
	lookUp([]byte(q.letters), same)
	unknown := slices.ContainsFunc(q.terms, func(t term) bool { return !t.known && t.class == names.Plain })
	if unknown && slip >= best && length >= shortest && length <= longestSlipped {
		eachEdit(q.letters, alphabet, func(edited []byte) { lookUp(edited, slip) })
	}
	return matches
}

func digitsOf(text string) string {
	return strings.Map(func(char rune) rune {
		if char < '0' || char > '9' {
			return -1
		}
		return char
	}, text)
}
