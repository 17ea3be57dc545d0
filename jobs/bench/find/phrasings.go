package main

import (
	"bytes"
	"embed"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
)

//go:embed phrasings
var phrasingFiles embed.FS

// everydayWords are the plain names of things, which both halves use. phrasings/everyday.yaml describes the fields.
type everydayWords struct {
	Kinds      map[string][]string
	Cuisines   map[string][]string
	Features   []featureWords
	Landmarks  []string
	Shorthands map[string]string
}

type featureWords struct {
	Label, Key string
	Says       []string
}

func (w *everydayWords) feature(label string) featureWords {
	return w.Features[slices.IndexFunc(w.Features, func(f featureWords) bool { return f.Label == label })]
}

// phrasings are one half's sentences and paraphrases. phrasings/tune.yaml describes the fields.
type phrasings struct {
	Frames struct {
		Browse, Request, Answer, Add, Agree, Shrug, Withdraw, Replace []string
		GiveUp                                                        []string `yaml:"give_up"`
	}
	Clauses                   map[slot][]string
	Times                     map[string][]string
	Kinds, Cuisines, Features map[string][]string
}

func loadPhrasings[Content any](name string) (*Content, error) {
	text, err := phrasingFiles.ReadFile("phrasings/" + name + ".yaml")
	if err != nil {
		return nil, err
	}
	decoder, content := yaml.NewDecoder(bytes.NewReader(text)), new(Content)
	decoder.KnownFields(true)
	if err := decoder.Decode(content); err != nil {
		return nil, fmt.Errorf("phrasings/%s.yaml: %w", name, err)
	}
	return content, nil
}
