package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"
)

// How often a customer does each thing, given the chance.
const (
	paraphraseShare = 0.35
	aliasShare      = 0.5
	misspeltShare   = 0.15
	// bareShare answers a question with the value alone.
	bareShare = 0.3
	// lowerCaseShare types a whole message with no capitals.
	lowerCaseShare = 0.5
)

// voice puts facts into words.
type voice struct {
	everyday *everydayWords
	own      *phrasings
	random   *rand.Rand
}

func (v voice) chance(share float64) bool {
	return v.random.Float64() < share
}

// fill draws a frame and fills it from pairs of a placeholder and its text.
func (v voice) fill(frames []string, pairs ...string) string {
	return strings.NewReplacer(pairs...).Replace(pick(v.random, frames))
}

func (v voice) browse(kind fact) string {
	words := v.value(kind)
	return v.fill(v.own.Frames.Browse, "{a kind}", words, "{kind}", withoutArticle(words))
}

func (v voice) request(kind, wish fact) string {
	words := v.value(kind)
	return v.fill(v.own.Frames.Request, "{a kind}", words, "{kind}", withoutArticle(words), "{clause}", v.clause(wish))
}

func (v voice) answer(wish fact) string {
	if wish.slot == slotKind || v.chance(bareShare) {
		return v.value(wish)
	}
	return v.fill(v.own.Frames.Answer, "{clause}", v.clause(wish))
}

func (v voice) add(wish fact) string {
	return v.fill(v.own.Frames.Add, "{clause}", v.clause(wish))
}

func (v voice) withdraw(wish fact) string {
	return v.fill(v.own.Frames.Withdraw, "{old}", v.value(wish), "{old clause}", v.clause(wish))
}

func (v voice) replace(old, wish fact) string {
	return v.fill(v.own.Frames.Replace, "{old}", v.value(old), "{new}", v.value(wish), "{clause}", v.clause(wish))
}

func (v voice) agree() string  { return v.fill(v.own.Frames.Agree) }
func (v voice) shrug() string  { return v.fill(v.own.Frames.Shrug) }
func (v voice) giveUp() string { return v.fill(v.own.Frames.GiveUp) }

func (v voice) typed(text string) string {
	if v.chance(lowerCaseShare) {
		return strings.ToLower(text)
	}
	return text
}

// clause is a fact as it follows a noun: "near the harbour".
func (v voice) clause(f fact) string {
	return v.fill(v.own.Clauses[f.slot], "{value}", v.value(f))
}

// value is a fact's own words: "the harbour".
func (v voice) value(f fact) string {
	var words string
	switch f.slot {
	case slotKind:
		words = v.choose(v.everyday.Kinds[f.value], v.own.Kinds[f.value])
	case slotCuisine:
		words = v.choose(append([]string{strings.ReplaceAll(f.value, "_", " ")}, v.everyday.Cuisines[f.value]...), v.own.Cuisines[f.value])
	case slotFeature:
		words = v.choose(v.everyday.feature(f.value).Says, v.own.Features[f.value])
	case slotOpen:
		words = v.time(f.when)
	default:
		words = v.nameOf(f.place)
	}
	if v.chance(misspeltShare) {
		return misspell(v.random, words)
	}
	return words
}

func (v voice) choose(plain, paraphrases []string) string {
	if len(paraphrases) > 0 && v.chance(paraphraseShare) {
		return pick(v.random, paraphrases)
	}
	return pick(v.random, plain)
}

// nameOf gives a place's name, one of its aliases, or its name in shorthand.
func (v voice) nameOf(p *place) string {
	words := strings.Fields(p.name)
	for i, word := range words {
		if short, has := v.everyday.Shorthands[word]; has {
			words[i] = short
		}
	}
	if v.chance(aliasShare) {
		return pick(v.random, append([]string{strings.Join(words, " ")}, p.aliases...))
	}
	return p.name
}

func (v voice) time(when period) string {
	const noon = 12
	day := pick(v.random, []string{when.day.String(), when.day.String(), when.day.String()[:3]})
	if when.day == now.AddDate(0, 0, 1).Weekday() && v.chance(0.5) {
		day = "tomorrow"
	}
	hour, meridiem := when.from, "am"
	if hour > noon {
		hour, meridiem = hour-noon, "pm"
	}
	clock := pick(v.random, []string{fmt.Sprint(hour, meridiem), fmt.Sprint(hour, " ", meridiem), fmt.Sprint(when.from, ":00")})
	frames := v.own.Times["part"]
	switch when.part {
	case partNow:
		frames = v.own.Times[partNow]
	case "":
		frames = v.own.Times["hour"]
	}
	return strings.ReplaceAll(v.fill(frames, "{day}", day, "{part}", when.part, "{hour}", clock), "on tomorrow", "tomorrow")
}

func withoutArticle(words string) string {
	return strings.TrimPrefix(strings.TrimPrefix(words, "a "), "an ")
}

// neighbouringKeys are the rows of a QWERTY keyboard.
var neighbouringKeys = []string{"qwertyuiop", "asdfghjkl", "zxcvbnm"}

// misspell makes one slip, past the first letter, in one word of five letters or more.
func misspell(random *rand.Rand, text string) string {
	const shortest = 5
	words := strings.Fields(text)
	var long []int
	for i, word := range words {
		if runes := []rune(word); len(runes) >= shortest && !slices.ContainsFunc(runes, func(r rune) bool { return !unicode.IsLetter(r) }) {
			long = append(long, i)
		}
	}
	if len(long) == 0 {
		return text
	}
	chosen := pick(random, long)
	runes := []rune(words[chosen])
	at := 1 + random.IntN(len(runes)-2)
	switch pick(random, []string{"swap", "drop", "double", "miss"}) {
	case "swap":
		runes[at], runes[at+1] = runes[at+1], runes[at]
	case "drop":
		runes = slices.Delete(runes, at, at+1)
	case "double":
		runes = slices.Insert(runes, at, runes[at])
	default:
		runes[at] = keyBeside(runes[at])
	}
	words[chosen] = string(runes)
	return strings.Join(words, " ")
}

func keyBeside(key rune) rune {
	for _, row := range neighbouringKeys {
		if at := strings.IndexRune(row, key); at > 0 {
			return rune(row[at-1])
		} else if at == 0 {
			return rune(row[1])
		}
	}
	return key
}
