package review

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/tablerow"
)

// leftToRightMark keeps what follows a right-to-left name in its place, in a sentence that is not a Text.
const leftToRightMark = "\u200e"

// Text is plain text in which some stretches are marked: the names in a question, the value in a snippet, or the words
// in which records differ. Its JSON form is a string.
type Text []Span

// Span is a stretch of a Text.
type Span struct {
	Text   string
	Marked bool
}

// String returns the text without its marks.
func (t Text) String() string {
	var text strings.Builder
	for _, span := range t {
		text.WriteString(span.Text)
	}
	return text.String()
}

// MarshalJSON implements json.Marshaler.
func (t Text) MarshalJSON() ([]byte, error) {
	return json.Marshal(t.String())
}

func plain(text string) Text {
	if text == "" {
		return nil
	}
	return Text{{Text: text}}
}

// fill puts texts, marked, in place of the likes of {subject} in a pattern.
func fill(pattern string, texts map[string]string) Text {
	const longest = 160
	var filled Text
	for pattern != "" {
		before, rest, _ := strings.Cut(pattern, "{")
		key, after, found := strings.Cut(rest, "}")
		filled, pattern = append(filled, plain(before)...), after
		if text := oneLine(texts[key]); found {
			if letters := []rune(text); len(letters) > longest {
				text = string(letters[:longest]) + "…"
			}
			filled = append(filled, Span{Text: text, Marked: true})
		}
	}
	return filled
}

// clean drops what would steer a terminal or turn the text around it: control characters and overrides of direction.
func clean(text string) string {
	return strings.Map(func(letter rune) rune {
		switch {
		case letter == '\n':
			return letter
		case unicode.IsControl(letter):
			return ' '
		case letter >= '\u202a' && letter <= '\u202e', letter >= '\u2066' && letter <= '\u2069':
			return -1
		default:
			return letter
		}
	}, text)
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(clean(text)), " ")
}

func quote(text string) string {
	return tablerow.Quote(text)
}

// inWords turns a code such as "same_place" into "same place".
func inWords[Code ~string](code Code) string {
	return oneLine(strings.ReplaceAll(string(code), "_", " "))
}

func capitalised(text string) string {
	if text == "" || text[0] > unicode.MaxASCII {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

// word is a run of letters or of digits, or one character of a script without spaces, with its place in a text in bytes.
type word struct {
	start, end int
	folded     string
}

func wordsOf(text string) []word {
	var words []word
	joins, wasDigit := false, false
	for at, letter := range text {
		end := at + len(string(letter))
		isMark, isDigit := unicode.IsMark(letter), unicode.IsDigit(letter)
		standsAlone := unicode.In(letter, unicode.Han, unicode.Hiragana, unicode.Katakana)
		switch {
		case !isMark && !isDigit && !unicode.IsLetter(letter):
			joins = false
		case joins && (isMark || !standsAlone && isDigit == wasDigit):
			words[len(words)-1].end = end
		default:
			words, joins, wasDigit = append(words, word{start: at, end: end}), !standsAlone, isDigit
		}
	}
	for i := range words {
		words[i].folded = strings.ReplaceAll(names.Fold(text[words[i].start:words[i].end]), " ", "")
	}
	return words
}

// markWords marks some words of a text, and what lies between two marked neighbours.
func markWords(text string, words []word, marked []bool) Text {
	var spans Text
	done := 0
	for i := 0; i < len(words); i++ {
		if !marked[i] {
			continue
		}
		start := words[i].start
		for i+1 < len(words) && marked[i+1] {
			i++
		}
		spans = append(append(spans, plain(text[done:start])...), Span{Text: text[start:words[i].end], Marked: true})
		done = words[i].end
	}
	return append(spans, plain(text[done:])...)
}

// markDifferences marks the words of a text that any of some others lacks.
func markDifferences(text string, others []string) Text {
	text = clean(text)
	words := wordsOf(text)
	marked := make([]bool, len(words))
	for _, other := range others {
		has := map[string]bool{}
		for _, word := range wordsOf(clean(other)) {
			has[word.folded] = true
		}
		for i, word := range words {
			marked[i] = marked[i] || !has[word.folded]
		}
	}
	return markWords(text, words, marked)
}

// markValues marks where a snippet states any of some values, whatever its case, accents, digits, spaces and punctuation.
func markValues(snippet string, values ...string) Text {
	snippet = clean(snippet)
	words := wordsOf(snippet)
	marked := make([]bool, len(words))
	for _, value := range values {
		var wanted strings.Builder
		for _, word := range wordsOf(clean(strings.TrimPrefix(strings.TrimPrefix(value, "https://"), "http://"))) {
			wanted.WriteString(word.folded)
		}
		for start := range words {
			rest, end := wanted.String(), start
			for ; end < len(words) && rest != "" && strings.HasPrefix(rest, words[end].folded); end++ {
				rest = rest[len(words[end].folded):]
			}
			for i := start; rest == "" && i < end; i++ {
				marked[i] = true
			}
		}
	}
	return markWords(snippet, words, marked)
}

// linkTo returns where a person can see a record, or "". Only a web address is taken from a source.
func linkTo(id schemas.SourceID, stated string) string {
	if address, err := url.Parse(stated); err == nil && address.Host != "" && slices.Contains([]string{"http", "https"}, address.Scheme) {
		return address.String()
	}
	if ref, isOSM := osmdata.ParseRef(id); isOSM {
		return ref.URL()
	}
	return ""
}
