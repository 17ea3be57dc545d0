package notepage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/webpage"
)

// modes give each mode's name, the class of its badge, and what it means.
var modes = map[string]struct{ name, tone, meaning string }{
	publication.Fact:     {"Fact", "good", "As the evidence states it"},
	publication.Analysis: {"Analysis", "", "Reasoning from the evidence"},
	publication.Opinion:  {"Opinion", "warm", "Someone's view"},
	publication.Fiction:  {"Fiction", "alert", "Made up"},
}

// headings name the blocks of the notes that placegate composes. The format gives a block no title.
var headings = map[string]string{
	publication.PlacesBlock: "Places", publication.CoverageBlock: "How much is known", publication.QuestionsBlock: "Worth asking",
	publication.ClaimsBlock: "What it says", "method": "How this list was made", "about": "In its own words",
}

var mediaNames = map[string]string{"image": "View the image", "audio": "Listen", "video": "Watch the video"}

func (w *noteWriter) addBlock(block *publication.Block) {
	mode, cells := modes[block.Mode], w.document.CellEvidence(block)
	w.Add(`<section class="block card" id="block-{}" data-mode="{}"><header>`, block.ID, block.Mode)
	if heading := headings[block.ID]; heading != "" && !w.note.Guest {
		w.Add(`<h2>{}</h2>`, heading)
	}
	w.Add(`<span class="badge {}" title="{}">{}</span>`, mode.tone, mode.meaning, mode.name)
	if cells == nil && len(block.EvidenceIDs) > 0 {
		w.Add(`<span class="cites">Evidence `)
		for i, id := range block.EvidenceIDs {
			if !slices.Contains(block.EvidenceIDs[:i], id) {
				w.addCitation(id)
			}
		}
		w.Add(`</span>`)
	}
	w.Add(`</header>`+"\n"+`<div lang="{}" dir="{}">`, w.document.Language, webpage.Direction(w.document.Language))
	switch block.Type {
	case publication.Text:
		w.addCoverage(block)
		w.addParagraphs(block.Text)
	case publication.Quote:
		w.Add("<blockquote>")
		w.addParagraphs(block.Text)
		w.Add("</blockquote>")
	case publication.Table:
		w.addTable(block, cells)
	case publication.Chart:
		w.addChart(block)
	case publication.Media:
		w.Add(`<p>{}</p><p class="media" lang="en">`, block.Alt)
		w.addLink(block.URL, mediaNames[block.MediaType]+" at "+cmp.Or(hostOf(block.URL), "its address"))
		w.Add("</p>")
	}
	w.Add("</div></section>\n")
}

func (w *noteWriter) addParagraphs(text string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			w.Add("<p>{}</p>", line)
		}
	}
}

// addCoverage draws the figures that the block of that name states.
func (w *noteWriter) addCoverage(block *publication.Block) {
	if block.ID != publication.CoverageBlock || w.note.Guest {
		return
	}
	coverage := publication.Hint[publication.Coverage](w.document, publication.CoverageHint)
	w.Add(`<div class="coverage" aria-hidden="true">`)
	for _, field := range []struct {
		label string
		known int32
	}{{"Hours", coverage.Hours}, {"Website", coverage.Website}, {"Street", coverage.Street}} {
		share := percent(float64(field.known), float64(coverage.Places), 0)
		w.Add(`<div><b>{}</b> {}`, share, field.label)
		w.addBar(share)
		w.Add(`</div>`)
	}
	w.Add(`</div>`)
}

// addChart is a table, so that it reads aloud. Its bars start at zero.
func (w *noteWriter) addChart(block *publication.Block) {
	longest := slices.MaxFunc(block.Points, func(a, b publication.Point) int { return cmp.Compare(a.Value, b.Value) }).Value
	w.Add(`<table class="chart"><caption>{}</caption><tbody>`, block.Unit)
	for _, point := range block.Points {
		w.Add(`<tr><th scope="row">{}</th><td>`, point.Label)
		w.addBar(percent(point.Value, longest, 1))
		w.Add(`</td><td class="number">{}</td></tr>`+"\n", publication.CellText(point.Value))
	}
	w.Add(`</tbody></table>`)
}

func (w *noteWriter) addBar(share string) {
	w.Add(`<svg class="bar" aria-hidden="true"><rect width="{}" height="100%"/></svg>`, share)
}

func percent(part, whole float64, decimals int) string {
	if whole == 0 {
		return "0%"
	}
	return strconv.FormatFloat(100*(part/whole), 'f', decimals, 64) + "%"
}
