package lexicon

import (
	"bytes"
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/stages/internal/flat"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/spelling"
)

// The qualities of a hit, from 0 to 1.
const (
	// leastLikeness is the least at which two spellings are taken for one word.
	leastLikeness = 0.66
	respelt       = 0.97
	unchecked     = 0.93
	translated    = 0.93
	regrouped     = 0.97
	completed     = 0.88
	initialled    = 0.88
)

// Limits on the work for one word.
const (
	// mostCompared is the number of words that are compared with it by sound.
	mostCompared = 400
	// mostKept is the number of other spellings, and of completions, that are kept.
	mostKept = 24
	// longestRespelt is in bytes.
	longestRespelt = 48
)

// reach is how far to look for other spellings.
type reach uint8

const (
	sameSkeleton reach = iota
	oneSlip
	oneConsonant
)

// near is a word of the vocabulary and how like a text it is.
type near struct {
	word    wordID
	quality float32
	how     How
}

// likeness compares a text with a word that is spelt otherwise.
func (l *Lexicon) likeness(sounds *spelling.Word, word wordID, least float32) near {
	other := spelling.Hear(l.words.View(word))
	found := near{word, respelt * spelling.Likeness(sounds, &other, least), Respelt}
	if spelling.Crosses(sounds, &other) {
		found.how = Transliterated
		// Any vowels fit such a word, so it must not outdo a Latin spelling that has nearly the right ones.
		if other.Unvowelled() {
			found.quality *= unchecked
		}
	}
	return found
}

// spellingsOf returns the words that a text may be, best first.
func (l *Lexicon) spellingsOf(text string, within reach) []near {
	var found []near
	itself, known := l.find([]byte(text))
	if known {
		found = append(found, near{itself, 1, Exact})
	}
	length := utf8.RuneCountInString(text)
	if length < 2 || len(text) > longestRespelt || isDigit(text[0]) || isUnspaced(text) {
		return found
	}
	sounds := spelling.Hear([]byte(text))
	slips := l.slipsOf(text, within)
	words := slices.Concat(slips, l.soundAlikes(&sounds, within))
	slices.Sort(words)
	for _, word := range slices.Compact(words) {
		if (known && word == itself) || l.class(word) == names.Number {
			continue
		}
		other := l.likeness(&sounds, word, leastLikeness)
		// A slip that breaks up a pair of letters such as "sh" changes two sounds, and is still one slip.
		if slip := slipQuality(length); slip > other.quality && slices.Contains(slips, word) {
			other.quality = slip
		}
		if other.quality > 0 {
			found = append(found, other)
		}
	}
	slices.SortStableFunc(found, func(a, b near) int { return cmp.Compare(b.quality, a.quality) })
	return found[:min(len(found), mostKept)]
}

func slipQuality(length int) float32 {
	const shortest, cost, base, perLetter = 4, 0.8, 1.5, 0.7
	if length < shortest {
		return 0
	}
	return respelt * (1 - cost/(base+perLetter*float32(length)))
}

// slipsOf returns the words that are one slip of the hand from a text.
func (l *Lexicon) slipsOf(text string, within reach) (words []wordID) {
	if within >= oneSlip {
		eachEdit(text, alphabetOf(text), func(edited []byte) {
			if word, found := l.find(edited); found {
				words = append(words, word)
			}
		})
	}
	return words
}

// soundAlikes returns the words with the same consonants, and where those with one other are few, them too.
func (l *Lexicon) soundAlikes(sounds *spelling.Word, within reach) []wordID {
	skeleton := sounds.AppendSkeleton(nil)
	words := l.bySkeleton.Append(nil, flat.Hash(skeleton))
	same := min(len(words), mostCompared)
	if within < oneConsonant || len(skeleton) < 2 || !utf8.Valid(skeleton) {
		return words[:same]
	}
	eachEdit(string(skeleton), spelling.SkeletonLetters(), func(edited []byte) {
		if len(words) <= mostCompared {
			words = l.bySkeleton.Append(words, flat.Hash(edited))
		}
	})
	if len(words) > mostCompared {
		return words[:same]
	}
	return words
}

