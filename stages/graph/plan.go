package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/identity"
	"github.com/placegate/placegate/stages/internal/profile"
)

// Request is an operation as a person gives it. A place is an entity id, a source id, a slug or a whole name.
type Request struct {
	Kind  schemas.OperationKind
	Place string
	// Other is the second place of a merge, or the one that takes a demoted place's part: by default its parent.
	Other string
	// Records are the source ids that a split takes out.
	Records []string
	// Names are the aliases, or the new places that a split makes.
	Names    []string
	Language string
	// Type is the type, or the level of the profile, that a retype gives.
	Type string
}

// Plan is an entry for the ledger, without its author and its reason, and what the next run will do with it.
type Plan struct {
	Entry   schemas.Entry
	Effects []Item
}

func (p *Plan) add(kind, subject, format string, values ...any) {
	p.Effects = append(p.Effects, Item{kind, subject, fmt.Sprintf(format, values...)})
}

// Plan checks a request. Its error is an [ErrRefused] if the request is at fault.
func (e *Editor) Plan(request Request) (*Plan, error) {
	head, l, err := e.operand(request.Place, request.Kind == schemas.OperationRestore)
	if err != nil {
		return nil, err
	}
	// A merge gives a retired id a successor, and a demotion keeps its record from coming back.
	if l.entity.Status == schemas.StatusRetired && request.Kind != schemas.OperationMerge && request.Kind != schemas.OperationDemote {
		return nil, refuse("%s is retired: no source has it any more", e.label(head))
	}
	operation := &schemas.Operation{Kind: request.Kind, Entity: e.ids[head].ID, Language: request.Language}
	for _, name := range request.Names {
		field, _ := fields.Get(schemas.FactName)
		if name, err = field.Normalise(name); err != nil {
			return nil, refusal{err}
		}
		operation.Names = append(operation.Names, name)
	}
	plan := &Plan{Entry: schemas.Entry{Kind: schemas.EntryOperation, Operation: operation}}
	switch request.Kind {
	case schemas.OperationMerge:
		err = e.planMerge(plan, head, l, request.Other)
	case schemas.OperationSplit:
		err = e.planSplit(plan, head, l, request.Records)
	case schemas.OperationRetype:
		err = e.planRetype(plan, head, l, request.Type)
	case schemas.OperationDemote:
		err = e.planDemotion(plan, head, l, request.Other)
	case schemas.OperationAlias:
		err = planAliases(plan, l)
	}
	if err != nil {
		return nil, err
	}
	after, _ := identity.Replay(e.ids, e.ledger.InForce(schemas.EntryOperation))
	if err := after.Apply(&plan.Entry); err != nil {
		return nil, refusal{err}
	}
	plan.Effects = append(e.idEffects(after), plan.Effects...)
	return plan, nil
}

// operand finds an entity that an operation can start from.
func (e *Editor) operand(place string, wantDemoted bool) (int32, *load, error) {
	row, err := e.find(place)
	if err != nil {
		return none, nil, err
	}
	head := e.graph.Head(row)
	if status, _ := e.graph.Status(head); status == schemas.StatusDemoted && !wantDemoted {
		return none, nil, refuse("%s is demoted; bring it back with `placegate graph restore` first", e.label(head))
	}
	l, err := e.loadOf(head)
	return head, l, err
}

// idEffects lists the ids whose state another graph changes.
func (e *Editor) idEffects(after *identity.Graph) []Item {
	var effects []Item
	for i := range e.ids {
		row := int32(i)
		was, led := e.graph.Status(row)
		is, leads := after.Status(row)
		if was == is && led == leads || e.ids[row].PublishedOn == "" && was == is {
			continue
		}
		detail := "becomes " + string(is)
		if leads != none {
			detail += ", and leads to " + e.label(leads)
		}
		effects = append(effects, Item{"id", e.label(row), detail})
	}
	return effects
}

