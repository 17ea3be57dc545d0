package research

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/critic"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/factfile"
	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/llm"
	"github.com/placegate/placegate/stages/internal/replay"
)

// prepareReaders makes the extractor and the reviewer.
func (n *night) prepareReaders() (err error) {
	if n.gazetteer, err = finding.LoadGazetteer(n.env); err != nil {
		return err
	}
	options := finding.Options{Gazetteer: n.gazetteer, Reader: n.reader}
	for _, developer := range n.options.Developers {
		options.Developers = append(options.Developers, developer.Name)
	}
	if options.Accuracy, err = n.readAccuracy(); err != nil {
		return err
	}
	n.budget = &llm.Budget{MaxTokens: n.options.Budget.Tokens, MaxCost: n.options.Budget.Cost}
	connect := func(endpoint schemas.Endpoint) *llm.Client {
		client, fault := llm.New(endpoint, llm.Options{Store: n.store, Budget: n.budget, Log: n.env.Log})
		err = errors.Join(err, fault)
		return client
	}
	models := n.options.Models
	options.Model, options.Vision, n.reviewer = connect(models.Extractor), connect(models.Vision), connect(models.Reviewer)
	for _, reader := range []schemas.Endpoint{models.Extractor, models.Vision} {
		if !reader.IsZero() && !models.Reviewer.IsZero() && llm.SameFamily(reader, models.Reviewer) {
			n.env.Log.Warn("the reviewer is of the same family as a model that it checks, so it will miss the errors that they share",
				"reviewer", models.Reviewer.Model, "model", reader.Model)
		}
	}
	n.extractor = finding.New(options)
	return err
}

func (n *night) readAccuracy() (finding.Accuracy, error) {
	if n.options.Accuracy == "" {
		return nil, nil
	}
	kept, err := n.env.Input(n.options.Accuracy)
	if err != nil {
		return nil, err
	}
	text, err := os.ReadFile(kept)
	if err != nil {
		return nil, err
	}
	accuracy, err := finding.ParseAccuracy(text)
	if err != nil {
		return nil, &pipeline.InputError{File: n.options.Accuracy, Err: err, Remedy: "measure it again, as docs/reading.md says"}
	}
	return accuracy, nil
}

// readShelf reads the documents again each night, since the gazetteer grows. Models' replies are recorded, so they cost once.
func (n *night) readShelf(ctx context.Context) error {
	due, err := n.dueDocuments()
	if err != nil {
		return err
	}
	task := n.env.Begin("documents", int64(len(due)))
	defer task.Done()
	for _, document := range due {
		if err := cmp.Or(ctx.Err(), n.read(ctx, document)); err != nil {
			return err
		}
		task.Advance(1)
	}
	return nil
}

func (n *night) read(ctx context.Context, document *held) (err error) {
	source := finding.Source{Document: document.Document, Bytes: document.bytes}
	if document.OwnerID != "" {
		owner := n.atlas.find(document.OwnerID, "")
		if owner == nil {
			return nil
		}
		source.About = &finding.Subject{Entity: owner.ID, Name: owner.Name}
	} else if document.Channel == channels.Owner {
		source.About = n.ownerAt(document.URL)
	}
	document.findings, document.problems, err = n.extractor.Read(ctx, source)
	return err
}

// ownerAt returns the one business whose website holds a page that a source has collected as an owner's word, or nil.
func (n *night) ownerAt(address string) *finding.Subject {
	if n.allOwnSites == nil {
		n.allOwnSites = n.atlas.ownSites()
	}
	var owner *finding.Subject
	for id, site := range n.allOwnSites {
		if crawl.OnSite(address, site) {
			if owner != nil {
				return nil
			}
			owner = &finding.Subject{Entity: id, Name: n.atlas.places[id].Name}
		}
	}
	return owner
}

// currentOwnPages returns the pages of the last reading of each business's website. After a move, the old site is silent.
func (n *night) currentOwnPages() map[schemas.DocumentID]bool {
	current := map[schemas.DocumentID]bool{}
	for _, row := range n.answeredSites() {
		for _, id := range row.DocumentIDs {
			current[id] = true
		}
	}
	return current
}

