package webpage

import (
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/stages/internal/embedded"
)

const english = "en"

// translations has, by language, what each English phrase is in it.
var translations = sync.OnceValue(func() map[string]map[string]string {
	return embedded.MustLoad[map[string]map[string]string]("site/words.yaml")
})

var rightToLeft = []string{"ar", "arc", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi"}

// Words are the site's own phrases in one language.
type Words struct {
	Language string
	phrases  map[string]string
}

// WordsIn returns the phrases of a language, or the English ones if there are none.
func WordsIn(language string) Words {
	if phrases, found := translations()[BaseLanguage(language)]; found {
		return Words{Language: BaseLanguage(language), phrases: phrases}
	}
	return Words{Language: english}
}

// Say translates an English phrase, and replaces each {} with the next of the texts. The result is plain text.
func (w Words) Say(phrase string, texts ...string) string {
	if translated, found := w.phrases[phrase]; found {
		phrase = translated
	}
	said := ""
	for _, text := range texts {
		before, after, _ := strings.Cut(phrase, slot)
		said, phrase = said+before+text, after
	}
	return said + phrase
}

// BaseLanguage returns the "zh" of "zh-Hant".
func BaseLanguage(language string) string {
	base, _, _ := strings.Cut(language, "-")
	return strings.ToLower(base)
}

// Direction returns the dir attribute for a language.
func Direction(language string) string {
	if slices.Contains(rightToLeft, BaseLanguage(language)) {
		return "rtl"
	}
	return "ltr"
}
