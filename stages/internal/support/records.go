package support

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/publication"
)

// The parts of the release's rows that the check reads.
type (
	object struct {
		SourceID       schemas.SourceID       `parquet:"source_id"`
		Tags           schemas.Tags           `parquet:"tags"`
		GeometryStatus schemas.GeometryStatus `parquet:"geometry_status"`
	}
	tableRow struct {
		SourceID   schemas.SourceID  `parquet:"source_id"`
		Name       string            `parquet:"name,optional"`
		Address    string            `parquet:"address,optional"`
		Postcode   string            `parquet:"postcode,optional"`
		Phone      string            `parquet:"phone,optional"`
		Website    string            `parquet:"website,optional"`
		Wikidata   string            `parquet:"wikidata,optional"`
		Attributes map[string]string `parquet:"attributes"`
		Restricted bool              `parquet:"restricted"`
	}
	entityRow struct {
		ID     schemas.EntityID `parquet:"id"`
		Name   string           `parquet:"name,optional"`
		Extent schemas.Extent   `parquet:"extent"`
	}
)

// records are what the cited sources say. Each map is by the source's id as a locator can hold it.
type records struct {
	objects map[schemas.SourceID]*object
	rows    map[schemas.SourceID]*tableRow
	// facts are by the document that states them.
	facts   map[schemas.SourceID][]schemas.Fact
	answers map[schemas.SourceID][]schemas.MerchantAnswer
	entries map[schemas.SourceID]*schemas.Entry
	// entities has the entity of every record, cited or not.
	entities map[schemas.SourceID]schemas.EntityID
	// namesakes counts the market's places by name, and brands has the brands that OSM tags. Both are in lower case.
	namesakes map[string]int
	brands    map[string]bool
	// shapeless are the cited areas that have no outline in force.
	shapeless map[schemas.SourceID]bool
}

// readTable yields nothing for a table that is newer than the release.
func readTable[Row any](dir string, table schemas.TableInfo, filters ...pipeline.Filter) iter.Seq2[Row, error] {
	if _, err := os.Stat(filepath.Join(dir, table.FileName())); errors.Is(err, fs.ErrNotExist) {
		return func(func(Row, error) bool) {}
	}
	return pipeline.ReadTable(dir, schemas.Table[Row]{TableInfo: table}, filters...)
}

// asCited returns an id as a locator spells it, with single spaces.
func asCited(id schemas.SourceID) schemas.SourceID {
	return schemas.SourceID(publication.Shorten(string(id), publication.MaxCellLength))
}

func lower(name string) string {
	return strings.ToLower(norm.NFC.String(plain(name)))
}

func readRecords(dir string, cited map[schemas.SourceID]bool, ledger []schemas.Entry) (*records, error) {
	r := &records{
		objects: map[schemas.SourceID]*object{}, rows: map[schemas.SourceID]*tableRow{}, facts: map[schemas.SourceID][]schemas.Fact{},
		answers: map[schemas.SourceID][]schemas.MerchantAnswer{}, entries: map[schemas.SourceID]*schemas.Entry{},
		entities: map[schemas.SourceID]schemas.EntityID{}, namesakes: map[string]int{}, brands: map[string]bool{},
		shapeless: map[schemas.SourceID]bool{},
	}
	for i := range ledger {
		r.entries[schemas.SourceID(schemas.LedgerSource+"/"+string(ledger[i].ID))] = &ledger[i]
	}
	outlined, tagged := map[schemas.EntityID]bool{}, map[string]int{}
	err := errors.Join(
		pipeline.Each(readTable[object](dir, schemas.Places.TableInfo), func(row object) {
			if name := row.Tags.Get("name"); name != "" {
				tagged[lower(name)]++
			}
			if brand := row.Tags.Get("brand"); brand != "" {
				r.brands[lower(brand)] = true
			}
			if cited[row.SourceID] {
				r.objects[row.SourceID] = new(row)
			}
		}),
		pipeline.Each(readTable[tableRow](dir, schemas.Records.TableInfo), func(row tableRow) {
			if id := asCited(row.SourceID); cited[id] {
				r.rows[id] = new(row)
			}
		}),
		pipeline.Each(readTable[schemas.Fact](dir, schemas.Facts.TableInfo), func(fact schemas.Fact) {
			if id := asCited(fact.SourceID); r.objects[id] == nil && r.rows[id] == nil && (cited[id] || cited[asCited(fact.Subject)]) {
				r.facts[id] = append(r.facts[id], fact)
			}
		}),
		pipeline.Each(readTable[schemas.MerchantAnswer](dir, schemas.MerchantAnswers.TableInfo), func(answer schemas.MerchantAnswer) {
			r.answers[asCited(answer.SourceID)] = append(r.answers[asCited(answer.SourceID)], answer)
		}),
		pipeline.Each(readTable[schemas.Source](dir, schemas.Sources.TableInfo), func(source schemas.Source) {
			r.entities[asCited(source.SourceID)] = source.EntityID
		}),
		pipeline.Each(readTable[entityRow](dir, schemas.Entities.TableInfo, pipeline.Present("name")), func(row entityRow) {
			r.namesakes[lower(row.Name)]++
			outlined[row.ID] = row.Extent == schemas.ExtentOutline
		}),
	)
	if len(outlined) == 0 {
		// The oldest releases have notes and no graph.
		r.namesakes = tagged
	}
	for id, o := range r.objects {
		broken := o.GeometryStatus == schemas.GeometryIncomplete || o.GeometryStatus == schemas.GeometryInvalid
		r.shapeless[id] = broken && !outlined[r.entities[id]]
	}
	return r, err
}
