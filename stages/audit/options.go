package audit

import (
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/sampling"
)

// Options say how to draw.
type Options struct {
	// Seed picks the draw.
	Seed int64 `yaml:"seed"`
	// Accept, Review and Reject are how many verdicts to draw from each region, for each fact type.
	Accept int `yaml:"accept"`
	Review int `yaml:"review"`
	Reject int `yaml:"reject"`
	// Entailed, Demoted and Collapsed are how many to draw for the questions of those names.
	Entailed  int `yaml:"entailed"`
	Demoted   int `yaml:"demoted"`
	Collapsed int `yaml:"collapsed"`
	// Twice is the share of the samples that two people label.
	Twice float64 `yaml:"twice"`
	// Types overrides the sizes for single fact types.
	Types map[schemas.FactType]Override `yaml:"types"`
}

// Override is the sample sizes of one fact type. Those that are nil stay as they are.
type Override struct {
	Accept    *int `yaml:"accept"`
	Review    *int `yaml:"review"`
	Reject    *int `yaml:"reject"`
	Entailed  *int `yaml:"entailed"`
	Demoted   *int `yaml:"demoted"`
	Collapsed *int `yaml:"collapsed"`
}

// DefaultOptions returns a draw whose regions have the sample sizes of the Living Map's pilot.
func DefaultOptions() Options {
	plan := sampling.DefaultPlan()
	return Options{
		Seed: plan.Seed, Accept: plan.Accept, Review: plan.Review, Reject: plan.Reject,
		Entailed: plan.Entailed, Demoted: plan.Demoted, Collapsed: plan.Collapsed, Twice: plan.Twice,
	}
}

// Validate reports sizes that make no sense.
func (o Options) Validate() error {
	return o.plan().Validate()
}

func (o Options) plan() sampling.Plan {
	plan := sampling.Plan{Seed: o.Seed, Sizes: o.sizes(Override{}), Twice: o.Twice, Types: map[schemas.FactType]sampling.Sizes{}}
	for factType, override := range o.Types {
		plan.Types[factType] = o.sizes(override)
	}
	return plan
}

func (o Options) sizes(own Override) sampling.Sizes {
	pick := func(override *int, usual int) int {
		if override != nil {
			return *override
		}
		return usual
	}
	return sampling.Sizes{
		Accept: pick(own.Accept, o.Accept), Review: pick(own.Review, o.Review), Reject: pick(own.Reject, o.Reject),
		Entailed: pick(own.Entailed, o.Entailed), Demoted: pick(own.Demoted, o.Demoted), Collapsed: pick(own.Collapsed, o.Collapsed),
	}
}
