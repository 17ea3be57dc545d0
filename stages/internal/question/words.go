package question

import (
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
)

// Aspect is something that may be asked of a place. data/ask/words.yaml lists them.
type Aspect struct {
	// Fields are those of the graph that answer it.
	Fields  []schemas.FactType `yaml:"fields"`
	Asks    wordList           `yaml:"asks"`
	Answers wordList           `yaml:"answers"`
	Leads   wordList           `yaml:"leads"`
	Figure  bool               `yaml:"figure"`
	Search  string             `yaml:"search"`
}

type vocabulary struct {
	Empty    wordList  `yaml:"empty"`
	NotNames wordList  `yaml:"not_names"`
	Aspects  []*Aspect `yaml:"aspects"`
}

var loadVocabulary = sync.OnceValue(func() vocabulary { return embedded.MustLoad[vocabulary]("ask/words.yaml") })

// wordList holds folded words, and the starts of words.
type wordList struct {
	whole, starts []string
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (l *wordList) UnmarshalText(text []byte) error {
	for word := range strings.FieldsSeq(string(text)) {
		if start, isStart := strings.CutSuffix(word, "*"); isStart {
			l.starts = append(l.starts, names.Fold(start))
		} else {
			l.whole = append(l.whole, names.Fold(word))
		}
	}
	return nil
}

func (l *wordList) has(word string) bool {
	return slices.Contains(l.whole, word) || slices.ContainsFunc(l.starts, func(start string) bool { return strings.HasPrefix(word, start) })
}

// IsEmpty reports a folded word that carries no meaning of its own, such as "the".
func IsEmpty(word string) bool {
	empty := loadVocabulary().Empty
	return empty.has(word)
}

// aspectOf returns what a folded word asks, or nil.
func aspectOf(word string) *Aspect {
	for _, aspect := range loadVocabulary().Aspects {
		if aspect.Asks.has(word) {
			return aspect
		}
	}
	return nil
}
