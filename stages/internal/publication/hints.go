package publication

import (
	"encoding/json"
	"slices"
)

// The names in a note that its readers rely on.
const (
	PlacesBlock    = "places"
	CoverageBlock  = "coverage"
	QuestionsBlock = "questions"
	ClaimsBlock    = "claims"

	PlaceColumn    = "Place"
	StreetColumn   = "Street"
	HoursColumn    = "Hours as tagged"
	WebsiteColumn  = "Website"
	FeaturesColumn = "Features as tagged"

	// FacetsHint gives, by block id, the column of comma-separated labels that a reader can filter by.
	FacetsHint = "newsroom.facets"
	// CoverageHint is a Coverage.
	CoverageHint = "placegate.coverage"
	// CellsHint gives a Citation by evidence id.
	CellsHint = "placegate.cells"
	// OfficialHint gives, by the number of a row of places, the content id of that merchant's own note.
	OfficialHint = "placegate.official"
	// MerchantHint is the entity id of the merchant whose claims a note holds.
	MerchantHint = "placegate.merchant"
)

// Coverage counts over all of an area's places. Those shown are the most complete, so counting them would mislead.
type Coverage struct {
	Places  int32 `json:"places"`
	Hours   int32 `json:"hours"`
	Website int32 `json:"website"`
	Street  int32 `json:"street"`
}

// Citation says which cells of the table of places a piece of evidence is for.
type Citation struct {
	// Row counts from 0.
	Row     int      `json:"row"`
	Columns []string `json:"columns"`
}

// Hint returns an extension of a document, or the zero value if it is absent or of another shape.
func Hint[Value any](d *Document, key string) Value {
	value, isTyped := d.Extensions[key].(Value)
	if isTyped || d.Extensions[key] == nil {
		return value
	}
	var decoded Value
	if text, err := json.Marshal(d.Extensions[key]); err != nil || json.Unmarshal(text, &decoded) != nil {
		return value
	}
	return decoded
}

// CellEvidence returns the id of the evidence of each cell of a table that placegate composed, or nil for any other block.
func (d *Document) CellEvidence(block *Block) [][]string {
	composed := block.ID == PlacesBlock && d.Extensions[CoverageHint] != nil || block.ID == ClaimsBlock && d.Extensions[MerchantHint] != nil
	if !composed || len(block.Rows) == 0 || len(block.EvidenceIDs) < len(block.Rows) {
		return nil
	}
	cited := make([][]string, len(block.Rows))
	for row := range cited {
		cited[row] = slices.Repeat(block.EvidenceIDs[row:row+1], len(block.Columns))
	}
	citations := Hint[map[string]Citation](d, CellsHint)
	for _, id := range block.EvidenceIDs[len(block.Rows):] {
		citation := citations[id]
		for _, name := range citation.Columns {
			if column := slices.Index(block.Columns, name); column >= 0 && citation.Row >= 0 && citation.Row < len(cited) {
				cited[citation.Row][column] = id
			}
		}
	}
	return cited
}

// FindEvidence returns the position of the evidence with an id, or -1.
func (d *Document) FindEvidence(id string) int {
	return slices.IndexFunc(d.Evidence, func(item Evidence) bool { return item.ID == id })
}
