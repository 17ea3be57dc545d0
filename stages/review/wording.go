package review

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
)

// phrasing is how a fact type is asked about. In its patterns, {subject} and {value} stand for names.
type phrasing struct {
	// single asks about one value, and rivals for a choice among several.
	single, rivals string
	guidance       string
	correction     *Input
}

var recordInput = &Input{Label: "The right record", Example: "way/123", OfRecord: true}

var phrasings = map[schemas.FactType]phrasing{
	schemas.FactSamePlace: {
		single: "Is “{subject}” the same place as “{value}”?", rivals: "Which is the same place as “{subject}”?",
		guidance:   "A branch, a part, a neighbour or a business at the same address is another place.",
		correction: recordInput,
	},
	schemas.FactPartOf: {
		single: "Is “{subject}” a part of “{value}”?", rivals: "Which is “{subject}” a part of?",
		guidance:   "A part belongs to the whole and is less than it, as a phase, a sector or a wing is.",
		correction: recordInput,
	},
	schemas.FactSameEntity: {
		single: "Is “{subject}” still the place that was “{value}”?", rivals: "Which place was “{subject}” before?",
		guidance: "A place that is renamed or redrawn stays the same, and keeps its id. A new business on the same spot is another place.",
	},
	schemas.FactIsPlace: {
		single: "Is “{subject}” really the {value} that it is tagged as?", rivals: "What kind of place is “{subject}”?",
		guidance:   "It has the signs of something else, such as a roundabout or a shop.",
		correction: &Input{Label: "What it is", Example: "poi, building, development, community or area"},
	},
	schemas.FactBuiltAs: {
		single: "Was the announced “{subject}” built as “{value}”?", rivals: "Which of these was the announced “{subject}” built as?",
		guidance:   "An announcement may put a project in a better neighbourhood than the one that it is built in.",
		correction: recordInput,
	},
	schemas.FactPhaseOf: {
		single: "Is “{subject}” a phase of the announced “{value}”?", rivals: "Which announced project is “{subject}” a phase of?",
		guidance:   "A phase is one of several buildings or stages that one announcement became.",
		correction: recordInput,
	},
	schemas.FactBoundaryChange: {
		single: "Should “{subject}” take its new outline?", rivals: "Which outline should “{subject}” take?",
		guidance: "The outline that it had stays in force unless the new one is accepted.",
	},
	schemas.FactSearchAlias: {
		single: "Do people who search for “{value}” mean “{subject}”?", rivals: "What do people call “{subject}” when they search?",
		guidance:   "An alias is another name of the place. A click on the nearest thing to what was wanted makes none.",
		correction: &Input{Label: "The right alias"},
	},
	schemas.FactStory: {single: "Is “{subject}” worth covering?", guidance: "Approving a pitch publishes nothing."},
	schemas.FactEvent: {
		single:   "Does “{subject}” take place {value}?",
		guidance: "Accepting it publishes its title, time, place and description, even if they come from private mail.",
	},
	schemas.FactListing: {
		single: "Is the listing “{subject}” really in “{value}”, as it is described?",
		guidance: "The community, the pin and the building's name are all the lister's claims. A no counts against the lister, " +
			"so skip what you cannot tell.",
		correction: &Input{Label: "The record of the right place", Example: "relation/123", OfRecord: true},
	},
}

// fieldPatterns are for the fields that "Is X the F of Y?" does not suit.
var fieldPatterns = map[schemas.FactType]phrasing{
	schemas.FactName:       {single: "Is “{subject}” called “{value}”?", rivals: "What is “{subject}” called?"},
	schemas.FactAlias:      {single: "Is “{subject}” also called “{value}”?"},
	schemas.FactParent:     {single: "Does “{subject}” lie in “{value}”?", rivals: "Where does “{subject}” lie?"},
	schemas.FactLocation:   {single: "Is “{subject}” at {value}?", rivals: "Where is “{subject}”?"},
	schemas.FactEntityType: {single: "Is “{subject}” a place of the kind “{value}”?", rivals: "What kind of place is “{subject}”?"},
	"opening_hours":        {single: "Is “{subject}” open {value}?", rivals: "When is “{subject}” open?"},
	fields.Remark:          {single: "Is this report about “{subject}” right: “{value}”?"},
}

var auditPhrasings = map[schemas.AuditQuestion]phrasing{
	schemas.AuditEntailed: {
		single:   "Does the quote give “{value}” for the {field} of “{subject}”?",
		guidance: "Judge only what the quote says, and not whether it is true.",
	},
	schemas.AuditCollapsed: {
		single:   "Do some of these sources repeat one another on the {field} of “{subject}”?",
		guidance: "Answer yes if one copies or cites another, or they rewrite one text. Answer no if each knows it for itself.",
	},
}

