package research

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/crawl"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/replay"
)

// cascade follows the open leads in order, until the budget is spent.
func (n *night) cascade(ctx context.Context) error {
	leads, err := n.leads()
	if err != nil {
		return err
	}
	left := n.options.Budget.Inquiries
	for _, lead := range leads {
		pursuit := &pursuit{night: n, lead: lead, wanted: lead.wanted}
		pursuit.askMap()
		if !slices.ContainsFunc(pursuit.steps(), func(next step) bool { return next.applies() }) {
			if len(pursuit.wanted) == 0 {
				n.inquiries = append(n.inquiries, pursuit.rows...)
			}
			continue
		}
		if left == 0 {
			n.waiting++
			continue
		}
		left--
		if err := pursuit.follow(ctx); errors.Is(err, replay.ErrNotRecorded) {
			n.waiting++
		} else if err != nil {
			return err
		} else {
			n.inquiries = append(n.inquiries, pursuit.rows...)
		}
	}
	return nil
}

// pursuit is the following of one lead.
type pursuit struct {
	*night
	lead lead
	// wanted are the fields that no step has settled yet.
	wanted []schemas.FactType
	rows   []schemas.Inquiry
}

// step is a source beyond the map. Its ask fills in a row's request, its documents and any failure.
type step struct {
	name    schemas.Step
	applies func() bool
	ask     func(context.Context, *schemas.Inquiry) error
}

// steps are in order of cost. Whether one applies may depend on what those before it found.
func (p *pursuit) steps() []step {
	if len(p.wanted) == 0 {
		return nil
	}
	ownSite := step{schemas.StepOwnSite, func() bool { return p.ownSites[p.lead.entity()] != "" }, p.askOwnSite}
	if p.lead.ownSite {
		return []step{ownSite}
	}
	// A restricted name must not reach a search engine.
	mayBeSent := p.lead.place == nil || !p.lead.place.Restricted
	return []step{
		ownSite,
		{schemas.StepSearch, func() bool { return p.search != nil && mayBeSent }, p.askSearch},
		{schemas.StepDeveloperSite, func() bool { return p.developer().Site != "" }, p.askDeveloper},
	}
}

func (p *pursuit) newRow(name schemas.Step) schemas.Inquiry {
	return schemas.Inquiry{
		EntityID: p.lead.entity(), Name: p.lead.name, Trigger: p.lead.trigger, Cause: p.lead.cause,
		AskedOn: p.env.AsOf.Format(time.DateOnly), Step: name, Outcome: schemas.OutcomeNoData, Wanted: p.wanted,
	}
}

// askMap takes what the graph has of a new place. It settles nothing that is in doubt, nor what a website should confirm.
func (p *pursuit) askMap() {
	row := p.newRow(schemas.StepMap)
	if p.lead.trigger == schemas.TriggerCreation {
		row.Found = keepFields(p.wanted, func(field schemas.FactType) bool { return p.atlas.has(p.lead.place, field) })
	}
	if len(row.Found) > 0 {
		row.Outcome = schemas.OutcomeFound
	}
	if !p.lead.ownSite {
		p.wanted = keepFields(p.wanted, func(field schemas.FactType) bool { return !slices.Contains(row.Found, field) })
	}
	p.rows = append(p.rows, row)
}

func (p *pursuit) follow(ctx context.Context) error {
	for _, next := range p.steps() {
		if len(p.wanted) == 0 || !next.applies() {
			continue
		}
		row, before := p.newRow(next.name), p.budget.Used()
		if err := next.ask(ctx, &row); err != nil {
			return err
		}
		after := p.budget.Used()
		row.Tokens, row.Cost = after.Tokens()-before.Tokens(), after.Cost-before.Cost
		row.Found = keepFields(p.wanted, func(field schemas.FactType) bool { return len(p.stating(field, row.DocumentIDs)) > 0 })
		if len(row.Found) > 0 {
			row.Outcome = schemas.OutcomeFound
		}
		p.rows = append(p.rows, row)
		p.wanted = keepFields(p.wanted, func(field schemas.FactType) bool { return !p.isSettled(field) })
	}
	return nil
}

func keepFields(all []schemas.FactType, keep func(schemas.FactType) bool) []schemas.FactType {
	return slices.DeleteFunc(slices.Clone(all), func(field schemas.FactType) bool { return !keep(field) })
}