var latinLetters = []rune("abcdefghijklmnopqrstuvwxyz")

// alphabetOf returns the letters of the Unicode block that a text starts in.
func alphabetOf(text string) []rune {
	const blockSize = 128
	first, _ := utf8.DecodeRuneInString(text)
	if first < utf8.RuneSelf {
		return latinLetters
	}
	var letters []rune
	for letter := first - first%blockSize; letter/blockSize == first/blockSize; letter++ {
		if unicode.IsLetter(letter) || unicode.IsMark(letter) {
			letters = append(letters, letter)
		}
	}
	return letters
}

// eachEdit visits each text that one insertion, deletion, change or transposition gives. It reuses the slice.
func eachEdit(text string, alphabet []rune, visit func(edited []byte)) {
	head := make([]byte, 0, len(text)+utf8.UTFMax)
	for at := 0; ; {
		_, size := utf8.DecodeRuneInString(text[at:])
		head = append(head[:0], text[:at]...)
		for _, letter := range alphabet {
			longer := utf8.AppendRune(head, letter)
			visit(append(longer, text[at:]...))
			if size > 0 {
				visit(append(longer, text[at+size:]...))
			}
		}
		if size == 0 {
			return
		}
		tail := text[at+size:]
		visit(append(head, tail...))
		if _, next := utf8.DecodeRuneInString(tail); next > 0 {
			visit(append(append(append(head, tail[:next]...), text[at:at+size]...), tail[next:]...))
		}
		at += size
	}
}

// completionsOf returns the commonest words that start with a text.
func (l *Lexicon) completionsOf(text string) []wordID {
	const mostScanned = 4000
	prefix := []byte(text)
	first := sort.Search(l.words.Len(), func(at int) bool { return bytes.Compare(l.words.View(wordID(at)), prefix) > 0 })
	var words []wordID
	for at := first; at < min(l.words.Len(), first+mostScanned) && bytes.HasPrefix(l.words.View(wordID(at)), prefix); at++ {
		words = append(words, wordID(at))
	}
	if len(words) > 2*mostKept {
		slices.SortFunc(words, func(a, b wordID) int { return cmp.Or(len(l.holders.At(b))-len(l.holders.At(a)), cmp.Compare(a, b)) })
	}
	return words[:min(len(words), 2*mostKept)]
}

// expand finds the hits of each term.
func (q *Query) expand(typing bool) {
	for i := range q.terms {
		t, only := &q.terms[i], termSet(1)<<i
		q.addAll(q.lexicon.spellingsOf(t.text, oneConsonant), hit{terms: only, share: 1, quality: 1})
		if t.written != t.text {
			q.addAll(q.lexicon.spellingsOf(t.written, oneSlip), hit{terms: only, share: 1, quality: respelt, how: Respelt})
		}
		q.translate(t.text, hit{terms: only, share: 1, quality: 1})
		if t.class == names.Number || t.unspaced {
			continue
		}
		if !t.known {
			q.respellListed(t, only)
			q.split(t.text, only)
		}
		if t.article != "" {
			q.addAll(q.lexicon.spellingsOf(t.article+t.written, sameSkeleton), hit{terms: only, share: 1, quality: regrouped, how: Respelt})
		}
		if i > 0 && q.terms[i-1].class != names.Number {
			joined := q.terms[i-1].written + t.article + t.written
			q.addClose(q.lexicon.spellingsOf(joined, sameSkeleton), hit{terms: only | only>>1, share: 1, quality: regrouped, how: Respelt})
		}
	}
	if typing {
		q.complete(len(q.terms) - 1)
	}
}

