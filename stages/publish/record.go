package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

const hoursKey, houseNumberKey = "opening_hours", "addr:housenumber"

// record is the part of a schemas.Place that says what only tags can: a category, a brand, an admin level.
type record struct {
	SourceID   schemas.SourceID `parquet:"source_id"`
	Kind       schemas.Kind     `parquet:"kind"`
	Tags       schemas.Tags     `parquet:"tags"`
	AdminLevel int32            `parquet:"admin_level,optional"`
	Geometry   []byte           `parquet:"geometry,optional"`
	AreaM2     float64          `parquet:"area_m2,optional"`

	features []featureRow
}

// featureRow is the part of a schemas.Feature that notes show.
type featureRow struct {
	SourceID schemas.SourceID `parquet:"source_id"`
	Label    string           `parquet:"label"`
	TagKey   string           `parquet:"tag_key"`
}

// narrowed reads only the columns of Row.
func narrowed[Row any](table schemas.TableInfo) schemas.Table[Row] {
	return schemas.Table[Row]{TableInfo: table}
}

// readRecords returns the OSM objects that have a category of note or outline an area, with their features.
func readRecords(env *pipeline.Env, rules tagrules.NoteRules) (map[schemas.SourceID]*record, error) {
	wanted := rules.Areas
	for _, category := range rules.Categories {
		wanted = slices.Concat(wanted, category.Tags)
	}
	records := map[schemas.SourceID]*record{}
	kinds := pipeline.Where("kind", schemas.KindPOI, schemas.KindPlace, schemas.KindBoundary)
	err := pipeline.Each(pipeline.Read(env, narrowed[record](schemas.Places.TableInfo), kinds), func(row record) {
		if wanted.Passes(row.tag) {
			records[row.SourceID] = new(row)
		}
	})
	if err != nil {
		return nil, err
	}
	return records, pipeline.Each(pipeline.Read(env, narrowed[featureRow](schemas.Features.TableInfo)), func(feature featureRow) {
		if r := records[feature.SourceID]; r != nil {
			r.features = append(r.features, feature)
		}
	})
}

func (r *record) tag(key string) string {
	return strings.TrimSpace(r.Tags.Get(key))
}

// cells returns what the record's own tags say.
func (r *record) cells() [fieldCount]string {
	var cells [fieldCount]string
	cells[nameField], cells[hoursField] = shortName(r.tag("name")), r.tag(hoursKey)
	cells[streetField] = strings.TrimSpace(r.tag(houseNumberKey) + " " + r.tag("addr:street"))
	cells[websiteField] = cmp.Or(linkable(r.tag("website")), linkable(r.tag("contact:website")))
	return cells
}

// scoredLabels counts the features that make the record more complete.
func (r *record) scoredLabels() (count int) {
	for _, feature := range r.features {
		if tagrules.IsScored(feature.TagKey) {
			count++
		}
	}
	return count
}

// brand returns the record's brand, or "" if it has none.
func (r *record) brand() string {
	brand := fold(cmp.Or(r.tag("brand:wikidata"), r.tag("brand")))
	if brand == "no" || brand == "none" {
		return ""
	}
	return brand
}

// surface returns the record's polygon, or nil if it has none.
func (r *record) surface() (*spatial.Surface, error) {
	if r.AreaM2 == 0 {
		return nil, nil
	}
	geometry, err := spatial.Decode(r.Geometry)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.SourceID, err)
	}
	return spatial.NewSurface(geometry)
}
