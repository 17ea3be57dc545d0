package comparison

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/fellegi"
	"github.com/placegate/placegate/stages/internal/names"
)

// The levels of the category.
const (
	alikeCategory = iota
	otherCategory
	fixtureAndUnknown
	fixtureAndVenue
)

// category is a source's word for a kind of place, sorted into the groups of data/link/categories.yaml.
type category struct {
	text uint32
	// fixtures and venues are sets of groups.
	fixtures, venues uint32
}

// categoryGroups holds the folded phrases of each group.
type categoryGroups struct {
	fixtures, venues [][]string
}

var groups = sync.OnceValue(func() categoryGroups {
	file := embedded.MustLoad[struct{ Fixtures, Venues map[string][]string }]("link/categories.yaml")
	return categoryGroups{fixtures: foldGroups(file.Fixtures), venues: foldGroups(file.Venues)}
})

func foldGroups(byName map[string][]string) (folded [][]string) {
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		var phrases []string
		for _, phrase := range byName[name] {
			if names.WrittenIn(phrase) == "unspaced" {
				phrases = append(phrases, names.Fold(phrase))
			} else {
				phrases = append(phrases, " "+names.Fold(phrase)+" ")
			}
		}
		folded = append(folded, phrases)
	}
	return folded
}

func (t *Table) category(text string) category {
	read, known := t.categories[text]
	if !known {
		folded := names.Fold(text)
		read = category{text: hash(folded), fixtures: groupsOf(folded, groups().fixtures), venues: groupsOf(folded, groups().venues)}
		t.categories[text] = read
	}
	return read
}

func groupsOf(folded string, phrasesByGroup [][]string) (set uint32) {
	for group, phrases := range phrasesByGroup {
		if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(" "+folded+" ", phrase) }) {
			set |= 1 << group
		}
	}
	return set
}

func (c category) isUnknown() bool {
	return c.fixtures|c.venues == 0
}

// compareCategories says little about words that it does not know, since sources seldom share a list of categories.
func compareCategories(a, b category) int8 {
	switch {
	case a.text == 0 || b.text == 0:
		return fellegi.Unknown
	case a.text == b.text, a.fixtures&b.fixtures != 0, a.venues&b.venues != 0:
		return alikeCategory
	case a.fixtures|b.fixtures != 0 && (a.isUnknown() || b.isUnknown()):
		return fixtureAndUnknown
	case a.fixtures|b.fixtures != 0:
		return fixtureAndVenue
	case a.venues != 0 && b.venues != 0:
		return otherCategory
	default:
		return fellegi.Unknown
	}
}
