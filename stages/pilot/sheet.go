package pilot

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/sheet"
	"github.com/placegate/placegate/stages/internal/spatial"
)

const (
	// candidateLetters name a row's candidates. A spreadsheet would take "1,3" for a number, but leaves letters alone.
	candidateLetters = "ABCDEFGH"
	nameSeparator    = " | "
)

func candidateColumn(letter rune) string {
	return "candidate_" + string(letter)
}

// labelSheet is the form for blind labelling. Every row asks which boundary, if any, is its node, and lists candidates in
// order of id. So a row shows neither its region nor the scorer's choice, and its answer serves any scorer.
type labelSheet struct {
	selection *selection
	surfaces  []*spatial.Surface
	trials    []*trial
}

// render writes a row for each node that is drawn. Each cell starts with our own words, so none needs an apostrophe.
func (s labelSheet) render(drawn []bool, seed int64) ([]byte, error) {
	header := []string{"node_id", "node", "node_url", "same_as", "labelled_by", "note"}
	for _, letter := range candidateLetters {
		header = append(header, candidateColumn(letter), candidateColumn(letter)+"_url")
	}
	var form sheet.Sheet
	for _, name := range header {
		form.Columns = append(form.Columns, sheet.Column{Header: name})
	}
	for _, i := range s.shuffled(drawn, seed) {
		node := s.selection.nodes[i]
		row := []string{string(node.SourceID), "place=" + node.Tags.Get("place") + ": " + showNames(node), refOf(node).URL(), "", "", ""}
		for _, j := range s.candidates(i) {
			boundary := s.selection.boundaries[j]
			text := fmt.Sprintf("%s (level %d, %s): %s", boundary.SourceID, boundary.AdminLevel, s.whereabouts(node, j), showNames(boundary))
			row = append(row, text, refOf(boundary).URL())
		}
		form.Rows = append(form.Rows, row)
	}
	var text bytes.Buffer
	err := form.WriteCSV(&text)
	return text.Bytes(), err
}

// shuffled orders the drawn nodes by a hash of its own. That of the draw would put the largest region first.
func (s labelSheet) shuffled(drawn []bool, seed int64) []int {
	var nodes []int
	lots := map[int]string{}
	for i, node := range s.selection.nodes {
		if drawn[i] {
			lot := sha256.Sum256(fmt.Appendf(nil, "sheet:%d:%s", seed, node.SourceID))
			nodes, lots[i] = append(nodes, i), string(lot[:])
		}
	}
	slices.SortFunc(nodes, func(a, b int) int { return cmp.Compare(lots[a], lots[b]) })
	return nodes
}

// candidates returns every scorer's shortlist for a node and, while there is room, the boundaries around it.
func (s labelSheet) candidates(node int) []int {
	var listed []int
	add := func(boundary int) {
		if len(listed) < len(candidateLetters) && !slices.Contains(listed, boundary) {
			listed = append(listed, boundary)
		}
	}
	for _, trial := range s.trials {
		for _, candidate := range trial.shortlists[node] {
			add(candidate.boundary)
		}
	}
	point, located := pointOf(s.selection.nodes[node])
	for boundary, surface := range s.surfaces {
		if located && surface != nil && surface.Contains(point) {
			add(boundary)
		}
	}
	slices.Sort(listed)
	return listed
}

func (s labelSheet) whereabouts(node *schemas.Place, boundary int) string {
	switch point, located := pointOf(node); {
	case !located || s.surfaces[boundary] == nil:
		return "shape unknown"
	case s.surfaces[boundary].Contains(point):
		return "node inside"
	default:
		return fmt.Sprintf("node %.2f km outside", s.surfaces[boundary].DistanceToBoundary(point)/1000)
	}
}

func pointOf(place *schemas.Place) (spatial.Point, bool) {
	if place.Lon == nil || place.Lat == nil {
		return spatial.Point{}, false
	}
	return spatial.Point{Lon: *place.Lon, Lat: *place.Lat}, true
}

// showNames also replaces semicolons, at which a spreadsheet in many locales would start a cell.
func showNames(place *schemas.Place) string {
	names := strings.ReplaceAll(strings.Join(namesOf(place), nameSeparator), ";", nameSeparator)
	return cmp.Or(oneLine(names), "(no name)")
}

func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(letter rune) bool { return unicode.IsSpace(letter) || unicode.IsControl(letter) }), " ")
}