// translate adds the words of the same meaning as a canonical word.
func (q *Query) translate(canonical string, like hit) {
	like.how, like.quality = max(like.how, Translated), like.quality*translated
	for _, text := range loadGlossary().translations[canonical] {
		q.addText(text, like)
	}
}

// respellListed reads a term as a misspelling of a listed word, such as "Jezirat" or "Secnd".
func (q *Query) respellListed(t *term, only termSet) {
	const shortest, least = 4, 0.8
	if len(t.text) < shortest {
		return
	}
	for i := range loadGlossary().spellings {
		listed := &loadGlossary().spellings[i]
		if len(listed.text) < shortest || spelling.Crosses(&t.sounds, &listed.sounds) {
			continue
		}
		if likeness := spelling.Likeness(&t.sounds, &listed.sounds, least); likeness > 0 {
			like := hit{terms: only, share: 1, quality: respelt * likeness, how: Respelt}
			q.addText(listed.canonical, like)
			q.translate(listed.canonical, like)
		}
	}
}

// split reads a term as an article and a word, or as two words of which one is spelt right.
func (q *Query) split(text string, only termSet) {
	const shortestHalf = 3
	for _, article := range loadGlossary().articles {
		if stem, found := strings.CutPrefix(text, article); found && utf8.RuneCountInString(stem) >= shortestHalf {
			q.addClose(q.lexicon.spellingsOf(Key(stem), oneSlip), hit{terms: only, share: 1, quality: regrouped * regrouped, how: Respelt})
		}
	}
	if len(text) > longestRespelt {
		return
	}
	for at := range text {
		if at < shortestHalf || len(text)-at < shortestHalf {
			continue
		}
		head, tail := Key(text[:at]), Key(text[at:])
		if q.lexicon.Holders(head) == nil && q.lexicon.Holders(tail) == nil {
			continue
		}
		share := float32(at) / float32(len(text))
		heads, tails := closest(q.lexicon.spellingsOf(head, sameSkeleton)), closest(q.lexicon.spellingsOf(tail, sameSkeleton))
		if len(heads) > 0 && len(tails) > 0 {
			q.addAll(heads, hit{terms: only, share: share, quality: regrouped, how: Respelt})
			q.addAll(tails, hit{terms: only, share: 1 - share, quality: regrouped, how: Respelt})
		}
	}
}

// complete reads a term as the start of a word.
func (q *Query) complete(at int) {
	t := &q.terms[at]
	if isDigit(t.written[0]) || (at == 0 && len(t.written) < 2) {
		return
	}
	like := hit{terms: 1 << at, share: 1, quality: completed, how: Completed}
	for _, word := range q.lexicon.completionsOf(t.written) {
		like.untyped = 1 - float32(len(t.written))/float32(len(q.lexicon.words.View(word)))
		q.add(word, like)
	}
	for i := range loadGlossary().spellings {
		if listed := &loadGlossary().spellings[i]; at > 0 && strings.HasPrefix(listed.text, t.written) {
			like.untyped = 1 - float32(len(t.written))/float32(len(listed.text))
			q.addText(listed.canonical, like)
		}
	}
}

// closest keeps the few spellings that bear a second guess, such as that two words were run together.
func closest(spellings []near) []near {
	const least, most = 0.8, 6
	spellings = slices.DeleteFunc(spellings, func(n near) bool { return n.quality < least })
	return spellings[:min(len(spellings), most)]
}

func (q *Query) addClose(spellings []near, like hit) { q.addAll(closest(spellings), like) }

func (q *Query) addAll(spellings []near, like hit) {
	for _, found := range spellings {
		each := like
		each.quality, each.how = like.quality*found.quality, max(like.how, found.how)
		q.add(found.word, each)
	}
}

func (q *Query) addText(text string, like hit) {
	if word, found := q.lexicon.find([]byte(text)); found {
		q.add(word, like)
	}
}

func (q *Query) add(word wordID, found hit) {
	found.word = word
	q.hits = append(q.hits, found)
}
