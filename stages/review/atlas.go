package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/twpayne/go-geom"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/spatial"
)

// record is a row of places or of records, as far as maps and titles need it.
type record struct {
	ID       schemas.SourceID `parquet:"source_id"`
	Kind     schemas.Kind     `parquet:"kind,optional,dict"`
	Category string           `parquet:"category,optional,dict"`
	Name     string           `parquet:"name,optional"`
	Geometry []byte           `parquet:"geometry,optional"`
	BBox     *schemas.Box     `parquet:"bbox"`
}

// shape returns nil for a record that is unknown or has no geometry.
func (r *record) shape() geom.T {
	if r == nil {
		return nil
	}
	return decode(r.Geometry)
}

// decode returns nil for what cannot be drawn, since a question can be answered without its map.
func decode(wkb []byte) geom.T {
	if len(wkb) == 0 {
		return nil
	}
	shape, err := spatial.Decode(wkb)
	if err != nil || shape.Empty() {
		return nil
	}
	return shape
}

// atlas is the sources' own word on every record of a release. It holds nothing that the gate concluded, so an audit may show it.
type atlas struct {
	records []record
	byID    map[schemas.SourceID]*record
	// details are the fields of the records that questions cite.
	details map[schemas.SourceID][]detail
	// pairs holds, under each of its two records, every verdict in review that pairs them.
	pairs map[schemas.SourceID][]*schemas.Verdict
	// called and placed give a name and a point to the subjects that only facts tell of, whether or not those were accepted.
	called map[schemas.SourceID]string
	placed map[schemas.SourceID]geom.T
}

// statedFact is the columns of a fact that say what it states.
type statedFact struct {
	Subject  schemas.SourceID `parquet:"subject"`
	FactType schemas.FactType `parquet:"fact_type,dict"`
	Language string           `parquet:"language,optional,dict"`
	Value    string           `parquet:"value"`
}

// addStated takes an alias or a translation only for a subject that has no name yet.
func (a *atlas) addStated(fact statedFact) {
	switch {
	case a.byID[fact.Subject] != nil || fact.Value == "":
	case fact.FactType == schemas.FactLocation:
		if point, err := fields.ParseLocation(fact.Value); err == nil {
			a.placed[fact.Subject] = pointShape(point)
		}
	case fact.FactType == schemas.FactName && fact.Language == "" || a.called[fact.Subject] == "":
		a.called[fact.Subject] = fact.Value
	}
}

func readAtlas(r *release) (*atlas, error) {
	a := &atlas{
		byID: map[schemas.SourceID]*record{}, pairs: map[schemas.SourceID][]*schemas.Verdict{},
		called: map[schemas.SourceID]string{}, placed: map[schemas.SourceID]geom.T{},
	}
	for _, table := range []schemas.TableInfo{schemas.Places.TableInfo, schemas.Records.TableInfo} {
		rows, err := pipeline.Collect(read[record](r, table))
		if err != nil {
			return nil, err
		}
		a.records = append(a.records, rows...)
	}
	for i := range a.records {
		a.byID[a.records[i].ID] = &a.records[i]
	}
	cited := map[schemas.SourceID]bool{}
	for _, topic := range r.topics {
		a.index(topic.lead())
		for _, id := range a.recordsOf(topic.verdicts) {
			cited[id] = true
		}
	}
	var err error
	if a.details, err = readDetails(r, slices.Sorted(maps.Keys(cited))); err != nil {
		return nil, err
	}
	stated := pipeline.Where("fact_type", schemas.FactName, schemas.FactAlias, schemas.FactLocation)
	return a, pipeline.Each(read[statedFact](r, schemas.Facts.TableInfo, stated), a.addStated)
}

func (a *atlas) index(verdict *schemas.Verdict) {
	subject, other := verdict.Subject, schemas.SourceID(verdict.Value)
	if a.byID[subject] == nil && verdict.FactType == schemas.FactName {
		a.called[subject] = verdict.Value
	}
	if a.byID[other] != nil && verdict.Region == schemas.RegionReview {
		a.pairs[subject], a.pairs[other] = append(a.pairs[subject], verdict), append(a.pairs[other], verdict)
	}
}

// recordsOf returns the records that some verdicts are about: the subject, a record that is the value, and then by id those
// that are cited. Their order says nothing of the part that they play.
func (a *atlas) recordsOf(verdicts []*schemas.Verdict) []schemas.SourceID {
	const mostShown = 4
	var ids, cited []schemas.SourceID
	for _, verdict := range verdicts {
		ids = append(ids, verdict.Subject, schemas.SourceID(verdict.Value))
		for _, evidence := range verdict.Evidence {
			if evidence.Role != schemas.RoleAffected && evidence.Role != schemas.RoleRemark {
				cited = append(cited, evidence.SourceID)
			}
		}
	}
	slices.Sort(cited)
	var known []schemas.SourceID
	for _, id := range append(ids, cited...) {
		if a.byID[id] != nil && !slices.Contains(known, id) && len(known) < mostShown {
			known = append(known, id)
		}
	}
	return known
}

// nameOf returns what to call a record: its name, or failing that its id.
func (a *atlas) nameOf(id schemas.SourceID) string {
	if record := a.byID[id]; record != nil && record.Name != "" {
		return oneLine(record.Name)
	}
	return oneLine(cmp.Or(a.called[id], string(id)))
}

// sourceOf returns the name of the source that a record is from.
func sourceOf(id schemas.SourceID) string {
	switch source, _, _ := strings.Cut(string(id), "/"); source {
	case "node", "way", "relation":
		return "OpenStreetMap"
	default:
		return oneLine(source)
	}
}
