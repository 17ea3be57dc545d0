package research

import (
	"cmp"
	"context"
	"hash/crc32"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/authority"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/developers"
	"github.com/placegate/placegate/stages/internal/finding"
)

// held is a document, with what it was read to state.
type held struct {
	schemas.Document
	// ours marks one that the cascade found, which this stage writes.
	ours     bool
	bytes    func() ([]byte, error)
	findings []finding.Finding
	problems []schemas.Problem
}

// stepSource has a slash, which the name of no configured source has.
func stepSource(step schemas.Step) string {
	return schemas.ResearchSource + "/" + string(step)
}

// fillShelf takes tonight's collected documents, and those that the cascade found on earlier nights.
func (n *night) fillShelf() error {
	hold := func(document schemas.Document, ours bool) {
		n.shelf[document.ID] = &held{Document: document, ours: ours, bytes: func() ([]byte, error) {
			if document.Kind == schemas.DocumentArticle {
				return []byte(document.Text), nil
			}
			return os.ReadFile(n.env.EvidencePath(document.SHA256))
		}}
	}
	var earlier []schemas.DocumentID
	for document, err := range pipeline.ReadPrevious(n.env, schemas.Documents) {
		if err != nil {
			return err
		}
		earlier = append(earlier, document.ID)
		if strings.HasPrefix(document.Source, stepSource("")) {
			n.attribute(&document)
			hold(document, true)
		}
	}
	for document, err := range pipeline.Read(n.env, schemas.Documents) {
		if err != nil {
			return err
		}
		hold(document, false)
	}
	n.hasShrunk = slices.ContainsFunc(earlier, func(id schemas.DocumentID) bool { return n.shelf[id] == nil })
	return nil
}

// An article is read on each of its first days. If it states nothing by then, it is read once in each round of days.
const firstDays, roundDays = 3, 7

// dueDocuments returns those to read tonight, in order. With a model that is all, since one may be waiting for its budget.
func (n *night) dueDocuments() ([]*held, error) {
	if !n.options.Models.Extractor.IsZero() {
		return n.inOrder(), nil
	}
	cited, err := finding.Cited(n.env)
	recent := n.env.AsOf.AddDate(0, 0, -firstDays).Format(time.DateOnly)
	return slices.DeleteFunc(n.inOrder(), func(document *held) bool {
		hasTurn := int(crc32.ChecksumIEEE([]byte(document.ID))%roundDays) == int(n.env.AsOf.Weekday())
		return document.Kind == schemas.DocumentArticle && document.ChangedOn <= recent && !cited[document.ID] && !hasTurn
	}), err
}

// inOrder returns the documents, the newest first, which is the order in which models are paid for.
func (n *night) inOrder() []*held {
	return slices.SortedFunc(maps.Values(n.shelf), func(a, b *held) int {
		return cmp.Or(cmp.Compare(b.ChangedOn, a.ChangedOn), cmp.Compare(a.ID, b.ID))
	})
}

func (n *night) documents() map[schemas.DocumentID]*schemas.Document {
	documents := map[schemas.DocumentID]*schemas.Document{}
	for id, document := range n.shelf {
		documents[id] = &document.Document
	}
	return documents
}

// shelve adds and reads a document that the cascade has found, unless it is there already.
func (n *night) shelve(ctx context.Context, document schemas.Document, bytes func() ([]byte, error)) error {
	today := n.env.AsOf.Format(time.DateOnly)
	document.FirstSeen, document.ChangedOn = today, today
	if earlier := n.shelf[document.ID]; earlier != nil {
		document.FirstSeen, document.OwnerID = earlier.FirstSeen, cmp.Or(document.OwnerID, earlier.OwnerID)
		if earlier.SHA256 == document.SHA256 {
			if earlier.OwnerID == document.OwnerID {
				return nil
			}
			document.ChangedOn = earlier.ChangedOn
		}
	}
	n.attribute(&document)
	n.shelf[document.ID] = &held{Document: document, ours: true, bytes: bytes}
	return n.read(ctx, n.shelf[document.ID])
}

// attribute gives a found page its tier, its family and its channel, by tonight's settings.
func (n *night) attribute(document *schemas.Document) {
	crawl.Rate(document, n.rate(document.URL))
	if developer, found := developers.At(n.options.Developers, document.URL); found {
		document.Channel, document.Family = channels.Developer, developer.Name
	} else if document.OwnerID != "" {
		document.Channel = channels.Owner
	}
}

func (n *night) rate(address string) authority.Rating {
	return developers.Rate(n.options.Developers, n.rater, address)
}

// findProvenDomain picks the authoritative domain whose pages have stated the most.
func (n *night) findProvenDomain() {
	var candidates []authority.Candidate
	for _, document := range n.inOrder() {
		// The cascade's last step asks a developer, and only of its own places.
		if document.URL != "" && document.Channel != channels.Developer && len(document.findings) > 0 {
			candidates = append(candidates, authority.Candidate{URL: document.URL, Relevance: 1, Rating: n.rater.Score(document.URL)})
		}
	}
	if domains := authority.Proven(candidates, 1); len(domains) > 0 {
		n.provenDomain = domains[0]
	}
}
