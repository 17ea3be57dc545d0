package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/publication"
)

const wholeMarketID = "market"

// placeColumns start with the fields of a place, in order.
var placeColumns = []string{
	publication.PlaceColumn, publication.StreetColumn, publication.HoursColumn, publication.WebsiteColumn, publication.FeaturesColumn,
}

const (
	licenceEvidence = "openstreetmap"
	attribution     = "© OpenStreetMap contributors, ODbL 1.0"
	// maxCreditLength leaves room for the rest of the origin's statement.
	maxCreditLength = 960
	// stampBytes is room for the revision and the dates, which a draft gets later: about 40 for each piece of evidence.
	stampBytes = 40 * (publication.MaxEvidence + 1)
)

// draft is a note that has no revision and no dates yet, so it is the same every night that its places are.
type draft struct {
	note     schemas.Note
	document publication.Document
	// undated is the document's text.
	undated []byte
}

func newDraft(note schemas.Note, document publication.Document) draft {
	note.ContentID, note.Action, note.Title = document.ContentID, document.Action, cmp.Or(document.Title, note.Title)
	// Text and whole numbers always have a JSON form.
	undated, _ := publication.Encode(document)
	return draft{note, document, undated}
}

// fitting returns the draft with the most of some items, and at least one, that the format has room for.
func fitting[Item any](note schemas.Note, items []Item, document func([]Item) publication.Document) draft {
	for {
		d := newDraft(note, document(items))
		if len(items) <= 1 || d.fits() {
			return d
		}
		items = items[:len(items)-1]
	}
}

func (d *draft) fits() bool {
	extensions, _ := publication.Encode(d.document.Extensions)
	return len(d.undated)+stampBytes <= publication.MaxBytes &&
		len(d.document.Evidence) <= publication.MaxEvidence && len(extensions) <= publication.MaxExtensionBytes
}

func coverageOf(places []*place) publication.Coverage {
	count := func(field int) (found int32) {
		for _, p := range places {
			if p.cells[field] != "" {
				found++
			}
		}
		return found
	}
	return publication.Coverage{
		Places:  int32(len(places)),
		Hours:   count(hoursField),
		Website: count(websiteField),
		Street:  count(streetField),
	}
}

// composer writes the note of one subject.
type composer struct {
	subject
	options  Options
	credits  credits
	coverage publication.Coverage
	chains   map[string]bool
}

// compose shows as many places as the options allow and the format has room for.
func compose(s subject, options Options) draft {
	c := composer{subject: s, options: options, coverage: coverageOf(s.ranked), chains: chainKeys(s.ranked)}
	c.credits.addSubject(s)
	note := schemas.Note{
		Category:    s.category.ID,
		Area:        s.area.id,
		Places:      c.coverage.Places,
		WithHours:   c.coverage.Hours,
		WithWebsite: c.coverage.Website,
		WithStreet:  c.coverage.Street,
	}
	return fitting(note, pick(s.ranked, options.Places, options.BrandCap), c.document)
}

func (c *composer) document(shown []*place) publication.Document {
	table := publication.Block{ID: publication.PlacesBlock, Type: publication.Table, Mode: publication.Fact, Columns: placeColumns}
	for _, p := range shown {
		table.Rows = append(table.Rows, c.row(p))
	}
	evidence, citations := cite(shown, c.options.Links)
	for _, item := range evidence {
		table.EvidenceIDs = append(table.EvidenceIDs, item.ID)
	}
	aboutTheData := table.EvidenceIDs
	if c.credits.osm {
		evidence = append(evidence, publication.Evidence{ID: licenceEvidence, URL: "https://www.openstreetmap.org/copyright", Label: attribution})
		aboutTheData = []string{licenceEvidence}
	}
	sources := publication.Shorten(c.credits.after("OpenStreetMap data, "+attribution), maxCreditLength)

	return publication.Document{
		Protocol:  publication.Protocol,
		ContentID: c.category.ID + "-" + cmp.Or(c.area.slug, wholeMarketID),
		Action:    publication.Publish,
		Title:     capitalize(c.category.Plural) + " in " + c.area.name,
		Summary:   c.summary(shown),
		Language:  "en",
		Topics:    []string{c.category.Plural, publication.Shorten(c.area.name, publication.MaxTopicLength)},
		Origin:    &publication.Origin{Kind: publication.Web, Statement: "Compiled by placegate from " + sources + "."},
		Blocks: append([]publication.Block{
			table,
			{ID: publication.CoverageBlock, Type: publication.Text, Mode: publication.Fact, EvidenceIDs: aboutTheData, Text: c.coverageText()},
			{ID: "method", Type: publication.Text, Mode: publication.Analysis, EvidenceIDs: aboutTheData, Text: c.methodText()},
		}, c.questionsBlock(shown, aboutTheData)...),
		Evidence:   evidence,
		Extensions: c.hints(shown, citations),
	}
}

