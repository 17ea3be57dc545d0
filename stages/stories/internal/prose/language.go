package prose

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/stages/internal/bm25"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
)

// Cue names a list of words and phrases in the files of data/news/words.
type Cue string

// The cues.
const (
	Common        Cue = "common"
	Stock         Cue = "stock"
	Articles      Cue = "articles"
	Joiners       Cue = "joiners"
	Titles        Cue = "titles"
	Speech        Cue = "speech"
	Organisations Cue = "organisations"
	Streets       Cue = "streets"
	Buildings     Cue = "buildings"
	Droppable     Cue = "droppable"
	At            Cue = "at"
	Cause         Cue = "cause"
	Happening     Cue = "happening"
	Cancelled     Cue = "cancelled"
	PressRelease  Cue = "press_release"
	PressFooter   Cue = "press_footer"
	Alert         Cue = "alert"
	Newsletter    Cue = "newsletter"
	Footer        Cue = "footer"
	Reply         Cue = "reply"
	Automatic     Cue = "automatic"
	PressDesk     Cue = "press_desk"
	Pleasantry    Cue = "pleasantry"
	Intending     Cue = "intending"
	Infinitive    Cue = "infinitive"
	Venue         Cue = "venue"
	Pointer       Cue = "pointer"
	Byline        Cue = "byline"
	Credit        Cue = "credit"
	Colophon      Cue = "colophon"
	About         Cue = "about"
	EndMark       Cue = "end_mark"
	Forward       Cue = "forward"
	HeaderFrom    Cue = "header_from"
	HeaderSubject Cue = "header_subject"
	AutoReply     Cue = "auto_reply"
	Invitation    Cue = "invitation"
	Promotion     Cue = "promotion"
	Chatter       Cue = "chatter"

	abbreviations Cue = "abbreviations"
	bound         Cue = "bound"
	today         Cue = "today"
	tomorrow      Cue = "tomorrow"
	yesterday     Cue = "yesterday"
	past          Cue = "past"
	future        Cue = "future"
	dateFiller    Cue = "date_filler"
	morning       Cue = "am"
	afternoon     Cue = "pm"
	noon          Cue = "noon"
	hourUnit      Cue = "hour_unit"
	rangeTo       Cue = "to"
	// anyMonth and anyWeekday gather the lists of each.
	anyMonth   Cue = "month"
	anyWeekday Cue = "weekday"
)

const fallbackLanguage = "en"

// Language is the word lists of one language.
type Language struct {
	// CapitalNouns says that a capital does not mark a name.
	CapitalNouns bool
	// StreetFirst says that a word such as "street" comes before the street's name.
	StreetFirst bool

	// phrases holds each by its first word.
	phrases    map[string][]phrase
	prefixes   []string
	categories map[string][]string
	topics     map[string][]string // by stem
}

type phrase struct {
	cue   Cue
	words []string
}

type wordFile struct {
	CapitalNouns bool                `yaml:"capital_nouns"`
	StreetFirst  bool                `yaml:"street_first"`
	Prefixes     []string            `yaml:"prefixes"`
	Cues         map[Cue][]string    `yaml:"cues"`
	Categories   map[string][]string `yaml:"categories"`
	Topics       map[string][]string `yaml:"topics"`
}

// languages has each that has opening hours, since those files hold the words of dates.
var languages = sync.OnceValue(func() map[string]*Language {
	all := map[string]*Language{}
	files, _ := fs.Glob(data.Files, "hours/??.yaml") // The pattern is sound.
	for _, name := range files {
		var file wordFile
		own := "news/words/" + path.Base(name)
		if _, err := fs.Stat(data.Files, own); err == nil {
			file = embedded.MustLoad[wordFile](own)
		}
		all[strings.TrimSuffix(path.Base(name), ".yaml")] = newLanguage(file, embedded.MustLoad[map[Cue][]string](name))
	}
	return all
})

// listedLanguages returns, in order, the codes of those that have more than the words of dates.
var listedLanguages = sync.OnceValue(func() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(languages())), func(code string) bool { return len(languages()[code].topics) == 0 })
})

func cueOf(name interface{ String() string }) Cue {
	return Cue(strings.ToLower(name.String()))
}