// readings joins what the documents state, has it reviewed, and crops the pages that it is on.
func (n *night) readings(ctx context.Context) ([]schemas.Reading, error) {
	var findings []finding.Finding
	var documents []schemas.Document
	current := n.currentOwnPages()
	for _, document := range n.inOrder() {
		if len(document.findings) > 0 && (document.OwnerID == "" || current[document.ID]) {
			findings, documents = append(findings, document.findings...), append(documents, document.Document)
		}
	}
	findings, problems, err := critic.Review(ctx, critic.Case{
		Findings: finding.Unify(findings, n.gazetteer), Documents: documents, Gazetteer: n.gazetteer, Model: n.reviewer, AsOf: n.env.AsOf,
	})
	if err != nil {
		return nil, err
	}
	n.problems = append(n.problems, problems...)
	readings := make([]schemas.Reading, len(findings))
	for i, found := range findings {
		crop, err := n.crop(ctx, found)
		if err != nil {
			return nil, err
		}
		readings[i] = schemas.Reading{
			Subject: n.subjectOf(found), FactType: found.Field, Value: found.Value, Language: found.Language, DocumentID: found.Document,
			Snippet: found.Snippet, Page: int32(found.Page), Crop: crop, Method: string(found.Method), Accuracy: found.Accuracy,
			Demotion: found.Demotion, Reason: found.Reason,
		}
	}
	slices.SortStableFunc(readings, func(a, b schemas.Reading) int {
		return cmp.Or(cmp.Compare(a.Subject, b.Subject), cmp.Compare(a.DocumentID, b.DocumentID))
	})
	return readings, nil
}

// subjectOf keeps the key under which a place was announced, since its record, and so its id, lasts only while that has a name.
func (n *night) subjectOf(found finding.Finding) string {
	switch keys, own := n.atlas.keys[found.Entity], finding.Key(found.Subject); {
	case len(keys) == 0:
		return found.Place()
	case slices.Contains(keys, own):
		return own
	default:
		return slices.Min(keys)
	}
}

// crop returns the hash of an image of the region that states a finding, or "" if there is none. Each is recorded, a blank
// one too, so that a quiet night does not start the PDF engine.
func (n *night) crop(ctx context.Context, found finding.Finding) (string, error) {
	if len(found.Crop) > 0 {
		return n.keepCrop("crop "+replay.Hash(found.Crop), found.Crop)
	}
	document := n.shelf[found.Document]
	if found.Page == 0 {
		return "", nil
	}
	request := fmt.Sprintf("crop of %s, page %d, at %s", document.SHA256, found.Page, replay.Hash([]byte(found.Snippet)))
	image, err := n.store.Get(request)
	if err != nil {
		var file []byte
		if file, err = document.bytes(); err != nil {
			return "", fmt.Errorf("the evidence store has lost the document %s: %w", document.ID, err)
		}
		image, err = n.reader.Crop(ctx, file, found.Page, found.Snippet)
		if err != nil && !errors.Is(err, doctext.ErrNoSnippet) && doctext.ReasonOf(err) == "" {
			return "", err
		}
	}
	return n.keepCrop(request, image)
}

func (n *night) keepCrop(request string, image []byte) (string, error) {
	hash, err := n.store.Put(request, image)
	if err != nil || len(image) == 0 {
		return "", err
	}
	if n.cropped[hash] {
		return hash, nil
	}
	n.cropped[hash] = true
	return hash, n.env.WriteFile(path.Join(path.Dir(factfile.ResearchPath), factfile.CropPath(hash)), image)
}

// writeFactFile writes the readings in the form that another market can take as a source.
func (n *night) writeFactFile(readings []schemas.Reading) error {
	content, err := factfile.Render(n.documents(), readings)
	if err != nil {
		return err
	}
	return n.env.WriteFile(factfile.ResearchPath, content)
}
