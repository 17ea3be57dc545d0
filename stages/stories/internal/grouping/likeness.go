package grouping

import (
	"cmp"
	"net/url"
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
	forSameThread   = 1.5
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
	// An alert's links lead through its sender's redirect.
	if _, target, found := strings.Cut(address, "url=http"); found {
		target, _, _ = strings.Cut(target, "&")
		if plain, err := url.QueryUnescape("http" + target); err == nil {
			address = plain
		}
	}
	address, _, _ = strings.Cut(address, "#")
	address, _, _ = strings.Cut(address, "?utm_")
	_, address, _ = strings.Cut(address, "://")
	return strings.TrimSuffix(strings.TrimPrefix(address, "www."), "/")
}

// rivals returns the items that are likeliest to tell the same story as one. It looks among the holders of the item's rarest
// terms, and at so many only, or a night's work would grow with the square of its accounts.
func (c *comparer) rivals(item int) []int {
	const mostVisits, mostHolders = 4000, 400
	earliest, latest := c.items[item].At.Add(-longestGap).Unix(), c.items[item].At.Add(longestGap).Unix()
	var touched []int
	add := func(other int, score float64) {
		if at := c.items[other].At.Unix(); other != item && earliest <= at && at <= latest {
			if c.scores[other] == 0 {
				touched = append(touched, other)
			}
			c.scores[other] += score
		}
	}
	terms := slices.Clone(c.vectors[item])
	slices.SortStableFunc(terms, func(a, b weighted) int { return len(c.holders[a.index]) - len(c.holders[b.index]) })
	for visits := 0; len(terms) > 0 && visits < mostVisits; terms = terms[1:] {
		holders := c.holders[terms[0].index]
		own, _ := slices.BinarySearchFunc(holders, item, func(holder weighted, item int) int { return holder.index - item })
		for _, holder := range around(holders, own, mostHolders) {
			add(holder.index, terms[0].weight*holder.weight)
			visits++
		}
	}
	for _, place := range c.places[item] {
		own, _ := slices.BinarySearch(c.bySpot[place], item)
		for _, other := range around(c.bySpot[place], own, mostHolders) {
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

// around returns up to count entries of a list, about a position. Items are in order of time, so those are the nearest in time.
func around[Entry any](list []Entry, at, count int) []Entry {
	start := max(min(at-count/2, len(list)-count), 0)
	return list[start:min(start+count, len(list))]
}

func (c *comparer) likeness(one, other int) float64 {
	a, b := &c.items[one], &c.items[other]
	byPlace := comparePlaces(c.places[one], c.places[other])
	if !a.IsPlaced || !b.IsPlaced {
		byPlace = max(byPlace, 0)
	}
	score := c.vectors[one].dot(c.vectors[other]) + byPlace
	if byPlace == forSameSpot && a.Text.Language != b.Text.Language && a.At.Sub(b.At).Abs() <= fewDays {
		score += forOtherLanguage
	}
	switch {
	case a.Document == b.Document:
		score += forSameDocument
	case a.Parent == b.Document && len(c.byAddress[b.Document]) == 1, b.Parent == a.Document && len(c.byAddress[a.Document]) == 1:
		score += forAttachment
	case (a.IsReply || b.IsReply) && a.Outlet == b.Outlet && a.Text.Sentences[0].Text == b.Text.Sentences[0].Text:
		score += forSameThread
	case a.Outlet == b.Outlet:
		score += forSameOutlet
	// An outlet also links to its own other news.
	case a.linksTo(b) || b.linksTo(a):
		score += forLink
	}
	return score + compareDays(a.Ahead, b.Ahead)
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
			case one.Within(other) || other.Within(one) || areAdjacent(one, other):
				best = forSameArea
			}
		}
	}
	return best
}

// areAdjacent reports two places that reports may name for one another: a park and the pool in it, or a spot and a
// neighbourhood that the map has only as a point.
func areAdjacent(one, other *mention.Place) bool {
	const spotMetres, neighbourhoodMetres = 300, 1500
	metres, known := one.Metres(other)
	if !one.IsArea() && !other.IsArea() {
		return known && metres < spotMetres
	}
	return known && metres < neighbourhoodMetres && one.IsArea() != other.IsArea()
}

// compareDays counts against two accounts only if their leads give other days for like things. The day on which works start says
// nothing against that of a meeting about them.
func compareDays(some, others []Day) (score float64) {
	for _, one := range some {
		for _, other := range others {
			switch {
			case one.Date.Equal(other.Date):
				return forSameDay
			case one.InLead && other.InLead && one.IsHappening == other.IsHappening:
				score = forOtherDays
			}
		}
	}
	return score
}
