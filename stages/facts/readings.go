package facts

import (
	"bytes"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/factfile"
	"github.com/placegate/placegate/stages/internal/provenance"
)

// readResearch reads the research stage's tables as the fact file that they render to, so that they pass the same checks.
func (s *stage) readResearch() ([]provenance.Document, error) {
	readings, err := pipeline.Collect(pipeline.Read(s.env, schemas.Readings))
	if err != nil {
		return nil, err
	}
	file := newFactFile(Source{Path: factfile.ResearchPath, Name: schemas.ResearchSource})
	documents := map[schemas.DocumentID]*schemas.Document{}
	for _, reading := range readings {
		documents[reading.DocumentID] = nil
		if reading.Crop != "" {
			file.crops[factfile.CropPath(reading.Crop)] = reading.Crop
		}
	}
	for document, err := range pipeline.Read(s.env, schemas.Documents) {
		if err != nil {
			return nil, err
		}
		if _, isCited := documents[document.ID]; isCited {
			documents[document.ID] = &document
		}
	}
	rendered, err := factfile.Render(documents, readings)
	if err != nil {
		return nil, err
	}
	content, err := factfile.Parse(factfile.ResearchPath, bytes.NewReader(rendered))
	if err != nil {
		return nil, err
	}
	return s.readContent(file, content), nil
}
