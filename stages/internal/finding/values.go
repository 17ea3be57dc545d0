package finding

import (
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
)

// Sentences that name no place are taken to be about the last one named: a place that the document introduces for
// introducedReach of them, and one that it only mentions for mentionedReach.
const introducedReach, mentionedReach = 60, 2

const mostBytesBeforeName = 60

// clause is a sentence that is being read.
type clause struct {
	sentence
	// plain is its text without asides, which mentions and values are positions in.
	plain              string
	mentions, projects []mention
	// topic is whom it is about if it names no project.
	topic *subject
}

func (r *reading) readSentences() error {
	finder, err := r.newMentionFinder()
	if err != nil {
		return err
	}
	var clauses []clause
	var topic *subject
	if len(r.subjects) == 1 && len(r.subjects[0].namings) > 0 {
		topic = r.subjects[0]
	}
	main, since := topic, 0
	for _, s := range r.sentences {
		c := clause{sentence: s, plain: withoutAsides(s.text)}
		if !r.launches(s) && (cueDoubt.in(s.text) || cueOffTopic.in(c.plain)) {
			continue
		}
		c.mentions = finder.find(c.plain)
		c.projects = slices.DeleteFunc(slices.Clone(c.mentions), func(m mention) bool { return m.role != roleProject })
		if since++; len(c.projects) > 0 {
			topic, since = c.projects[len(c.projects)-1].place, 0
		} else if since > introducedReach || since > mentionedReach && (topic == nil || len(topic.namings) == 0) {
			topic = nil
		} else if main != nil && topic != main && s.page > 0 && s.page != clauses[len(clauses)-1].page {
			topic = main
		}
		c.topic = topic
		clauses = append(clauses, c)
	}
	// What a sentence says of the place that it names outranks what is inferred.
	for _, isNamed := range []bool{true, false} {
		for i := range clauses {
			if c := &clauses[i]; (len(c.projects) > 0) == isNamed && (isNamed || c.topic != nil) {
				r.readClause(c)
			}
		}
	}
	r.readImplied(clauses)
	return nil
}

func (r *reading) launches(s sentence) bool {
	return slices.ContainsFunc(r.subjects, func(place *subject) bool {
		return slices.ContainsFunc(place.namings, func(n naming) bool { return n.sentence == s })
	})
}

// about returns whom the words at a position are about, and how surely.
func (r *reading) about(c *clause, at span) (*subject, Method) {
	if len(c.projects) == 0 {
		if len(r.subjects) == 1 {
			return c.topic, MethodPattern
		}
		return c.topic, MethodContext
	}
	place, method := c.projects[0].place, MethodPattern
	for _, project := range c.projects {
		// A value may stand just before its place, as in "the 60-storey Lantern Tower".
		if project.start <= at.end+1 {
			place = project.place
		}
		if project.place != c.projects[0].place {
			method = MethodContext
		}
	}
	return place, method
}

func (r *reading) readClause(c *clause) {
	r.readKnownParent(c)
	for _, l := range languagesOf(c.plain) {
		for _, rule := range l.Values {
			for _, match := range rule.compiled.FindAllStringSubmatchIndex(c.plain, -1) {
				r.readValue(c, rule, match)
			}
		}
	}
}

func (r *reading) readValue(c *clause, rule valueRule, match []int) {
	at := group(rule.compiled, match, "value")
	if at == (span{}) {
		at = span{match[0], match[1]}
	}
	place, method := r.about(c, at)
	// A number long before the first place that a sentence names is of some other, whose name was not recognised.
	isEarly := len(c.projects) > 0 && c.projects[0].start-at.end > mostBytesBeforeName && rule.Is == "" && rule.Field != schemas.FactDeveloper
	if place == nil || isEarly || rule.Unless.in(c.plain[:at.start]) {
		return
	}
	field, _ := fields.Get(rule.Field)
	values := []string{rule.Is}
	switch {
	case rule.Field == schemas.FactEntityType && len(place.namings) == 0:
		return
	case rule.Field == schemas.FactDeveloper || rule.Field == schemas.FactParent:
		values[0], method = c.party(rule.Field, at, method)
	case rule.Is == "":
		values = valuesOf(field, at.of(c.plain))
	}
	for _, value := range values {
		r.stateFirst(place, Finding{Field: rule.Field, Value: value, Snippet: c.text, Page: c.page, Method: method})
	}
}

