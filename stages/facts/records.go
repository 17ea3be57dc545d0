package facts

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/factscore"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/provenance"
	"github.com/placegate/placegate/stages/internal/spatial"
	"github.com/placegate/placegate/stages/internal/tablefile"
)

// record is an OSM object or a row of a table.
type record interface {
	id() schemas.SourceID
	named() bool
	// source returns a statement with all but its value and snippet.
	source() factscore.Statement
	// says returns the tags or cells that state a field.
	says(field *fields.Field) []saying
}

// saying is a text that may hold several values, with the words to quote for it.
type saying struct {
	text, snippet string
}

func quoted(key, value string) []saying {
	if value == "" {
		return nil
	}
	return []saying{{value, key + "=" + value}}
}

func located(lon, lat *float64) []saying {
	if lon == nil || lat == nil {
		return nil
	}
	return quoted(string(schemas.FactLocation), fields.FormatLocation(spatial.Point{Lon: *lon, Lat: *lat}))
}

// records yields OSM's named places, those of its unnamed ones that are held, and the rows of the tables.
func (s *stage) records() iter.Seq2[record, error] {
	return func(yield func(record, error) bool) {
		objects := schemas.Table[osmObject]{TableInfo: schemas.Places.TableInfo}
		for object, err := range pipeline.Read(s.env, objects, pipeline.Present("name")) {
			if !yield(&object, err) {
				return
			}
		}
		if unnamed := s.unreadObjects(); len(unnamed) > 0 {
			for object, err := range pipeline.Read(s.env, objects, pipeline.Where("source_id", unnamed...)) {
				if !yield(&object, err) {
					return
				}
			}
		}
		keys := headerKeys{}
		for row, err := range pipeline.Read(s.env, schemas.Table[tableColumns]{TableInfo: schemas.Records.TableInfo}) {
			if !yield(&tableRow{row, keys}, err) {
				return
			}
		}
	}
}

