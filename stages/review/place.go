package review

import (
	"cmp"
	"errors"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/sourcename"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/svgmap"
)

// Search says what to look for.
type Search struct {
	// Text is words of a name in any script, an entity id, a source id, the address of an OSM object's page, or a slug.
	Text string
	// Records lists source records, and not the places that they are records of.
	Records bool
	// Limit is the most to return. With 0 there is none.
	Limit int
}

// Match is a place that a search found.
type Match struct {
	// ID is its entity id or, where it has no entity, its source id.
	ID     string           `json:"id"`
	Record schemas.SourceID `json:"source_id"`
	Name   string           `json:"name"`
	// Matched is the name that the search found, if that is another.
	Matched string         `json:"matched,omitempty"`
	Kind    string         `json:"kind,omitempty"`
	Parent  string         `json:"parent,omitempty"`
	Status  schemas.Status `json:"status,omitempty"`
}

// Place is all that the live release accepts of a place.
type Place struct {
	Match
	Values  []Value
	Records []Record
	// Statements are what curators and users have said of it, oldest first, whether or not a run has applied them.
	Statements []Receipt
	// Questions are the open ones about it.
	Questions []*Question
	Views     []View
}

// Value is the accepted value of a field, with its evidence.
type Value struct {
	Input
	Value        string
	Source       schemas.SourceID
	URL, Snippet string
}

// lookUp returns the present state, with its directory read.
func (d *Desk) lookUp() (*sitting, *directory, error) {
	if d.options.Blind {
		return nil, nil, errors.New("an audit's desk shows no place, since that would show what was accepted")
	}
	s, err := d.sit()
	if err != nil {
		return nil, nil, err
	}
	directory, err := s.live.directory()
	return s, directory, err
}

// Find returns the places that answer a search, best first. Those that were added since the last run are among them.
func (d *Desk) Find(search Search) ([]Match, error) {
	s, directory, err := d.lookUp()
	if err != nil {
		return nil, err
	}
	var matches []Match
	listed := map[handle]bool{}
	list := func(found handle, name string) {
		if listed[found] || search.Limit > 0 && len(matches) >= search.Limit || search.Records && directory.byID[found.record] == nil {
			return
		}
		described := directory.describe(found)
		if oneLine(name) != described.Name {
			described.Matched = oneLine(name)
		}
		listed[found], matches = true, append(matches, described)
	}
	if search.Records {
		list(handle{record: schemas.SourceID(withoutLink(search.Text))}, "")
	} else {
		matches = s.findAdded(directory, search.Text)
		for _, found := range directory.byKey(search.Text) {
			list(found, "")
		}
	}
	for _, match := range directory.byName(search.Text) {
		if search.Records {
			list(handle{record: match.record}, match.name)
		} else {
			list(directory.handleOf(match.record, match.entity), match.name)
		}
	}
	return matches, nil
}

// findAdded searches the places that only the ledger has as yet, so that nobody adds one twice.
func (s *sitting) findAdded(directory *directory, text string) []Match {
	var matches []Match
	query := newQuery(text)
	for _, entry := range s.history.entries {
		id := sourcename.EntrySource(entry.ID)
		if entry.Kind != schemas.EntryStatement || entry.Statement.Subject != "" || len(directory.byKey(string(id))) > 0 {
			continue
		}
		name := statedValue(entry.Statement, schemas.FactName)
		if text == string(id) || query.rank(" "+names.Fold(name)+" ") != rankNone {
			matches = append(matches, Match{ID: string(id), Record: id, Name: name, Kind: "added, and waiting for the next run"})
		}
	}
	return matches
}

// Place returns the place that an id, a slug or a whole name stands for.
func (d *Desk) Place(key string) (*Place, error) {
	s, directory, err := d.lookUp()
	if err != nil {
		return nil, err
	}
	place := &Place{}
	found, err := directory.resolve(key)
	switch added := s.findAdded(directory, key); {
	case err == nil:
		place.Match = directory.describe(found)
	case len(added) == 1:
		place.Match, found = added[0], handle{record: added[0].Record}
	default:
		return nil, err
	}
	if place.Values, err = s.valuesOf(directory, found); err != nil {
		return nil, err
	}
	records := directory.recordsOfPlace(found)
	for i, id := range records {
		place.Records = append(place.Records, recordOf(i, id))
	}
	place.Views = directory.placeViews(records, place.Values)
	for _, topic := range s.live.topics {
		isAbout := func(verdict *schemas.Verdict) bool {
			return slices.Contains(records, verdict.Subject) || slices.Contains(records, schemas.SourceID(verdict.Value))
		}
		if slices.ContainsFunc(topic.verdicts, isAbout) && s.history.leavesOpen(topic, "") {
			place.Questions = append(place.Questions, s.word(topic, ""))
		}
	}
	for _, entry := range s.history.entries {
		if said := entry.Statement; said != nil && slices.Contains(records, cmp.Or(said.Subject, sourcename.EntrySource(entry.ID))) {
			receipt := s.receipt([]schemas.Entry{*entry})
			receipt.Action += " by " + oneLine(entry.By) + " on " + dateOf(entry)
			place.Statements = append(place.Statements, *receipt)
		}
	}
	return place, nil
}

