package placetable

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"github.com/placegate/placegate/stages/internal/embedded"
)

// wordLists is data/tables/words.yaml.
type wordLists struct {
	Missing      []string `yaml:"missing"`
	Placeholders []string `yaml:"placeholders"`
	Totals       []string `yaml:"totals"`
	Deleted      []string `yaml:"deleted"`
	Kept         []string `yaml:"kept"`
	NameHeaders  []struct {
		Before string `yaml:"before"`
		After  string `yaml:"after"`
	} `yaml:"name_headers"`
	Languages    map[string]string `yaml:"languages"`
	NotLanguages []string          `yaml:"not_languages"`
}

var loadWords = sync.OnceValue(func() *wordLists { return embedded.MustLoad[*wordLists]("tables/words.yaml") })

// longestMarker spares most cells the search for a missing value.
const longestMarker = 4

// name returns the cell of an id or a name, or nothing if it stands for a missing value.
func (w *wordLists) name(cell string) string {
	if cell != "" && len(cell) <= longestMarker && slices.Contains(w.Missing, cell) {
		return ""
	}
	return cell
}

// value returns any other cell, or nothing if it stands for a missing value.
func (w *wordLists) value(cell string) string {
	if cell != "" && len(cell) <= longestMarker && slices.Contains(w.Placeholders, cell) {
		return ""
	}
	return w.name(cell)
}

// nameLanguage returns the language of a header such as "name_ar", as a BCP 47 tag, or nothing for any other header.
func (w *wordLists) nameLanguage(header string) string {
	header = strings.ToLower(header)
	for _, form := range w.NameHeaders {
		rest, hasBefore := strings.CutPrefix(header, form.Before)
		word, hasAfter := strings.CutSuffix(rest, form.After)
		if !hasBefore || !hasAfter {
			continue
		}
		if code, ok := w.Languages[word]; ok {
			return code
		}
		// In "name:id" the colon leaves no doubt that a language is meant, as it does in OpenStreetMap.
		isCertain := strings.HasSuffix(form.Before, ":") || strings.HasPrefix(form.Before, "names.")
		if form.Before == "" || !isCertain && slices.Contains(w.NotLanguages, word) {
			continue
		}
		tag, err := language.Parse(word)
		if err != nil || tag.IsRoot() || len(tag.Extensions()) > 0 {
			continue
		}
		// Nearly any three letters are the code of some language, so elsewhere only the major ones count.
		const majorCodeLength = 2
		if base, _ := tag.Base(); isCertain || len(base.String()) == majorCodeLength {
			return tag.String()
		}
	}
	return ""
}
