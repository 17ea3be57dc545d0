package audit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calibration"
)

// ShortReason is why the labels support no threshold.
type ShortReason string

// The reasons.
const (
	ShortNoLabels       ShortReason = "no_labels"
	ShortTooFewLabels   ShortReason = "too_few_labels"
	ShortTooManyErrors  ShortReason = "too_many_errors"
	ShortTooFewVerdicts ShortReason = "too_few_verdicts"
	// ShortStaleScores says that the trust in channels has changed since the live release was scored.
	ShortStaleScores ShortReason = "stale_scores"
)

// Shortfall is what a proposal lacks.
type Shortfall struct {
	Reason ShortReason `json:"reason"`
	// MoreAccepts and MoreReviews are how many more labels of those regions should do, if they find the same share of errors.
	MoreAccepts int `json:"more_accepts,omitempty"`
	MoreReviews int `json:"more_reviews,omitempty"`
	// AcceptSample and ReviewSample are the sizes that the draw then needs. Each is 0 if it is large enough.
	AcceptSample int `json:"accept_sample,omitempty"`
	ReviewSample int `json:"review_sample,omitempty"`
}

func newShortfall(search calibration.Search, tested []Threshold) *Shortfall {
	fewest := calibration.FewestLabels(search.Target)
	accepts, reviews := len(search.Accept.Scores), len(search.Review.Scores)
	switch {
	case accepts+reviews < fewest:
		return &Shortfall{Reason: ShortTooFewVerdicts}
	case accepts >= fewest && len(search.Accept.Labels) == 0:
		return &Shortfall{Reason: ShortNoLabels, MoreAccepts: fewest}
	case accepts < fewest && len(search.Review.Labels) == 0:
		return &Shortfall{Reason: ShortNoLabels, MoreAccepts: accepts - len(search.Accept.Labels), MoreReviews: min(fewest, reviews)}
	}
	if moreAccepts, moreReviews, possible := search.Wanted(); possible {
		return &Shortfall{Reason: ShortTooFewLabels, MoreAccepts: moreAccepts, MoreReviews: moreReviews}
	}
	if slices.ContainsFunc(tested, func(each Threshold) bool { return each.Error != nil && *each.Error < search.Target }) {
		return &Shortfall{Reason: ShortTooFewVerdicts}
	}
	return &Shortfall{Reason: ShortTooManyErrors}
}

// sampleFor returns the size of a draw with room for more labels, or 0 if the present one has it.
func sampleFor(now schemas.Estimate, more int) int {
	if size := now.Labels + now.Unsure + more; size > now.Drawn {
		return size
	}
	return 0
}

// String says what is lacking, and what to do.
func (s *Shortfall) String() string {
	switch s.Reason {
	case ShortStaleScores:
		return "The trust in channels has changed since the live release was scored. Run `placegate run` first."
	case ShortTooFewVerdicts:
		return "There are too few verdicts to show so low an error, even with many more labels. Try a looser target."
	case ShortTooManyErrors:
		return "The labels find more errors than the target allows, even among the best scores. More labels are unlikely to help."
	}
	condition := "if the share of errors stays as it is"
	if s.Reason == ShortNoLabels {
		condition = "if none is wrong"
	}
	more := listCounts(" and ", "%d more accepts", s.MoreAccepts, "%d more in review", s.MoreReviews)
	text := fmt.Sprintf("It takes labels on %s, %s.", more, condition)
	if sizes := listCounts(", ", "accept: %d", s.AcceptSample, "review: %d", s.ReviewSample); sizes != "" {
		return text + " First raise its sample to at least {" + sizes + "}, under audit.types in placegate.yaml, and run."
	}
	return text + " They are drawn already: see `placegate audit label`."
}

// listCounts joins the phrases of two counts, leaving out one that is 0.
func listCounts(separator, firstFormat string, first int, secondFormat string, second int) string {
	var phrases []string
	if first > 0 {
		phrases = append(phrases, fmt.Sprintf(firstFormat, first))
	}
	if second > 0 {
		phrases = append(phrases, fmt.Sprintf(secondFormat, second))
	}
	return strings.Join(phrases, separator)
}
