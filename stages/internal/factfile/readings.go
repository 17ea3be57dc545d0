package factfile

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
)

// ResearchPath is where a release holds the research stage's readings as a fact file.
const ResearchPath = "research/facts.jsonl"

// CropPath returns the path by which a rendered fact file refers to the crop with a hash.
func CropPath(hash string) string {
	return "crops/" + hash + ".png"
}

// Render returns readings as a fact file. Each document that states something comes before its first fact.
func Render(documents map[schemas.DocumentID]*schemas.Document, readings []schemas.Reading) ([]byte, error) {
	var content bytes.Buffer
	lines := json.NewEncoder(&content)
	lines.SetEscapeHTML(false)
	written := map[schemas.DocumentID]bool{}
	for i := range readings {
		if document := documents[readings[i].DocumentID]; document != nil && !written[document.ID] {
			written[document.ID] = true
			if err := lines.Encode(documentLine(document)); err != nil {
				return nil, err
			}
		}
		if err := lines.Encode(factLine(&readings[i])); err != nil {
			return nil, err
		}
	}
	return content.Bytes(), nil
}

// TextOf returns all of a document that a snippet may be from. Markup is part of what a page says.
func TextOf(document *schemas.Document) string {
	return strings.Join(append([]string{document.Title, document.Text}, document.Markup...), "\n")
}

func documentLine(document *schemas.Document) Document {
	// JSON may take six bytes for one of the text.
	const mostTextBytes = MaxLineBytes / 8
	text := TextOf(document)
	line := Document{
		ID: Scalar(document.ID), Title: document.Title, Text: text[:min(len(text), mostTextBytes)], Channel: document.Channel,
		Family: document.Family, Tier: document.Tier, Licence: document.Licence,
	}
	if isWebAddress(document.URL) {
		line.URL = document.URL
	}
	if dated := document.Date(); !dated.IsZero() {
		line.Date = dated.Format(time.DateOnly)
	}
	if document.Restricted {
		line.Redistributable = new(false)
	}
	for _, link := range document.Links {
		line.Cites = append(line.Cites, Scalar(link))
	}
	return line
}

func factLine(reading *schemas.Reading) Fact {
	const shownDigits = 3
	line := Fact{
		Subject: Scalar(reading.Subject), Field: reading.FactType, Value: Scalar(reading.Value), Language: reading.Language,
		Document: Scalar(reading.DocumentID), Snippet: reading.Snippet, Reason: reading.Reason,
		Confidence: Scalar(strconv.FormatFloat(reading.Accuracy, 'g', shownDigits, 64)),
	}
	if reading.Crop != "" {
		line.Crop = CropPath(reading.Crop)
	}
	if reading.Demotion > 0 {
		line.Demotion = json.Number(strconv.FormatFloat(reading.Demotion, 'g', shownDigits, 64))
	}
	return line
}
