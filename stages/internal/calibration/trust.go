package calibration

// priorLabels is how many labels a channel's day-one prior is worth.
const priorLabels = 20

// Trust re-estimates the prior of a channel from the labels of its facts, which were scored under the prior inForce.
//
// A fact's other terms stay as they are, so a channel gets no credit for what corroboration did, and no blame for being
// contradicted. The estimate is shrunk toward dayOne, not inForce, which may have come from these same labels.
func Trust(items []Item, inForce, dayOne float64) float64 {
	const halvings = 50
	scale := weightScale(items)
	// The slope of the log posterior falls as the prior rises, so its root is found by halving.
	low, high := float64(-certainLogit), float64(certainLogit)
	for range halvings {
		middle := (low + high) / 2
		slope := priorLabels * (dayOne - sigmoid(middle))
		for _, item := range items {
			slope += scale * item.Weight * (item.truth() - sigmoid(logit(item.Score)-logit(inForce)+middle))
		}
		if slope > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return sigmoid(low)
}
