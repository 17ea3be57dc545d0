package calibration

import "math"

// certainLogit bounds log odds, so that a score of 0 or 1 does not outweigh all the others.
const certainLogit = 14

func logit(probability float64) float64 {
	return min(max(math.Log(probability)-math.Log1p(-probability), -certainLogit), certainLogit)
}

func sigmoid(logOdds float64) float64 {
	return 1 / (1 + math.Exp(-logOdds))
}

// Platt is a straight line from the log odds of a score to those of being correct.
type Platt struct {
	Slope, Intercept float64
}

// Probability returns the fitted probability at a score.
func (p Platt) Probability(score float64) float64 {
	return sigmoid(p.Slope*logit(score) + p.Intercept)
}

// outcome is a label as a logistic regression takes it.
type outcome struct {
	logOdds, target, weight float64
}

// FitPlatt fits the line by weighted maximum likelihood.
func FitPlatt(items []Item) Platt {
	const (
		mostRounds, mostHalvings = 100, 30
		settled                  = 1e-10
	)
	outcomes := plattOutcomes(items)
	fit := Platt{}
	loss := fit.loss(outcomes)
	for range mostRounds {
		step, before := fit.newtonStep(outcomes), loss
		for range mostHalvings {
			next := Platt{fit.Slope - step.Slope, fit.Intercept - step.Intercept}
			if nextLoss := next.loss(outcomes); nextLoss <= loss {
				fit, loss = next, nextLoss
				break
			}
			step = Platt{step.Slope / 2, step.Intercept / 2}
		}
		if before-loss < settled {
			break
		}
	}
	return fit
}

// plattOutcomes takes Platt's targets, a little short of 0 and 1, so that labels which the score separates give a finite line.
func plattOutcomes(items []Item) []outcome {
	correct := 0.0
	for _, item := range items {
		correct += item.truth()
	}
	scale := weightScale(items)
	outcomes := make([]outcome, len(items))
	for i, item := range items {
		outcomes[i] = outcome{logit(item.Score), 1 / (float64(len(items)) - correct + 2), item.Weight * scale}
		if item.Correct {
			outcomes[i].target = (correct + 1) / (correct + 2)
		}
	}
	return outcomes
}

// weightScale is the factor that makes the weights add up to the effective size of the sample (Kish's).
func weightScale(items []Item) float64 {
	var sum, squares float64
	for _, item := range items {
		sum += item.Weight
		squares += item.Weight * item.Weight
	}
	return sum / squares
}

// ridge draws the slope toward 1, which settles it where all the labels have one score.
const ridge = 0.01

func (p Platt) loss(outcomes []outcome) float64 {
	loss := ridge * (p.Slope - 1) * (p.Slope - 1) / 2
	for _, each := range outcomes {
		fitted := p.Slope*each.logOdds + p.Intercept
		loss += each.weight * (max(fitted, 0) + math.Log1p(math.Exp(-math.Abs(fitted))) - each.target*fitted)
	}
	return loss
}

func (p Platt) newtonStep(outcomes []outcome) Platt {
	gradient := Platt{Slope: ridge * (p.Slope - 1)}
	bySlope, byBoth, byIntercept := ridge, 0.0, 0.0
	for _, each := range outcomes {
		fitted := sigmoid(p.Slope*each.logOdds + p.Intercept)
		residual, curvature := each.weight*(fitted-each.target), each.weight*fitted*(1-fitted)
		gradient.Slope += residual * each.logOdds
		gradient.Intercept += residual
		bySlope += curvature * each.logOdds * each.logOdds
		byBoth += curvature * each.logOdds
		byIntercept += curvature
	}
	determinant := bySlope*byIntercept - byBoth*byBoth
	return Platt{
		Slope:     (byIntercept*gradient.Slope - byBoth*gradient.Intercept) / determinant,
		Intercept: (bySlope*gradient.Intercept - byBoth*gradient.Slope) / determinant,
	}
}
