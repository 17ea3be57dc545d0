package packed

import (
	"strings"
	"sync"
)

const (
	// A glossary takes only so many words, and only short ones, to bound its memory. The others are spelled out.
	glossaryWords = 1 << 13
	longestWord   = 64
	recentBits    = 12
)

// Glossary numbers strings that many records repeat, such as the keys of tags, so that a record holds only the number.
// The zero value is ready to use.
type Glossary struct {
	mutex   sync.RWMutex
	numbers map[string]int
	// words has the word of each number, counted from one.
	words []string
}

// numbered is a word and its number, which is zero if the glossary had no room for it.
type numbered struct {
	word   string
	number int
}

func (g *Glossary) add(word string) numbered {
	g.mutex.RLock()
	number, full := g.numbers[word], len(g.words) == glossaryWords
	g.mutex.RUnlock()
	// A copy lets go of whatever larger string the word was cut from.
	word = strings.Clone(word)
	if number != 0 || full {
		return numbered{word, number}
	}

	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.numbers == nil {
		g.numbers = map[string]int{}
	}
	if g.numbers[word] == 0 && len(g.words) < glossaryWords {
		g.words = append(g.words, word)
		g.numbers[word] = len(g.words)
	}
	return numbered{word, g.numbers[word]}
}

// Read reads a word. Many goroutines may read at once, but none while any writes.
func (g *Glossary) Read(r *Reader) string {
	if number := r.Count(); number != 0 {
		return g.words[number-1]
	}
	return r.Text()
}

// GlossaryWriter writes the words of a glossary for one goroutine.
type GlossaryWriter struct {
	glossary *Glossary
	// recent spares nearly every word the lock and the map. Each of its sets has the last two words of one hash.
	recent [1 << recentBits][2]numbered
}

// NewWriter returns a writer.
func (g *Glossary) NewWriter() *GlossaryWriter {
	return &GlossaryWriter{glossary: g}
}

// Write appends a word.
func (g *GlossaryWriter) Write(w *Writer, word string) {
	number := 0
	if 0 < len(word) && len(word) <= longestWord {
		set := &g.recent[quickHash(word)]
		if set[0].word != word {
			if set[0], set[1] = set[1], set[0]; set[0].word != word {
				set[0] = g.glossary.add(word)
			}
		}
		number = set[0].number
	}
	if w.Count(number); number == 0 {
		w.Text(word)
	}
}

// quickHash looks at only the length and three letters of a word that is not empty.
func quickHash(word string) uint32 {
	const goldenRatio = 0x9e3779b1
	letters := uint32(word[0]) | uint32(word[len(word)/2])<<8 | uint32(word[len(word)-1])<<16
	return (letters | uint32(len(word))<<24) * goldenRatio >> (32 - recentBits)
}
