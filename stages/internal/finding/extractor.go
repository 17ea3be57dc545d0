package finding

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/factfile"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/grounding"
	"github.com/placegate/placegate/stages/internal/llm"
	"github.com/placegate/placegate/stages/internal/names"
)

// The reasons of this package's problems, beside those of package llm.
const (
	ReasonPartlyRead schemas.Reason = "partly_read"
	ReasonBadValue   schemas.Reason = "bad_model_value"
)

// Limits on one document.
const (
	mostTextBytes = 256 << 10
	mostSubjects  = 200
)

// Pages draws the pages of a PDF. A doctext.Reader is one.
type Pages interface {
	PageImage(ctx context.Context, document []byte, page int) ([]byte, error)
	CropBox(ctx context.Context, document []byte, page int, box doctext.Box) ([]byte, error)
}

// Options are what an Extractor works with. Each may be left out.
type Options struct {
	Gazetteer *Gazetteer
	// Developers are the names of those that the gazetteer may not know yet.
	Developers []string
	// Model reads text, and Vision the pages that Reader draws.
	Model, Vision *llm.Client
	Reader        Pages
	// Accuracy is a user's own measurements. For each method that it has, it replaces the shipped ones.
	Accuracy Accuracy
}

// Extractor reads documents. It is safe for concurrent use.
type Extractor struct {
	options Options
}

// New returns an extractor.
func New(options Options) *Extractor {
	return &Extractor{options}
}

// Read returns what a document states, each value once. A model's failure is a problem, and leaves what the rules found.
// Pass the findings of all documents through Unify.
func (e *Extractor) Read(ctx context.Context, source Source) ([]Finding, []schemas.Problem, error) {
	r := e.start(source)
	if err := r.readByRules(); err != nil {
		return nil, nil, err
	}
	if err := r.readByModels(ctx); err != nil {
		return nil, nil, err
	}
	return r.findings, r.problems, nil
}

// reading is the work on one document.
type reading struct {
	Options
	Source
	sentences []sentence
	// evidence is all that a snippet may be from.
	evidence  grounding.Text
	pageTexts []grounding.Text
	// replies, if it is set, keeps what models answered, by request.
	replies  map[string]answer
	subjects []*subject
	findings []Finding
	problems []schemas.Problem
}

func (e *Extractor) start(source Source) *reading {
	r := &reading{Options: e.options, Source: source}
	document := &r.Document
	if len(document.Text) > mostTextBytes {
		r.problem(ReasonPartlyRead, "only the first %d KiB of its text were read for facts", mostTextBytes>>10)
		document.Text = document.Text[:max(strings.LastIndexAny(document.Text[:mostTextBytes], " \n"), 0)]
	}
	r.evidence = Evidence(document)
	r.sentences = sentencesOf(document.Text)
	// A page's main text often leaves out its headline. That of a PDF is not printed, so no crop could show it.
	if !strings.Contains(document.Text, document.Title) && !strings.Contains(document.Text, "\f") && len(document.Title) < mostSentenceBytes {
		r.sentences = append(sentencesOf(document.Title), r.sentences...)
	}
	return r
}

// Evidence returns what the facts stage looks for a document's snippets in.
func Evidence(document *schemas.Document) grounding.Text {
	return grounding.NewText(factfile.TextOf(document))
}

func (r *reading) readByRules() error {
	if r.About != nil {
		place := &subject{name: r.About.Name, entity: r.About.Entity}
		r.subjects = []*subject{place}
		r.readOwnMarkup(place)
		r.readOwnText(place)
		return nil
	}
	r.findSubjects()
	r.readMarkup()
	return r.readSentences()
}

func (r *reading) problem(reason schemas.Reason, format string, values ...any) {
	r.problems = append(r.problems, schemas.Problem{
		SourceID: DocumentSource(r.Document.ID), Reason: reason, Detail: fmt.Sprintf(format, values...),
	})
}

// DocumentSource returns the source id of a document, for problems.
func DocumentSource(id schemas.DocumentID) schemas.SourceID {
	return schemas.SourceID(schemas.ResearchSource + "/document/" + string(id))
}

// state records what a rule has read, unless grounding would refuse it.
func (r *reading) state(place *subject, found Finding) {
	field, _ := fields.Get(found.Field)
	value, err := field.Normalise(found.Value)
	if found.Value = value; err == nil && r.isNew(place, found) && r.isGrounded(found) {
		r.add(place, found)
	}
}

func (r *reading) isGrounded(found Finding) bool {
	field, _ := fields.Get(found.Field)
	return r.evidence.Check(field, found.Value, found.Snippet, found.Crop != nil) == nil
}

// isNew reports a value that has not been read yet. Surer methods run first.
func (r *reading) isNew(place *subject, found Finding) bool {
	field, _ := fields.Get(found.Field)
	return !slices.ContainsFunc(place.stated[found.Field], func(value string) bool {
		// "2028-Q4" adds to "2028".
		isFiner := found.Field == fields.DeliveryDate && len(found.Value) > len(value)
		return field.Agree(value, found.Value) && names.WrittenIn(value) == names.WrittenIn(found.Value) && !isFiner ||
			value == found.Value
	})
}

func (r *reading) add(place *subject, found Finding) {
	found.Subject, found.Entity, found.Document = place.name, place.entity, r.Document.ID
	found.Accuracy = r.Accuracy.of(r.readerOf(found.Method), found.Field)
	if found.Field == schemas.FactName && names.WrittenIn(found.Value) == "arabic" {
		found.Language = cmp.Or(arabicScriptLanguage(r.Document.Language), "ar")
	}
	if place.stated == nil {
		place.stated = map[schemas.FactType][]string{}
	}
	// An invented quote must not keep out a later, true one.
	if !found.Method.IsModel() || r.isGrounded(found) {
		place.stated[found.Field] = append(place.stated[found.Field], found.Value)
	}
	r.findings = append(r.findings, found)
}

// arabicScriptLanguage returns a document's language if it is another that is written in Arabic letters.
func arabicScriptLanguage(tag string) string {
	if language, _, _ := strings.Cut(tag, "-"); slices.Contains([]string{"fa", "ur", "ps", "ku"}, language) {
		return language
	}
	return ""
}
