// Package edits says, without a model, what an editor changed in a draft, and whether that is worth learning from.
package edits

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/placegate/placegate/schemas"
)

// rewriteMagnitude is the share of a draft from which a change is a complete rewrite.
const rewriteMagnitude = 0.7

// How sure the class of a part is: by its place or a telling word, or only for want of any other.
const (
	certain  = 0.95
	presumed = 0.7
)

// Change is all that an editor did to a draft.
type Change struct {
	// Unchanged is whether the text is as it was offered.
	Unchanged bool              `json:"unchanged,omitempty"`
	Class     schemas.EditClass `json:"class"`
	// Magnitude is the words removed and added, as a share of those of both versions. Typos do not count.
	Magnitude float64 `json:"magnitude"`
	// Confidence in the class is from 0 to 1. It is low for a mixture of classes.
	Confidence float64 `json:"confidence"`
	// Parts leave out typos.
	Parts []Part `json:"-"`
}

// Part is one alteration.
type Part struct {
	// Rule would make it again. Its Kind is empty for a paragraph that was moved.
	Rule  schemas.MemoryRule
	Class schemas.EditClass
	// Words counts those removed and added.
	Words     int
	certainty float64
}

// Compare classifies the change from a draft as it was offered to the editor's text.
func Compare(kind schemas.DraftKind, offered, edited string) Change {
	before, after := Parse(kind, prose(offered)), Parse(kind, prose(edited))
	change := Change{Class: schemas.EditMinor, Confidence: 1, Unchanged: before.String() == after.String()}
	if change.Unchanged {
		return change
	}
	change.Parts = slices.Concat(
		compareCourtesy(schemas.RuleGreeting, before.Greeting, after.Greeting),
		compareCourtesy(schemas.RuleSignOff, before.SignOff, after.SignOff),
		compareParagraphs(before.Paragraphs, after.Paragraphs),
	)
	changed, words, sureWords := 0, map[schemas.EditClass]int{}, map[schemas.EditClass]float64{}
	for _, part := range change.Parts {
		changed += part.Words
		words[part.Class] += part.Words
		sureWords[part.Class] += part.certainty * float64(part.Words)
	}
	if changed == 0 {
		return change
	}
	change.Magnitude = min(float64(changed)/float64(len(Words(before.String()))+len(Words(after.String()))), 1)
	if change.Magnitude >= rewriteMagnitude {
		change.Class, change.Confidence = schemas.EditRewrite, change.Magnitude
		return change
	}
	for _, class := range []schemas.EditClass{schemas.EditIntent, schemas.EditFactual, schemas.EditStructural, schemas.EditTone} {
		if words[class] > words[change.Class] {
			change.Class = class
		}
	}
	share := float64(words[change.Class]) / float64(changed)
	change.Confidence = sureWords[change.Class] / float64(words[change.Class]) * (1 + share) / 2
	return change
}

// compareCourtesy treats a greeting or a sign-off as one thing, so all its words count.
func compareCourtesy(kind schemas.RuleKind, before, after string) []Part {
	if len(comparePhrases(before, after)) == 0 {
		return nil
	}
	return []Part{{
		Rule: schemas.MemoryRule{Kind: kind, From: before, To: after}, Class: schemas.EditTone,
		Words: len(Words(before)) + len(Words(after)), certainty: certain,
	}}
}

func compareParagraphs(before, after []string) []Part {
	var parts []Part
	structural := func(rule schemas.MemoryRule, paragraph string) {
		parts = append(parts, Part{Rule: rule, Class: schemas.EditStructural, Words: len(Words(paragraph)), certainty: certain})
	}
	pairs := pairParagraphs(before, after)
	var oldOrder, newOrder []string
	for from, to := range pairs {
		if to == unpaired {
			structural(schemas.MemoryRule{Kind: schemas.RuleDrop, From: before[from]}, before[from])
			continue
		}
		oldOrder = append(oldOrder, strconv.Itoa(from))
		parts = append(parts, comparePhrases(before[from], after[to])...)
	}
	// An addition at the end follows nothing in particular.
	follows, lastKept := "", slices.Max(append([]int{unpaired}, pairs...))
	for to, paragraph := range after {
		if from := slices.Index(pairs, to); from >= 0 {
			if follows, newOrder = before[from], append(newOrder, strconv.Itoa(from)); to == lastKept {
				follows = ""
			}
			continue
		}
		structural(schemas.MemoryRule{Kind: schemas.RuleAdd, From: follows, To: paragraph}, paragraph)
	}
	for _, moved := range differences(oldOrder, newOrder) {
		for _, number := range slices.Concat(oldOrder[moved.before.start:moved.before.end], newOrder[moved.after.start:moved.after.end]) {
			from, _ := strconv.Atoi(number)
			structural(schemas.MemoryRule{}, before[from])
		}
	}
	return parts
}

