package announced

import (
	"cmp"
	"slices"

	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/spatial"
)

const (
	// searchedWords is how many of a name's rarest words the name-only pass looks up.
	searchedWords = 2
	// mostPerWord is the most built places that a word may be in and still bring up candidates on its own.
	mostPerWord = 2000
)

// entry is a place with its names read.
type entry struct {
	*Place
	name names.Name
	// developer is the key of the developer's name, or "".
	developer string
}

// market holds both sides, with the built one indexed for both passes of blocking.
type market struct {
	announced   []*entry
	byDeveloper map[string][]*entry
	byWord      map[uint64][]*entry
	// byStem and namesakes go by the stem of a name and by the whole of it.
	byStem     map[uint64][]*entry
	namesakes  map[uint64]int
	vocabulary *names.Vocabulary
	inArea     func(parent string, at spatial.Point) (inside, known bool)
}

func newMarket(announced, built []Place, inArea func(string, spatial.Point) (bool, bool)) *market {
	m := &market{
		byDeveloper: map[string][]*entry{}, byWord: map[uint64][]*entry{}, byStem: map[uint64][]*entry{}, namesakes: map[uint64]int{},
		vocabulary: names.NewVocabulary(), inArea: inArea,
	}
	for i := range announced {
		m.announced = append(m.announced, m.read(&announced[i]))
	}
	for i := range built {
		m.index(m.read(&built[i]))
	}
	names.Weigh(m.vocabulary)
	return m
}

func (m *market) read(place *Place) *entry {
	read := &entry{Place: place, name: m.vocabulary.Parse(place.Names...)}
	m.vocabulary.Count(read.name)
	if place.Developer != "" {
		read.developer = fields.CompanyKey(place.Developer)
	}
	return read
}

func (m *market) index(built *entry) {
	add := func(index map[uint64][]*entry, key uint64) {
		if list := index[key]; len(list) == 0 || list[len(list)-1] != built {
			index[key] = append(list, built)
		}
	}
	if built.developer != "" {
		m.byDeveloper[built.developer] = append(m.byDeveloper[built.developer], built)
	}
	for i := range built.name {
		form := &built.name[i]
		m.namesakes[form.Hash]++
		add(m.byStem, stem(form))
		for _, word := range form.Words {
			if word.Class == names.Plain {
				add(m.byWord, word.BlockingKey())
			}
		}
	}
}

// stem hashes a name's plain words in any order, which leaves out what tells its phases apart. It is 0 for "Tower 2".
func stem(form *names.Form) (hash uint64) {
	for _, word := range form.Words {
		if word.Class == names.Plain {
			hash += word.Hash
		}
	}
	return hash
}

// candidates returns the built places of an announcement's developer that are not outside its area, and those with a like name.
func (m *market) candidates(project *entry) []*entry {
	var found []*entry
	for _, built := range m.byDeveloper[project.developer] {
		if m.areaLevel(project, built) != levelOutside {
			found = append(found, built)
		}
	}
	for i := range project.name {
		form := &project.name[i]
		if hash := stem(form); hash != 0 || len(m.byStem[hash]) <= mostPerWord {
			found = append(found, m.byStem[hash]...)
		}
		found = append(found, m.withRareWords(form)...)
	}
	slices.SortFunc(found, func(a, b *entry) int { return cmp.Compare(a.Source, b.Source) })
	return slices.Compact(found)
}

func (m *market) withRareWords(form *names.Form) []*entry {
	var lists [][]*entry
	for _, word := range form.Words {
		if list := m.byWord[word.BlockingKey()]; word.Class == names.Plain && len(list) > 0 && len(list) <= mostPerWord {
			lists = append(lists, list)
		}
	}
	slices.SortStableFunc(lists, func(a, b []*entry) int { return cmp.Compare(len(a), len(b)) })
	return slices.Concat(lists[:min(len(lists), searchedWords)]...)
}
