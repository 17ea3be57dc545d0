package pilot

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/sampling"
)

// Scorer names a way to score a node against a boundary.
type Scorer string

// The scorers.
const (
	// ScorerEM is the Fellegi–Sunter model of the link stage.
	ScorerEM Scorer = "em"
	// ScorerPaper is 0.6 × name similarity + 0.4 × proximity.
	ScorerPaper Scorer = "paper"
)

// Options are the settings of a pilot. Start from [DefaultOptions].
type Options struct {
	// PlaceTypes are the values of the `place` tag that select a node.
	PlaceTypes []string
	// AdminLevels select the boundary relations: one level, or a range such as "8-11".
	AdminLevels string
	// Scorer is the one whose links, verdicts and samples are written. Both are measured.
	Scorer Scorer
	// Thresholds are those of ScorerEM. ScorerPaper keeps the paper's.
	Thresholds schemas.Thresholds
	// Seed picks the samples, and Accept, Review and Reject are their sizes.
	Seed                   int64
	Accept, Review, Reject int
	// Labels is the path of a filled sheet, if there is one.
	Labels string
}

// DefaultOptions returns the paper's place types and sample sizes, and puts ScorerEM at the given thresholds.
func DefaultOptions(thresholds schemas.Thresholds) Options {
	plan := sampling.DefaultPlan()
	return Options{
		PlaceTypes: []string{"suburb", "neighbourhood", "quarter"}, AdminLevels: "8-11", Scorer: ScorerEM, Thresholds: thresholds,
		Seed: plan.Seed, Accept: plan.Accept, Review: plan.Review, Reject: plan.Reject,
	}
}

// placeType also keeps a type from changing the meaning of an Overpass query.
var placeType = regexp.MustCompile(`^[\pL\d_-]+$`)

// Validate reports a setting that cannot be used.
func (o Options) Validate() error {
	if o.Scorer != ScorerEM && o.Scorer != ScorerPaper {
		return fmt.Errorf("the scorers are %s and %s, not %q", ScorerEM, ScorerPaper, o.Scorer)
	}
	if len(o.PlaceTypes) == 0 {
		return errors.New("name at least one place type, such as suburb")
	}
	for _, text := range o.PlaceTypes {
		if !placeType.MatchString(text) {
			return fmt.Errorf("a place type is a value of the place tag, such as suburb, not %q", text)
		}
	}
	_, err := parseLevels(o.AdminLevels)
	return errors.Join(err, o.Thresholds.Validate(), o.plan().Validate())
}

func (o Options) plan() sampling.Plan {
	return sampling.Plan{Seed: o.Seed, Sizes: sampling.Sizes{Accept: o.Accept, Review: o.Review, Reject: o.Reject}}
}

// levelRange is the least and the greatest admin_level.
type levelRange struct {
	least, most int
}

func parseLevels(text string) (levelRange, error) {
	const greatestLevel = 15
	from, to, isRange := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
	if !isRange {
		to = from
	}
	least, fromErr := strconv.Atoi(strings.TrimSpace(from))
	most, toErr := strconv.Atoi(strings.TrimSpace(to))
	if fromErr != nil || toErr != nil || least < 1 || least > most || most > greatestLevel {
		return levelRange{}, fmt.Errorf("admin levels are a level from 1 to %d or a rising range such as 8-11, not %q", greatestLevel, text)
	}
	return levelRange{least, most}, nil
}

func (r levelRange) contains(level int) bool {
	return r.least <= level && level <= r.most
}
