package finding

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
)

// subject is a place that a document tells of.
type subject struct {
	name   string
	entity schemas.EntityID
	// namings are where the document introduces it: once, or once in each script. A place that is only mentioned has none.
	namings []naming
	// isInvented marks a place that a model names and the text does not.
	isInvented bool
	stated     map[schemas.FactType][]string
}

func (s *subject) isSure() bool {
	return slices.ContainsFunc(s.namings, func(n naming) bool { return n.method == MethodLaunch })
}

type naming struct {
	name     string
	sentence sentence
	method   Method
}

// subjectNamed returns the document's subject of some name, or nil.
func (r *reading) subjectNamed(name string) *subject {
	key := Key(name)
	for _, place := range r.subjects {
		if Key(place.name) == key || slices.ContainsFunc(place.namings, func(n naming) bool { return Key(n.name) == key }) {
			return place
		}
	}
	return nil
}

// subjectFor is subjectNamed, but adds a subject that is missing. It is nil once the document has too many.
func (r *reading) subjectFor(name string, known *Place) *subject {
	if place := r.subjectNamed(name); place != nil {
		return place
	}
	if known != nil {
		if at := slices.IndexFunc(r.subjects, func(place *subject) bool { return place.entity == known.ID }); at >= 0 {
			return r.subjects[at]
		}
	}
	if len(r.subjects) == mostSubjects {
		if !slices.ContainsFunc(r.problems, func(p schemas.Problem) bool { return p.Reason == ReasonPartlyRead }) {
			r.problem(ReasonPartlyRead, "only its first %d places were read", mostSubjects)
		}
		return nil
	}
	place := &subject{name: name}
	if known != nil {
		place.entity = known.ID
	}
	r.subjects = append(r.subjects, place)
	return place
}

// findSubjects finds the projects that the document introduces, and states their names.
func (r *reading) findSubjects() {
	if !slices.ContainsFunc(r.sentences, func(s sentence) bool { return cueProperty.in(s.text) }) {
		return
	}
	headings := r.headings()
	for i, s := range r.sentences {
		for _, l := range languagesOf(s.text) {
			for _, rule := range l.Names {
				for _, match := range rule.compiled.FindAllStringSubmatchIndex(s.text, -1) {
					r.introduce(i, rule, group(rule.compiled, match, "name"), headings)
				}
			}
		}
	}
	for _, fallback := range []func(){r.readOwnHeading, r.readCover} {
		if len(r.subjects) == 0 {
			fallback()
		}
	}
	r.pairScripts()
	for _, place := range r.subjects {
		for i, n := range place.namings {
			n.name = r.inOwnCase(n.name)
			if i == 0 {
				place.name = n.name
			}
			r.state(place, Finding{Field: schemas.FactName, Value: n.name, Snippet: n.sentence.text, Page: n.sentence.page, Method: n.method})
		}
	}
}

// firstLines is how many of a document's sentences may be its headings.
const firstLines = 4

// readCover takes a heading as the name of a project that no sentence names. Unless it ends as such names do, it may be
// a slogan, and is not sure.
func (r *reading) readCover() {
	for _, isSure := range []bool{true, false} {
		for i, s := range r.sentences[:min(firstLines, len(r.sentences)-1)] {
			isName := cueProjectTitle.in(s.text)
			if !isSure {
				isName = cueTitle.in(s.text) && cueSubtitle.in(r.sentences[i+1].text)
			}
			if isName && len(r.subjects) == 0 && !slices.ContainsFunc(r.Gazetteer.Named(s.text), (*Place).isArea) {
				r.introduce(i, nameRule{Sure: isSure}, span{0, len(s.text)}, nil)
			}
		}
	}
}

var titleParts = regexp.MustCompile(` [|\p{Pd}·] |: | (?i:by) `)

// headings returns the keys of the parts of the title and of the first lines.
func (r *reading) headings() []string {
	lines := []string{r.Document.Title}
	for _, s := range r.sentences[:min(firstLines, len(r.sentences))] {
		lines = append(lines, s.text)
	}
	var keys []string
	for _, line := range lines {
		for _, part := range titleParts.Split(line, -1) {
			keys = append(keys, Key(part))
		}
	}
	return keys
}

