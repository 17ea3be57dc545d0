// Package prose cuts a text into sentences and words, and finds in them the cues and the dates of its language.
package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/names"
)

// Word is a run of letters or of digits in a sentence. In a script without spaces, it is one character.
type Word struct {
	Folded string
	// Start and End are in bytes.
	Start, End int
	// Upper and Lower tell the case of its first letter. A script without case has neither.
	Upper, Lower bool
}

// IsNumber reports a word of digits.
func (w Word) IsNumber() bool {
	return w.Folded[0] >= '0' && w.Folded[0] <= '9'
}

// Sentence is one sentence, or a heading.
type Sentence struct {
	Text  string
	Words []Word
	// Paragraph counts from 1. A title has 0.
	Paragraph int
}

// NewSentence returns a text as one sentence.
func NewSentence(text string) Sentence {
	text = strings.Join(strings.Fields(text), " ")
	return Sentence{Text: text, Words: wordsOf(text)}
}

// Quote returns the text of the words from one to just before another.
func (s *Sentence) Quote(from, to int) string {
	return s.Text[s.Words[from].Start:s.Words[to-1].End]
}

// Gap returns what stands between a word and the one before. Before the first word and after the last there is a line break.
func (s *Sentence) Gap(at int) string {
	if at <= 0 || at >= len(s.Words) {
		return "\n"
	}
	return s.Text[s.Words[at-1].End:s.Words[at].Start]
}

// Folded returns a word, or "" if there is none at that position.
func (s *Sentence) Folded(at int) string {
	if at < 0 || at >= len(s.Words) {
		return ""
	}
	return s.Words[at].Folded
}

// IsHeading reports a line that does not end as a sentence does.
func (s *Sentence) IsHeading() bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(s.Text, `"'”’»)`))
	return !strings.ContainsRune(".!?…؟。！？,:", last)
}

// Capitalised reports a sentence in which every long word has a capital, so that capitals mark no names.
func (s *Sentence) Capitalised() bool {
	const longWord, fewestWords = 5, 4
	for _, word := range s.Words {
		if word.Lower && len(word.Folded) >= longWord {
			return false
		}
	}
	return len(s.Words) >= fewestWords && (s.Paragraph == 0 || s.IsHeading() || strings.ToUpper(s.Text) == s.Text)
}

// Text is a title and a body.
type Text struct {
	// Sentences start with the title, which may be empty.
	Sentences []Sentence
	*Language
}

// Parse reads a text, whose language may be declared as "pt-BR".
func Parse(title, body, language string) Text {
	text := Text{Sentences: []Sentence{NewSentence(title)}}
	for i, paragraph := range finding.Paragraphs(body) {
		for _, written := range paragraph {
			sentence := NewSentence(written)
			sentence.Paragraph = i + 1
			// A page's text often starts with its title.
			if len(sentence.Words) > 0 && (i > 0 || len(paragraph) > 1 || sentence.Text != text.Sentences[0].Text) {
				text.Sentences = append(text.Sentences, sentence)
			}
		}
	}
	text.Language = languageOf(text.Sentences, language)
	text.rejoin()
	return text
}

// rejoin mends the sentences that were cut at an abbreviation or at an ordinal, as in "Rev. Ellis" and "22. März".
func (t *Text) rejoin() {
	kept := t.Sentences[:1]
	for _, sentence := range t.Sentences[1:] {
		before := &kept[len(kept)-1]
		if before.Paragraph == sentence.Paragraph && strings.HasSuffix(before.Text, ".") {
			last := before.Words[len(before.Words)-1]
			if t.Is(abbreviations, last.Folded) || last.IsNumber() && len(last.Folded) <= 2 && t.Starts(anyMonth, sentence.Words) > 0 {
				joined := NewSentence(before.Text + " " + sentence.Text)
				before.Text, before.Words = joined.Text, joined.Words
				continue
			}
		}
		kept = append(kept, sentence)
	}
	t.Sentences = kept
}

type class int

const (
	between class = iota
	letter
	digit
	character
)

func classOf(char rune) class {
	switch {
	case unicode.IsDigit(char):
		return digit
	case !unicode.In(char, unicode.Letter, unicode.Mark):
		return between
	case char >= utf8.RuneSelf && names.WrittenIn(string(char)) == "unspaced":
		return character
	}
	return letter
}

func wordsOf(text string) []Word {
	var words []Word
	start, current := 0, between
	end := func(at int) {
		if current == between {
			return
		}
		if folded := names.Fold(text[start:at]); folded != "" {
			first, _ := utf8.DecodeRuneInString(text[start:])
			words = append(words, Word{folded, start, at, unicode.IsUpper(first), unicode.IsLower(first)})
		}
	}
	for at, char := range text {
		next := classOf(char)
		if current == letter && (char == '\'' || char == '’') {
			if after, _ := utf8.DecodeRuneInString(text[at+utf8.RuneLen(char):]); unicode.IsLetter(after) {
				continue
			}
		}
		if next != current || next == character {
			end(at)
			start, current = at, next
		}
	}
	end(len(text))
	return words
}
