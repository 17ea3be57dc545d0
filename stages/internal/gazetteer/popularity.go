package gazetteer

import (
	"math"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
)

// Signals are what is known of the places beyond the graph. Any may be missing.
type Signals struct {
	// AsOf is the date from which the age of an announcement is counted.
	AsOf time.Time
	// Listings count towards their entity and all that it lies in or belongs to. Visits count towards their entity alone.
	Listings, Visits map[schemas.EntityID]float64
	Populations      map[schemas.EntityID]float64
	Clicks           []Click
}

// Click says how often those who typed a query chose an entity.
type Click struct {
	// Key is the lexicon.Key of the query.
	Key    string
	Entity schemas.EntityID
	// Share is from 0 to 1.
	Share float64
}

// Compiled is an index that can be stored or opened.
type Compiled struct {
	arrays *arrays
}

// Index opens the index. Call it once.
func (c *Compiled) Index() *Index { return c.arrays.open() }

// Compile ranks the places. The Draft must not be used again.
func (d *Draft) Compile(signals Signals) *Compiled {
	d.lexicon = d.words.Finish()
	d.popularity, d.recency = make([]byte, len(d.types)), make([]byte, len(d.types))
	suggested, used := d.suggestedPopularity(signals), d.usage(signals)
	for at := range d.popularity {
		switch {
		case used == nil:
			d.popularity[at] = toByte(suggested[at])
		case used[at] > 0:
			// Any use outranks whatever the map suggests.
			d.popularity[at] = toByte(0.5 + used[at]/2)
		default:
			d.popularity[at] = toByte(suggested[at] / 2)
		}
	}
	for at, date := range d.createdOn {
		if created, err := time.Parse(time.DateOnly, date); err == nil && !signals.AsOf.IsZero() {
			const hoursInDay = 24
			d.recency[at] = toByte(math.Exp2(-signals.AsOf.Sub(created).Hours() / hoursInDay / loadRanking().RecencyHalfLife))
		}
	}
	for _, click := range signals.Clicks {
		if at := d.active(click.Entity); at != none {
			d.clickKeys.Add(click.Key)
			d.clickPlaces, d.clickShares = append(d.clickPlaces, at), append(d.clickShares, toByte(click.Share))
		}
	}
	return &Compiled{d.arrays}
}

func toByte(share float64) byte   { return byte(math.Round(min(share, 1) * math.MaxUint8)) }
func fromByte(share byte) float64 { return float64(share) / math.MaxUint8 }

// logShare is 0 for no count and 1 for the most.
func logShare(count, most float64) float64 {
	if count <= 0 {
		return 0
	}
	return min(math.Log1p(count)/math.Log1p(most), 1)
}

// suggestedPopularity is what the map says of each place. It says nothing of one that is only announced.
func (d *Draft) suggestedPopularity(signals Signals) []float64 {
	const mostHeld, mostPeople, mostNames, capitalShare = 1e5, 1e7, 30, 0.9
	rules := loadRanking().Map
	sizes := make([]float64, len(d.types))
	d.rollUp(sizes, func(place) float64 { return 1 })
	for at := range sizes {
		sizes[at] = logShare(sizes[at], mostHeld)
	}
	for at, people := range d.byPlace(signals.Populations) {
		sizes[at] = max(sizes[at], logShare(people, mostPeople))
	}
	suggested := make([]float64, len(d.types))
	for at := range place(len(suggested)) {
		if d.nameCounts[at] == 0 || d.flags[at]&flagAnnounced != 0 {
			continue
		}
		size := sizes[at]
		if governed, isCapital := d.capitals[at]; isCapital {
			size = max(size, capitalShare*sizes[governed])
		}
		suggested[at] = rules.Types[entityTypes[d.types[at]]] + rules.Size*size + rules.Names*logShare(float64(d.nameCounts[at]-1), mostNames)
	}
	return suggested
}

// rollUp adds each place's amount to the totals of all that it lies in or belongs to.
func (d *Draft) rollUp(totals []float64, amount func(place) float64) {
	index := &Index{arrays: d.arrays}
	var above []place
	for at := range place(len(totals)) {
		if own := amount(at); own > 0 {
			above = index.appendAbove(above[:0], at, belonging)
			for _, outer := range above {
				totals[outer] += own
			}
		}
	}
}

// byPlace returns amounts by place, or nil for none. They are rounded, so that the order of adding does not matter.
func (d *Draft) byPlace(amounts map[schemas.EntityID]float64) []float64 {
	if len(amounts) == 0 {
		return nil
	}
	placed := make([]float64, len(d.types))
	for id, amount := range amounts {
		if at := d.active(id); at != none {
			placed[at] += math.Ceil(amount)
		}
	}
	return placed
}

// usage returns from 0 to 1 how much each place is listed and visited, or nil if neither is known.
func (d *Draft) usage(signals Signals) []float64 {
	listings := d.byPlace(signals.Listings)
	if own := slices.Clone(listings); own != nil {
		d.rollUp(listings, func(at place) float64 { return own[at] })
	}
	known := slices.DeleteFunc([][]float64{listings, d.byPlace(signals.Visits)}, func(counts []float64) bool { return len(counts) == 0 })
	if len(known) == 0 {
		return nil
	}
	used := make([]float64, len(d.types))
	for _, counts := range known {
		most := slices.Max(counts)
		for at, count := range counts {
			used[at] += logShare(count, most) / float64(len(known))
		}
	}
	return used
}
