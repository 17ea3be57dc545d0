package finding

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
)

// Samples are labelled documents, with the places that are known when they are read.
type Samples struct {
	Known   []knownPlace `yaml:"known"`
	Samples []Sample     `yaml:"samples"`
}

type knownPlace struct {
	Name      string             `yaml:"name"`
	Aliases   []string           `yaml:"aliases"`
	Type      schemas.EntityType `yaml:"type"`
	Developer string             `yaml:"developer"`
	Parent    string             `yaml:"parent"`
	Status    string             `yaml:"status"`
}

// Sample is a document with all that it states.
type Sample struct {
	ID      string   `yaml:"id"`
	Title   string   `yaml:"title"`
	Text    string   `yaml:"text"`
	Markup  []string `yaml:"markup"`
	Channel string   `yaml:"channel"`
	Family  string   `yaml:"family"`
	// File is a PDF, an image or a page, in place of Text. Whoever reads the samples loads it, and sets Content and MediaType.
	File      string `yaml:"file"`
	Content   []byte `yaml:"-"`
	MediaType string `yaml:"-"`
	// About is the name of the POI whose own site this is.
	About  string  `yaml:"about"`
	Places []label `yaml:"places"`
}

// label holds the values of a place's fields. The key "known" marks a place whose name need not be found.
type label map[schemas.FactType]values

const knownKey schemas.FactType = "known"

// values is one value, or a list.
type values []string

// UnmarshalYAML implements yaml.Unmarshaler.
func (v *values) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*v = values{node.Value}
		return nil
	}
	return node.Decode((*[]string)(v))
}

// ParseSamples reads a file of samples, and normalises their labels.
func ParseSamples(text []byte) (Samples, error) {
	var samples Samples
	if err := decodeYAML(text, &samples); err != nil {
		return Samples{}, err
	}
	for i, sample := range samples.Samples {
		for _, place := range sample.Places {
			if err := place.normalise(sample.About != ""); err != nil {
				return Samples{}, fmt.Errorf("sample %d (%s): %w", i+1, sample.ID, err)
			}
		}
	}
	return samples, nil
}

func (l label) normalise(isOwnSite bool) error {
	if len(l[schemas.FactName]) == 0 && !isOwnSite {
		return errors.New("a place needs a name")
	}
	for _, factType := range slices.Sorted(maps.Keys(l)) {
		if factType == knownKey {
			continue
		}
		field, err := fields.Find(factType)
		for i := 0; err == nil && i < len(l[factType]); i++ {
			l[factType][i], err = field.Normalise(l[factType][i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Gazetteer returns the known places. Each has its name as its id.
func (s Samples) Gazetteer() (*Gazetteer, error) {
	var places []Place
	for _, known := range s.Known {
		places = append(places, Place{
			ID: schemas.EntityID(known.Name), Type: known.Type, Names: append([]string{known.Name}, known.Aliases...),
			Developer: schemas.EntityID(known.Developer), Parent: schemas.EntityID(known.Parent), Status: known.Status,
			Announced: known.Status == "announced",
		})
	}
	return NewGazetteer(places)
}

// Source returns the sample as a document to read.
func (s Sample) Source() Source {
	source := Source{
		Document: schemas.Document{
			ID: schemas.DocumentID(s.ID), Title: s.Title, Text: s.Text, Markup: s.Markup, Channel: cmp.Or(s.Channel, "web"),
			Family: s.Family, MediaType: s.MediaType,
		},
		Bytes: func() ([]byte, error) { return s.Content, nil },
	}
	if s.About != "" {
		source.About = &Subject{Name: s.About}
	}
	return source
}
