package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

// ErrHeld reports a release that the guard kept from going live.
var ErrHeld = errors.New("the release is held")

// Guard holds back a release when a count jumps. A download cut at a block's edge is a valid file, and only its counts
// give it away.
type Guard struct {
	// MaxDrop is the largest share, from 0 to 1, by which a count may fall.
	MaxDrop float64 `yaml:"max_drop"`
	// MaxRise is the largest share by which a count may rise while the input files are the same ones. Zero allows any.
	MaxRise float64 `yaml:"max_rise"`
	// MaxChurn is the largest share, from 0 to 1, of the live release's ids that may go. Zero allows any.
	MaxChurn float64 `yaml:"max_churn"`
	// MinLost is the smallest fall that can hold a release, and the smallest count whose rise can, since small counts swing widely.
	MinLost int64 `yaml:"min_lost"`
}

// Validate reports settings that make no sense.
func (g Guard) Validate() error {
	switch {
	case !(0 <= g.MaxDrop && g.MaxDrop <= 1):
		return fmt.Errorf("max_drop is a share from 0 to 1, not %v", g.MaxDrop)
	case !(0 <= g.MaxChurn && g.MaxChurn <= 1):
		return fmt.Errorf("max_churn is a share from 0 to 1, not %v", g.MaxChurn)
	case !(0 <= g.MaxRise):
		return fmt.Errorf("max_rise is a share such as 1 for a doubling, not %v", g.MaxRise)
	case g.MinLost < 0:
		return fmt.Errorf("min_lost is a count, not %d", g.MinLost)
	}
	return nil
}

// check compares the counts of two manifests. gone holds, by the name of a count, how many of the live release's have gone.
func (g *Guard) check(live, next *schemas.Manifest, gone map[string]int64) error {
	if g == nil || live == nil {
		return nil
	}
	// However small the market, losing everything is more likely a failed download than the truth.
	minLost := int64(1)
	for _, count := range next.Counts {
		if count > 0 {
			minLost = g.MinLost
		}
	}
	sameInputs := slices.EqualFunc(live.Inputs, next.Inputs, func(a, b schemas.File) bool { return a.Name == b.Name })
	var jumps []string
	for _, name := range slices.Sorted(maps.Keys(next.Counts)) {
		before, after := live.Counts[name], next.Counts[name]
		passes := func(amount int64, share float64) bool { return float64(amount) > share*float64(before) }
		switch {
		case before-after >= minLost && passes(before-after, g.MaxDrop):
			jumps = append(jumps, fmt.Sprintf("%s fell from %d to %d", name, before, after))
		case g.MaxChurn > 0 && gone[name] >= minLost && passes(gone[name], g.MaxChurn):
			jumps = append(jumps, fmt.Sprintf("%d of %d %s would lose their id", gone[name], before, name))
		case g.MaxRise > 0 && sameInputs && before >= max(minLost, 1) && passes(after-before, g.MaxRise):
			jumps = append(jumps, fmt.Sprintf("%s rose from %d to %d", name, before, after))
		}
	}
	if len(jumps) > 0 {
		return fmt.Errorf("%w: %s", ErrHeld, strings.Join(jumps, ", "))
	}
	return nil
}

// gone gathers what the stages passed to [Env.GuardChurn].
func (r *runner) gone() map[string]int64 {
	gone := map[string]int64{}
	for _, stage := range r.plan {
		maps.Copy(gone, r.entry(stage).Gone)
	}
	return gone
}
