package gazetteer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/flat"
	"github.com/placegate/placegate/stages/internal/lexicon"
)

// LongestQuery is in bytes. A longer text has no candidates.
const LongestQuery = 512

// DefaultLimit is the number of candidates that a Query asks for if it does not say.
const DefaultLimit = 10

// Query is a text to resolve.
type Query struct {
	Text string
	// Types, if any, are the only ones wanted.
	Types []schemas.EntityType
	// Within, if set, keeps only the entities that have it among their Ancestors.
	Within schemas.EntityID
	// Surface is one of Surfaces, or empty.
	Surface string
	// Typing lets the last word be unfinished.
	Typing bool
	Limit  int
}

// Candidate is an entity that a query may mean.
type Candidate struct {
	ID   schemas.EntityID
	Type schemas.EntityType
	// Score, from 0 to 1, orders the candidates. It is Match, less a little for want of popularity or for the surface.
	Score float64
	// Match says how sure the name is by itself. It is 1 for the same words, about 0.85 to 0.97 for a slip or another
	// romanisation, and about 0.8 for half a name. Below 0.6 there is no candidate.
	Match float64
	// Partial says that the name or the query has a telling word or a number that the other lacks.
	Partial bool
	// Matched is the name that matched, and Kind is how it stands to the entity.
	Matched string
	Kind    schemas.NameKind
	How     How
	// Context is the entity that a further part of the query names, if any.
	Context schemas.EntityID
	// Boost is what, beyond popularity, raised the Score.
	Boost Boost
}

// How is the way in which a query led to a candidate.
type How string

// The ways.
const (
	HowID             How = "id"
	HowExact          How = "exact"
	HowWords          How = "words"
	HowSpelling       How = "spelling"
	HowTranslation    How = "translation"
	HowTransliterated How = "transliteration"
	HowPrefix         How = "prefix"
	HowInitials       How = "initials"
)

var hows = [...]How{
	lexicon.Exact: HowExact, lexicon.Reworded: HowWords, lexicon.Respelt: HowSpelling, lexicon.Translated: HowTranslation,
	lexicon.Transliterated: HowTransliterated, lexicon.Completed: HowPrefix, lexicon.Initials: HowInitials,
}

// Boost is a reason to rank a candidate higher for one query.
type Boost string

// The boosts.
const (
	BoostClicks  Boost = "clicks"
	BoostRecency Boost = "recency"
)

// finding is a candidate while it is ranked.
type finding struct {
	lexicon.Match
	place, context place
	// entry is the name that matched, or none for an id.
	entry uint32
	// verbatim says that the name is written as the query is.
	verbatim bool
	// longer is by how many bytes the name or the query is the longer. It parts names that differ only in an article.
	longer int
	rank   float64
	boost  Boost
}

// filter says whether a place is wanted.
type filter func(place) bool

// Resolve returns the candidates of a query, best first.
func (x *Index) Resolve(query Query) []Candidate {
	text := strings.TrimSpace(query.Text)
	if text == "" || len(text) > LongestQuery {
		return nil
	}
	wanted := x.filterOf(query)
	words := x.lexicon.Read(text, query.Typing)
	found := x.findInParts(text, words, query.Typing, wanted)
	found = append(found, x.findByLocalInitials(words, wanted)...)
	if at := x.locateQuery(text); at != none && wanted(at) {
		found = append(found, finding{Match: lexicon.Match{Score: 1}, place: at, context: none, entry: none})
	}
	least := loadRanking().LeastOfBest * bestMatch(found)
	found = slices.DeleteFunc(found, func(f finding) bool { return f.Score < least })
	x.rank(found, words, query.Surface)
	slices.SortFunc(found, func(a, b finding) int {
		return cmp.Or(cmp.Compare(b.rank, a.rank), a.longer-b.longer, cmp.Compare(a.place, b.place), cmp.Compare(a.entry, b.entry))
	})
	var candidates []Candidate
	seen := map[place]bool{}
	for i := 0; i < len(found) && len(candidates) < cmp.Or(query.Limit, DefaultLimit); i++ {
		if !seen[found[i].place] {
			seen[found[i].place] = true
			candidates = append(candidates, x.candidate(&found[i]))
		}
	}
	return candidates
}

// locateQuery spares most queries the tables of ids, which are made on first use.
func (x *Index) locateQuery(text string) place {
	if strings.Contains(text, " ") || !strings.ContainsAny(text, "0123456789/-_") {
		return none
	}
	return x.locate(text)
}

func (x *Index) filterOf(query Query) filter {
	outer := place(none)
	if query.Within != "" {
		outer = x.placeOf(query.Within)
	}
	var above []place
	return func(at place) bool {
		if x.hides(x.flags[at]) || (len(query.Types) > 0 && !slices.Contains(query.Types, entityTypes[x.types[at]])) {
			return false
		}
		if query.Within == "" {
			return true
		}
		above = x.appendAbove(above[:0], at, within)
		return slices.Contains(above, outer)
	}
}

// find returns the wanted places that have a name like a text.
func (x *Index) find(text string, words *lexicon.Query, wanted filter) []finding {
	// A name may be that of thousands of places, and the worse matches then cannot rank.
	const enough, rankable = 200, 0.75
	wantedEntry := func(entry uint32) bool { return !x.hides(x.entryFlags[entry]) && wanted(x.entryPlaces[entry]) }
	var found []finding
	matches := words.Search(float32(loadRanking().LeastMatch), func(form lexicon.Form) bool {
		return slices.ContainsFunc(x.entries.At(form), wantedEntry)
	})
	for _, match := range matches {
		if len(found) > enough && match.Score < rankable*matches[0].Score {
			break
		}
		for _, entry := range x.entries.At(match.Form) {
			if wantedEntry(entry) {
				found = append(found, x.findingOf(match, entry, text))
			}
		}
	}
	return found
}

