package stories

import (
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
)

// ruleFile is data/news/rules.yaml.
type ruleFile struct {
	Topics []struct {
		ID, Label string
	}
	PressFolders []string `yaml:"press_folders"`
	// Weights are in bits, by term and level.
	Weights map[string]map[string]float64
	Model   struct {
		System string
		// Answer is the JSON Schema of one answer.
		Answer string
	}
}

var rules = sync.OnceValue(func() ruleFile { return embedded.MustLoad[ruleFile]("news/rules.yaml") })

// term panics for a level that the rules lack, since it would silently weigh nothing.
func term(name, level string) schemas.Term {
	weight, found := rules().Weights[name][level]
	if !found {
		panic("data/news/rules.yaml has no weight for " + name + ": " + level)
	}
	return schemas.Term{Name: name, Level: level, Weight: weight}
}
