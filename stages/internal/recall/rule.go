package recall

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/edits"
	"github.com/placegate/placegate/stages/internal/names"
)

// sameParagraph is the likeness from which two paragraphs or notes say the same.
const sameParagraph = 0.8

var placeholder = regexp.MustCompile(` ?\{(?:name|first_name|editor|subject|headline)\}`)

// Fill puts a draft's fields in place of their names. One that it lacks is left out: "Hi {first_name}," becomes "Hi,".
func Fill(pattern string, fields map[string]string) string {
	return placeholder.ReplaceAllStringFunc(pattern, func(found string) string {
		space, name, _ := strings.Cut(strings.TrimSuffix(found, "}"), "{")
		if fields[name] == "" {
			return ""
		}
		return space + fields[name]
	})
}

// abstract is the reverse of Fill.
func abstract(text string, fields map[string]string) string {
	longestFirst := slices.SortedFunc(maps.Keys(fields), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(fields[b]), len(fields[a])), cmp.Compare(a, b))
	})
	for _, name := range longestFirst {
		text = replaceWords(text, fields[name], "{"+name+"}", nil)
	}
	return text
}

// replaceWords replaces a phrase where it stands as whole words, outside some spans of bytes. A capital at its start is carried over.
func replaceWords(text, from, to string, spared [][]int) string {
	if strings.TrimSpace(from) == "" {
		return text
	}
	quoted := strings.Fields(regexp.QuoteMeta(strings.ToValidUTF8(from, "")))
	var result strings.Builder
	done := 0
	for _, found := range regexp.MustCompile(`(?i)`+strings.Join(quoted, `\s+`)).FindAllStringIndex(text, -1) {
		start, end := found[0], found[1]
		overlaps := func(span []int) bool { return start < span[1] && span[0] < end && (span[0] < start || end < span[1]) }
		if splitsWord(text, start) || splitsWord(text, end) || slices.ContainsFunc(spared, overlaps) {
			continue
		}
		result.WriteString(text[done:start])
		result.WriteString(withCaseOf(text[start:end], from, to))
		done = end
	}
	return result.String() + text[done:]
}

func splitsWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	inWord := func(char rune) bool {
		return unicode.In(char, unicode.Letter, unicode.Digit, unicode.Mark) && names.WrittenIn(string(char)) != "unspaced"
	}
	return inWord(before) && inWord(after)
}

func withCaseOf(found, from, to string) string {
	have, _ := utf8.DecodeRuneInString(found)
	had, _ := utf8.DecodeRuneInString(from)
	first, size := utf8.DecodeRuneInString(to)
	switch {
	case have == had || to == "":
		return to
	case unicode.IsUpper(have):
		return string(unicode.ToUpper(first)) + to[size:]
	default:
		return string(unicode.ToLower(first)) + to[size:]
	}
}

// notOurWords are quotations, links and comments, which no habit of style may reword.
var notOurWords = regexp.MustCompile(`(?m)^>.*$|“[^”]*”|„[^“”]*[“”]|«[^»]*»|「[^」]*」|"[^"\n]*"|\[[^\]]*\]\([^)]*\)|https?://\S+|<!--.*?-->`)

// Shape applies the rules of some memories to a draft, and returns those that changed it.
// Of two that set a greeting or a sign-off, the first wins.
func Shape(draft *schemas.Draft, memories []*Known) (changedBy []schemas.MemoryID) {
	layout := edits.Parse(draft.Kind, draft.Text)
	settled := map[schemas.RuleKind]bool{}
	// Phrases are replaced last, since a paragraph is known by its first wording.
	passes := [][]schemas.RuleKind{{schemas.RuleGreeting, schemas.RuleSignOff, schemas.RuleAdd}, {schemas.RuleDrop}, {schemas.RuleReplace}}
	for _, kinds := range passes {
		for _, known := range memories {
			if known.Rule == nil || !slices.Contains(kinds, known.Rule.Kind) || settled[known.Rule.Kind] {
				continue
			}
			before := layout.String()
			applyRule(&layout, schemas.MemoryRule{
				Kind: known.Rule.Kind, From: Fill(known.Rule.From, draft.Fields), To: Fill(known.Rule.To, draft.Fields),
			}, draft.Kind)
			if settled[known.Rule.Kind] = isCourtesy(known.Rule); layout.String() != before {
				changedBy = append(changedBy, known.ID)
			}
		}
	}
	draft.Text = layout.String()
	return changedBy
}