func (x *Index) findingOf(match lexicon.Match, entry uint32, text string) finding {
	const trimmed = 0.95
	if x.entryFlags[entry]&flagTrimmed != 0 {
		match.Score *= trimmed
	}
	name := x.texts.View(x.entryTexts[entry])
	return finding{
		Match: match, place: x.entryPlaces[entry], context: none, entry: entry, longer: max(len(name)-len(text), len(text)-len(name)),
		verbatim: match.How == lexicon.Exact && strings.EqualFold(string(name), text),
	}
}

// findByLocalInitials reads the first of some initials as that of the city, which a name within it leaves out.
func (x *Index) findByLocalInitials(words *lexicon.Query, wanted filter) []finding {
	const score, mostForms = 0.7, 200
	letters := words.Key()
	if len(words.Words()) != 1 {
		return nil
	}
	var found []finding
	forms := x.lexicon.Abbreviated(letters[1:])
	for _, form := range forms[:min(len(forms), mostForms)] {
		for _, entry := range x.entries.At(form) {
			at := x.entryPlaces[entry]
			if x.hides(x.entryFlags[entry]) || entityTypes[x.types[at]] == schemas.TypePOI || !wanted(at) {
				continue
			}
			for _, outer := range x.appendAbove(nil, at, inParent) {
				if !x.hides(x.flags[outer]) && strings.HasPrefix(strings.ToLower(x.text(x.names[outer])), letters[:1]) {
					match := lexicon.Match{Score: score, How: lexicon.Initials}
					found = append(found, finding{Match: match, place: at, context: outer, entry: entry})
				}
			}
		}
	}
	return found
}

func (x *Index) rank(found []finding, words *lexicon.Query, surface string) {
	// Where some candidates are written as the query is, or are of a kind that it names, the others count for less.
	const respelt, otherKind = 0.96, 0.97
	rules := loadRanking()
	clicks := x.clicksOn(words.Key())
	mostClicked := 0.0
	for i := range found {
		mostClicked = max(mostClicked, clicks[found[i].place])
	}
	anyVerbatim := slices.ContainsFunc(found, func(f finding) bool { return f.verbatim })
	asked := words.Words()
	isOfKind := func(f finding) bool { return len(asked) > 1 && x.isOfKind(f.place, asked) }
	anyOfKind := slices.ContainsFunc(found, isOfKind)
	for i := range found {
		f := &found[i]
		popularity := fromByte(x.popularity[f.place])
		if recency := fromByte(x.recency[f.place]); recency > popularity && x.hasNovelWord(f.place, words) {
			popularity, f.boost = recency, BoostRecency
		}
		f.rank = float64(f.Score) * (1 - rules.PopularityShare*(1-popularity))
		f.rank *= 1 - rules.ClickShare*(mostClicked-clicks[f.place])
		if clicks[f.place] > 0 {
			f.boost = BoostClicks
		}
		if f.entry != none {
			f.rank *= rules.Names[x.kindOf(f.entry)]
		}
		if anyVerbatim && !f.verbatim {
			f.rank *= respelt
		}
		if anyOfKind && f.How != lexicon.Exact && !isOfKind(*f) {
			f.rank *= otherKind
		}
		if types, known := rules.Surfaces[surface]; known {
			f.rank *= types[entityTypes[x.types[f.place]]]
		}
	}
}

// isOfKind reports whether a place's category is among some words.
func (x *Index) isOfKind(at place, words []string) bool {
	return x.categories[at] != none && slices.Contains(words, string(x.texts.View(x.categories[at])))
}

func (x *Index) clicksOn(key string) map[place]float64 {
	var shares map[place]float64
	for _, click := range x.byClick.Append(nil, flat.Hash(key)) {
		if string(x.clickKeys.View(click)) == key {
			if shares == nil {
				shares = map[place]float64{}
			}
			shares[x.clickPlaces[click]] += fromByte(x.clickShares[click])
		}
	}
	return shares
}

// hasNovelWord reports whether a query has a word of an announced place's names that no established place's names have.
func (x *Index) hasNovelWord(announced place, words *lexicon.Query) bool {
	return slices.ContainsFunc(words.Words(), func(word string) bool {
		own := false
		for _, form := range x.lexicon.Holders(word) {
			for _, entry := range x.entries.At(form) {
				if x.flags[x.entryPlaces[entry]]&flagAnnounced == 0 {
					return false
				}
				own = own || x.entryPlaces[entry] == announced
			}
		}
		return own
	})
}

func (x *Index) kindOf(entry uint32) schemas.NameKind {
	return nameKinds[x.entryFlags[entry]>>kindShift]
}

func (x *Index) candidate(f *finding) Candidate {
	candidate := Candidate{
		ID: x.id(f.place), Type: entityTypes[x.types[f.place]], Score: f.rank, Match: float64(f.Score), Partial: f.Partial,
		How: HowID, Boost: f.boost,
	}
	if f.entry != none {
		candidate.Matched, candidate.Kind, candidate.How = x.texts.At(x.entryTexts[f.entry]), x.kindOf(f.entry), hows[f.How]
	}
	if f.context != none {
		candidate.Context = x.id(f.context)
	}
	return candidate
}
