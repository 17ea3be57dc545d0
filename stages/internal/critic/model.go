package critic

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/stages/internal/finding"
)

// A model is shown mostClaims findings at once, and its reasons are cut to mostReasonLength characters.
const mostClaims, mostReasonLength = 40, 300

// opinion is all that a model can say. It names findings and faults; the bits are ours.
type opinion struct {
	Doubts []struct {
		Finding float64 `json:"finding"`
		Fault   string  `json:"fault"`
		Reason  string  `json:"reason"`
	} `json:"doubts"`
}

// askModel shows open and restricted findings apart, so that no reason about the one repeats the other.
func (p *profile) askModel(ctx context.Context) error {
	for _, restricted := range []bool{false, true} {
		claims := slices.DeleteFunc(slices.Clone(p.claims), func(c claim) bool { return c.document.Restricted != restricted })
		// Rival values stay side by side when a place takes several requests.
		slices.SortStableFunc(claims, func(a, b claim) int { return strings.Compare(string(a.Field), string(b.Field)) })
		for shown := range slices.Chunk(claims, mostClaims) {
			var given opinion
			if _, err := p.Model.Structured(ctx, finding.Request("review", finding.Quoted(p.describe(shown))), &given); err != nil {
				return err
			}
			heard := map[int]bool{}
			for _, doubt := range given.Doubts {
				if number := int(doubt.Finding); 1 <= number && number <= len(shown) && !heard[number] {
					heard[number] = true
					reason := strings.Join(strings.Fields(doubt.Reason), " ")
					shown[number-1].demote(faultOfModel, "A model's doubt (%s): %.*s", doubt.Fault, mostReasonLength, reason)
				}
			}
		}
	}
	return nil
}

// describe leaves out today's date and every score, so that a quiet night asks nothing new.
func (p *profile) describe(claims []claim) string {
	lines := []string{"Place: " + claims[0].Subject}
	if !p.isMapped() {
		lines = append(lines, "It is on no map, as is usual for a project that has just been announced.")
	} else {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("The map has it as a %s. %s", p.known.Type, p.known.Status)))
		if area := p.Gazetteer.Place(p.known.Parent); area != nil {
			lines = append(lines, "Known area: "+area.Name())
		}
		if developer := p.Gazetteer.Place(p.known.Developer); developer != nil {
			lines = append(lines, "Known developer: "+developer.Name())
		}
	}
	for i, c := range claims {
		dated := "undated"
		if date := c.document.Date(); !date.IsZero() {
			dated = date.Format(time.DateOnly)
		}
		lines = append(lines, fmt.Sprintf("%d. %s = %q, from %s (%s): %q", i+1, c.Field, c.Value, c.document.Family, dated, c.Snippet))
	}
	return strings.Join(lines, "\n")
}
