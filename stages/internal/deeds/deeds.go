// Package deeds reads a land registry's table of property transactions, and makes a record of each building that it names.
package deeds

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/placetable"
	"github.com/placegate/placegate/stages/internal/tablefile"
	"github.com/placegate/placegate/stages/internal/units"
)

// Register is a table of transactions.
type Register struct {
	// Deeds lack their CommunitySource until Settle.
	Deeds    []schemas.Deed
	Problems []schemas.Problem
	// Rows counts the rows that are not blank, and Notes lists what was assumed.
	Rows  int
	Notes []string

	source string
	// communityIDs is parallel to Deeds.
	communityIDs []string
	buildings    map[schemas.SourceID]*building
}

// building is the record of a building, with the first deed that names it.
type building struct {
	record schemas.Record
	deed   int
}

// columns also takes each spelling with "_en" after it, as bilingual registers write them.
func columns() []tablefile.Column {
	all := tablefile.Columns("transactions")
	for i, column := range all {
		all[i].Spellings = []string{column.Name + "_en"}
		for _, spelling := range column.Spellings {
			all[i].Spellings = append(all[i].Spellings, spelling, spelling+"_en")
		}
	}
	return all
}

// CheckMapping reports a mapping that names something which is no column of a register.
func CheckMapping(mapping map[string]string) error {
	return tablefile.CheckMapping(columns(), mapping)
}

func open(path string, options tablefile.Options) (*tablefile.Reader, error) {
	options.Columns, options.KeepBadRows = columns(), true
	return tablefile.Open(path, options)
}

// IsRegister reports a table whose rows say where, what and when. A feed of listings has no date of a transaction.
func IsRegister(path string, options tablefile.Options) bool {
	table, err := open(path, options)
	if err != nil {
		return false
	}
	defer table.Close()
	return hasPlace(table) && (table.Has("unit_type") || table.Has("property_type")) && table.Has("date")
}

func hasPlace(table *tablefile.Reader) bool {
	return table.Has("community") || table.Has("community_id")
}

// Read reads a register whose source ids start with a name.
func Read(ctx context.Context, path, source string, options tablefile.Options) (*Register, error) {
	table, err := open(path, options)
	if err != nil {
		return nil, err
	}
	defer table.Close()
	if !hasPlace(table) && len(table.Headers()) > 0 {
		return nil, table.MissingColumn("community")
	}
	register := &Register{source: source, buildings: map[schemas.SourceID]*building{}}
	translations, uses := translationsOf(table), map[string]int{}
	for table.Next() && ctx.Err() == nil {
		row := table.Row()
		register.Rows++
		number := placetable.Value(row.Get("id"))
		id := cmp.Or(number, "row-"+strconv.Itoa(row.Number()))
		// One transaction may cover several units, each on a row of its own.
		if uses[id]++; uses[id] > 1 {
			id += "#" + strconv.Itoa(uses[id])
		}
		register.add(row, schemas.Deed{SourceID: schemas.SourceID(source + "/" + id), Number: number}, translations)
	}
	register.Notes = table.Notes()
	return register, cmp.Or(table.Err(), ctx.Err())
}

// translationsOf finds the columns that give a building's name in another language, such as "building_name_ar", by index.
func translationsOf(table *tablefile.Reader) map[int]string {
	translations := map[int]string{}
	if !table.Has("building") {
		return translations
	}
	stem := strings.TrimSuffix(tablefile.HeaderKey(table.Headers()[table.Index("building")]), "en")
	for index, header := range table.Headers() {
		suffix, isKin := strings.CutPrefix(tablefile.HeaderKey(header), stem)
		if language := placetable.Language("name_" + suffix); isKin && language != "" && index != table.Index("building") {
			translations[index] = language
		}
	}
	return translations
}

