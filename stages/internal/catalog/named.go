package catalog

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/gazetteer"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/wish"
)

const (
	// mostNamesakes is enough for the branches of a chain in one city.
	mostNamesakes    = 100
	mostResolved     = 4096
	shortestClipping = 4
	// shortStreetMatch is the Match of "Robson" for Robson Street.
	shortStreetMatch = 0.9
)

// Named returns the areas, places and streets that a text may be the name of, best first.
func (c *Catalog) Named(text string) []wish.Named {
	c.resolvedLock.Lock()
	named, known := c.resolved[text]
	c.resolvedLock.Unlock()
	if known {
		return named
	}
	named = c.resolve(text)
	c.resolvedLock.Lock()
	defer c.resolvedLock.Unlock()
	if c.resolved == nil || len(c.resolved) >= mostResolved {
		c.resolved = map[string][]wish.Named{}
	}
	c.resolved[text] = named
	return named
}

func (c *Catalog) resolve(text string) []wish.Named {
	var named []wish.Named
	candidates := c.index.Resolve(gazetteer.Query{Text: text, Limit: mostNamesakes})
	if len(candidates) == 0 && len(text) >= shortestClipping && !strings.Contains(text, " ") {
		// People clip the names of areas.
		areas := []schemas.EntityType{schemas.TypeArea, schemas.TypeCommunity}
		candidates = c.index.Resolve(gazetteer.Query{Text: text, Typing: true, Types: areas})
	}
	for _, found := range candidates {
		// With a Context, the text is two names, which make two wishes.
		if p := c.byID[found.ID]; p != nil && found.Context == "" {
			named = append(named, wish.Named{
				Places: []schemas.EntityID{p.ID}, Name: p.Name.Value, Matched: found.Matched, Categories: p.Categories, Area: p.IsArea(),
				Match: found.Match, Partial: found.Partial || found.How == gazetteer.HowPrefix,
				Translated: found.How == gazetteer.HowTranslation || found.How == gazetteer.HowTransliterated,
			})
		}
	}
	whole, _ := streetKeys(text)
	if street := cmp.Or(c.streets[whole], c.shortStreets[whole]); street != nil {
		named = append(named, *street)
	}
	slices.SortStableFunc(named, func(a, b wish.Named) int { return cmp.Compare(b.Match, a.Match) })
	return named
}

// indexStreets gathers streets from addresses, since the graph has none.
func (c *Catalog) indexStreets() {
	c.streets, c.shortStreets = map[string]*wish.Named{}, map[string]*wish.Named{}
	add := func(streets map[string]*wish.Named, key, name string, match float64, p *Place) {
		if streets[key] == nil {
			streets[key] = &wish.Named{Name: name, Matched: name, Street: true, Match: match}
		}
		streets[key].Places = append(streets[key].Places, p.ID)
	}
	for _, p := range c.Places {
		name := streetOf(p.Address.Value)
		whole, short := streetKeys(name)
		if whole != "" {
			add(c.streets, whole, name, 1, p)
		}
		if short != "" && short != whole {
			add(c.shortStreets, short, name, shortStreetMatch, p)
		}
	}
}

// streetOf returns the first part of an address that has a name, less a house number at either end. "4th" is no house number.
func streetOf(address string) string {
	isHouseNumber := func(word string) bool {
		letters := len(strings.TrimLeftFunc(word, func(char rune) bool { return !unicode.IsLetter(char) }))
		return strings.ContainsFunc(word, unicode.IsDigit) && letters < len("th")
	}
	for part := range strings.SplitSeq(address, ",") {
		if words := slices.DeleteFunc(strings.Fields(part), isHouseNumber); len(words) > 0 {
			return strings.Join(words, " ")
		}
	}
	return ""
}

var streetWords = sync.OnceValue(wish.StreetWords)

func streetKeys(name string) (whole, short string) {
	words := strings.Fields(names.Fold(name))
	telling := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(streetWords(), word) })
	if len(telling) == 0 {
		return "", ""
	}
	return names.Key(strings.Join(words, " ")), names.Key(strings.Join(telling, " "))
}