func (e *Editor) planMerge(plan *Plan, head int32, l *load, place string) error {
	other, otherLoad, err := e.operand(place, false)
	switch {
	case err != nil:
		return err
	case other == head:
		return refuse("both are %s already", e.label(head))
	case l.entity.Status != schemas.StatusActive && otherLoad.entity.Status != schemas.StatusActive:
		return refuse("both %s and %s are retired", e.label(head), e.label(other))
	}
	if e.graph.Older(other, head) {
		head, other, l, otherLoad = other, head, otherLoad, l
	}
	plan.Entry.Operation.Entity, plan.Entry.Operation.Other = e.ids[head].ID, e.ids[other].ID
	plan.add("id", e.label(head), "is kept, as the older one or the first named")
	if l.entity.Type != otherLoad.entity.Type && l.entity.Status == schemas.StatusActive {
		plan.add("type", string(otherLoad.entity.Type), "gives way to %s", l.entity.Type)
	}
	for _, a := range otherLoad.attributes {
		field, _ := fields.Get(a.FactType)
		rival := slices.IndexFunc(l.attributes, func(own schemas.Attribute) bool { return own.FactType == a.FactType && !field.Many })
		if rival < 0 {
			plan.add("attribute", string(a.FactType), "gains %q from %s", a.Value, a.SourceID)
		} else if own := l.attributes[rival]; own.Value != a.Value {
			plan.add("attribute", string(a.FactType), "takes the better %s source: %q (%s, %.2f) or %q (%s, %.2f)",
				field.Facet, own.Value, own.SourceID, own.Score, a.Value, a.SourceID, a.Score)
		}
	}
	moveAttachments(plan, otherLoad, &l.entity)
	return nil
}

func moveAttachments(plan *Plan, from *load, to *schemas.Entity) {
	for _, a := range from.attachments {
		fits := profile.ContractOf(to.Type).HasCriterion(a.Criterion)
		plan.add("attachment", string(a.ID), "the %s moves to %s%s", describeAttachment(&a), to.ID, unlessFits(fits))
	}
}

func (e *Editor) planSplit(plan *Plan, head int32, l *load, records []string) error {
	operation := plan.Entry.Operation
	if len(records)+len(operation.Names) == 0 {
		return refuse("name the records that leave %s, or the new places", e.label(head))
	}
	for _, record := range records {
		row, found := e.locator.present[schemas.SourceID(record)]
		if !found || e.graph.Head(row) != head {
			return refuse("%q is not a record of %s; `placegate graph show` lists them", record, e.label(head))
		}
		operation.Records = append(operation.Records, e.ids[row].ID)
		plan.add("record", record, "parts from the records that are not named, with its own names and facts")
	}
	if len(operation.Names) > 0 {
		operation.Type, operation.Level, operation.Other = l.entity.Type, l.entity.Level, l.entity.ParentID
	}
	for _, name := range operation.Names {
		plan.add("place", name, "is a new %s with the same parent, and no geometry", l.entity.Type)
	}
	return nil
}

func (e *Editor) planDemotion(plan *Plan, head int32, l *load, place string) error {
	if place = cmp.Or(place, string(l.entity.ParentID), e.guessedParent(l)); place != "" {
		row, err := e.find(place)
		if err != nil {
			return err
		}
		target, active := e.graph.Resolve(row)
		if !active || target == head {
			return refuse("%s cannot take its part; name another active place with --to", e.label(row))
		}
		heir, err := e.loadOf(target)
		if err != nil {
			return err
		}
		plan.Entry.Operation.Other = heir.entity.ID
		moveAttachments(plan, l, &heir.entity)
	} else if len(l.attachments) > 0 {
		return refuse("%s has attachments and no parent to take them; name a place with --to", e.label(head))
	}
	if children := count(l.outward, schemas.EdgeContains); children > 0 {
		plan.add("edge", string(schemas.EdgeContains), "%s in it will be assigned afresh", places(children))
	}
	for _, row := range e.graph.Members(head) {
		// Records that a merge brought are left out, so that undoing the merge frees them.
		if row != head && e.ids[row].Group == cmp.Or(e.ids[head].Group, e.ids[head].ID) {
			plan.Entry.Operation.Records = append(plan.Entry.Operation.Records, e.ids[row].ID)
		}
		plan.add("tombstone", string(e.ids[row].Seen.SourceID), "stays out of the graph, even if it is renamed or redrawn")
	}
	return e.addPages(plan, head)
}

