// Package grouping joins the accounts that tell of one story.
package grouping

import (
	"cmp"
	"slices"
	"time"

	"github.com/placegate/placegate/stages/stories/internal/mention"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

const (
	// Two groups join if some pair is as alike as bestPair, and the mean of all pairs is at least meanPair.
	bestPair, meanPair = 0.2, 0.12
	// mostRivals is how many accounts each is compared with, and mostMembers how many of a group's stand for it.
	mostRivals, mostMembers = 30, 20
)

// Item is what grouping knows of an account.
type Item struct {
	// Story is the one that the account was in last night, if any. Its accounts stay together, and apart from those of others.
	Story string
	// Document is shared by the items of a newsletter, and Parent is that of the mail which it was attached to.
	Document, Parent string
	Outlet, URL      string
	// IsReply marks a message whose subject had a label such as "Re:".
	IsReply    bool
	Links      []string
	At         time.Time
	Text       prose.Text
	Places     []mention.PlaceName
	Newsmakers []mention.Newsmaker
	// IsPlaced says that it names a place at its top. Those further down may be passing mentions, so they only count for a pair.
	IsPlaced bool
	// Ahead are the days to come that it names.
	Ahead []Day
}

// Day is one that an account names.
type Day struct {
	Date   time.Time
	InLead bool
	// IsHappening says that its sentence or the title has a word such as "meeting".
	IsHappening bool
}

type pair struct {
	a, b     int
	likeness float64
}

// Group takes items in order of time, and returns the stories, each as its items in order.
// The stories are in the order of their first items.
func Group(items []Item) [][]int {
	c := newComparer(items)
	groups := make([]*group, len(items))
	published := map[string]*group{}
	var pairs []pair
	for i, item := range items {
		if groups[i] = published[item.Story]; groups[i] == nil {
			groups[i] = &group{published: item.Story != ""}
		}
		groups[i].members = append(groups[i].members, i)
		if item.Story != "" {
			published[item.Story] = groups[i]
			continue
		}
		for _, rival := range c.rivals(i) {
			if likeness := c.likeness(i, rival); likeness >= bestPair {
				pairs = append(pairs, pair{i, rival, likeness})
			}
		}
	}
	slices.SortStableFunc(pairs, func(x, y pair) int { return cmp.Compare(y.likeness, x.likeness) })
	for _, p := range pairs {
		if a, b := groups[p.a], groups[p.b]; a != b && (!a.published || !b.published) && c.mean(a, b) >= meanPair {
			b.members, b.published = append(b.members, a.members...), a.published || b.published
			for _, member := range a.members {
				groups[member] = b
			}
		}
	}
	var stories [][]int
	for _, each := range groups {
		if each.members != nil {
			slices.Sort(each.members)
			stories, each.members = append(stories, each.members), nil
		}
	}
	return stories
}

type group struct {
	members   []int
	published bool
}

func (c *comparer) mean(a, b *group) float64 {
	sum, count := 0.0, 0.0
	for _, one := range a.members[:min(len(a.members), mostMembers)] {
		for _, other := range b.members[:min(len(b.members), mostMembers)] {
			sum, count = sum+c.likeness(one, other), count+1
		}
	}
	return sum / count
}