// comparePhrases returns the alterations within a paragraph.
func comparePhrases(before, after string) []Part {
	old, now := tokenise(before), tokenise(after)
	hunks := slices.DeleteFunc(differences(textsOf(old), textsOf(now)), func(h hunk) bool {
		// A sentence that is reworded as a question takes its mark along.
		marks := excerpt(before, old, h.before) + excerpt(after, now, h.after)
		return isTypo(old, now, h) && (utf8.RuneCountInString(marks) != 2 || !strings.ContainsAny(marks, "?؟？"))
	})
	var parts []Part
	for _, group := range groupHunks(hunks, old) {
		var removed, added []token
		for _, h := range group {
			removed, added = append(removed, old[h.before.start:h.before.end]...), append(added, now[h.after.start:h.after.end]...)
		}
		first, last := group[0], group[len(group)-1]
		whole := withContext(hunk{span{first.before.start, last.before.end}, span{first.after.start, last.after.end}}, old, now)
		part := Part{
			Rule:  schemas.MemoryRule{Kind: schemas.RuleReplace, From: excerpt(before, old, whole.before), To: excerpt(after, now, whole.after)},
			Words: len(keysOf(removed)) + len(keysOf(added)),
		}
		if part.Class, part.certainty = classify(removed, added, before, after); part.Words > 0 {
			parts = append(parts, part)
		}
	}
	return parts
}

func textsOf(tokens []token) []string {
	texts := make([]string, len(tokens))
	for i, token := range tokens {
		texts[i] = token.text
	}
	return texts
}

func excerpt(text string, tokens []token, part span) string {
	if part.size() == 0 {
		return ""
	}
	return text[tokens[part.start].start:tokens[part.end-1].end]
}

// groupHunks joins those of one sentence that are larger than what parts them, since they are one rewording.
func groupHunks(hunks []hunk, old []token) [][]hunk {
	var groups [][]hunk
	grouped := 0
	for i, next := range hunks {
		size := next.before.size() + next.after.size()
		if i > 0 {
			between := old[hunks[i-1].before.end:next.before.start]
			if len(between) < grouped+size && !slices.ContainsFunc(between, func(t token) bool { return endsIn(t.text, sentenceEnds) }) {
				groups[len(groups)-1], grouped = append(groups[len(groups)-1], next), grouped+size
				continue
			}
		}
		groups, grouped = append(groups, []hunk{next}), size
	}
	return groups
}

// withContext widens an insertion, a deletion, or a change of small words or figures, which alone would be found anywhere.
func withContext(h hunk, old, now []token) hunk {
	const context = 2
	isTelling := func(word string) bool { return !lists().empty[word] && !lists().intent[word] && !hasDigit(word) }
	if h.after.size() > 0 && slices.ContainsFunc(keysOf(old[h.before.start:h.before.end]), isTelling) {
		return h
	}
	left := min(context, h.before.start, h.after.start)
	right := min(context, len(old)-h.before.end, len(now)-h.after.end)
	return hunk{span{h.before.start - left, h.before.end + right}, span{h.after.start - left, h.after.end + right}}
}

func hasDigit(text string) bool {
	return strings.ContainsFunc(text, unicode.IsDigit)
}

// isTypo reports a change of spelling, case, spacing or punctuation, or of a doubled word.
func isTypo(old, now []token, h hunk) bool {
	removed, added := keysOf(old[h.before.start:h.before.end]), keysOf(now[h.after.start:h.after.end])
	letters := func(words []string) string { return strings.ReplaceAll(strings.Join(words, ""), " ", "") }
	switch {
	case slices.ContainsFunc(slices.Concat(removed, added), hasDigit):
		return slices.Equal(removed, added)
	case letters(removed) == letters(added):
		return true
	case len(removed) == 1 && len(added) == 0:
		return isDoubled(old, h.before, removed[0])
	case len(removed) == 0 && len(added) == 1:
		return isDoubled(now, h.after, added[0])
	default:
		return slices.EqualFunc(removed, added, isRespelling)
	}
}

func isDoubled(tokens []token, at span, word string) bool {
	around := keysOf(tokens[max(at.start-1, 0):min(at.end+1, len(tokens))])
	return len(slices.DeleteFunc(around, func(other string) bool { return other != word })) > 1
}

func isRespelling(a, b string) bool {
	const shortest, long = 2, 6
	length := min(utf8.RuneCountInString(a), utf8.RuneCountInString(b))
	distance := levenshtein.ComputeDistance(a, b)
	isSwap := distance == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
	// "now" for "not" is no slip of the pen.
	turnsRound := lists().intent[a] != lists().intent[b] && !isSwap && length < long
	return a == b || length >= shortest && !turnsRound && (distance == 1 || isSwap || distance == 2 && length >= long)
}

// classify goes by the most telling of the words that only one side of a rewording has.
func classify(removed, added []token, before, after string) (class schemas.EditClass, certainty float64) {
	found := map[schemas.EditClass]bool{}
	note := func(tokens []token, text string, others []string) {
		for _, token := range tokens {
			switch {
			case token.key == "" || slices.Contains(others, token.key):
			case lists().intent[token.key]:
				found[schemas.EditIntent] = true
			case lists().tone[token.key]:
				found[schemas.EditTone] = true
			case hasDigit(token.key) || isName(token, text):
				found[schemas.EditFactual] = true
			}
		}
	}
	note(removed, before, keysOf(added))
	note(added, after, keysOf(removed))
	for _, class := range []schemas.EditClass{schemas.EditIntent, schemas.EditFactual, schemas.EditTone} {
		if found[class] {
			return class, certain
		}
	}
	return schemas.EditTone, presumed
}

// isName reports a word with a capital that does not start a sentence.
func isName(word token, text string) bool {
	first, _ := utf8.DecodeRuneInString(word.text)
	lead := strings.TrimRight(text[:word.start], " *#>-“\"")
	return unicode.IsUpper(first) && !lists().empty[word.key] && lead != "" && !strings.HasSuffix(lead, "\n") &&
		!endsIn(lead, sentenceEnds+"!:")
}
