// Package publication builds and validates documents in the agent-publication/0.1 format.
package publication

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Protocol is the version of the format.
const Protocol = "agent-publication/0.1"

// The actions of a document.
const (
	Publish = "publish"
	Retract = "retract"
)

// The types of block.
const (
	Text      = "text"
	Quote     = "quote"
	Table     = "table"
	Chart     = "chart"
	Media     = "media"
	Component = "component"
)

// The modes of a block.
const (
	Fact     = "fact"
	Analysis = "analysis"
	Opinion  = "opinion"
	Fiction  = "fiction"
)

// The kinds of origin that placegate writes.
const (
	Web      = "web"
	Official = "official"
)

// The limits that a writer must keep to. Lengths are in UTF-16 units.
const (
	MaxBytes          = 32768
	MaxExtensionBytes = 4096
	MaxBlocks         = 30
	MaxEvidence       = 50
	MaxTopicLength    = 60
	MaxLabelLength    = 200
	MaxCellLength     = 1000
	MaxURLLength      = 2048
	MaxTextLength     = 8000
)

// Document is one revision of a publication.
type Document struct {
	Protocol   string         `json:"protocol"`
	ContentID  string         `json:"contentId"`
	Revision   int64          `json:"revision"`
	Action     string         `json:"action"`
	Reason     string         `json:"reason,omitempty"`
	Title      string         `json:"title,omitempty"`
	Summary    string         `json:"summary,omitempty"`
	Language   string         `json:"language,omitempty"`
	Topics     []string       `json:"topics,omitempty"`
	Origin     *Origin        `json:"origin,omitempty"`
	Blocks     []Block        `json:"blocks,omitempty"`
	Evidence   []Evidence     `json:"evidence,omitzero"`
	Extensions map[string]any `json:"extensions,omitempty"`
}

// Origin says where a document's material came from.
type Origin struct {
	Kind              string `json:"kind"`
	Statement         string `json:"statement"`
	RepresentedEntity string `json:"representedEntity,omitempty"`
}

// Evidence is a source that blocks can cite.
type Evidence struct {
	ID          string `json:"id"`
	URL         string `json:"url"`
	Label       string `json:"label"`
	RetrievedAt string `json:"retrievedAt,omitempty"`
	Locator     string `json:"locator,omitempty"`
}

// Block is a piece of content. Its type says which of the fields after EvidenceIDs it has.
type Block struct {
	ID          string   `json:"id"`
	Type        string   `json:"type"`
	Mode        string   `json:"mode"`
	EvidenceIDs []string `json:"evidenceIds,omitempty"`

	Text    string   `json:"text,omitempty"`
	Columns []string `json:"columns,omitempty"`
	// Rows hold strings and float64s.
	Rows [][]any `json:"rows,omitempty"`

	ChartType string  `json:"chartType,omitempty"`
	Unit      string  `json:"unit,omitempty"`
	Points    []Point `json:"points,omitempty"`

	MediaType string `json:"mediaType,omitempty"`
	URL       string `json:"url,omitempty"`
	Alt       string `json:"alt,omitempty"`

	Component string          `json:"component,omitempty"`
	Props     json.RawMessage `json:"props,omitempty"`
	Fallback  []Block         `json:"fallback,omitempty"`
}

// Point is a bar of a chart.
type Point struct {
	Label string  `json:"label"`
	Value float64 `json:"value"`
}

// Shown returns the blocks that a reader sees: a component's fallback stands in its place.
func (d *Document) Shown() []Block {
	var shown []Block
	for _, block := range d.Blocks {
		if block.Type == Component {
			shown = append(shown, block.Fallback...)
		} else {
			shown = append(shown, block)
		}
	}
	return shown
}

// Texts returns the words of a block, apart from a table's header: its text, its cells, or its labels.
func (b *Block) Texts() []string {
	var texts []string
	for _, row := range b.Rows {
		for _, cell := range row {
			texts = append(texts, CellText(cell))
		}
	}
	for _, point := range b.Points {
		texts = append(texts, point.Label)
	}
	return slices.DeleteFunc(append(texts, b.Text, b.Alt), func(text string) bool { return text == "" })
}

// CellText returns a table's cell as a person reads it.
func CellText(cell any) string {
	if text, isText := cell.(string); isText {
		return text
	}
	// A number is finite, so it has a JSON form.
	number, _ := json.Marshal(cell)
	return string(number)
}

// Encode returns a value as one line of JSON, with no escapes but those that JSON needs, since bytes are limited.
func Encode(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return text.Bytes(), err
}

func isGap(letter rune) bool {
	return unicode.IsSpace(letter) || unicode.IsControl(letter) || letter == '\ufeff'
}

// isTidy reports whether a text's only gaps are single spaces between words, as most are.
func isTidy(text string) bool {
	afterGap := true
	for _, letter := range text {
		gap := isGap(letter)
		if gap && (afterGap || letter != ' ') {
			return false
		}
		afterGap = gap
	}
	return !afterGap
}

// Shorten returns text with single spaces, cut with an ellipsis to at most limit UTF-16 units.
func Shorten(text string, limit int) string {
	if len(text) <= limit && isTidy(text) {
		return text
	}
	text = strings.Join(strings.FieldsFunc(text, isGap), " ")
	units, cut := 0, 0
	for at, letter := range text {
		if units < limit {
			cut = at
		}
		if units += utf16.RuneLen(letter); units > limit {
			return text[:cut] + "…"
		}
	}
	return text
}
