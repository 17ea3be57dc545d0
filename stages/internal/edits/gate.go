package edits

import (
	"fmt"
	"math"
	"time"

	"github.com/placegate/placegate/schemas"
)

// The bars of the quality gate.
const (
	minMagnitude  = 0.10
	minConfidence = 0.60
	debounce      = 5 * time.Minute
)

// Objection says why nothing may be learnt from a change, or is "" if it passes the quality gate.
// lastPassed is when a change to the same draft last did, and is zero if none has.
func (c Change) Objection(now, lastPassed time.Time) string {
	switch {
	case c.Unchanged:
		return "the draft was approved unchanged"
	case c.Class == schemas.EditMinor:
		return "only spelling and punctuation changed"
	case c.Magnitude < minMagnitude:
		return fmt.Sprintf("%s of the draft changed, and it takes %s", percent(c.Magnitude), percent(minMagnitude))
	case c.Confidence < minConfidence:
		return fmt.Sprintf("the change is of several kinds: the confidence is %s, and it takes %s", percent(c.Confidence), percent(minConfidence))
	case now.Sub(lastPassed) < debounce:
		return "this draft was learnt from less than five minutes ago"
	}
	return ""
}

// percent rounds down, so that what misses a bar is not shown as meeting it.
func percent(share float64) string {
	return fmt.Sprintf("%.0f%%", math.Floor(share*100))
}
