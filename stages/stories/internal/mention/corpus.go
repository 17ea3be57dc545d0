package mention

import (
	"slices"

	"github.com/placegate/placegate/stages/internal/namescan"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// Corpus is the words of the texts that will be searched. It keeps the scanners small, however many names there are.
type Corpus struct {
	vocabulary namescan.Vocabulary
	// everyday holds the words that edited texts write in lower case.
	everyday map[string]bool
}

// NewCorpus takes in some texts. The edited ones, which are among them, show which words are no names.
func NewCorpus(texts, edited []prose.Text) Corpus {
	corpus := Corpus{vocabulary: namescan.Vocabulary{}, everyday: map[string]bool{}}
	for _, text := range texts {
		for _, sentence := range text.Sentences {
			corpus.vocabulary.Add(sentence.Text)
		}
	}
	for _, text := range edited {
		for _, sentence := range text.Sentences {
			for i, word := range sentence.Words {
				// The parts of a web or mail address are in lower case whatever they are.
				if word.Lower && sentence.Gap(i) == " " && !slices.Contains([]string{".", "@", "-"}, sentence.Gap(i+1)) {
					corpus.everyday[word.Folded] = true
				}
			}
		}
	}
	return corpus
}
