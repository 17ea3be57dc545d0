package finding

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/names"
)

// markupRules are those of data/research/markup.yaml.
type markupRules struct {
	Projects   []string                      `yaml:"projects"`
	Businesses []string                      `yaml:"businesses"`
	Endings    []string                      `yaml:"endings"`
	Ignored    []string                      `yaml:"ignored"`
	Nested     []string                      `yaml:"nested"`
	Properties map[schemas.FactType][]string `yaml:"properties"`
}

var vocabulary = sync.OnceValue(func() markupRules { return embedded.MustLoad[markupRules]("research/markup.yaml") })

// item is a schema.org object that is a place.
type item struct {
	// text is the object as the markup has it, and so is each of its members.
	text      string
	members   map[string]json.RawMessage
	isProject bool
}

func (r *reading) items() []item {
	var items []item
	for _, text := range r.Document.Markup {
		items = appendItems(items, []byte(text), 0)
	}
	return items
}

func appendItems(items []item, text json.RawMessage, depth int) []item {
	const deepest = 8
	if depth > deepest || len(items) > mostSubjects {
		return items
	}
	var list []json.RawMessage
	if json.Unmarshal(text, &list) == nil {
		for _, element := range list {
			items = appendItems(items, element, depth+1)
		}
		return items
	}
	found := item{text: string(bytes.TrimSpace(text))}
	if json.Unmarshal(text, &found.members) != nil {
		return items
	}
	if found.isPlace() {
		return append(items, found)
	}
	for _, key := range vocabulary().Nested {
		if nested := found.members[key]; nested != nil {
			items = appendItems(items, nested, depth+1)
		}
	}
	return items
}

// isPlace also sets isProject. There are too many types of business to list, so whatever has opening hours is one.
func (i *item) isPlace() bool {
	rules := vocabulary()
	text, _ := fields.Get(fields.Category)
	isBusiness := len(i.values(fields.OpeningHours)) > 0
	for _, kind := range text.InMarkup(i.property("@type")) {
		kind = strings.TrimPrefix(path.Base(kind), "schema:")
		if slices.Contains(rules.Ignored, kind) {
			return false
		}
		i.isProject = i.isProject || slices.Contains(rules.Projects, kind)
		isBusiness = isBusiness || slices.Contains(rules.Businesses, kind) ||
			slices.ContainsFunc(rules.Endings, func(ending string) bool { return strings.HasSuffix(kind, ending) })
	}
	return i.isProject || isBusiness
}

var colon = regexp.MustCompile(`^\s*:\s*`)

// property returns a member with its key, as the markup has it.
func (i *item) property(key string) string {
	value, quoted := string(i.members[key]), `"`+key+`"`
	for rest := i.text; value != ""; {
		_, after, found := strings.Cut(rest, quoted)
		if !found {
			break
		}
		if between := colon.FindString(after); strings.HasPrefix(after[len(between):], value) && between != "" {
			return quoted + between + value
		}
		rest = after
	}
	return ""
}

// values returns what the first of a field's properties that states anything does.
func (i *item) values(factType schemas.FactType) []Finding {
	field, _ := fields.Get(factType)
	var found []Finding
	for _, key := range vocabulary().Properties[factType] {
		snippet := i.property(key)
		for _, value := range field.InMarkup(snippet) {
			if factType == fields.OpeningHours {
				value = tidyHours(value)
			}
			found = append(found, Finding{Field: factType, Value: value, Snippet: snippet, Method: MethodMarkup})
		}
		if len(found) > 0 {
			break
		}
	}
	if !field.Many {
		return found[:min(len(found), 1)]
	}
	return found
}

func (i *item) name() string {
	if found := i.values(schemas.FactName); len(found) > 0 {
		return found[0].Value
	}
	return ""
}

func (r *reading) stateItem(place *subject, found item) {
	for _, factType := range slices.Sorted(maps.Keys(vocabulary().Properties)) {
		for _, value := range found.values(factType) {
			if factType != schemas.FactName && len(value.Snippet) <= fields.MaxLength {
				r.state(place, value)
			}
		}
	}
}

// readOwnMarkup reads the one item that is the place whose site this is. A chain's page of several branches has none.
func (r *reading) readOwnMarkup(place *subject) {
	items := r.items()
	if len(items) > 1 {
		words := names.NewVocabulary()
		items = slices.DeleteFunc(items, func(i item) bool {
			return names.Compare(words.Parse(i.name()), words.Parse(place.name)).Relation < names.Qualified
		})
	}
	isElsewhere := func(other item) bool {
		field, _ := fields.Get("address")
		first, second := items[0].values(field.Type), other.values(field.Type)
		return len(first) > 0 && len(second) > 0 && !field.Agree(first[0].Value, second[0].Value)
	}
	if !slices.ContainsFunc(items, isElsewhere) {
		for _, found := range items {
			r.stateItem(place, found)
		}
	}
}

// readMarkup reads the projects of any page, and the businesses that it places.
func (r *reading) readMarkup() {
	items, count := r.items(), map[string]int{}
	for _, found := range items {
		count[Key(found.name())]++
	}
	for _, found := range items {
		name := found.name()
		isPlaced := found.members["geo"] != nil || found.members["address"] != nil
		if isGeneric(name) || r.isDeveloper(name) || !found.isProject && (!isPlaced || count[Key(name)] > 1) {
			continue
		}
		known := r.Gazetteer.only(name, func(p *Place) bool {
			return p.isProject() && found.isProject || p.Type == schemas.TypePOI && !found.isProject
		})
		// A name alone does not say which of a chain's branches this is.
		if !found.isProject && known == nil && len(r.Gazetteer.Named(name)) > 0 {
			continue
		}
		place := r.subjectFor(name, known)
		if place == nil {
			return
		}
		r.state(place, found.values(schemas.FactName)[0])
		kind := Finding{Field: schemas.FactEntityType, Value: string(schemas.TypePOI), Snippet: found.property("@type"), Method: MethodMarkup}
		if found.isProject {
			kind.Value = string(schemas.TypeDevelopment)
		}
		if len(place.namings) == 0 && (known == nil || known.Announced) {
			r.state(place, kind)
		}
		r.stateItem(place, found)
	}
}
