package stories

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calendar"
	"github.com/placegate/placegate/stages/internal/order"
	"github.com/placegate/placegate/stages/stories/internal/briefing"
)

const (
	// mostBriefed is more stories than anybody reads in a morning, and mostComing more events.
	mostBriefed, mostComing = 100, 50
	comingDays              = 14
)

func (n *night) writeBriefing(context.Context) error {
	from := n.start.Add(-time.Duration(n.options.Hours) * hour)
	b := briefing.Briefing{
		Market: n.options.Market, Date: n.env.AsOf.Format(time.DateOnly), From: from, Newest: n.newest, Warnings: n.beat.faults,
		Events: n.comingEvents(),
	}
	for _, part := range n.beat.parts {
		b.Beat = append(b.Beat, part.Name)
	}
	for _, s := range n.stories {
		switch {
		case s.LatestAt < stamp(from):
		case s.Region == schemas.RegionReject:
			b.Dropped++
		case b.Count() == mostBriefed:
			b.More++
		default:
			b.Add(s.Topic, topicLabel(s.Topic), briefing.Story{Story: s.Story, Area: n.areaOf(s)})
		}
	}
	// The topics are in the order of their best stories, but for the one that takes the rest.
	rest := rules().Topics[len(rules().Topics)-1].ID
	slices.SortStableFunc(b.Topics, func(one, other briefing.Topic) int { return order.FalseFirst(one.ID == rest, other.ID == rest) })
	files, err := b.Files()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		err = cmp.Or(err, n.env.WriteFile(name, files[name]))
	}
	return err
}

func topicLabel(id string) string {
	for _, topic := range rules().Topics {
		if topic.ID == id {
			return topic.Label
		}
	}
	return id
}

// areaOf returns the name of what a story's place lies in, which tells one branch of a chain from another.
func (n *night) areaOf(s *story) string {
	if s.place == nil || s.place.IsArea() {
		return ""
	}
	for _, id := range s.place.Ancestors {
		if outer := n.atlas.Place(id); outer != nil && outer.IsArea() {
			return outer.Name
		}
	}
	return ""
}

// comingEvents returns the next occurrence of each event that is approved or waiting. A change that waits takes the place of
// what was approved.
func (n *night) comingEvents() []briefing.Event {
	byID := map[schemas.EventID]briefing.Event{}
	for _, approval := range calendar.Approved(n.gate.Decisions(schemas.FactEvent)) {
		byID[approval.ID] = briefing.Event{Happening: approval.Happening, Region: schemas.RegionAccept}
	}
	for _, e := range n.events {
		if e.verdict.Region == schemas.RegionReview {
			byID[e.ID] = briefing.Event{
				Happening: e.Happening, Region: schemas.RegionReview, VerdictID: e.verdict.ID, Private: e.verdict.Evidence[0].Restricted,
			}
		}
	}
	var coming []briefing.Event
	for _, e := range byID {
		if next := calendar.Upcoming(e.Happening, n.env.AsOf, comingDays); len(next) > 0 {
			if e.Next = next[0]; !e.Next.AllDay {
				e.Next.Start = e.Next.Start.In(n.start.Location())
			}
			coming = append(coming, e)
		}
	}
	slices.SortFunc(coming, func(a, b briefing.Event) int {
		return cmp.Or(cmp.Compare(a.Next.String(), b.Next.String()), cmp.Compare(a.ID, b.ID))
	})
	return coming[:min(len(coming), mostComing)]
}
