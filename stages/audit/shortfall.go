package audit

import (
	"fmt"
	"slices"
	"strings"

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
	// Accepts and Reviews are the numbers of labels that this makes, where more are needed.
	Accepts int `json:"accepts,omitempty"`
	Reviews int `json:"reviews,omitempty"`
}

func newShortfall(search calibration.Search, tested []Threshold) *Shortfall {
	fewest := calibration.FewestLabels(search.Target)
	accepts, reviews := len(search.Accept.Scores), len(search.Review.Scores)
	switch {
	case accepts+reviews < fewest:
		return &Shortfall{Reason: ShortTooFewVerdicts}
	case accepts >= fewest && len(search.Accept.Labels) == 0:
		return &Shortfall{Reason: ShortNoLabels, MoreAccepts: fewest, Accepts: fewest}
	case accepts < fewest && len(search.Review.Labels) == 0:
		short := &Shortfall{Reason: ShortNoLabels, MoreReviews: min(fewest, reviews), Reviews: min(fewest, reviews)}
		if short.MoreAccepts = accepts - len(search.Accept.Labels); short.MoreAccepts > 0 {
			short.Accepts = accepts
		}
		return short
	}
	if moreAccepts, moreReviews, possible := search.Wanted(); possible {
		short := &Shortfall{Reason: ShortTooFewLabels, MoreAccepts: moreAccepts, MoreReviews: moreReviews}
		if moreAccepts > 0 {
			short.Accepts = len(search.Accept.Labels) + moreAccepts
		}
		if moreReviews > 0 {
			short.Reviews = len(search.Review.Labels) + moreReviews
		}
		return short
	}
	if slices.ContainsFunc(tested, func(each Threshold) bool { return each.Error != nil && *each.Error < search.Target }) {
		return &Shortfall{Reason: ShortTooFewVerdicts}
	}
	return &Shortfall{Reason: ShortTooManyErrors}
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
	var more, sizes []string
	if s.MoreAccepts > 0 {
		more, sizes = append(more, fmt.Sprintf("%d more accepts", s.MoreAccepts)), append(sizes, fmt.Sprintf("accept: %d", s.Accepts))
	}
	if s.MoreReviews > 0 {
		more, sizes = append(more, fmt.Sprintf("%d more in review", s.MoreReviews)), append(sizes, fmt.Sprintf("review: %d", s.Reviews))
	}
	condition := "if the share of errors stays as it is"
	if s.Reason == ShortNoLabels {
		condition = "if none is wrong"
	}
	return fmt.Sprintf("It takes labels on %s, %s. The sample must be at least {%s}, under audit.types in placegate.yaml.",
		strings.Join(more, " and "), condition, strings.Join(sizes, ", "))
}
