package tagrules

import (
	"sync"

	"github.com/placegate/placegate/stages/internal/embedded"
)

// NoteRules is rules/notes.yaml.
type NoteRules struct {
	Categories []Category `yaml:"categories"`
	// Areas are the tags that make a named polygon an area.
	Areas AnyOf `yaml:"areas"`
}

// Category is a kind of place that gets notes.
type Category struct {
	ID       string `yaml:"id"`
	Singular string `yaml:"singular"`
	Plural   string `yaml:"plural"`
	Tags     AnyOf  `yaml:"tags"`
	// Chains is whether its places are labelled Chain or Independent.
	Chains bool `yaml:"chains"`
}

// Notes returns the rules for notes.
var Notes = sync.OnceValue(func() NoteRules { return embedded.MustLoad[NoteRules]("rules/notes.yaml") })
