package scorecard

import (
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/assessment"
)

func (n *night) measurePrecision() {
	anySuspended := false
	var rawErrors, fittedErrors, fitted float64
	for _, audit := range n.audits {
		factType, policy := audit.FactType, n.gate.Policy(audit.FactType)
		n.putFindings(factType, assessment.Findings(audit))
		missed, labels := audit.ReviewerMisses()
		n.card.put(schemas.Measure{Name: reviewerMisses, FactType: factType, Value: missed, Observations: int64(labels)})

		threshold := schemas.Measure{Name: acceptThreshold, FactType: factType, Value: &policy.Accept}
		if policy.SetBy != "" {
			threshold.Note = "from the calibration " + string(policy.SetBy)
		}
		n.card.put(threshold)
		n.card.set(targetError, factType, policy.TargetError)
		n.card.set(suspended, factType, flag(policy.Suspended))
		anySuspended = anySuspended || policy.Suspended

		if fit := audit.Fit(); fit != nil {
			n.fits[factType] = fit
			n.card.put(schemas.Measure{Name: brier, FactType: factType, Value: &fit.Raw.Brier, Observations: int64(fit.Labels)})
			n.card.put(schemas.Measure{
				Name: calibratedBrier, FactType: factType, Value: &fit.Fitted.Brier, Observations: int64(fit.Labels), Note: fit.Method,
			})
			verdicts := float64(len(audit.Verdicts))
			rawErrors, fittedErrors, fitted = rawErrors+verdicts*fit.Raw.Brier, fittedErrors+verdicts*fit.Fitted.Brier, fitted+verdicts
		}
	}
	n.putFindings(wholeMarket, assessment.Findings(n.audits...))
	n.card.set(suspended, wholeMarket, flag(anySuspended))
	if fitted > 0 {
		const note = "of the fact types that have enough labels"
		n.card.put(schemas.Measure{Name: brier, Value: new(rawErrors / fitted), Note: note})
		n.card.put(schemas.Measure{Name: calibratedBrier, Value: new(fittedErrors / fitted), Note: note})
	}
}

func (n *night) putFindings(factType schemas.FactType, findings schemas.Findings) {
	for name, estimate := range map[schemas.MeasureName]schemas.Estimate{
		acceptError: findings.AcceptError, reviewTrue: findings.ReviewTrue, falseReject: findings.FalseReject,
		unsupported: findings.Unsupported, wrongDemotions: findings.WrongDemotions, wrongCollapses: findings.WrongCollapses,
	} {
		n.card.put(schemas.Measure{
			Name: name, FactType: factType, Value: estimate.Share, Lower: estimate.Lower, Upper: estimate.Upper,
			Observations: int64(estimate.Labels), Note: estimate.Caveats(),
		})
	}
	for _, agreement := range findings.Agreement {
		measure := schemas.Measure{
			Name: kappa, FactType: factType, Slice: string(agreement.Question), Value: agreement.Kappa, Observations: int64(agreement.Pairs),
		}
		if agreement.Kappa == nil {
			measure.Note = "undefined, as all answers are alike"
		}
		n.card.put(measure)
	}
	n.card.set(labelsWanted, factType, float64(findings.ToLabel))
}

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}
