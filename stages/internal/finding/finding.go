// Package finding reads what documents state about places: from schema.org markup, by the patterns of data/research, and
// through a model if there is one. It scores nothing. See docs/reading.md.
package finding

import (
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/names"
)

// Method is the way in which a value was read. Accuracy is measured for each.
type Method string

// The methods.
const (
	// MethodMarkup reads schema.org markup.
	MethodMarkup Method = "markup"
	// MethodLaunch reads the name in a launch sentence, or in a title that the text bears out.
	MethodLaunch Method = "launch"
	// MethodGazetteer reads the name of a known area or developer.
	MethodGazetteer Method = "gazetteer"
	// MethodPattern reads a value where there is no doubt which place is meant.
	MethodPattern Method = "pattern"
	// MethodContext reads a name given in passing, or a value whose place is inferred from the sentences before it.
	MethodContext Method = "context"
	MethodModel   Method = "model"
	MethodVision  Method = "vision"
)

// Finding is one value that a document states for a field of a place.
type Finding struct {
	// Subject is the place's name as the document writes it. It is a document's text, so never use it as an id: use Key.
	Subject string
	// Entity is set if the gazetteer knows one place of that name. A launch gives its name even then, since the place
	// may be known from that launch alone.
	Entity schemas.EntityID
	Field  schemas.FactType
	// Value is normalised. Language is set on a name in the script of one language.
	Value, Language string
	// Snippet is to be looked for in the document's Evidence. That of a model is as the model gave it.
	Snippet string
	// Page counts from 1. It is 0 where nothing may be cropped: a document without pages, or a quote that fails grounding,
	// which a crop would ground.
	Page int
	// Crop is a PNG image, set by MethodVision alone.
	Crop   []byte
	Method Method
	// Accuracy is the measured share of such findings that are right.
	Accuracy float64
	Document schemas.DocumentID
	// Demotion is the bits that the reviewer takes off, and Reason says why.
	Demotion float64
	Reason   string
}

// Key returns what the spellings of a subject share. It holds letters, digits and hyphens alone.
func Key(subject string) string {
	return strings.ReplaceAll(strings.TrimPrefix(names.Fold(subject), "the "), " ", "-")
}

// Subject is a place that a document is known to be about.
type Subject struct {
	Entity schemas.EntityID
	Name   string
}

// Source is a document to read.
type Source struct {
	Document schemas.Document
	// Bytes returns the stored file. It is called only to show a PDF's pages to a vision model, and may be nil.
	Bytes func() ([]byte, error)
	// About is the POI whose own site this is. Every finding then has it as its subject.
	About *Subject
}
