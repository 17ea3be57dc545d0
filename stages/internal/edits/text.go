package edits

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
)

// The most words of a greeting, and of a sign-off with its signature.
const (
	greetingWords = 8
	signOffWords  = 25
)

// token is a word or a mark of punctuation, with its bytes in a text.
type token struct {
	text       string
	start, end int
	// key is a word folded, and is empty for punctuation.
	key string
}

func tokenise(text string) []token {
	var tokens []token
	for segments := words.FromString(text); segments.Next(); {
		if segment := segments.Value(); strings.TrimSpace(segment) != "" {
			next := token{text: segment, start: segments.Start(), end: segments.End()}
			if strings.ContainsFunc(segment, isLetterOrDigit) {
				next.key = names.Fold(segment)
			}
			tokens = append(tokens, next)
		}
	}
	return tokens
}

func isLetterOrDigit(char rune) bool {
	return unicode.IsLetter(char) || unicode.IsDigit(char)
}

func keysOf(tokens []token) []string {
	var keys []string
	for _, token := range tokens {
		if token.key != "" {
			keys = append(keys, token.key)
		}
	}
	return keys
}

// Words returns the words of a text, folded. In a script without spaces, each character is one.
func Words(text string) []string {
	return keysOf(tokenise(text))
}

// Same reports whether two texts differ in nothing but case, accents, spacing and punctuation.
func Same(a, b string) bool {
	return slices.Equal(Words(a), Words(b))
}

// Likeness is the share of two texts' words that they have in common, from 0 to 1, in any order.
func Likeness(a, b string) float64 {
	return dice(Words(a), Words(b))
}

func dice(a, b []string) float64 {
	left := map[string]int{}
	for _, word := range a {
		left[word]++
	}
	shared := 0
	for _, word := range b {
		if left[word] > 0 {
			left[word]--
			shared++
		}
	}
	return float64(2*shared) / float64(max(len(a)+len(b), 1))
}

// Layout is a draft in its parts. Only a reply has a greeting and a sign-off.
type Layout struct {
	Greeting   string
	Paragraphs []string
	SignOff    string
}

var blankLines = regexp.MustCompile(`\n(?:[ \t]*\n)+`)

// Parse cuts a draft into its parts.
func Parse(kind schemas.DraftKind, text string) Layout {
	var layout Layout
	if text = strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")); text != "" {
		layout.Paragraphs = blankLines.Split(text, -1)
	}
	if kind == schemas.DraftReply {
		layout.takeGreeting()
		layout.takeSignOff()
	}
	return layout
}

func (l *Layout) takeGreeting() {
	if len(l.Paragraphs) == 0 {
		return
	}
	line, rest, more := strings.Cut(l.Paragraphs[0], "\n")
	if len(Words(line)) > greetingWords || endsIn(line, sentenceEnds) || more && !endsIn(line, commas+":!") {
		return
	}
	if l.Greeting, l.Paragraphs[0] = strings.TrimSpace(line), rest; !more {
		l.Paragraphs = l.Paragraphs[1:]
	}
}

func (l *Layout) takeSignOff() {
	last := len(l.Paragraphs) - 1
	if last < 1 {
		return
	}
	line, _, _ := strings.Cut(l.Paragraphs[last], "\n")
	if len(Words(line)) > greetingWords || len(Words(l.Paragraphs[last])) > signOffWords || endsIn(line, sentenceEnds) {
		return
	}
	// A blank line may part "Cheers," from the name.
	if before := l.Paragraphs[last-1]; endsIn(before, commas) && len(Words(before)) <= greetingWords {
		last--
	}
	l.SignOff, l.Paragraphs = strings.Join(l.Paragraphs[last:], "\n\n"), l.Paragraphs[:last]
}

// String joins the parts again.
func (l Layout) String() string {
	parts := slices.Concat([]string{l.Greeting}, l.Paragraphs, []string{l.SignOff})
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n") + "\n"
}

const (
	sentenceEnds = ".?؟。？।"
	commas       = ",،，、"
)

func endsIn(text, marks string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(text))
	return strings.ContainsRune(marks, last)
}

var (
	frontMatter = regexp.MustCompile(`(?s)\A\s*---\r?\n.*?\n---[ \t]*(?:\r?\n|\z)`)
	// notProse is images and comments.
	notProse = regexp.MustCompile(`(?s)!\[(?:[^\]\\]|\\.)*\]\([^\n]*\)|<!--.*?-->\n?`)
)

// prose leaves out what an editor supplies for the post, which is no comment on the draft.
func prose(text string) string {
	return notProse.ReplaceAllString(frontMatter.ReplaceAllString(text, ""), "")
}

type wordLists struct {
	intent, tone, empty map[string]bool
}

var lists = sync.OnceValue(func() wordLists {
	file := embedded.MustLoad[struct{ Intent, Tone, Empty string }]("memory/words.yaml")
	setOf := func(text string) map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(text) {
			set[names.Fold(word)] = true
		}
		return set
	}
	return wordLists{setOf(file.Intent), setOf(file.Tone), setOf(file.Empty)}
})

// Keywords returns a text, folded, without the words that say nothing of what it is about.
func Keywords(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(names.Fold(text)), func(word string) bool { return lists().empty[word] }), " ")
}
