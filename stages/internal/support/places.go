package support

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/hours"
	"github.com/placegate/placegate/stages/internal/osmdata"
	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/tagrules"
)

const (
	hoursKey = "opening_hours"
	// chainBranches is how many places must share a name to be a chain with no brand tag.
	chainBranches = 3
)

var columnFields = map[string]schemas.FactType{
	publication.PlaceColumn: schemas.FactName, publication.StreetColumn: "address",
	publication.HoursColumn: hoursKey, publication.WebsiteColumn: "website",
}

// cellIn returns a row's cell in the column with a name, or "".
func cellIn(block *publication.Block, row int, column string) string {
	if at := slices.Index(block.Columns, column); at >= 0 {
		return publication.CellText(block.Rows[row][at])
	}
	return ""
}

func (n *note) checkPlaces(block *publication.Block, path string, evidence [][]string) {
	for row := range block.Rows {
		home := n.cited(block.EvidenceIDs[row])
		for column, name := range block.Columns {
			cell, source := publication.CellText(block.Rows[row][column]), n.cited(evidence[row][column])
			if cell == "" {
				continue
			}
			n.report.Cells++
			err := fmt.Errorf("no record has a field called %q", name)
			if field, isField := fields.Get(columnFields[name]); isField {
				err = n.records.supports(source, n.records.entities[home], field, cell)
			} else if name == publication.FeaturesColumn {
				err = n.supportsLabels(source, block, row)
			}
			if err != nil {
				n.fail(cellPath(path, row, column), "%q cites %s, but %v", cell, source, err)
			}
		}
	}
}

// supportsLabels wants a tag for each label. Those that follow from hours follow from the row's, which is checked too.
func (n *note) supportsLabels(source schemas.SourceID, block *publication.Block, row int) error {
	shownHours := cellIn(block, row, publication.HoursColumn)
	var tags osmdata.Tags
	branded := false
	if o := n.records.objects[source]; o != nil {
		for _, tag := range o.Tags.Pairs {
			if tag.Key != hoursKey {
				tags = append(tags, osmdata.Tag{Key: tag.Key, Value: tag.Value})
			}
		}
		branded = o.hasBrand()
	}
	// Hours that cannot be read give no schedule, and so no label.
	schedule, _ := hours.Parse(shownHours)
	supported := tagrules.Labels(append(tags, osmdata.Tag{Key: hoursKey, Value: shownHours}), schedule)

	name := lower(cellIn(block, row, publication.PlaceColumn))
	for label := range strings.SplitSeq(cellIn(block, row, publication.FeaturesColumn), ", ") {
		switch {
		case slices.ContainsFunc(supported, func(other tagrules.Label) bool { return shows(label, other.Text) }):
		case label == "Chain" && (branded || n.records.brands[name] || n.records.namesakes[name] >= chainBranches):
		case label == "Chain":
			return errors.New("it has no brand tag, and too few places share its name")
		case label == "Independent" && branded:
			return errors.New("it has a brand tag")
		case label != "Independent":
			return fmt.Errorf("none of its tags gives %q", label)
		}
	}
	return nil
}

func (o *object) hasBrand() bool {
	for _, key := range []string{"brand:wikidata", "brand"} {
		if brand := lower(o.Tags.Get(key)); brand != "" {
			return brand != "no" && brand != "none"
		}
	}
	return false
}

var coverageFigures = regexp.MustCompile(
	`opening hours for (\d+) of (\d+), a website for (\d+) of (\d+) and a street address for (\d+) of (\d+)\.$`)

// checkCoverage cannot count the places that are not shown, which have no evidence. It wants the figures of the table
// `notes`, and that they leave room for both the filled and the empty cells that are shown.
func (n *note) checkCoverage(block *publication.Block, path string) {
	figures := coverageFigures.FindStringSubmatch(block.Text)
	at := slices.IndexFunc(n.Blocks, func(other publication.Block) bool { return other.ID == publication.PlacesBlock })
	if figures == nil || at < 0 {
		n.fail(path+".text", "this is not a statement of coverage")
		return
	}
	table, all := &n.Blocks[at], int(n.row.Places)
	for i, field := range []struct {
		column string
		known  int32
	}{
		{publication.HoursColumn, n.row.WithHours}, {publication.WebsiteColumn, n.row.WithWebsite}, {publication.StreetColumn, n.row.WithStreet},
	} {
		filled, known := 0, int(field.known)
		for row := range table.Rows {
			if cellIn(table, row, field.column) != "" {
				filled++
			}
		}
		said, of := figures[1+2*i], figures[2+2*i]
		if said != strconv.Itoa(known) || of != strconv.Itoa(all) || filled > known || len(table.Rows)-filled > all-known {
			n.fail(path+".text", "it gives %s of %s for %s, but the release counts %d of %d, and the table shows %d of %d",
				said, of, field.column, known, all, filled, len(table.Rows))
		}
	}
}
