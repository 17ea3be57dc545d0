package announced

import (
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// The levels that the code branches on. data/facts/announced.yaml weighs them all.
const (
	levelPhase = "phase"
	// levelBarePhase is a built place called only "Tower 2".
	levelBarePhase = "bare_phase"
	// levelWhole is a built place of which the announced one would be a phase.
	levelWhole     = "whole"
	levelQualified = "qualified"
	levelOutside   = "outside"
	levelInside    = "inside"
)

// fewestNamesakes is how many built places must bear a name for it to be common.
const fewestNamesakes = 4

// nameLevels lacks the relations that rule a match out: a sibling phase, and a shop or a car park of the place.
var nameLevels = map[names.Relation]string{
	names.Same: "same", names.Respelt: "respelt", names.Qualified: levelQualified, names.SoundAlike: "sound_alike",
	names.Part: levelWhole, names.Contained: "contained", names.Overlapping: "overlapping", names.Different: "different",
	names.Incomparable: "unknown",
}

type rules struct {
	Prior         float64                       `yaml:"prior"`
	Weights       map[string]map[string]float64 `yaml:"weights"`
	Metres        map[string]float64            `yaml:"metres"`
	Doubts        map[string][]string           `yaml:"doubts"`
	BuildingWords []string                      `yaml:"building_words"`
	CommonWords   []string                      `yaml:"common_words"`
}

// load returns the rules, with their words in canonical spelling.
var load = sync.OnceValue(func() rules {
	loaded := embedded.MustLoad[rules]("facts/announced.yaml")
	vocabulary := names.NewVocabulary()
	canonical := func(texts []string) (words []string) {
		for _, text := range texts {
			for _, word := range vocabulary.ParseWhole(text).Words {
				words = append(words, word.Text)
			}
		}
		return words
	}
	loaded.BuildingWords = canonical(loaded.BuildingWords)
	loaded.CommonWords = append(canonical(loaded.CommonWords), loaded.BuildingWords...)
	return loaded
})

// compare weighs a pair. It returns nil if their names rule it out.
func (m *market) compare(project, built *entry) *pair {
	match := names.Compare(project.name, built.name)
	name := nameLevel(match, project, built)
	if name == "" {
		return nil
	}
	rules := load()
	found := &pair{
		announced: project, built: built, phase: name == levelPhase || name == levelBarePhase,
		terms: []schemas.Term{{Name: "prior", Level: "announced", Weight: rules.Prior}},
	}
	var doubts []schemas.Term
	for _, term := range []schemas.Term{
		{Name: "name", Level: name},
		{Name: "rarity", Level: m.rarityLevel(match)},
		{Name: "developer", Level: developerLevel(project, built)},
		{Name: "area", Level: m.areaLevel(project, built)},
		{Name: "distance", Level: distanceLevel(project.Point, built.Point)},
	} {
		if term.Level == "" {
			continue
		}
		term.Weight = rules.Weights[term.Name][term.Level]
		found.terms = append(found.terms, term)
		if slices.Contains(rules.Doubts[term.Name], term.Level) {
			doubts = append(doubts, gate.Doubt(term.Name))
		}
	}
	// A doubt would lift a rejected pair into review.
	if found.region() != schemas.RegionReject {
		found.terms = append(found.terms, doubts...)
	}
	return found
}

func nameLevel(match names.Match, project, built *entry) string {
	switch {
	case match.Relation == names.Part && !match.LeftIsPart():
		return levelPhase
	case match.Relation < names.Part && len(built.name) > 0 && stem(&built.name[0]) == 0 && match.Relation != names.Sibling:
		return levelBarePhase
	case match.Relation != names.Contained && match.Relation != names.Overlapping:
		return nameLevels[match.Relation]
	}
	// The names may differ only as "Alder by Emaar" and "Alder Residences 2" do.
	ignorable := slices.Concat(load().BuildingWords, strings.Fields(names.Fold(project.Developer+" "+built.Developer)))
	left, right := leftOver(match.Left, match.LeftFound, ignorable), leftOver(match.Right, match.RightFound, ignorable)
	switch {
	case !left.shared:
		return nameLevels[names.Different]
	case left.words || right.words:
		return nameLevels[match.Relation]
	case left.numbers && right.numbers:
		return ""
	case left.numbers:
		return levelWhole
	case right.numbers:
		return levelPhase
	}
	return levelQualified
}

// remainder says what one name has that the other lacks, and whether they share a word that says something.
type remainder struct {
	words, numbers, shared bool
}

func leftOver(form *names.Form, found uint32, ignorable []string) (rest remainder) {
	for i, word := range form.Words {
		telling := word.Class == names.Plain && !slices.Contains(ignorable, word.Text)
		if found&(1<<i) != 0 {
			rest.shared = rest.shared || telling
			continue
		}
		rest.words = rest.words || telling
		rest.numbers = rest.numbers || word.Class == names.Number || word.Class == names.Direction
	}
	return rest
}

// rarityLevel says how much it means that the names agree. It is "" where they do not.
func (m *market) rarityLevel(match names.Match) string {
	if match.Relation < names.Contained {
		return ""
	}
	distinctive := slices.ContainsFunc(match.Left.Words, func(word *names.Word) bool {
		return word.Class == names.Plain && !slices.Contains(load().CommonWords, word.Text)
	})
	if distinctive && m.namesakes[match.Right.Hash] < fewestNamesakes {
		return "distinctive"
	}
	return "common"
}

func developerLevel(project, built *entry) string {
	switch {
	case project.developer == "" || built.developer == "":
		return ""
	case project.developer == built.developer:
		return "same"
	}
	return "different"
}

// areaLevel goes by the built place's point where the area is known. Parents that differ in name say nothing, since one may hold the other.
func (m *market) areaLevel(project, built *entry) string {
	if project.Parent == "" {
		return ""
	}
	if m.inArea != nil && built.Point != nil {
		if inside, known := m.inArea(project.Parent, *built.Point); known && inside {
			return levelInside
		} else if known {
			return levelOutside
		}
	}
	if built.Parent != "" && names.Key(project.Parent) == names.Key(built.Parent) {
		return levelInside
	}
	return ""
}

func distanceLevel(a, b *spatial.Point) string {
	if a == nil || b == nil {
		return ""
	}
	metres := spatial.Distance(*a, *b)
	for _, level := range []string{"near", "close", "distant"} {
		if metres <= load().Metres[level] {
			return level
		}
	}
	return "far"
}