func (r *Register) add(row *tablefile.Row, deed schemas.Deed, translations map[int]string) {
	cell := func(column string) string {
		return strings.Clone(strings.Join(strings.Fields(placetable.Value(row.Get(column))), " "))
	}
	communityID := cell("community_id")
	deed.Community = cell("community")
	if fault := row.Fault(); fault != "" {
		r.report(row, deed.SourceID, placetable.ReasonMalformedRow, fault)
		return
	}
	if communityID == "" && deed.Community == "" {
		r.report(row, deed.SourceID, placetable.ReasonEmptyRecord, "the transaction names no community")
		return
	}
	unit := units.Parse(cell("unit_type")).Or(units.Parse(cell("property_type"))).Or(units.Parse(cell("bedrooms")))
	deed.Date, deed.Kind, deed.Project = plainDate(cell("date")), cell("kind"), cell("project")
	deed.UnitType, deed.Bedrooms, deed.SizeM2 = unit.Type, unit.BedroomsColumn(), units.SizeM2(cell("size_m2"), cell("size_sqft"), "")
	deed.Price, _ = units.Amount(cell("price"))
	if name := cell("building"); names.Fold(name) != "" {
		// A building's id must not depend on which rows a night's file has.
		id := fmt.Sprintf("%s:%s", slug(cmp.Or(communityID, deed.Community)), slug(name))
		deed.BuildingSource = schemas.SourceID(r.source + "/" + id)
		if r.buildings[deed.BuildingSource] == nil {
			record := schemas.Record{SourceID: deed.BuildingSource, Source: r.source, ID: id, Name: name, Type: string(schemas.TypeBuilding)}
			record.Names = namesIn(row, translations, name)
			r.buildings[deed.BuildingSource] = &building{record: record, deed: len(r.Deeds)}
		}
	}
	r.Deeds, r.communityIDs = append(r.Deeds, deed), append(r.communityIDs, communityID)
}

func (r *Register) report(row *tablefile.Row, id schemas.SourceID, reason schemas.Reason, detail string) {
	r.Problems = append(r.Problems, schemas.Problem{SourceID: id, Reason: reason, Detail: row.Position().String() + ": " + detail})
}

func namesIn(row *tablefile.Row, translations map[int]string, main string) map[string]string {
	byLanguage := map[string]string{}
	for index, language := range translations {
		if name := strings.Join(strings.Fields(placetable.Value(row.Cell(index))), " "); name != "" && name != main {
			byLanguage[language] = name
		}
	}
	return byLanguage
}

func slug(text string) string {
	return strings.ReplaceAll(names.Fold(text), " ", "-")
}

// plainDate drops the time from an ISO date, and the ".0" from a year. In other forms, nothing says which part is the day.
func plainDate(text string) string {
	day := text[:min(len(text), len(time.DateOnly))]
	if _, err := time.Parse(time.DateOnly, day); err == nil {
		return day
	}
	return strings.TrimSuffix(text, ".0")
}

// CommunityIDs returns the distinct ids by which the register cites communities.
func (r *Register) CommunityIDs() []string {
	ids := slices.Compact(slices.Sorted(slices.Values(r.communityIDs)))
	return slices.DeleteFunc(ids, func(id string) bool { return id == "" })
}

// Settle takes the record that each of CommunityIDs stands for, where one is known, and returns the records of the buildings.
func (r *Register) Settle(cited map[string]schemas.SourceID) []schemas.Record {
	for i, id := range r.communityIDs {
		r.Deeds[i].CommunitySource = cited[id]
		// Any other id may be a whole source id or an entity id, which only the graph can tell.
		if cited[id] == "" && (r.Deeds[i].Community == "" || strings.Contains(id, "/") || strings.HasPrefix(id, "loc_")) {
			r.Deeds[i].CommunitySource = schemas.SourceID(id)
		}
	}
	var records []schemas.Record
	for _, id := range slices.Sorted(maps.Keys(r.buildings)) {
		record, first := r.buildings[id].record, &r.Deeds[r.buildings[id].deed]
		record.Parent = cmp.Or(string(first.CommunitySource), first.Community)
		records = append(records, record)
	}
	return records
}