func isCourtesy(rule *schemas.MemoryRule) bool {
	return rule != nil && (rule.Kind == schemas.RuleGreeting || rule.Kind == schemas.RuleSignOff)
}

func applyRule(layout *edits.Layout, rule schemas.MemoryRule, kind schemas.DraftKind) {
	find := func(wanted string) int {
		return slices.IndexFunc(layout.Paragraphs, func(paragraph string) bool { return edits.Likeness(paragraph, wanted) >= sameParagraph })
	}
	switch {
	case rule.Kind == schemas.RuleGreeting && kind == schemas.DraftReply:
		layout.Greeting = rule.To
	case rule.Kind == schemas.RuleSignOff && kind == schemas.DraftReply:
		layout.SignOff = rule.To
	case rule.Kind == schemas.RuleReplace:
		for i, paragraph := range layout.Paragraphs {
			layout.Paragraphs[i] = replaceWords(paragraph, rule.From, rule.To, notOurWords.FindAllStringIndex(paragraph, -1))
		}
	case rule.Kind == schemas.RuleAdd && find(rule.To) < 0:
		at := len(layout.Paragraphs)
		if follows := find(rule.From); follows >= 0 {
			at = follows + 1
		}
		layout.Paragraphs = slices.Insert(layout.Paragraphs, at, rule.To)
	case rule.Kind == schemas.RuleDrop && find(rule.From) >= 0:
		at := find(rule.From)
		end := at + 1
		if isHeading(rule.From) && end < len(layout.Paragraphs) && !isHeading(layout.Paragraphs[end]) {
			end++
		}
		layout.Paragraphs = slices.Delete(layout.Paragraphs, at, end)
	}
}

func isHeading(paragraph string) bool {
	return strings.HasPrefix(paragraph, "##")
}

// sameRule leaves aside what a greeting took the place of, and where a paragraph was put.
func sameRule(a, b *schemas.MemoryRule) bool {
	return rivals(a, b) && (a.Kind == schemas.RuleDrop || a.Kind == schemas.RuleAdd || edits.Same(a.To, b.To)) || a == nil && b == nil
}

// rivals reports two rules about the same part of a draft.
func rivals(a, b *schemas.MemoryRule) bool {
	switch {
	case a == nil || b == nil || a.Kind != b.Kind:
		return false
	case a.Kind == schemas.RuleReplace:
		return edits.Same(a.From, b.From)
	case a.Kind == schemas.RuleDrop:
		return edits.Likeness(a.From, b.From) >= sameParagraph
	case a.Kind == schemas.RuleAdd:
		return edits.Likeness(a.To, b.To) >= sameParagraph
	default:
		return true
	}
}

// Describe words a rule.
func Describe(rule schemas.MemoryRule) string {
	from, to := strings.Join(strings.Fields(rule.From), " "), strings.Join(strings.Fields(rule.To), " ")
	switch {
	case rule.Kind == schemas.RuleGreeting && to == "":
		return "Use no greeting."
	case rule.Kind == schemas.RuleGreeting:
		return fmt.Sprintf("Greet with “%s”", to)
	case rule.Kind == schemas.RuleSignOff && to == "":
		return "Use no sign-off."
	case rule.Kind == schemas.RuleSignOff:
		return fmt.Sprintf("Sign off with “%s”", to)
	case rule.Kind == schemas.RuleReplace:
		return fmt.Sprintf("Write “%s”, not “%s”", to, from)
	case rule.Kind == schemas.RuleDrop && isHeading(from):
		return fmt.Sprintf("Leave out the section “%s”", strings.TrimLeft(from, "# "))
	case rule.Kind == schemas.RuleDrop:
		return fmt.Sprintf("Leave out “%s”", from)
	default:
		return fmt.Sprintf("Add “%s”", to)
	}
}
