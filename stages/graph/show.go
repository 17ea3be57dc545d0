package graph

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// Description is one entity and all that hangs on it.
type Description struct {
	ID     schemas.EntityID   `json:"id"`
	Type   schemas.EntityType `json:"type"`
	Level  string             `json:"level,omitempty"`
	Name   string             `json:"name,omitempty"`
	Status schemas.Status     `json:"status"`
	// RedirectedFrom is the merged id that was asked for. SupersededBy is where a demoted entity leads.
	RedirectedFrom schemas.EntityID   `json:"redirected_from,omitempty"`
	SupersededBy   schemas.EntityID   `json:"superseded_by,omitempty"`
	ParentID       schemas.EntityID   `json:"parent_id,omitempty"`
	SourceIDs      []schemas.SourceID `json:"source_ids"`
	Items          []Item             `json:"items"`
}

func (d *Description) add(kind, subject, format string, values ...any) {
	d.Items = append(d.Items, Item{kind, subject, fmt.Sprintf(format, values...)})
}

// Show describes the entity that an entity id, a source id, a slug or a whole name stands for.
func (e *Editor) Show(place string) (*Description, error) {
	row, err := e.find(place)
	if err != nil {
		return nil, err
	}
	head := e.graph.Head(row)
	l, err := e.loadOf(head)
	if err != nil {
		return nil, err
	}
	entity := &l.entity
	d := &Description{
		ID: entity.ID, Type: entity.Type, Level: entity.Level, Name: entity.Name, Status: entity.Status, ParentID: entity.ParentID,
		SourceIDs: []schemas.SourceID{},
	}
	if row != head && schemas.EntityID(place) == e.ids[row].ID {
		d.RedirectedFrom = e.ids[row].ID
	}
	if _, successor := e.graph.Status(head); successor != none {
		d.SupersededBy = e.ids[successor].ID
		d.add("redirect", "to", "%s", e.label(successor))
	}
	showWhereabouts(d, entity)
	e.showRecords(d, head)
	for _, name := range l.names {
		d.add("name", strings.TrimSpace(string(name.Kind)+" "+name.Language), "%s", name.Name)
	}
	for _, a := range l.attributes {
		d.add("attribute", string(a.FactType), "%s (%s, since %s)%s", a.Value, a.SourceID, a.Since, unlessFits(a.Fits))
	}
	for _, a := range l.attachments {
		d.add("attachment", string(a.ID), "%s%s", describeAttachment(&a), unlessFits(a.Fits))
	}
	e.showEdges(d, l)
	if err := e.showBoundaries(d); err != nil {
		return nil, err
	}
	e.showOperations(d, head)
	return d, e.showEvents(d)
}

func (e *Editor) showEvents(d *Description) error {
	if _, err := os.Stat(filepath.Join(e.dir, schemas.Events.FileName())); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return pipeline.Each(pipeline.ReadTable(e.dir, schemas.Events, pipeline.Where("place_id", d.ID)), func(event schemas.Event) {
		if event.Cancelled {
			event.Title += "; called off"
		}
		d.add("event", string(event.ID), "%s, %s", append(event.Upcoming, event.StartsAt)[0], event.Title)
	})
}

func unlessFits(fits bool) string {
	if fits {
		return ""
	}
	return "; does not fit the type"
}

func describeAttachment(a *schemas.Attachment) string {
	text := a.Kind
	if a.Criterion != "" {
		text += " of " + a.Criterion
	}
	if a.Rating != nil {
		text += ", rated " + strconv.FormatFloat(*a.Rating, 'g', -1, 64)
	}
	return text
}

func showWhereabouts(d *Description, entity *schemas.Entity) {
	if entity.Status != schemas.StatusActive || entity.CreatedOn == "" {
		return
	}
	where := "no position"
	if entity.Lon != nil {
		where = fmt.Sprintf("at %.5f, %.5f, from %s", *entity.Lat, *entity.Lon, entity.SourceID)
	}
	if entity.GuessedReachM > 0 {
		where += fmt.Sprintf("; its reach of %.0f m is a guess", entity.GuessedReachM)
	}
	if entity.Announced {
		where += "; announced, and on no map yet"
	}
	d.add("extent", string(entity.Extent), "%s", where)
	d.add("confidence", "semantic", "%.2f", entity.SemanticConfidence)
	if entity.Lon != nil {
		d.add("confidence", "geographic", "%.2f", entity.GeographicConfidence)
	}
}

func (e *Editor) showRecords(d *Description, head int32) {
	for _, row := range e.graph.Members(head) {
		id := &e.ids[row]
		details := []string{id.Seen.Name, id.Seen.Category, id.Seen.Licence}
		if id.Seen.Slug != "" {
			details = append(details, "slug "+id.Seen.Slug)
		}
		if row != head && id.PublishedOn != "" {
			details = append(details, "was "+string(id.ID))
		}
		if id.Present {
			d.SourceIDs = append(d.SourceIDs, id.Seen.SourceID)
		} else {
			details = append(details, "gone from its source")
		}
		details = slices.DeleteFunc(details, func(text string) bool { return text == "" })
		d.add("record", string(id.Seen.SourceID), "%s", strings.Join(details, "; "))
	}
}

func (e *Editor) showEdges(d *Description, l *load) {
	inward := map[schemas.EdgeKind]string{
		schemas.EdgeContains: "lies in", schemas.EdgeCapitalOf: "has the capital", schemas.EdgeDevelopedBy: "developed",
	}
	for _, edge := range l.inward {
		if verb := inward[edge.Kind]; verb != "" {
			if edge.Kind == schemas.EdgeContains && !edge.Canonical {
				verb = "also lies in"
			}
			d.add("edge", verb, "%s, by %s", e.labelOf(edge.FromID), strings.TrimSpace(string(edge.Basis)+" "+string(edge.BoundaryID)))
		}
	}
	for _, edge := range l.outward {
		if edge.Kind != schemas.EdgeContains {
			d.add("edge", string(edge.Kind), "%s, by %s", e.labelOf(edge.ToID), edge.Basis)
		}
	}
	if children := count(l.outward, schemas.EdgeContains); children > 0 {
		d.add("edge", string(schemas.EdgeContains), "%s", places(children))
	}
}

func places(count int) string {
	if count == 1 {
		return "1 place"
	}
	return strconv.Itoa(count) + " places"
}

func (e *Editor) showBoundaries(d *Description) error {
	const squareMetresInKm2 = 1e6
	for boundary, err := range pipeline.ReadTable(e.dir, schemas.Boundaries, pipeline.Where("entity_id", d.ID)) {
		if err != nil {
			return err
		}
		d.add("boundary", string(boundary.ID), "%s; %.3f km², from %s, seen on %s",
			boundary.Status, boundary.AreaM2/squareMetresInKm2, boundary.SourceID, boundary.SeenOn)
	}
	return nil
}

func (e *Editor) showOperations(d *Description, head int32) {
	concerns := func(id schemas.EntityID) bool {
		row, found := e.graph.Row(id)
		return found && e.graph.Head(row) == head
	}
	for _, entry := range e.ledger.InForce(schemas.EntryOperation) {
		operation := entry.Operation
		if concerns(operation.Entity) || concerns(operation.Other) || slices.ContainsFunc(operation.Records, concerns) {
			d.add("operation", string(entry.ID), "%s by %s on %s: %s",
				operation.Kind, entry.By, entry.At.Format(time.DateOnly), cmp.Or(entry.Reason, "no reason given"))
		}
	}
}