// doubts word the reasons for which a verdict needs a person whatever it scores.
var doubts = map[string]string{
	"report":                    "A user reported this.",
	"tie":                       "Another candidate is as good.",
	"sizes_differ":              "One outline is many times as wide as the other.",
	"rejected_before":           "A curator rejected this value before, on other evidence.",
	"names_another_place":       "That is the name of another place.",
	"self_contradiction":        "One source says both, and which it said later is not known.",
	"looks_like_something_else": "Its tags or its name speak against it.",
	"changes_hands":             "Buildings would change hands.",
	"opens_gap":                 "It would open a gap beside a neighbour.",
	"opens_overlap":             "It would overlap a neighbour.",
	"other_lineage":             "The new outline is from another source.",
	"neighbour_held":            "It fits a change to a neighbour that is in review too.",
}

func phrasingOf(factType schemas.FactType) phrasing {
	if known, found := phrasings[factType]; found {
		return known
	}
	field, isField := fields.Get(factType)
	if !isField {
		return phrasing{
			single: "Is “{value}” the right {field} for “{subject}”?", rivals: "Which is the right {field} for “{subject}”?",
			correction: &Input{FactType: factType, Label: "The right value"},
		}
	}
	general := phrasing{single: "Is “{value}” the {field} of “{subject}”?", rivals: "Which is the {field} of “{subject}”?"}
	switch {
	case field.Numeric:
		general = phrasing{single: "Is {value} right for the {field} of “{subject}”?", rivals: "Which is right for the {field} of “{subject}”?"}
	case field.Many:
		general.single = "Does “{subject}” have the {field} “{value}”?"
	}
	own := fieldPatterns[factType]
	return phrasing{single: cmp.Or(own.single, general.single), rivals: cmp.Or(own.rivals, general.rivals), correction: new(inputOf(field))}
}

func inputOf(field fields.Field) Input {
	return Input{FactType: field.Type, Label: field.Label, Example: field.Example}
}

func labelOf(factType schemas.FactType) string {
	if field, isField := fields.Get(factType); isField {
		return field.Label
	}
	return capitalised(inWords(factType))
}

func (a *atlas) title(topic *topic) Text {
	lead := topic.lead()
	pattern := phrasingOf(lead.FactType).single
	switch {
	case len(topic.verdicts) > 1:
		pattern = phrasingOf(lead.FactType).rivals
	case auditPhrasings[topic.asks].single != "":
		pattern = auditPhrasings[topic.asks].single
	}
	return a.phrase(pattern, lead)
}

func (a *atlas) phrase(pattern string, verdict *schemas.Verdict) Text {
	if verdict.FactType.Editorial() {
		return phraseNews(pattern, verdict)
	}
	field := strings.Map(func(letter rune) rune {
		if letter == '{' || letter == '}' {
			return -1
		}
		return unicode.ToLower(letter)
	}, labelOf(verdict.FactType))
	subject := a.nameOf(verdict.Subject)
	if a.byID[verdict.Subject] == nil && a.called[verdict.Subject] == "" {
		subject = cmp.Or(describedAs(verdict, verdict.Subject), subject)
	}
	// Reports can say that a value is wrong and give no other, or that a place is missing.
	switch isPlain := pattern == phrasingOf(verdict.FactType).single; {
	case isPlain && verdict.Value == "" && verdict.FactType == schemas.FactListing:
		pattern = "Is the listing “{subject}” right as it is described?"
	case isPlain && verdict.Value == "":
		pattern = "Is the {field} given for “{subject}” wrong?"
	case isPlain && verdict.FactType == schemas.FactName && a.byID[verdict.Subject] == nil && subject == oneLine(verdict.Value):
		pattern = "Is there a place called “{value}”?"
	}
	return fill(strings.ReplaceAll(pattern, "{field}", field), map[string]string{"subject": subject, "value": a.valueOf(verdict)})
}

// valueOf returns a verdict's value, or if that is an id, the name that goes with it.
func (a *atlas) valueOf(verdict *schemas.Verdict) string {
	id := schemas.SourceID(verdict.Value)
	if _, isField := fields.Get(verdict.FactType); isField {
		return oneLine(verdict.Value)
	}
	if verdict.FactType == schemas.FactEvent {
		return happeningIn(verdict).Title
	}
	if verdict.FactType == schemas.FactSameEntity {
		if at := slices.IndexFunc(verdict.Evidence, func(e schemas.Evidence) bool { return e.Role == schemas.RoleBefore }); at >= 0 {
			return leadingName(verdict.Evidence[at].Snippet)
		}
	}
	if a.byID[id] == nil && a.called[id] == "" {
		return cmp.Or(describedAs(verdict, id), oneLine(verdict.Value))
	}
	return a.nameOf(id)
}

// describedAs returns the name that a verdict's own description of a record starts with, or "".
func describedAs(verdict *schemas.Verdict, id schemas.SourceID) string {
	at := slices.IndexFunc(verdict.Evidence, func(evidence schemas.Evidence) bool { return evidence.SourceID == id && evidence.Role == "" })
	if _, known := phrasings[verdict.FactType]; !known || at < 0 {
		return ""
	}
	return leadingName(verdict.Evidence[at].Snippet)
}

func leadingName(description string) string {
	name, _, _ := strings.Cut(description, "; ")
	return oneLine(name)
}

func joinList(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}

func dateOf(entry *schemas.Entry) string {
	return entry.At.Format(time.DateOnly)
}