// placeViews draws the records of a place, and its location if that is none of theirs.
func (a *atlas) placeViews(records []schemas.SourceID, values []Value) []View {
	var features []svgmap.Feature
	for i, id := range records {
		features = append(features, svgmap.Feature{Shape: a.byID[id].shape(), Style: styleOf(i), Label: letterOf(i)})
	}
	for _, value := range values {
		point, err := fields.ParseLocation(value.Value)
		if err == nil && value.FactType == schemas.FactLocation && a.byID[value.Source] == nil {
			features = append(features, svgmap.Feature{Shape: pointShape(point), Style: svgmap.Affected, Label: "stated"})
		}
	}
	return a.views(features, slices.DeleteFunc(slices.Clone(records), func(id schemas.SourceID) bool { return a.byID[id] == nil }))
}

// recordsOfPlace returns the record that gives a place its geometry, and then its others.
func (d *directory) recordsOfPlace(found handle) []schemas.SourceID {
	var others []schemas.SourceID
	for id, entity := range d.entityOf {
		if entity == found.entity && id != found.record {
			others = append(others, id)
		}
	}
	slices.Sort(others)
	return append([]schemas.SourceID{found.record}, others...)
}

// valuesOf returns a place's accepted values. Each field comes from the most settled table that has it.
func (s *sitting) valuesOf(directory *directory, found handle) ([]Value, error) {
	var values []Value
	settled := map[schemas.FactType]bool{}
	add := func(factType schemas.FactType, value string, source schemas.SourceID, url, snippet string) {
		if field, isField := fields.Get(factType); isField && !settled[factType] {
			values = append(values, Value{
				Input: inputOf(field), Value: oneLine(value), Source: source, URL: linkTo(source, url), Snippet: oneLine(snippet),
			})
		}
	}
	settle := func(err error) error {
		for _, value := range values {
			settled[value.FactType] = true
		}
		return err
	}
	addName := func(row schemas.Name) {
		if factType, shown := nameFields[row.Kind]; shown {
			add(factType, row.Name, row.SourceID, "", "")
		}
	}
	addAttribute := func(row schemas.Attribute) { add(row.FactType, row.Value, row.SourceID, row.URL, row.Snippet) }
	addFact := func(row schemas.Fact) {
		field, _ := fields.Get(row.FactType)
		isTaken := !field.Many && slices.ContainsFunc(values, func(value Value) bool { return value.FactType == row.FactType })
		if row.Winner && row.Language == "" && !isTaken {
			add(row.FactType, row.Value, row.SourceID, row.URL, row.Snippet)
		}
	}
	if entity := directory.entities[found.entity]; entity != nil {
		add(schemas.FactEntityType, string(entity.Type), found.record, "", "")
		if parent := directory.entities[entity.ParentID]; parent != nil {
			add(schemas.FactParent, parent.Name, parent.SourceID, "", "")
		}
	}
	records := directory.recordsOfPlace(found)
	details, detailsErr := readDetails(s.live, []schemas.SourceID{found.record})
	ofEntity := pipeline.Where("entity_id", found.entity)
	err := errors.Join(detailsErr,
		settle(pipeline.Each(read[schemas.Name](s.live, schemas.Names.TableInfo, ofEntity), addName)),
		settle(pipeline.Each(read[schemas.Attribute](s.live, schemas.Attributes.TableInfo, ofEntity), addAttribute)),
		settle(pipeline.Each(read[schemas.Fact](s.live, schemas.Facts.TableInfo, pipeline.Where("subject", records...)), addFact)),
	)
	for _, detail := range details[found.record] {
		// A record's other fields are in facts if they were accepted.
		if !s.live.has(schemas.Facts.TableInfo) || slices.Contains(recordFields, detail.factType) {
			add(detail.factType, detail.value, found.record, "", "")
		}
	}
	values = slices.DeleteFunc(values, func(value Value) bool { return value.Value == "" })
	slices.SortStableFunc(values, func(a, b Value) int { return cmp.Compare(fieldRank(a.FactType), fieldRank(b.FactType)) })
	return values, err
}

var (
	nameFields   = map[schemas.NameKind]schemas.FactType{schemas.NameMain: schemas.FactName, schemas.NameAlias: schemas.FactAlias}
	recordFields = []schemas.FactType{schemas.FactName, schemas.FactLocation}
)

// Inputs lists the fields that a place can be given, in the order to show them in.
func Inputs() []Input {
	var inputs []Input
	for _, field := range allFields() {
		inputs = append(inputs, inputOf(field))
	}
	return inputs
}

// Surroundings draws the ground around a place, on which to point at one that is missing.
func (d *Desk) Surroundings(key string) ([]View, error) {
	_, directory, err := d.lookUp()
	if err != nil {
		return nil, err
	}
	found, err := directory.resolve(key)
	shape := cmp.Or(directory.byID[found.record].shape(), directory.placed[found.record])
	if err != nil || shape == nil {
		return nil, err
	}
	view := svgmap.View{Centre: spatial.LabelPoint(shape), Span: 2 * streetSpan}
	draw := func(name string, view svgmap.View) View {
		return View{Name: name, Panels: []Panel{{SVG: svgmap.Draw(view, "Map: "+name, directory.ground(view, nil))}}}
	}
	return []View{draw("Close-up", view), draw("Around", view.Wider(widening))}, nil
}