// valuesOf returns the value of some words, or all their values if the field takes several.
func valuesOf(field fields.Field, text string) []string {
	values := field.InProse(text)
	if len(values) == 0 && field.Type != fields.UnitMix && field.Type != schemas.FactEntityType {
		if value, err := field.Normalise(text); err == nil {
			return []string{value}
		}
	}
	if field.Many {
		return values
	}
	return values[:min(len(values), 1)]
}

// party returns the developer or the area that some words name, or nothing if they name something else.
func (c *clause) party(field schemas.FactType, at span, method Method) (string, Method) {
	wanted := roleArea
	if field == schemas.FactDeveloper {
		wanted = roleDeveloper
	}
	for _, m := range slices.Backward(c.mentions) {
		switch {
		case !m.overlaps(at) || m.role == roleProject && m.place == nil:
		case m.role == wanted && method == MethodPattern:
			return m.of(c.plain), MethodGazetteer
		case m.role == wanted:
			return m.of(c.plain), method
		case m.start <= at.start && m.end >= at.end || m.role == roleProject:
			return "", method
		}
	}
	name := trimLeading(at.of(c.plain), true)
	if isGeneric(name) {
		return "", method
	}
	if field == schemas.FactDeveloper && !cueCompany.in(c.plain[:at.end]) {
		method = MethodContext
	}
	return name, method
}

// readKnownParent takes the known areas that a project is said to be in, the innermost first.
func (r *reading) readKnownParent(c *clause) {
	for i, m := range c.mentions {
		if m.role != roleArea || !cueInside.in(c.plain[:m.start]) {
			continue
		}
		isOuter := slices.ContainsFunc(c.mentions[i+1:], func(other mention) bool {
			return other.role == roleArea && r.Gazetteer.Nested(other.of(c.plain), m.of(c.plain)) && cueInside.in(c.plain[:other.start])
		})
		if place, method := r.about(c, m.span); place != nil && !isOuter {
			if method == MethodPattern {
				method = MethodGazetteer
			}
			r.stateFirst(place, Finding{Field: schemas.FactParent, Value: m.of(c.plain), Snippet: c.text, Page: c.page, Method: method})
		}
	}
}

// stateFirst keeps the first name or word that a document gives a field. A second number, date or position that differs
// is kept too, as a less sure reading, so that the reviewer sees the conflict.
func (r *reading) stateFirst(place *subject, found Finding) {
	const mostValues = 3
	field, _ := fields.Get(found.Field)
	if earlier := place.stated[found.Field]; len(earlier) > 0 && !field.Many {
		if !field.Numeric && found.Field != fields.DeliveryDate && found.Field != schemas.FactLocation || len(earlier) >= mostValues {
			return
		}
		if !field.Agree(earlier[0], found.Value) {
			found.Method = MethodContext
		}
	}
	r.state(place, found)
}

// readImplied gives the project of a developer's own document that developer, and a project called a tower that type.
func (r *reading) readImplied(clauses []clause) {
	kind, _ := fields.Get(schemas.FactEntityType)
	for _, place := range r.subjects {
		for _, n := range place.namings {
			if types := kind.InProse(n.name); len(types) == 1 {
				r.stateFirst(place, Finding{Field: kind.Type, Value: types[0], Snippet: n.sentence.text, Page: n.sentence.page, Method: MethodPattern})
			}
		}
	}
	introduced := slices.DeleteFunc(slices.Clone(r.subjects), func(place *subject) bool { return len(place.namings) == 0 })
	if len(introduced) != 1 || r.Document.Channel != channels.Developer {
		return
	}
	for _, c := range clauses {
		for _, m := range c.mentions {
			name := m.of(c.plain)
			if m.role == roleDeveloper && (strings.EqualFold(name, r.Document.Family) || r.Gazetteer.Nested(name, r.Document.Family)) {
				r.stateFirst(introduced[0], Finding{Field: schemas.FactDeveloper, Value: name, Snippet: c.text, Page: c.page, Method: MethodGazetteer})
			}
		}
	}
}