// stating returns what some documents state for a field of the lead's place.
func (p *pursuit) stating(field schemas.FactType, documents []schemas.DocumentID) []finding.Finding {
	var stated []finding.Finding
	for _, id := range documents {
		for _, found := range p.shelf[id].findings {
			if found.Field == field && p.isAbout(found) {
				stated = append(stated, found)
			}
		}
	}
	return stated
}

func (p *pursuit) isAbout(found finding.Finding) bool {
	if p.lead.trigger == schemas.TriggerQuery {
		return holdsName(p.lead.name, found.Subject) || holdsName(found.Subject, p.lead.name)
	}
	if found.Entity != "" {
		return found.Entity == p.lead.entity()
	}
	return finding.Key(found.Subject) == finding.Key(p.lead.name)
}

func (p *pursuit) documentsRead() []schemas.DocumentID {
	var read []schemas.DocumentID
	for _, row := range p.rows {
		read = append(read, row.DocumentIDs...)
	}
	return read
}

// isSettled reports a field that a trusted source has stated, or on which two families agree. The gate has the last word;
// this only saves the dearer steps. Agreement does not settle an unconfirmed name, which many may have from one press release.
func (p *pursuit) isSettled(factType schemas.FactType) bool {
	field, _ := fields.Get(factType)
	stated := p.stating(factType, p.documentsRead())
	for i, one := range stated {
		source := p.shelf[one.Document]
		agrees := func(other finding.Finding) bool {
			return !p.lead.isUnconfirmed() && p.shelf[other.Document].Family != source.Family && field.Agree(one.Value, other.Value)
		}
		if channels.Trust(source.Channel, field.Facet)*one.Accuracy >= channels.Trusted() || slices.ContainsFunc(stated[:i], agrees) {
			return true
		}
	}
	return false
}

// developer returns the configured developer that the graph gives the place, or else that the steps so far or any document have.
func (p *pursuit) developer() Developer {
	var named []string
	if known := p.atlas.places[p.atlas.developers[p.lead.entity()]]; known != nil {
		named = append(named, known.Name)
	}
	for _, found := range p.stating(schemas.FactDeveloper, p.documentsRead()) {
		named = append(named, found.Value)
	}
	named = slices.Concat(named, p.claims[string(p.lead.entity())].developers, p.claims[finding.Key(p.lead.name)].developers)
	for _, name := range named {
		for _, developer := range p.options.Developers {
			if developer.Site != "" && fields.CompanyKey(developer.Name) == fields.CompanyKey(name) {
				return developer
			}
		}
	}
	return Developer{}
}

// policy asks anew where someone has said that what we hold is wrong or has changed.
func (p *pursuit) policy() replay.Policy {
	if p.lead.trigger == schemas.TriggerCorrection || p.lead.ownSite {
		return replay.Fresh
	}
	return replay.Cached
}

// note turns the failure of a source into a problem, and returns any other error.
func (p *pursuit) note(row *schemas.Inquiry, err error) error {
	failure := crawl.AsFailure(err)
	if failure == nil {
		return err
	}
	subject := schemas.ResearchSource + "/" + string(row.Step) + "/" + cmp.Or(string(row.EntityID), finding.Key(row.Name))
	p.problems = append(p.problems, crawl.Problem(schemas.SourceID(subject), failure))
	// A site that forbids us, or has no such page, has answered.
	if !failure.Lasting && failure.Reason != crawl.ReasonRobots && len(row.DocumentIDs) == 0 {
		row.Outcome = schemas.OutcomeFailed
	}
	return nil
}

// holdsName reports whether a text has each word of a name, articles aside.
func holdsName(text, name string) bool {
	return nameShare(text, name) == 1
}

// nameShare returns the share of a name's words that a text has.
func nameShare(text, name string) float64 {
	has, words := strings.Fields(names.Fold(text)), slices.DeleteFunc(strings.Fields(names.Fold(name)), names.IsIgnored)
	if len(words) == 0 {
		return 0
	}
	// An address, or a script without spaces, may run the words together.
	mayRunOn := len(words) > 1 || names.WrittenIn(name) == "unspaced"
	if mayRunOn && strings.Contains(strings.Join(has, ""), strings.Join(words, "")) {
		return 1
	}
	found := 0
	for _, word := range words {
		if slices.Contains(has, word) {
			found++
		}
	}
	return float64(found) / float64(len(words))
}
