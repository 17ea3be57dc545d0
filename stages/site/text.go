package site

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/placegate/placegate/stages/internal/webpage"
)

// sentenceCase turns a code such as "fast_food" into "Fast food".
func sentenceCase(code string) string {
	if code == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(code)
	return string(unicode.ToUpper(first)) + strings.ReplaceAll(code[size:], "_", " ")
}

// sortKey orders names without regard to case or accents, and puts "Tower 2" before "Tower 10".
func sortKey(label string) string {
	const paddedDigits = 8
	words := strings.Fields(fold(label))
	for i, word := range words {
		if len(word) < paddedDigits && strings.Trim(word, "0123456789") == "" {
			words[i] = strings.Repeat("0", paddedDigits-len(word)) + word
		}
	}
	return strings.Join(words, " ")
}

func formatCount(count int) string {
	return humanize.Comma(int64(count))
}

// formatAmount writes a dash for 0, which stands for unknown.
func formatAmount(amount float64) string {
	if amount == 0 {
		return "–"
	}
	return humanize.Commaf(math.Round(amount))
}

func formatArea(words webpage.Words, squareMetres float64) string {
	const perKm2, leastKm2, leastWholeKm2 = 1e6, 0.1, 100
	switch km2 := squareMetres / perKm2; {
	case km2 < leastKm2:
		return words.Say("{} m²", formatAmount(squareMetres))
	case km2 < leastWholeKm2:
		return words.Say("{} km²", humanize.Commaf(math.Round(km2*100)/100))
	default:
		return words.Say("{} km²", formatAmount(km2))
	}
}

var languageNames sync.Map

// languageName returns what a language calls itself, or else its code.
func languageName(code string) string {
	if known, found := languageNames.Load(code); found {
		return known.(string)
	}
	own := code
	// For a language that it lacks, the library gives the name of a near one.
	if tag, err := language.Raw.Parse(code); err == nil && slices.Contains(display.Self.Supported.Tags(), tag) {
		own = display.Self.Name(tag)
	}
	languageNames.Store(code, own)
	return own
}

// websiteURL returns the link of a website, which sources often write without its scheme, or "" if it is none.
func websiteURL(value string) string {
	if !strings.Contains(value, ":") && strings.Contains(value, ".") {
		value = "https://" + value
	}
	return webpage.SafeURL(value)
}

// wikidataURL returns "" for a value that is no item's id.
func wikidataURL(value string) string {
	if number, isItem := strings.CutPrefix(value, "Q"); !isItem || number == "" || strings.Trim(number, "0123456789") != "" {
		return ""
	}
	return "https://www.wikidata.org/wiki/" + value
}
