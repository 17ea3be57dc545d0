package notepage

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// stackedColumns is the width from which a phone shows each row as a card.
const stackedColumns = 3

// tableWriter adds one table to a note's page.
type tableWriter struct {
	*noteWriter
	block *publication.Block
	// evidence has the id that each cell cites. It is nil if the block cites only as a whole.
	evidence [][]string
	// labelColumn is the one that the facet hint names, or -1, and labels has each row's.
	labelColumn int
	labels      [][]string
	// official has the content id of a merchant's own note, by row.
	official map[int]string
}

func (w *noteWriter) addTable(block *publication.Block, evidence [][]string) {
	t := tableWriter{noteWriter: w, block: block, evidence: evidence}
	hinted, _ := publication.Hint[map[string]any](w.document, publication.FacetsHint)[block.ID].(string)
	if t.labelColumn = slices.Index(block.Columns, hinted); t.labelColumn >= 0 {
		for _, row := range block.Rows {
			t.labels = append(t.labels, labelsIn(publication.CellText(row[t.labelColumn])))
		}
		t.addFacets()
	}
	if block.ID == publication.PlacesBlock && !w.note.Guest {
		t.official = publication.Hint[map[int]string](w.document, publication.OfficialHint)
	}
	class := "narrow"
	if len(block.Columns) >= stackedColumns {
		class = "stacked"
	}
	w.Add(`<div class="scroll" tabindex="0"><table class="{}"><thead><tr>`, class)
	for _, column := range block.Columns {
		w.Add(`<th scope="col">{}</th>`, column)
	}
	w.Add("</tr></thead><tbody>\n")
	for row := range block.Rows {
		t.addRow(row)
	}
	w.Add("</tbody></table></div>")
}

// addFacets leaves the chips hidden, for the script to show.
func (t *tableWriter) addFacets() {
	facets := facetsOf(t.labels)
	if len(facets) == 0 {
		return
	}
	t.hasFacets = true
	t.Add(`<div class="facets" hidden><div class="chips" role="group" aria-label="Show only rows with">`)
	for _, f := range facets {
		t.Add(`<button type="button" class="chip" aria-pressed="false" value="{}"><bdi>{}</bdi> <small>{}</small></button>`,
			f.label, f.label, strconv.Itoa(f.rows))
	}
	t.Add(`</div><p class="muted" role="status" lang="en" dir="ltr"></p></div>` + "\n")
}

func (t *tableWriter) addRow(row int) {
	t.Add(`<tr><th scope="row">`)
	t.addCell(row, 0)
	if id := t.official[row]; id != "" {
		t.Add(` <a class="badge warm" href="{}">Its own word</a>`, t.href(path.Dir(t.note.Stem)+"/"+id+".html"))
	}
	t.Add(`</th>`)
	for column := 1; column < len(t.block.Columns); column++ {
		if t.block.Rows[row][column] == "" {
			t.Add(`<td></td>`)
			continue
		}
		t.Add(`<td data-label="{}">`, t.block.Columns[column])
		t.addCell(row, column)
		t.Add(`</td>`)
	}
	t.Add("</tr>\n")
}

func (t *tableWriter) addCell(row, column int) {
	switch text := publication.CellText(t.block.Rows[row][column]); {
	case column == t.labelColumn:
		for _, label := range t.labels[row] {
			t.Add(`<bdi class="label">{}</bdi> `, label)
		}
	case strings.Contains(text, "://") && webpage.SafeURL(text) != "":
		t.addLink(text, shortAddress(text))
	case t.block.Columns[column] == publication.HoursColumn:
		for rule := range strings.SplitAfterSeq(text, ";") {
			t.Add(`<bdi class="rule">{}</bdi>`, rule)
		}
	default:
		t.Add(`<bdi>{}</bdi>`, text)
	}
	if t.evidence != nil && t.citesAt(row, column) {
		t.addCitation(t.evidence[row][column])
	}
	// A curator may name a place whose other cells are still its record's.
	if t.evidence != nil && column == 0 && t.evidence[row][0] != t.block.EvidenceIDs[row] {
		t.addCitation(t.block.EvidenceIDs[row])
	}
}

// citesAt reports whether a cell shows its evidence: the first of a row does, and any that has its own.
func (t *tableWriter) citesAt(row, column int) bool {
	return column == 0 || t.evidence[row][column] != t.block.EvidenceIDs[row]
}
