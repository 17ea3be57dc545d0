// Package spelling measures how likely two words are to be one word, misspelt or romanised in another way.
// It takes words that names.Fold has folded. Its costs are in data/resolve/sounds.yaml.
package spelling

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// Longest is the most sounds of a word that are read.
const Longest = 32

// Word is a word as a row of sounds.
type Word struct {
	sounds [Longest]byte
	length int
	// unvowelled words are in a script that leaves out short vowels.
	unvowelled bool
	// block is the Unicode block of letters whose sounds are unknown, and otherwise 0.
	block rune
}

const (
	blockSize = 128
	// foreign marks a sound that stands for a letter's place in its block.
	foreign = 0x80
)

// Hear returns the sounds of a word. A doubled letter is one sound.
func Hear(text []byte) Word {
	rules := loadRules()
	var word Word
	if first, _ := utf8.DecodeRune(text); first >= utf8.RuneSelf {
		word.unvowelled = isIndic(first) || unicode.In(first, unicode.Arabic, unicode.Hebrew)
		text = bytes.Map(toDevanagari, text)
	}
	doubled := false
	add := func(sound byte) {
		repeats := word.length > 0 && word.sounds[word.length-1] == sound
		if repeats && !doubled {
			doubled = true
		} else if word.length < Longest {
			doubled = repeats
			word.sounds[word.length] = sound
			word.length++
		}
	}
	for len(text) > 0 {
		sounds, size := rules.spellingAt(text)
		for i := range len(sounds) {
			add(sounds[i])
		}
		if size == 0 {
			var letter rune
			if letter, size = utf8.DecodeRune(text); letter < utf8.RuneSelf {
				add(byte(letter))
			} else {
				word.block = letter / blockSize
				add(foreign | byte(letter%blockSize))
			}
		}
		text = text[size:]
	}
	return word
}

// The blocks from Devanagari to Malayalam have the same letter at the same place.
const firstIndic, lastIndic = 0x0900, 0x0D7F

func isIndic(letter rune) bool { return firstIndic <= letter && letter <= lastIndic }

func toDevanagari(letter rune) rune {
	if isIndic(letter) {
		return firstIndic + letter%blockSize
	}
	return letter
}

// AppendSkeleton appends the groups of a word's consonants, which most of its spellings share in any script.
func (w *Word) AppendSkeleton(skeleton []byte) []byte {
	groups, start := &loadRules().groups, len(skeleton)
	for at, sound := range w.sounds[:w.length] {
		group := groups[sound]
		isEnding := group == 'h' && at == w.length-1
		if group != 0 && !isEnding && (len(skeleton) == start || skeleton[len(skeleton)-1] != group) {
			skeleton = append(skeleton, group)
		}
	}
	return skeleton
}

// SkeletonLetters returns all that a skeleton of known sounds is made of.
func SkeletonLetters() []rune {
	return loadRules().skeletonLetters
}

// Unvowelled reports whether a word is in a script that leaves out short vowels.
func (w *Word) Unvowelled() bool { return w.unvowelled }

// Crosses reports whether two words are in scripts that are compared by sound alone.
func Crosses(a, b *Word) bool {
	return a.unvowelled != b.unvowelled
}

// Likeness returns 1 for words that sound the same, less with each difference, and 0 if that falls below least.
func Likeness(a, b *Word, least float32) float32 {
	if a.length == 0 || b.length == 0 || (a.block != b.block && a.block != 0 && b.block != 0) {
		return 0
	}
	if b.unvowelled {
		a, b = b, a
	}
	costs := &loadRules().spelt
	// A difference weighs more in a short word, but not in proportion, since one slip is as likely there.
	const base, perSound = 1.5, 0.7
	scale := base + perSound*float32(a.length+b.length)/2
	if Crosses(a, b) {
		costs, scale = &loadRules().unvowelled, base/2+perSound*float32(a.length)
	}
	likeness := 1 - costs.distance(a.sounds[:a.length], b.sounds[:b.length], (1-least)*scale)/scale
	if likeness < least {
		return 0
	}
	return likeness
}

// distance is a weighted Damerau-Levenshtein distance. It returns Longest once that must exceed limit.
func (c *costs) distance(a, b []byte, limit float32) float32 {
	const transposition = 0.7
	var rows [3][Longest + 1]float32
	var omitB [Longest]float32
	older, above, row := &rows[0], &rows[1], &rows[2]
	for j, sound := range b {
		omitB[j] = c.second.of(sound, j == len(b)-1)
		above[j+1] = above[j] + omitB[j]
	}
	var lowestAbove float32
	for i, sound := range a {
		omitA, swaps := c.first.of(sound, i == len(a)-1), &c.swap[sound]
		if i == len(a)-1 {
			swaps = &c.swapLast[sound]
		}
		row[0] = above[0] + omitA
		lowest := row[0]
		for j, other := range b {
			cost := lesser(above[j]+swaps[other], lesser(above[j+1]+omitA, row[j]+omitB[j]))
			if i > 0 && j > 0 && sound == b[j-1] && other == a[i-1] {
				cost = lesser(cost, older[j-1]+transposition)
			}
			row[j+1], lowest = cost, lesser(lowest, cost)
		}
		if lowest > limit && lowestAbove+transposition > limit {
			return Longest
		}
		older, above, row, lowestAbove = above, row, older, lowest
	}
	return above[len(b)]
}

// lesser is min without its care for NaN, which would double the cost of a distance.
func lesser(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}
