package assessment

import (
	"math"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calibration"
)

var (
	regions   = []schemas.Region{schemas.RegionAccept, schemas.RegionReview, schemas.RegionReject}
	questions = []schemas.AuditQuestion{schemas.AuditCorrect, schemas.AuditEntailed, schemas.AuditDemoted, schemas.AuditCollapsed}
)

// Findings measures some audits as one. A fact type with no label in a stratum is left out of that share.
func Findings(audits ...*Audit) schemas.Findings {
	share := func(question schemas.AuditQuestion, region schemas.Region, answer schemas.Answer) schemas.Estimate {
		var strata []*stratum
		for _, audit := range audits {
			strata = append(strata, audit.stratum(question, region))
		}
		return estimate(strata, answer == schemas.AnswerYes)
	}
	findings := schemas.Findings{
		AcceptError:    share(schemas.AuditCorrect, schemas.RegionAccept, schemas.AnswerNo),
		ReviewTrue:     share(schemas.AuditCorrect, schemas.RegionReview, schemas.AnswerYes),
		FalseReject:    share(schemas.AuditCorrect, schemas.RegionReject, schemas.AnswerYes),
		Unsupported:    share(schemas.AuditEntailed, "", schemas.AnswerNo),
		WrongDemotions: share(schemas.AuditDemoted, "", schemas.AnswerYes),
		WrongCollapses: share(schemas.AuditCollapsed, "", schemas.AnswerNo),
		Agreement:      []schemas.Agreement{},
	}
	pairs := map[schemas.AuditQuestion][][2]schemas.Answer{}
	for _, audit := range audits {
		for _, from := range audit.strata {
			for _, each := range from.samples {
				findings.Answered += min(len(each.labellers), 1)
				findings.ToLabel += max(int(each.Labellers)-len(each.labellers), 0)
				if len(each.labellers) > 1 {
					pair := [2]schemas.Answer{each.answers[each.labellers[0]], each.answers[each.labellers[1]]}
					pairs[each.Question] = append(pairs[each.Question], pair)
				} else if each.Labellers > 1 {
					findings.SecondLabels++
				}
			}
		}
	}
	for _, question := range questions {
		if len(pairs[question]) > 0 {
			findings.Agreement = append(findings.Agreement, agreement(question, pairs[question]))
		}
	}
	return findings
}

// estimate weighs each stratum by its size. The strata are sampled independently, so if each bound holds with the confidence
// to the power of its weight, they all hold with the confidence itself, and so does their weighted sum.
func estimate(strata []*stratum, yes bool) schemas.Estimate {
	var result schemas.Estimate
	var labelled []*stratum
	for _, each := range strata {
		result.Verdicts += each.verdicts
		result.Drawn += len(each.samples)
		result.Unsure += each.unsure
		result.SetAside += each.setAside
		if len(each.counted) > 0 {
			labelled = append(labelled, each)
			result.Covered += each.verdicts
		}
	}
	if len(labelled) == 0 {
		return result
	}
	var share, lower, upper float64
	for _, each := range labelled {
		labels, found, weight := len(each.counted), 0, float64(each.verdicts)/float64(result.Covered)
		for _, label := range each.counted {
			if label.yes == yes {
				found++
			}
		}
		confidence := math.Pow(calibration.Confidence, weight)
		result.Labels += labels
		result.Found += found
		share += weight * float64(found) / float64(labels)
		lower += weight * calibration.LowerBound(found, labels, confidence)
		upper += weight * calibration.UpperBound(found, labels, confidence)
	}
	result.Share, result.Lower, result.Upper = &share, &lower, &upper
	return result
}

func agreement(question schemas.AuditQuestion, pairs [][2]schemas.Answer) schemas.Agreement {
	result := schemas.Agreement{Question: question, Pairs: len(pairs)}
	for _, pair := range pairs {
		if pair[0] == pair[1] {
			result.Agreed++
		}
	}
	if kappa, defined := calibration.Kappa(pairs); defined {
		result.Kappa = &kappa
	}
	return result
}

// ReviewerMisses estimates the share of the false verdicts that the automated reviewer let pass, which is how far its errors
// go with the extractor's. The share is nil unless it demoted some verdict, and every region has labels and some are false.
func (a *Audit) ReviewerMisses() (share *float64, labels int) {
	if a.stratum(schemas.AuditDemoted, "").verdicts == 0 {
		return nil, 0
	}
	var missed, all float64
	for _, region := range regions {
		from := a.stratum(schemas.AuditCorrect, region)
		if from.verdicts > 0 && len(from.counted) == 0 {
			return nil, 0
		}
		for _, label := range from.counted {
			if label.yes {
				continue
			}
			labels++
			all += from.weight()
			if !label.verdict.Demoted {
				missed += from.weight()
			}
		}
	}
	if labels == 0 {
		return nil, 0
	}
	return new(missed / all), labels
}
