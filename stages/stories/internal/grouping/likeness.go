package grouping

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/stages/stories/internal/mention"
)

// What is added to the cosine of two accounts' words. They were tuned on jobs/bench/stories/items/tuning.yaml.
const (
	forSameSpot    = 0.13
	forSameArea    = 0.04
	forOtherPlaces = -1.0
	forSameDay     = 0.1
	forOtherDays   = -0.6
	// forOtherLanguage makes up for the words that two accounts of one spot cannot share, if they are of the same few days.
	forOtherLanguage = 0.1
	// forSameOutlet allows for a house style, and for an outlet's seldom telling a story twice.
	forSameOutlet   = -0.04
	forLink         = 0.4
	forAttachment   = 2.0
	forSameDocument = -2.0

	// longestGap is how long a story can lie still.
	longestGap = 7 * 24 * time.Hour
	fewDays    = 2 * 24 * time.Hour
)

// comparer says how alike items are.
type comparer struct {
	items   []Item
	vectors []vector
	// holders lists, by term, the items that have it.
	holders [][]weighted
	// places holds each item's innermost ones. A name that is not resolved gives all its candidates.
	places [][]*mention.Place
	// bySpot and byAddress lead to the items that name a spot, and to those that have or link to an address or a document.
	bySpot    map[*mention.Place][]int
	byAddress map[string][]int
	scores    []float64
}

func newComparer(items []Item) *comparer {
	c := &comparer{items: items, bySpot: map[*mention.Place][]int{}, byAddress: map[string][]int{}, scores: make([]float64, len(items))}
	c.vectors, c.holders = vectorsOf(items)
	for i := range items {
		c.places = append(c.places, innermost(items[i].Places))
		for _, place := range c.places[i] {
			if !place.IsArea() {
				c.bySpot[place] = append(c.bySpot[place], i)
			}
		}
		for _, address := range []string{PlainAddress(items[i].URL), items[i].Document} {
			if address != "" {
				c.byAddress[address] = append(c.byAddress[address], i)
			}
		}
	}
	return c
}

func innermost(names []mention.PlaceName) []*mention.Place {
	var places []*mention.Place
	for _, name := range names {
		for _, place := range name.Meant() {
			if !name.Hint && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(places), func(outer *mention.Place) bool {
		return outer.IsArea() && slices.ContainsFunc(places, func(inner *mention.Place) bool { return inner != outer && inner.Within(outer) })
	})
}

// PlainAddress drops what differs between two links to one page.
func PlainAddress(address string) string {
	address, _, _ = strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?utm_")
	_, address, _ = strings.Cut(address, "://")
	return strings.TrimSuffix(strings.TrimPrefix(address, "www."), "/")
}

// rivals returns the items that are likeliest to tell the same story as one.
func (c *comparer) rivals(item int) []int {
	var touched []int
	add := func(other int, score float64) {
		if other != item && c.items[item].At.Sub(c.items[other].At).Abs() <= longestGap {
			if c.scores[other] == 0 {
				touched = append(touched, other)
			}
			c.scores[other] += score
		}
	}
	for _, term := range c.vectors[item] {
		for _, holder := range c.holders[term.index] {
			add(holder.index, term.weight*holder.weight)
		}
	}
	for _, place := range c.places[item] {
		for _, other := range c.bySpot[place] {
			add(other, forSameSpot)
		}
	}
	for _, link := range c.items[item].Links {
		for _, other := range c.byAddress[PlainAddress(link)] {
			add(other, forLink)
		}
	}
	for _, other := range c.byAddress[c.items[item].Parent] {
		add(other, forAttachment)
	}
	// Most share one common word, and need not be sorted.
	const leastScore = 0.03
	rivals := slices.DeleteFunc(slices.Clone(touched), func(other int) bool { return c.scores[other] < leastScore })
	slices.SortFunc(rivals, func(a, b int) int { return cmp.Or(cmp.Compare(c.scores[b], c.scores[a]), a-b) })
	for _, other := range touched {
		c.scores[other] = 0
	}
	return rivals[:min(len(rivals), mostRivals)]
}

func (c *comparer) likeness(one, other int) float64 {
	a, b := &c.items[one], &c.items[other]
	byPlace := comparePlaces(c.places[one], c.places[other])
	score := c.vectors[one].dot(c.vectors[other]) + byPlace
	if byPlace == forSameSpot && a.Text.Language != b.Text.Language && a.At.Sub(b.At).Abs() <= fewDays {
		score += forOtherLanguage
	}
	switch {
	case a.Document == b.Document:
		score += forSameDocument
	case a.Parent == b.Document && len(c.byAddress[b.Document]) == 1, b.Parent == a.Document && len(c.byAddress[a.Document]) == 1:
		score += forAttachment
	case a.Outlet == b.Outlet:
		score += forSameOutlet
	// An outlet also links to its own other news.
	case a.linksTo(b) || b.linksTo(a):
		score += forLink
	}
	if len(a.Ahead) > 0 && len(b.Ahead) > 0 {
		if slices.ContainsFunc(a.Ahead, func(day time.Time) bool { return slices.ContainsFunc(b.Ahead, day.Equal) }) {
			score += forSameDay
		} else {
			score += forOtherDays
		}
	}
	return score
}

func (i *Item) linksTo(other *Item) bool {
	address := PlainAddress(other.URL)
	return address != "" && slices.ContainsFunc(i.Links, func(link string) bool { return PlainAddress(link) == address })
}

// comparePlaces counts against two accounts only if both name places, and none of one's holds any of the other's.
func comparePlaces(some, others []*mention.Place) float64 {
	if len(some) == 0 || len(others) == 0 {
		return 0
	}
	best := forOtherPlaces
	for _, one := range some {
		for _, other := range others {
			switch {
			case one == other && !one.IsArea():
				return forSameSpot
			case one.Within(other) || other.Within(one):
				best = forSameArea
			}
		}
	}
	return best
}
