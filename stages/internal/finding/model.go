package finding

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/llm"
)

// A model is shown up to mostParts parts of a document, each of up to mostPartBytes.
const mostPartBytes, mostParts = 6000, 8

// prompt is a task of data/research/prompts.yaml.
type prompt struct {
	System string `yaml:"system"`
	Schema string `yaml:"schema"`
}

var prompts = sync.OnceValue(func() map[string]prompt { return embedded.MustLoad[map[string]prompt]("research/prompts.yaml") })

// Request returns one of the tasks of data/research/prompts.yaml, about a text.
func Request(task, text string) llm.Request {
	const replyTokens = 1024
	return llm.Request{System: prompts()[task].System, Prompt: text, Schema: json.RawMessage(prompts()[task].Schema), MaxTokens: replyTokens}
}

// claim is what a model says that a document states. The schemas let it say no more: no channel, score or id.
type claim struct {
	Field schemas.FactType `json:"field"`
	Quote string           `json:"quote"`
	Value string           `json:"value"`
	// Box is the left, top, right and bottom of a region, in thousandths of the page.
	Box []float64 `json:"box"`
}

type reply struct {
	Places []struct {
		Name  string  `json:"name"`
		Facts []claim `json:"facts"`
	} `json:"places"`
	// Facts are those of a POI's own site.
	Facts []claim `json:"facts"`
}

type answer struct {
	reply reply
	err   error
}

func (r *reading) ask(ctx context.Context, model *llm.Client, request llm.Request, key string) (reply, error) {
	given, isKept := r.replies[key]
	if !isKept {
		_, given.err = model.Structured(ctx, request, &given.reply)
	}
	if r.replies != nil {
		r.replies[key] = given
	}
	return given.reply, given.err
}

func (r *reading) readByModels(ctx context.Context) error {
	if r.Model != nil {
		if err := r.readByModel(ctx); err != nil {
			return err
		}
	}
	if r.Vision != nil && r.Reader != nil && r.Bytes != nil && r.About == nil {
		return r.readByVision(ctx)
	}
	return nil
}

func (r *reading) readByModel(ctx context.Context) error {
	task, parts := "projects", r.parts()
	if r.About != nil {
		task = "own_site"
	}
	if len(parts) > mostParts {
		r.problem(ReasonPartlyRead, "the model read %d of its %d parts", mostParts, len(parts))
	}
	for _, part := range parts[:min(len(parts), mostParts)] {
		answer, err := r.ask(ctx, r.Model, Request(task, Quoted(part)), part)
		if err != nil {
			return r.modelFailed(err)
		}
		for _, stated := range answer.Facts {
			r.stateClaim(r.subjects[0], stated, Finding{Method: MethodModel})
		}
		for _, named := range answer.Places {
			place := r.claimedSubject(named.Name, false)
			for _, stated := range withName(named.Name, named.Facts) {
				r.stateClaim(place, stated, Finding{Method: MethodModel})
			}
		}
	}
	return nil
}

// Quoted marks a text as data for a model. The text cannot close the mark.
func Quoted(text string) string {
	return "<document>\n" + strings.ReplaceAll(text, "</", "< /") + "\n</document>"
}

// parts returns the text in pieces that end with a sentence.
func (r *reading) parts() []string {
	var parts []string
	for _, s := range r.sentences {
		if last := len(parts) - 1; last >= 0 && len(parts[last])+len(s.text) < mostPartBytes {
			parts[last] += "\n" + s.text
		} else {
			parts = append(parts, s.text)
		}
	}
	return parts
}

func (r *reading) modelFailed(err error) error {
	problem, isModels := llm.Problem(DocumentSource(r.Document.ID), err)
	if !isModels {
		return err
	}
	r.problems = append(r.problems, problem)
	return nil
}

// withName lets a place's name be its own quote where the model gave it none.
func withName(name string, claims []claim) []claim {
	if len(claims) == 0 || slices.ContainsFunc(claims, func(c claim) bool { return c.Field == schemas.FactName }) {
		return claims
	}
	return append([]claim{{Field: schemas.FactName, Quote: name, Value: name, Box: claims[0].Box}}, claims...)
}

// claimedSubject returns the subject that a model names, or nil if that is no project. A known entity is never the
// subject unless the text names it: the findings then go to a key of their own, whose name is ungrounded.
func (r *reading) claimedSubject(name string, isSeen bool) *subject {
	const mostNameBytes = 200
	name = strings.Join(strings.Fields(name), " ")
	if isGeneric(name) || len(name) > mostNameBytes || r.isDeveloper(name) || slices.ContainsFunc(r.Gazetteer.Named(name), (*Place).isArea) {
		return nil
	}
	field, _ := fields.Get(schemas.FactName)
	if !isSeen && r.evidence.Check(field, name, name, false) != nil {
		place := r.subjectFor(name, nil)
		if place != nil && len(place.namings) == 0 && len(place.stated) == 0 {
			place.isInvented = true
		}
		return place
	}
	return r.subjectFor(name, r.Gazetteer.only(name, (*Place).isProject))
}

// stateClaim passes on a claim with the model's own quote, whether or not that grounds it.
func (r *reading) stateClaim(place *subject, stated claim, found Finding) {
	const mostShown = 80
	field, known := fields.Get(stated.Field)
	if place == nil || !known || strings.TrimSpace(stated.Value) == "" {
		return
	}
	values := valuesOf(field, stated.Value)
	if len(values) == 0 {
		r.problem(ReasonBadValue, "the model gave %.*q as the %s of %.*q", mostShown, stated.Value, field.Type, mostShown, place.name)
	}
	found.Field, found.Snippet = field.Type, stated.Quote
	// A real quote is about some other place than one that the text never names.
	if place.isInvented || len(found.Snippet) > fields.MaxLength {
		found.Snippet, found.Crop = "", nil
	}
	for _, value := range values {
		one := found
		if one.Value = value; field.Type == fields.OpeningHours {
			one.Value = tidyHours(value)
		}
		if one.Snippet != "" && !field.StatedIn(one.Value, one.Snippet) {
			one.Crop = nil
		}
		if one.Crop == nil {
			one.Page = r.pageOf(field, one)
		}
		isMapped := field.Type == schemas.FactName && place.entity != "" && !r.Gazetteer.Place(place.entity).Announced
		if r.isNew(place, one) && !isMapped {
			r.add(place, one)
		}
	}
}

// pageOf returns the page whose text grounds a finding, or 0.
func (r *reading) pageOf(field fields.Field, found Finding) int {
	for i, page := range r.pages() {
		if page.Check(field, found.Value, found.Snippet, false) == nil {
			return i + 1
		}
	}
	return 0
}