func (e *Editor) guessedParent(l *load) string {
	if at := slices.IndexFunc(l.outward, func(edge schemas.Edge) bool { return edge.Kind == schemas.EdgeNear }); at >= 0 {
		return string(l.outward[at].ToID)
	}
	return ""
}

func planAliases(plan *Plan, l *load) error {
	if len(plan.Entry.Operation.Names) == 0 {
		return refuse("name the alias")
	}
	if code := plan.Entry.Operation.Language; code != "" {
		if _, err := language.Parse(code); err != nil {
			return refuse("%q is no language code, such as ar or zh-Hant", code)
		}
	}
	for _, alias := range plan.Entry.Operation.Names {
		plan.add("name", alias, "becomes an alias of %s", l.entity.ID)
	}
	return nil
}

// PlanUndo plans to take back a ledger entry, by default the last operation. Given the id of a verdict or of a boundary's
// version instead, it plans to reject that conclusion, which undoes what the gate did by itself.
func (e *Editor) PlanUndo(id string) (*Plan, error) {
	if operations := e.ledger.InForce(schemas.EntryOperation); id == "" && len(operations) > 0 {
		id = string(operations[len(operations)-1].ID)
	} else if id == "" {
		return nil, refuse("no operation is in force")
	}
	if entry, _ := e.ledger.Find(schemas.EntryID(id)); entry == nil {
		return e.planRejection(id)
	}
	entry, err := e.ledger.CheckUndo(schemas.EntryID(id))
	if err != nil {
		return nil, refusal{err}
	}
	plan := &Plan{Entry: schemas.Entry{Kind: schemas.EntryUndo, Undoes: entry.ID}}
	what := string(entry.Kind)
	if entry.Operation != nil {
		what = fmt.Sprintf("%s of %s", entry.Operation.Kind, e.labelOf(entry.Operation.Entity))
	}
	plan.add("entry", id, "the %s by %s is taken back", what, entry.By)
	ledger := pipeline.Ledger{Entries: append(slices.Clone(e.ledger.Entries), plan.Entry)}
	after, skipped := identity.Replay(e.ids, ledger.InForce(schemas.EntryOperation))
	plan.Effects = append(plan.Effects, e.idEffects(after)...)
	for _, s := range skipped {
		plan.add("entry", string(s.Entry.ID), "the %s will not be applied: %v", s.Entry.Operation.Kind, s.Err)
	}
	return plan, nil
}

func (e *Editor) planRejection(id string) (*Plan, error) {
	var boundaries []schemas.Boundary
	if err := readInto(&boundaries, e.dir, schemas.Boundaries, pipeline.Where("id", id)); err != nil {
		return nil, err
	}
	verdictID := schemas.VerdictID(id)
	if len(boundaries) > 0 {
		if verdictID = boundaries[0].VerdictID; boundaries[0].Status != schemas.BoundaryInForce || verdictID == "" {
			return nil, refuse("%s is not a version in force that replaced another", id)
		}
	}
	var verdicts []schemas.Verdict
	if err := readInto(&verdicts, e.dir, schemas.Verdicts, pipeline.Where("id", verdictID)); err != nil {
		return nil, err
	}
	if len(verdicts) == 0 {
		return nil, refuse("%q is the id of no ledger entry, verdict or version of a boundary", id)
	}
	verdict := &verdicts[0]
	if verdict.Region == schemas.RegionReject {
		return nil, refuse("the verdict %s is rejected already", verdict.ID)
	}
	decision := &schemas.Decision{Judged: verdict.Judged(e.release), Answer: schemas.AnswerReject}
	plan := &Plan{Entry: schemas.Entry{Kind: schemas.EntryDecision, Decision: decision}}
	conclusion := strings.ReplaceAll(string(verdict.FactType), "_", " ")
	plan.add("verdict", string(verdict.ID), "the %s of %s is rejected", conclusion, verdict.Subject)
	if len(boundaries) > 0 {
		plan.add("boundary", string(boundaries[0].Replaces), "comes back into force, and the places in it are assigned afresh")
	}
	return plan, nil
}
