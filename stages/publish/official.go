package publish

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/publication"
	"github.com/placegate/placegate/stages/internal/sourcename"
)

const (
	// merchantsCategory stands in the table `notes` for the category of an official note.
	merchantsCategory = "merchants"
	// maxClaims leaves a piece of evidence for each.
	maxClaims = 40
	// maxAboutLength fits the format's bytes in any script.
	maxAboutLength = 4000
)

var claimColumns = []string{"Subject", "As the merchant states it"}

// notClaims are the fields that say which place is meant, and nothing about it.
var notClaims = []schemas.FactType{
	schemas.FactName, schemas.FactAlias, schemas.FactEntityType, schemas.FactParent, schemas.FactLocation, fields.Category, fields.Remark,
}

// claim is something that a merchant says of itself.
type claim struct {
	label, value string
	witness
	// answered marks one from the sheet of answers, and not from a fact.
	answered bool
}

type ownerFactRow struct {
	Subject    schemas.SourceID `parquet:"subject"`
	EntityID   schemas.EntityID `parquet:"entity_id,optional"`
	FactType   schemas.FactType `parquet:"fact_type"`
	Value      string           `parquet:"value"`
	Channel    string           `parquet:"channel"`
	Region     schemas.Region   `parquet:"region"`
	SourceID   schemas.SourceID `parquet:"source_id"`
	URL        string           `parquet:"url,optional"`
	Licence    string           `parquet:"licence,optional"`
	Restricted bool             `parquet:"restricted"`
}

// readOwnersFacts gives entities the accepted facts that some sources state in the channel `owner`. What was only read on
// a merchant's website is not among them, since the merchant never asked to be spoken for.
func (g *graph) readOwnersFacts(env *pipeline.Env, sources []string) error {
	if len(sources) == 0 {
		return nil
	}
	facts, err := pipeline.Collect(pipeline.Read(env, narrowed[ownerFactRow](schemas.Facts.TableInfo),
		pipeline.Where("channel", channels.Owner), pipeline.Where("region", schemas.RegionAccept)))
	if err != nil || len(facts) == 0 {
		return err
	}
	byRecord := map[schemas.SourceID]*entity{}
	for _, e := range g.entities {
		for _, source := range e.sources {
			byRecord[source.SourceID] = e
		}
	}
	for _, fact := range facts {
		e := cmp.Or(g.byID[fact.EntityID], byRecord[fact.Subject])
		field, isField := fields.Get(fact.FactType)
		if e == nil || !isField || fact.Restricted || slices.Contains(notClaims, fact.FactType) ||
			!slices.Contains(sources, sourcename.Of(fact.SourceID)) {
			continue
		}
		if !slices.ContainsFunc(e.claims, func(c claim) bool { return c.label == field.Label && c.value == fact.Value }) {
			e.claims = append(e.claims, claim{label: field.Label, value: fact.Value, witness: witness{fact.SourceID, fact.Licence, fact.URL}})
		}
	}
	return nil
}

// officialID returns the content id of the note of an entity's own claims, or "" if it makes none.
func (e *entity) officialID() string {
	if len(e.claims) == 0 {
		return ""
	}
	return "official-" + string(e.ID)
}

// composeOfficial shows as many of a merchant's claims as the format has room for.
func composeOfficial(e *entity, options Options) draft {
	// The description comes first, so that it is the last to be cut.
	claims := slices.SortedStableFunc(slices.Values(e.claims), func(a, b claim) int { return cmp.Compare(a.label, b.label) })
	note := schemas.Note{Category: merchantsCategory, Merchant: e.ID, Places: 1}
	return fitting(note, claims[:min(len(claims), maxClaims)], func(shown []claim) publication.Document {
		return officialDocument(e, shown, options)
	})
}

func officialDocument(e *entity, claims []claim, options Options) publication.Document {
	name := shortName(e.Name)
	document := publication.Document{
		Protocol: publication.Protocol, ContentID: e.officialID(), Action: publication.Publish, Language: "en",
		Title: name + ", in its own words", Extensions: map[string]any{publication.MerchantHint: e.ID},
	}
	if category := publication.Shorten(strings.ReplaceAll(e.Category, "_", " "), publication.MaxTopicLength); category != "" {
		document.Topics = []string{category}
	}
	var sources credits
	var subjects []string
	table := publication.Block{ID: publication.ClaimsBlock, Type: publication.Table, Mode: publication.Fact, Columns: claimColumns}
	for _, c := range claims {
		sources.add(c.witness)
		item := c.ownEvidence(name, e.ID, options.Links)
		if document.FindEvidence(item.ID) < 0 {
			document.Evidence = append(document.Evidence, item)
		}
		if c.label == aboutLabel {
			document.Blocks = append(document.Blocks, publication.Block{
				ID: "about", Type: publication.Quote, Mode: publication.Opinion, EvidenceIDs: []string{item.ID},
				Text: publication.Shorten(c.value, maxAboutLength),
			})
			continue
		}
		subjects = append(subjects, c.label)
		table.Rows = append(table.Rows, []any{c.label, publication.Shorten(c.value, publication.MaxCellLength)})
		table.EvidenceIDs = append(table.EvidenceIDs, item.ID)
	}
	document.Summary = fmt.Sprintf("What %s says about itself.", name)
	if len(table.Rows) > 0 {
		document.Blocks = append(document.Blocks, table)
		document.Summary = fmt.Sprintf("What %s says about itself: %s.", name, strings.Join(slices.Compact(subjects), ", "))
	}
	statement := "The merchant's own claims, which nobody has checked. Compiled by placegate from " + sources.after(attribution) + "."
	document.Origin = &publication.Origin{
		Kind: publication.Official, RepresentedEntity: name, Statement: publication.Shorten(statement, maxCreditLength),
	}
	return document
}

func (c claim) ownEvidence(name string, merchant schemas.EntityID, links map[string]string) publication.Evidence {
	item := c.offTheMap(name, links)
	item.ID = evidenceID(string(merchant), string(c.id)+item.URL)
	return item
}
