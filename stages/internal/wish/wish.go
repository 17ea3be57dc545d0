// Package wish reads what a person wants of a place from their messages, and keeps track of it from one to the next.
// Its words are in data/find.
//
// A message is cut into tokens, the tokens are grouped into phrases and names, and each clause then adds wishes or takes them back.
package wish

import (
	"fmt"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

// Slot is what a wish is about.
type Slot string

// The slots. Features add up, and in any other slot a later wish replaces an earlier one.
const (
	Kind    Slot = "kind"
	Area    Slot = "area"
	Near    Slot = "near"
	Cuisine Slot = "cuisine"
	Feature Slot = "feature"
	Open    Slot = "open"
	// Name is a wish for a place that is called something, such as a brand.
	Name Slot = "words"
)

// Wish is one thing that is wanted, or with Negated, unwanted.
type Wish struct {
	Slot    Slot
	Negated bool
	// Values are ids of which any will do: kinds, cuisines or one feature, or for Near, kinds of landmark.
	Values []string
	// Hinted says that the kind was not named, but follows from a word such as "espresso".
	Hinted bool
	// Places are what a name may mean, and Called is that name as the market writes it. For a street they are the places on it.
	Places []schemas.EntityID
	Called string
	Street bool
	// Loose says that what is just outside an area will do too.
	Loose bool
	// WithinM is the greatest distance in metres, if one was given.
	WithinM float64
	When    When
}

// Key is the same for two wishes only if every place meets both alike.
func (w Wish) Key() string {
	return fmt.Sprint(w)
}

// String is the wish in words.
func (w Wish) String() string {
	text := w.Subject()
	switch {
	case w.Slot == Near && w.Street:
		text = "on " + text
	case w.Slot == Near && w.WithinM > 0:
		text = fmt.Sprintf("within %.0f m of %s", w.WithinM, text)
	case w.Slot == Near, w.Slot == Area && w.Loose:
		text = "near " + text
	case w.Slot == Area:
		text = "in " + text
	case w.Slot == Open:
		text = "open " + text
	case w.Slot == Name:
		text = "called " + text
	}
	if w.Negated {
		return "not " + text
	}
	return text
}

// Subject is what the wish names, such as "Fontvieille" or "bar or café".
func (w Wish) Subject() string {
	if w.Slot == Open {
		return w.When.String()
	}
	if w.Called != "" {
		return w.Called
	}
	labels := make([]string, len(w.Values))
	for i, id := range w.Values {
		labels[i] = Label(w.Slot, id)
	}
	if w.Slot == Near {
		return "any " + strings.Join(labels, " or ")
	}
	return strings.Join(labels, " or ")
}

// overlaps reports whether two wishes speak of the same thing.
func (w Wish) overlaps(other Wish) bool {
	if w.Slot == Open {
		return other.Slot == Open
	}
	return w.Slot == other.Slot && Shares(w.Values, other.Values) || w.Called != "" && w.Called == other.Called
}

// Shares reports whether two lists have an element in common.
func Shares[T comparable](left, right []T) bool {
	return slices.ContainsFunc(left, func(element T) bool { return slices.Contains(right, element) })
}

func union[T comparable](left, right []T) []T {
	joined := slices.Clone(left)
	for _, element := range right {
		if !slices.Contains(joined, element) {
			joined = append(joined, element)
		}
	}
	return joined
}
