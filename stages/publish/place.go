package publish

import (
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/hours"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

// The weights of LocalScout's completeness score.
const (
	hoursWeight       = 2
	websiteWeight     = 2
	streetWeight      = 1
	featureWeight     = 0.25
	maxScoredFeatures = 4
)

// maxNameLength leaves room for a name inside a title or an evidence label.
const maxNameLength = 120

// The fields of a place, in the order of a note's columns.
const (
	nameField = iota
	streetField
	hoursField
	websiteField
	fieldCount
)

var fieldFacts = [fieldCount]schemas.FactType{schemas.FactName, factAddress, factHours, factWebsite}

// place is a candidate for a note.
type place struct {
	// home is the record that its row links to: its best OSM object, if it has one.
	home  witness
	cells [fieldCount]string
	// witnesses say who states each cell.
	witnesses [fieldCount]witness

	// foldedName and brandKey are in lower case.
	foldedName, brandKey string
	hasBrandTag          bool
	houseNumber          string
	labels               []string
	scoredLabels         int
	// answers has what is known on each question, and official is the content id of its own note, if it has one.
	answers  []answer
	official string

	// at is nil for a place with no geometry, and outline for one that is not a polygon on the map.
	at      *spatial.Point
	outline *spatial.Surface
	// containers hold it.
	containers []schemas.EntityID
}

// newPlace describes an entity. Its features and its brand are those of one record, which has no tags if it is not OSM's.
func (g *graph) newPlace(e *entity, r *record) (*place, error) {
	p := &place{home: e.witness(r.SourceID), houseNumber: r.tag(houseNumberKey), scoredLabels: r.scoredLabels(), containers: g.containers(e)}
	tagged := r.cells()
	for field := range fieldCount {
		p.cells[field], p.witnesses[field] = tagged[field], p.home
		attribute, found := e.attribute(fieldFacts[field])
		switch value := cellOf(field, attribute.Value); {
		case attribute.Restricted:
			// The map's own word is the best that may be shown.
		case field == streetField && attribute.SourceID == r.SourceID && r.statesFact(field):
			// Its `addr:full` says more than a street.
		case value != "":
			p.cells[field] = value
			if attribute.SourceID != r.SourceID && value != tagged[field] {
				p.witnesses[field] = witness{attribute.SourceID, attribute.Licence, attribute.URL}
			}
		case found && attribute.SourceID == r.SourceID:
			// Its `website` is no link, but its `contact:website` may be.
		case g.isCurated(e, fieldFacts[field]) || r.statesFact(field):
			p.cells[field] = ""
		}
	}
	p.foldedName = fold(p.cells[nameField])
	p.brandKey, p.hasBrandTag = cmp.Or(r.brand(), p.foldedName), r.brand() != ""
	p.labels = labelsOf(r, p.cells[hoursField])
	p.answers, p.official = answersOf(p, r, e.claims), e.officialID()
	if e.Lon != nil && e.Lat != nil {
		p.at = &spatial.Point{Lon: *e.Lon, Lat: *e.Lat}
	}
	var err error
	p.outline, err = r.surface()
	return p, err
}

// statesFact reports whether the record's cell went through the gate. One that could not, such as hours in free text or a
// house number alone, is shown as tagged where the graph has nothing.
func (r *record) statesFact(field int) bool {
	if field == streetField {
		return r.tag("addr:street") != ""
	}
	rules, _ := fields.Get(fieldFacts[field])
	_, err := rules.Normalise(r.cells()[field])
	return err == nil
}

func cellOf(field int, value string) string {
	switch value = strings.TrimSpace(value); field {
	case nameField:
		return shortName(value)
	case websiteField:
		return linkable(value)
	default:
		return value
	}
}

func shortName(name string) string {
	return publication.Shorten(name, maxNameLength)
}

// linkable returns an address that starts with http:// or https://, or "".
func linkable(address string) string {
	if lower := strings.ToLower(address); strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://") {
		return address
	}
	return ""
}

// labelsOf returns a record's features. Those that follow from opening hours are made from the hours that are shown.
func labelsOf(r *record, shownHours string) []string {
	var labels []string
	asTagged := shownHours == r.tag(hoursKey)
	for _, feature := range r.features {
		if asTagged || feature.TagKey != hoursKey {
			labels = append(labels, feature.Label)
		}
	}
	if asTagged {
		return labels
	}
	if schedule, err := hours.Parse(shownHours); err == nil {
		for _, label := range tagrules.Labels(osmdata.Tags{{Key: hoursKey, Value: shownHours}}, schedule) {
			labels = append(labels, label.Text)
		}
	}
	return labels
}

// fold lowers the case, and composes accents that a keyboard left apart from their letters.
func fold(text string) string {
	return strings.ToLower(norm.NFC.String(text))
}

// completeness scores how much is known of a place.
func completeness(cells [fieldCount]string, scoredLabels int) float64 {
	score := featureWeight * float64(min(scoredLabels, maxScoredFeatures))
	for field, weight := range [fieldCount]float64{streetField: streetWeight, hoursField: hoursWeight, websiteField: websiteWeight} {
		if cells[field] != "" {
			score += weight
		}
	}
	return score
}

// compareRank puts the most complete place first.
func compareRank(a, b *place) int {
	if order := cmp.Compare(completeness(b.cells, b.scoredLabels), completeness(a.cells, a.scoredLabels)); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.foldedName, b.foldedName), cmp.Compare(a.home.id, b.home.id))
}

// compareRecords puts first the record that says the most itself.
func compareRecords(a, b *record) int {
	return cmp.Or(
		cmp.Compare(completeness(b.cells(), b.scoredLabels()), completeness(a.cells(), a.scoredLabels())),
		cmp.Compare(a.SourceID, b.SourceID),
	)
}
