package review

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/locality"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// detail is one thing that a record states.
type detail struct {
	label, value string
	// factType is empty for what is no field of a place.
	factType schemas.FactType
	group    detailGroup
}

// detailGroup orders the rows of a comparison.
type detailGroup int

const (
	groupName detailGroup = iota
	groupTranslation
	groupField
	groupMeasure
	groupOther
)

// readDetails returns all that some records state.
func readDetails(r *release, ids []schemas.SourceID) (map[schemas.SourceID][]detail, error) {
	details := map[schemas.SourceID][]detail{}
	if len(ids) == 0 {
		return details, nil
	}
	wanted, filters := among("source_id", ids)
	for place, err := range read[schemas.Place](r, schemas.Places.TableInfo, filters...) {
		if err != nil {
			return nil, err
		}
		if wanted[place.SourceID] {
			details[place.SourceID] = detailsOfPlace(&place)
		}
	}
	for row, err := range read[schemas.Record](r, schemas.Records.TableInfo, filters...) {
		if err != nil {
			return nil, err
		}
		if wanted[row.SourceID] {
			details[row.SourceID] = detailsOfRow(&row, func(header string) schemas.FactType { return fieldOfColumn()[tablefile.HeaderKey(header)] })
		}
	}
	return details, nil
}

// among returns some ids as a set, and as a filter if they are few enough for its search to be quick.
func among(column string, ids []schemas.SourceID) (map[schemas.SourceID]bool, []pipeline.Filter) {
	const mostFiltered = 1000
	wanted := map[schemas.SourceID]bool{}
	for _, id := range ids {
		wanted[id] = true
	}
	if len(ids) > mostFiltered {
		return wanted, nil
	}
	return wanted, []pipeline.Filter{pipeline.Where(column, ids...)}
}

var fieldOfColumn = sync.OnceValue(func() map[string]schemas.FactType {
	byKey := map[string]schemas.FactType{}
	for _, field := range allFields() {
		for _, column := range field.Columns {
			byKey[tablefile.HeaderKey(column)] = field.Type
		}
	}
	return byKey
})

var fieldOfTag = sync.OnceValue(func() map[string]schemas.FactType {
	byKey := map[string]schemas.FactType{}
	for _, field := range allFields() {
		for _, tag := range field.Tags {
			for key := range strings.SplitSeq(tag, "+") {
				byKey[key] = field.Type
			}
		}
	}
	return byKey
})

func detailsOfPlace(place *schemas.Place) []detail {
	row := locality.Row(place)
	row.Names, row.Attributes, row.Geometry = place.Names, map[string]string{}, place.Geometry
	for _, tag := range place.Tags.Pairs {
		language, translated := strings.CutPrefix(tag.Key, "name:")
		if shown := translated && place.Names[language] != "" || tag.Key == place.CategoryKey || tag.Key == "admin_level"; !shown {
			row.Attributes[tag.Key] = tag.Value
		}
	}
	details := detailsOfRow(&row, func(key string) schemas.FactType { return fieldOfTag()[key] })
	if place.AdminLevel > 0 {
		details = append(details, detail{label: "Admin level", value: strconv.Itoa(int(place.AdminLevel)), group: groupMeasure})
	}
	if place.Geometry == nil {
		details = append(details, detail{label: "Outline", value: string(place.GeometryStatus), group: groupMeasure})
	}
	return details
}

// detailsOfRow takes a function that gives the field, if any, which an attribute's key states.
func detailsOfRow(row *schemas.Record, fieldOf func(key string) schemas.FactType) []detail {
	values := map[schemas.FactType]string{
		schemas.FactName: row.Name, schemas.FactEntityType: row.Type, schemas.FactParent: row.Parent, "category": row.Category,
		"address": row.Address, "postcode": row.Postcode, "phone": row.Phone, "website": row.Website, "wikidata": row.Wikidata,
	}
	// What OSM calls a category, a table may call a type. In one row they can be compared.
	if row.Type == "" {
		values[schemas.FactEntityType], values["category"] = row.Category, ""
	}
	if row.Lat != nil && row.Lon != nil {
		values[schemas.FactLocation] = fmt.Sprintf("%.5f, %.5f", *row.Lat, *row.Lon)
	}
	var details []detail
	for _, key := range slices.Sorted(maps.Keys(row.Attributes)) {
		factType, value := fieldOf(key), row.Attributes[key]
		if factType != "" && values[factType] == "" {
			values[factType] = value
		} else if !strings.Contains(values[factType], value) || factType == "" {
			details = append(details, detail{label: key, value: value, group: groupOther})
		}
	}
	for _, field := range allFields() {
		if value, group := values[field.Type], groupField; value != "" {
			if field.Type == schemas.FactName {
				group = groupName
			}
			details = append(details, detail{label: field.Label, value: value, factType: field.Type, group: group})
		}
	}
	if shape := decode(row.Geometry); isOutline(shape) {
		details = append(details, detail{label: "Area", value: formatArea(spatial.Area(shape)), group: groupMeasure})
	}
	for language, name := range row.Names {
		details = append(details, detail{label: "Name (" + language + ")", value: name, group: groupTranslation})
	}
	return details
}

func formatArea(squareMetres float64) string {
	const perSquareKilometre = 1e6
	if squareMetres < perSquareKilometre/10 {
		return humanize.Comma(int64(squareMetres)) + " m²"
	}
	return humanize.CommafWithDigits(squareMetres/perSquareKilometre, 2) + " km²"
}

// fieldRank is a field's place in the order to show them in.
func fieldRank(factType schemas.FactType) int {
	return slices.IndexFunc(allFields(), func(field fields.Field) bool { return field.Type == factType })
}

var allFields = sync.OnceValue(fields.All)