func (c *composer) hints(shown []*place, citations map[string]publication.Citation) map[string]any {
	hints := map[string]any{
		publication.FacetsHint:   map[string]any{publication.PlacesBlock: publication.FeaturesColumn},
		publication.CoverageHint: c.coverage,
	}
	if len(citations) > 0 {
		hints[publication.CellsHint] = citations
	}
	official := map[int]string{}
	for row, p := range shown {
		if p.official != "" {
			official[row] = p.official
		}
	}
	if len(official) > 0 {
		hints[publication.OfficialHint] = official
	}
	return hints
}

func (c *composer) row(p *place) []any {
	labels := slices.Clone(p.labels)
	switch {
	case c.category.Chains && c.chains[p.brandKey]:
		labels = append(labels, "Chain")
	case c.category.Chains:
		labels = append(labels, "Independent")
	}
	var row []any
	for _, cell := range slices.Concat(p.cells[:], []string{strings.Join(labels, ", ")}) {
		row = append(row, publication.Shorten(cell, publication.MaxCellLength))
	}
	return row
}

func (c *composer) summary(shown []*place) string {
	text := fmt.Sprintf("The %d most fully described of the %s", len(shown), c.counted())
	if len(shown) == len(c.ranked) {
		text = "The " + c.counted()
	}
	text += fmt.Sprintf(" that %s in %s.", c.credits.have(), c.area.name)
	if !c.category.Chains || len(shown) == 1 {
		return text
	}
	independents := 0
	for _, p := range shown {
		if !c.chains[p.brandKey] {
			independents++
		}
	}
	return text + fmt.Sprintf(" Independent: %d of the %d shown.", independents, len(shown))
}

func (c *composer) counted() string {
	if len(c.ranked) == 1 {
		return "one named " + c.category.Singular
	}
	return fmt.Sprintf("%d named %s", len(c.ranked), c.category.Plural)
}

func (c *composer) coverageText() string {
	gives := "It gives"
	if len(c.credits.others) > 0 {
		gives = "They give"
	}
	return fmt.Sprintf("%s %s in %s. %s opening hours for %d of %d, a website for %d of %[6]d and a street address for %[8]d of %[6]d.",
		capitalize(c.credits.have()), c.counted(), c.area.name, gives, c.coverage.Hours, c.coverage.Places, c.coverage.Website, c.coverage.Street)
}

func (c *composer) methodText() string {
	text := "Places are ranked by how complete their record is, not by how good they are. "
	if c.category.Chains {
		text += fmt.Sprintf("A brand gets at most %d rows while others are left to show. Chain means that a place has a brand tag, "+
			"or shares its name with at least %d others here. ", c.options.BrandCap, chainBranches-1)
	}
	if len(c.credits.others) > 0 {
		text += "A cell that does not come from the linked record has evidence of its own. "
	}
	return text + "Each feature comes from a tag on the linked record. A missing feature or an empty cell means unknown, not absent."
}

// idOf makes a source id fit the format's ids, which have no slash.
func idOf(id schemas.SourceID) string {
	return strings.ReplaceAll(string(id), "/", "-")
}

func capitalize(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToTitle(first)) + text[size:]
}