func newLanguage(file wordFile, hours map[Cue][]string) *Language {
	l := &Language{
		CapitalNouns: file.CapitalNouns, StreetFirst: file.StreetFirst, prefixes: file.Prefixes, phrases: map[string][]phrase{},
		categories: file.Categories, topics: map[string][]string{},
	}
	for cue, spellings := range file.Cues {
		l.add(cue, spellings)
	}
	for month := time.January; month <= time.December; month++ {
		l.add(cueOf(month), hours[cueOf(month)])
		l.add(anyMonth, slices.Concat(hours[cueOf(month)], file.Cues[cueOf(month)]))
	}
	for day := time.Sunday; day <= time.Saturday; day++ {
		// The short forms that follow the first are other words in prose, as "sat" and "sun" are.
		whole := hours[cueOf(day)][:min(len(hours[cueOf(day)]), 1)]
		l.add(cueOf(day), whole)
		l.add(anyWeekday, whole)
	}
	for _, cue := range []Cue{morning, afternoon, noon, hourUnit, rangeTo} {
		l.add(cue, hours[cue])
	}
	for topic, words := range file.Topics {
		for _, word := range words {
			stem := l.Stem(names.Fold(word))
			l.topics[stem] = append(l.topics[stem], topic)
		}
	}
	return l
}

func (l *Language) add(cue Cue, spellings []string) {
	for _, spelling := range spellings {
		added := phrase{cue: cue}
		for _, word := range wordsOf(spelling) {
			added.words = append(added.words, word.Folded)
		}
		if len(added.words) > 0 {
			l.phrases[added.words[0]] = append(l.phrases[added.words[0]], added)
		}
	}
}

// languageOf returns the language whose common words a text has most of. One with few takes the language that it declares,
// since a site's template often declares another than its articles are in.
func languageOf(sentences []Sentence, declared string) *Language {
	const fewestCommon, sentencesCounted = 4, 12
	all := languages()
	declared, _, _ = strings.Cut(strings.ToLower(declared), "-")
	best, most := all[fallbackLanguage], 0
	for _, code := range listedLanguages() {
		count := 0
		for _, sentence := range sentences[:min(len(sentences), sentencesCounted)] {
			for _, word := range sentence.Words {
				if all[code].Is(Common, word.Folded) {
					count++
				}
			}
		}
		if count > most || count == most && code == fallbackLanguage {
			best, most = all[code], count
		}
	}
	if own := all[declared]; own != nil && (most < fewestCommon || len(own.topics) == 0) {
		return own
	}
	return best
}

// InAnyLanguage reports a folded word that is a cue in some language.
func InAnyLanguage(cue Cue, word string) bool {
	return anyLanguage().Is(cue, word)
}

var anyLanguage = sync.OnceValue(func() *Language {
	merged := &Language{phrases: map[string][]phrase{}}
	for _, language := range languages() {
		for word, phrases := range language.phrases {
			merged.phrases[word] = append(merged.phrases[word], phrases...)
		}
	}
	return merged
})

// Is reports a folded word that is a cue by itself.
func (l *Language) Is(cue Cue, word string) bool {
	return slices.ContainsFunc(l.phrases[word], func(p phrase) bool { return p.cue == cue && len(p.words) == 1 })
}

// IsCalendarWord reports the name of a month or a weekday.
func (l *Language) IsCalendarWord(word string) bool {
	return l.Is(anyMonth, word) || l.Is(anyWeekday, word)
}

// Starts returns the length of the longest cue that some words start with, or 0.
func (l *Language) Starts(cue Cue, words []Word) (length int) {
	if len(words) == 0 {
		return 0
	}
	for _, p := range l.phrases[words[0].Folded] {
		if p.cue == cue && len(p.words) <= len(words) && slices.EqualFunc(p.words, words[:len(p.words)], isSpelt) {
			length = max(length, len(p.words))
		}
	}
	return length
}

func isSpelt(folded string, word Word) bool { return folded == word.Folded }

// Index returns where a cue first stands among some words, or -1.
func (l *Language) Index(cue Cue, words []Word) int {
	for i := range words {
		if l.Starts(cue, words[i:]) > 0 {
			return i
		}
	}
	return -1
}

// Has reports whether a cue stands among some words.
func (l *Language) Has(cue Cue, words []Word) bool {
	return l.Index(cue, words) >= 0
}

// Stem gives one form to a folded word, its plural, and the word with an article joined to it.
func (l *Language) Stem(word string) string {
	const shortestStem = 4 // bytes
	for _, prefix := range l.prefixes {
		if stem, found := strings.CutPrefix(word, prefix); found && len(stem) > shortestStem {
			return stem
		}
	}
	return bm25.Stem(word)
}

// Topics returns those that a folded word speaks for.
func (l *Language) Topics(word string) []string {
	return l.topics[l.Stem(word)]
}

// Suggests reports a folded word that is said around a place of a category.
func (l *Language) Suggests(category, word string) bool {
	return l.Stem(word) == l.Stem(category) || slices.Contains(l.categories[category], word)
}
