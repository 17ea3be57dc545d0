package comparison

import "slices"

// Agreement is how two values of one field compare, for callers that weigh fields by a model of their own.
type Agreement string

// The agreements. Unstated is a field that either side lacks.
const (
	Unstated  Agreement = ""
	Same      Agreement = "same"
	Alike     Agreement = "alike"
	Different Agreement = "different"
)

// Agree returns the agreement of two values that are zero when unstated.
func Agree[Value comparable](a, b Value) Agreement {
	var unstated Value
	switch {
	case a == unstated || b == unstated:
		return Unstated
	case a == b:
		return Same
	default:
		return Different
	}
}

// Phones says whether two texts share a telephone number.
func Phones(a, b string) Agreement {
	left, right := readPhones(a), readPhones(b)
	if left[0] != 0 && slices.Contains(right[:], left[0]) || left[1] != 0 && slices.Contains(right[:], left[1]) {
		return Same
	}
	return Agree(left[0], right[0])
}

// Websites says whether two web addresses have the same host.
func Websites(a, b string) Agreement {
	left, _ := readWebsite(a)
	right, _ := readWebsite(b)
	return Agree(left, right)
}

// Categories says whether two categories are the same word, or words of one group.
func (t *Table) Categories(a, b string) Agreement {
	left, right := t.category(a), t.category(b)
	if left.text != right.text && compareCategories(left, right) == alikeCategory {
		return Alike
	}
	return Agree(left.text, right.text)
}
