// Package grounding checks mechanically that a document says what a fact claims it does.
package grounding

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/names"
)

// Text is a document's text, ready to be searched. The zero value is that of a document with none.
type Text struct {
	plain string
}

// NewText prepares a text.
func NewText(text string) Text {
	return Text{plain(text)}
}

// Check says why a normalised value is not grounded, or returns nil. A snippet must be in the text and hold the value.
// A crop shows the value to a person, so a snippet beside it need only be in the text, if there is one.
func (t Text) Check(field fields.Field, value, snippet string, hasCrop bool) error {
	quoted := plain(snippet)
	switch {
	case hasCrop && (quoted == "" || t.plain == ""):
		return nil
	case quoted == "":
		return errors.New("it has neither a snippet nor a crop")
	case t.plain == "":
		return errors.New("its document has no text to find the snippet in")
	case !t.holds(quoted):
		return errors.New("its snippet is not in its document")
	case !hasCrop && !field.StatedIn(value, snippet):
		return errors.New("its snippet does not hold the value")
	}
	return nil
}

// Quotes reports whether a snippet is in the text.
func (t Text) Quotes(snippet string) bool {
	quoted := plain(snippet)
	return quoted != "" && t.holds(quoted)
}

// holds finds a quotation that does not start or end within a word or a number, as "10 floors" does in "110 floors".
func (t Text) holds(quoted string) bool {
	first, _ := utf8.DecodeRuneInString(quoted)
	last, _ := utf8.DecodeLastRuneInString(quoted)
	for from := 0; ; {
		at := strings.Index(t.plain[from:], quoted)
		if at < 0 {
			return false
		}
		start := from + at
		before, size := utf8.DecodeLastRuneInString(t.plain[:start])
		earlier, _ := utf8.DecodeLastRuneInString(t.plain[:start-size])
		after, size := utf8.DecodeRuneInString(t.plain[start+len(quoted):])
		later, _ := utf8.DecodeRuneInString(t.plain[start+len(quoted)+size:])
		if !runsOn(first, before, earlier) && !runsOn(last, after, later) {
			return true
		}
		from = start + 1
	}
}

// runsOn reports whether the character at a quotation's edge is one word or number with the next two outward.
func runsOn(edge, next, further rune) bool {
	if unicode.IsDigit(edge) {
		return unicode.IsDigit(next) || (next == ',' || next == '.') && unicode.IsDigit(further)
	}
	return isSpacedLetter(edge) && isSpacedLetter(next)
}

func isSpacedLetter(char rune) bool {
	return unicode.IsLetter(char) && names.WrittenIn(string(char)) != "unspaced"
}

// plain removes what copying a text changes: case, line breaks, ligatures, soft hyphens, and the style of quotes and dashes.
func plain(text string) string {
	const tatweel = 'ـ'
	return strings.Join(strings.Fields(strings.Map(func(char rune) rune {
		switch {
		case unicode.Is(unicode.Cf, char) || char == tatweel:
			return -1
		case unicode.Is(unicode.Pd, char):
			return '-'
		case unicode.Is(unicode.Quotation_Mark, char):
			return '\''
		}
		return unicode.ToLower(char)
	}, norm.NFKC.String(text))), " ")
}
