package graph

import (
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calendar"
	"github.com/placegate/placegate/stages/internal/sourcename"
)

// An event lists up to mostUpcoming occurrences, within upcomingDays.
const mostUpcoming, upcomingDays = 20, 366

// placeEvents makes a node of each approved happening. The ledger holds it whole, so it outlives its documents.
func (n *night) placeEvents() error {
	for _, approval := range calendar.Approved(n.gate.Decisions(schemas.FactEvent)) {
		event := schemas.Event{
			ID: approval.ID, Title: approval.Title, Location: approval.Location, StartsAt: approval.Start, EndsAt: approval.End,
			AllDay: approval.AllDay(), TimeZone: approval.TimeZone, Rule: approval.Rule, Cancelled: approval.Cancelled,
			Description: approval.Description, URL: approval.URL, SourceID: sourcename.EntrySource(approval.By),
		}
		for _, occurrence := range calendar.Upcoming(approval.Happening, n.env.AsOf, upcomingDays) {
			if !event.Cancelled && len(event.Upcoming) < mostUpcoming {
				event.Upcoming = append(event.Upcoming, occurrence.String())
			}
		}
		if at := n.nodeOfID(approval.PlaceID); at != none {
			place := &n.ids[n.nodes[at].lead].Seen
			event.PlaceID = n.ids[n.nodes[at].head].ID
			n.edges = append(n.edges, schemas.Edge{
				FromID: schemas.EntityID(event.ID), Kind: schemas.EdgeHeldAt, ToID: event.PlaceID, Basis: schemas.BasisStated,
				FromSource: event.SourceID, ToSource: place.SourceID, Licence: place.Licence, Restricted: place.Restricted,
			})
		}
		n.events = append(n.events, event)
	}
	return nil
}
