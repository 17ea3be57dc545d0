package finding

import (
	"cmp"
	"regexp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/namescan"
)

// role is what a name in a sentence stands for.
type role int

const (
	roleProject role = iota
	roleDeveloper
	roleArea
)

// mention is a name in a sentence.
type mention struct {
	span
	role role
	// place is a project's subject. It is nil for one that cannot be told, so that its values go to no other.
	place *subject
}

// mentionFinder finds the document's own projects, its developers, and the gazetteer's places.
type mentionFinder struct {
	*reading
	own *namescan.Scanner
	// owners holds the subject of each of own's names, or nil for a developer.
	owners []*subject
}

func (r *reading) newMentionFinder() (*mentionFinder, error) {
	finder := &mentionFinder{reading: r}
	var list []string
	for _, place := range r.subjects {
		list, finder.owners = append(list, place.name), append(finder.owners, place)
		for _, n := range place.namings {
			list, finder.owners = append(list, n.name), append(finder.owners, place)
		}
	}
	for _, developer := range r.ownDevelopers() {
		list, finder.owners = append(list, developer), append(finder.owners, nil)
	}
	var err error
	finder.own, err = namescan.New(list)
	return finder, err
}

// find returns the names in a sentence, in order.
func (f *mentionFinder) find(text string) []mention {
	var mentions []mention
	add := func(found mention) {
		if !slices.ContainsFunc(mentions, func(m mention) bool { return m.overlaps(found.span) }) {
			mentions = append(mentions, found)
		}
	}
	for _, match := range f.own.Find(text) {
		found := mention{span{match.Start, match.End}, roleProject, f.owners[match.Names[0]]}
		if found.place == nil {
			found.role = roleDeveloper
		}
		if first, _ := utf8.DecodeRuneInString(text[match.Start:]); !unicode.IsLower(first) || found.of(text) == f.nameOf(found) {
			add(found)
		}
	}
	if f.Gazetteer != nil {
		for _, match := range f.Gazetteer.scanner.Find(text) {
			at := span{match.Start, match.End}
			if !slices.ContainsFunc(mentions, func(m mention) bool { return m.overlaps(at) }) && standsAlone(text, at) {
				add(f.known(text, at, match.Names))
			}
		}
	}
	for _, at := range cueOtherPlace.all(text) {
		if other := (span{at[0], at[1]}); !isGeneric(trimLeading(other.of(text), false)) && !cueInside.in(text[:other.start]) {
			add(mention{span: other})
		}
	}
	slices.SortFunc(mentions, func(a, b mention) int { return cmp.Compare(a.start, b.start) })
	return mentions
}

func (f *mentionFinder) nameOf(found mention) string {
	if found.place == nil {
		return ""
	}
	return found.place.name
}

// known says what a name of the gazetteer stands for. After "in", a development is where another project lies.
func (f *mentionFinder) known(text string, at span, indexes []int) mention {
	var places []*Place
	for _, index := range indexes {
		places = append(places, f.Gazetteer.scanned[index])
	}
	holdsProjects := func(p *Place) bool {
		return p.isArea() || p.Type == schemas.TypeDevelopment && len(f.subjects) > 0 && cueInside.in(text[:at.start])
	}
	switch {
	case slices.ContainsFunc(places, func(p *Place) bool { return p.Type == schemas.TypeDeveloper }):
		return mention{span: at, role: roleDeveloper}
	case slices.ContainsFunc(places, holdsProjects):
		return mention{span: at, role: roleArea}
	case len(slices.Compact(places)) > 1:
		return mention{span: at}
	}
	return mention{at, roleProject, f.subjectFor(at.of(text), places[0])}
}

var (
	nameGoesOn    = regexp.MustCompile(`^ (?:\p{Lu}|\d\d?(?:$|[.,;] |\.$))`)
	nameHasBegun  = regexp.MustCompile(`\S \p{Lu}\pL+ $`)
	companyGoesOn = regexp.MustCompile(`^ (?:LLC|Ltd|PJSC|Inc|GmbH)\b`)
)

// standsAlone reports a name that is neither a common word nor part of a longer name, as in "Cobalt Heights II".
func standsAlone(text string, at span) bool {
	first, _ := utf8.DecodeRuneInString(text[at.start:])
	if !unicode.IsUpper(first) {
		return !unicode.IsLower(first)
	}
	after := text[at.end:]
	return (!nameGoesOn.MatchString(after) || companyGoesOn.MatchString(after)) && !nameHasBegun.MatchString(text[:at.start])
}