func (s *stage) unreadObjects() []schemas.SourceID {
	var ids []schemas.SourceID
	for id, record := range s.held {
		if _, isOSM := osmdata.ParseRef(id); isOSM && record == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// osmObject is some columns of schemas.Place.
type osmObject struct {
	SourceID    schemas.SourceID `parquet:"source_id"`
	Category    string           `parquet:"category,optional,dict"`
	CategoryKey string           `parquet:"category_key,optional,dict"`
	Name        string           `parquet:"name,optional"`
	Tags        schemas.Tags     `parquet:"tags"`
	Lon         *float64         `parquet:"lon"`
	Lat         *float64         `parquet:"lat"`
}

func (o *osmObject) id() schemas.SourceID { return o.SourceID }
func (o *osmObject) named() bool          { return o.Name != "" }

func (o *osmObject) source() factscore.Statement {
	ref, _ := osmdata.ParseRef(o.SourceID)
	return factscore.Statement{
		Subject: o.SourceID, Source: o.SourceID, URL: ref.URL(), Licence: schemas.OSMLicence,
		Channel: channels.OSM, Lineage: provenance.Lineage{Family: channels.OSM},
	}
}

func (o *osmObject) says(field *fields.Field) []saying {
	switch field.Type {
	case schemas.FactLocation:
		return located(o.Lon, o.Lat)
	case fields.Category:
		// "building=yes" names no category.
		if o.Category == "yes" {
			return nil
		}
		return quoted(o.CategoryKey, o.Category)
	}
	var found []saying
	for _, pattern := range field.Tags {
		if found = append(found, o.match(pattern)...); len(found) > 0 && !field.Many {
			break
		}
	}
	return found
}

// match reads one of the patterns that data/facts/fields.yaml explains.
func (o *osmObject) match(pattern string) (found []saying) {
	if prefix, isPrefix := strings.CutSuffix(pattern, "*"); isPrefix {
		for _, tag := range o.Tags.Pairs {
			if rest, has := strings.CutPrefix(tag.Key, prefix); has && (tag.Value == "yes" || tag.Value == "only") {
				found = append(found, saying{rest, tag.Key + "=" + tag.Value})
			}
		}
		return found
	}
	if firstKey, secondKey, isPair := strings.Cut(pattern, "+"); isPair {
		if first, second := o.Tags.Get(firstKey), o.Tags.Get(secondKey); first != "" && second != "" {
			found = []saying{{first + " " + second, firstKey + "=" + first + ", " + secondKey + "=" + second}}
		}
		return found
	}
	key, wanted, isExact := strings.Cut(pattern, "=")
	if value := o.Tags.Get(key); !isExact || value == wanted {
		return quoted(key, value)
	}
	return nil
}

// tableColumns is some columns of schemas.Record.
type tableColumns struct {
	SourceID   schemas.SourceID  `parquet:"source_id"`
	Source     string            `parquet:"source,dict"`
	Name       string            `parquet:"name,optional"`
	Type       string            `parquet:"type,optional,dict"`
	Parent     string            `parquet:"parent,optional"`
	Lon        *float64          `parquet:"lon"`
	Lat        *float64          `parquet:"lat"`
	Address    string            `parquet:"address,optional"`
	Postcode   string            `parquet:"postcode,optional"`
	Phone      string            `parquet:"phone,optional"`
	Website    string            `parquet:"website,optional"`
	Category   string            `parquet:"category,optional,dict"`
	Wikidata   string            `parquet:"wikidata,optional"`
	Attributes map[string]string `parquet:"attributes"`
	Channel    string            `parquet:"channel,optional,dict"`
	Family     string            `parquet:"family,optional,dict"`
	Licence    string            `parquet:"licence,optional,dict"`
	Restricted bool              `parquet:"restricted"`
}

// headerKeys remembers tablefile.HeaderKey, which every row would otherwise work out again.
type headerKeys map[string]string

func (k headerKeys) of(header string) string {
	key, known := k[header]
	if !known {
		key = tablefile.HeaderKey(header)
		k[header] = key
	}
	return key
}

type tableRow struct {
	tableColumns
	keys headerKeys
}

func (r *tableRow) id() schemas.SourceID { return r.SourceID }
func (r *tableRow) named() bool          { return r.Name != "" }

func (r *tableRow) source() factscore.Statement {
	return factscore.Statement{
		Subject: r.SourceID, Source: r.SourceID, Licence: r.Licence, Restricted: r.Restricted,
		Channel: cmp.Or(r.Channel, channels.Table), Lineage: provenance.Of(cmp.Or(r.Family, r.Source)),
	}
}

func (r *tableRow) says(field *fields.Field) []saying {
	if field.Type == schemas.FactLocation {
		return located(r.Lon, r.Lat)
	}
	var found []saying
	for _, column := range field.Columns {
		if found = append(found, r.cell(column)...); len(found) > 0 && !field.Many {
			break
		}
	}
	return found
}

func (r *tableRow) cell(column string) []saying {
	if value, isColumn := r.column(column); isColumn {
		return quoted(column, value)
	}
	var headers []string
	for header := range r.Attributes {
		if r.keys.of(header) == r.keys.of(column) {
			headers = append(headers, header)
		}
	}
	if len(headers) == 0 {
		return nil
	}
	header := slices.Min(headers)
	return quoted(header, r.Attributes[header])
}

func (c *tableColumns) column(name string) (string, bool) {
	switch name {
	case "name":
		return c.Name, true
	case "type":
		return c.Type, true
	case "parent":
		return c.Parent, true
	case "address":
		return c.Address, true
	case "postcode":
		return c.Postcode, true
	case "phone":
		return c.Phone, true
	case "website":
		return c.Website, true
	case "category":
		return c.Category, true
	case "wikidata":
		return c.Wikidata, true
	}
	return "", false
}