func (r *reading) introduce(index int, rule nameRule, at span, headings []string) {
	s := r.sentences[index]
	name := trimLeading(at.of(s.text), false)
	if isGeneric(name) || r.isDeveloper(name) || cueDoubt.in(s.text) || cueNotProject.in(s.text[at.start:]) || !r.tellsOfProject(index, at) {
		return
	}
	found := naming{name, s, MethodContext}
	if !rule.Sure && (strings.Contains(at.of(withoutAsides(s.text)), "_") || cueOffTopic.in(s.text) || cueNotSubject.in(s.text[:at.start])) {
		return
	}
	if rule.Sure || slices.Contains(headings, Key(name)) {
		found.method = MethodLaunch
	}
	namesakes := r.Gazetteer.Named(name)
	// In passing, a mapped place's name is no news.
	isMapped := slices.ContainsFunc(namesakes, func(p *Place) bool { return !p.Announced && p.Type != schemas.TypePOI })
	if found.method == MethodContext && isMapped || slices.ContainsFunc(namesakes, func(p *Place) bool { return p.Type == schemas.TypeArea }) {
		return
	}
	// Within one document, "Avocet Tower" is "Avocet". Its first sure name stands.
	isVariant := func(place *subject) bool { return addsKind(name, place.name) || addsKind(place.name, name) }
	if at := slices.IndexFunc(r.subjects, isVariant); at >= 0 && r.subjects[at].isSure() {
		return
	}
	place := r.subjectFor(name, r.Gazetteer.only(name, (*Place).isProject))
	if place == nil {
		return
	}
	same := slices.IndexFunc(place.namings, func(n naming) bool { return !isOtherScript(n.name, name) })
	if same < 0 {
		place.namings = append(place.namings, found)
	} else if place.namings[same].method == MethodContext && found.method == MethodLaunch {
		place.namings[same] = found
	}
}

// tellsOfProject reports whether a name's sentence speaks of real property, or ends soon and is followed by one that does.
func (r *reading) tellsOfProject(index int, name span) bool {
	const following = 4
	text := r.sentences[index].text
	if cueProject.in(text[:name.start]+" "+text[name.end:]) || cueOtherPlace.in(name.of(text)) {
		return true
	}
	next := r.sentences[index+1 : min(index+1+following, len(r.sentences))]
	return slices.ContainsFunc(next, func(s sentence) bool { return cueProject.in(s.text) && !cueOffTopic.in(s.text) })
}

func (r *reading) isDeveloper(name string) bool {
	developer, _ := fields.Get(schemas.FactDeveloper)
	isListed := slices.ContainsFunc(r.ownDevelopers(), func(listed string) bool { return developer.Agree(listed, name) })
	return isListed || slices.ContainsFunc(r.Gazetteer.Named(name), func(p *Place) bool { return p.Type == schemas.TypeDeveloper })
}

// ownDevelopers returns the configured developers, with the one whose document this is.
func (r *reading) ownDevelopers() []string {
	if r.Document.Channel == channels.Developer && r.Document.Family != "" {
		return append([]string{r.Document.Family}, r.Developers...)
	}
	return r.Developers
}

// inOwnCase returns a name that a heading has in capitals as the text writes it.
func (r *reading) inOwnCase(name string) string {
	if strings.ContainsFunc(name, unicode.IsLower) || !strings.ContainsFunc(name, unicode.IsUpper) {
		return name
	}
	spelling := regexp.MustCompile(`(?i)` + regexp.QuoteMeta(name))
	for _, s := range append(slices.Clip(r.sentences), sentence{text: r.Document.Title}) {
		for _, written := range spelling.FindAllString(s.text, -1) {
			if strings.ContainsFunc(written, unicode.IsLower) && strings.ContainsFunc(written, unicode.IsUpper) {
				return written
			}
		}
	}
	return name
}
