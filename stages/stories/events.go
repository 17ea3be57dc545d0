package stories

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/calendar"
	"github.com/placegate/placegate/stages/internal/gate"
	"github.com/placegate/placegate/stages/internal/webpage"
	"github.com/placegate/placegate/stages/stories/internal/mention"
	"github.com/placegate/placegate/stages/stories/internal/prose"
)

// aheadDays is how far ahead an event may be when it is put to the editor.
const aheadDays = 366

// event is a happening that is put to the editor. The graph stage makes a node of it once it is approved.
type event struct {
	schemas.Happening
	verdict schemas.Verdict
}

// diary gathers the night's events.
type diary struct {
	*night
	// approved holds the version of each event that stands, and decided the last that a person answered for.
	approved, decided map[schemas.EventID]schemas.Happening
	// booked holds the days of the calendars' events by place, and covered the documents that those came with.
	booked  map[booking]bool
	covered map[schemas.DocumentID]bool
}

type booking struct {
	place schemas.EntityID
	day   string
}

func (n *night) findEvents(context.Context) error {
	d := diary{
		night: n, approved: map[schemas.EventID]schemas.Happening{}, decided: map[schemas.EventID]schemas.Happening{},
		booked: map[booking]bool{}, covered: map[schemas.DocumentID]bool{},
	}
	decisions := n.gate.Decisions(schemas.FactEvent)
	for _, entry := range decisions {
		if happening, err := schemas.ParseHappening(entry.Decision.Value); err == nil {
			d.decided[happening.ID] = happening
		}
	}
	for _, approval := range calendar.Approved(decisions) {
		d.approved[approval.ID] = approval.Happening
	}
	for _, listed := range n.listed {
		d.addListed(listed)
	}
	for _, s := range n.stories {
		d.addTold(s)
	}
	return nil
}

func (d diary) addListed(listed *listing) {
	happening := listed.Happening
	approved, isApproved := d.approved[happening.ID]
	names := d.atlas.Find(listed.location, mention.Address, nil)
	if listed.Location == "" {
		names = d.atlas.Find(listed.title, mention.Edited, nil)
	}
	if place := venue(names); place != nil {
		happening.PlaceID = place.ID
		// A merge of its place is no reason to ask again.
		if isApproved && d.atlas.Place(approved.PlaceID) == place {
			happening.PlaceID = approved.PlaceID
		}
	}
	d.covered[cmp.Or(listed.document.ParentID, listed.document.ID)] = true
	for _, occurrence := range calendar.Upcoming(happening, d.env.AsOf, aheadDays) {
		d.booked[booking{happening.PlaceID, occurrence.Start.Format(time.DateOnly)}] = true
	}
	switch {
	case happening.Cancelled && !isApproved:
		return
	case happening.Cancelled:
		happening, happening.Cancelled = approved, true
	}
	evidence := evidenceOf(listed.document, listed.document.Title, strings.TrimSpace(listed.Title+"\n"+listed.Location))
	evidence.Restricted = evidence.Restricted || listed.Private
	d.add(happening, evidence, term("stated", "in a calendar"), d.beat.nearnessOfNames(names))
}

// venue returns the first spot that is named, or else the innermost area.
func venue(names []mention.PlaceName) (place *mention.Place) {
	for _, name := range names {
		if name.IsLink() && (place == nil || place.IsArea() && (!name.Place.IsArea() || name.Place.Within(place))) {
			place = name.Place
		}
	}
	return place
}

// addTold adds the happenings that a story's prose announces, one a day, unless a calendar has them.
func (d diary) addTold(s *story) {
	if slices.ContainsFunc(s.accounts, func(a *account) bool { return d.covered[a.DocumentID] && a.Item == 0 }) {
		return
	}
	cancelling, cancellation := s.cancellation()
	seen := map[schemas.EventID]bool{}
	for _, a := range s.accounts {
		for _, named := range slices.Concat(a.dates, a.laterDates) {
			happening, found := d.announced(s, a, named)
			if !found || seen[happening.ID] || d.booked[booking{happening.PlaceID, named.Day.Format(time.DateOnly)}] {
				continue
			}
			seen[happening.ID] = true
			evidence := a.evidence(happening.Description)
			// Other words for the same day are no reason to ask again.
			if decided, isDecided := d.decided[happening.ID]; isDecided {
				happening = decided
			}
			if approved, isApproved := d.approved[happening.ID]; cancelling != nil && isApproved {
				happening, happening.Cancelled, evidence = approved, true, cancelling.evidence(cancellation)
			} else if cancelling != nil {
				continue
			}
			d.add(happening, evidence, term("stated", "in prose"), s.nearness)
		}
	}
}

// announced returns the happening of a date that is to come, if its sentence or the title speaks of one, and it has a place.
// One that an account tells of in passing, as a fundraiser after a fire, takes its place and its title from its own sentence.
func (d diary) announced(s *story, a *account, named date) (schemas.Happening, bool) {
	sentence := &a.text.Sentences[named.sentence]
	isAhead := named.Day.After(a.written) || named.Day.Equal(a.written) && named.Timed
	if !isAhead || !a.isHappening(named.sentence) || named.Guessed || !a.isDated && !named.Explicit || a.isNoNews() {
		return schemas.Happening{}, false
	}
	place, title := venue(a.placesAround(named.span())), a.Title
	switch {
	case !a.isMainMatter(named.sentence):
		title = shortened(sentence.Text, mostTitleBytes/2)
	case place == nil || place.IsArea():
		// Only what this account names, so that a public account's event holds nothing from a private one.
		place = cmp.Or(venue(a.places), place)
	}
	if place == nil {
		return schemas.Happening{}, false
	}
	start := calendar.Occurrence{Start: named.Day, AllDay: !named.Timed}
	if named.Timed {
		start.Start = calendar.OnClock(named.Day.Add(named.Clock), d.start.Location())
	}
	written := a.places[slices.IndexFunc(a.places, func(name mention.PlaceName) bool { return name.Place == place })]
	happening := schemas.Happening{
		ID: calendar.ID(string(s.ID), named.Day.Format(time.DateOnly)), Title: title, Start: start.String(),
		Location: written.Quote(a.text), PlaceID: place.ID, Description: shortened(sentence.Text, leadBytes),
	}
	if !a.Restricted {
		happening.URL = webpage.SafeURL(a.URL)
	}
	return happening, true
}

// isHappening reports a sentence with a word such as "meeting", or one on the main matter under a title that has such a word.
func (a *account) isHappening(sentence int) bool {
	return a.text.Has(prose.Happening, a.text.Sentences[sentence].Words) ||
		a.text.Has(prose.Happening, a.text.Sentences[0].Words) && a.isMainMatter(sentence)
}

// isMainMatter reports the title, the first two statements, and a sentence that speaks of the same happening as the title.
func (a *account) isMainMatter(sentence int) bool {
	const mainStatements = 2
	if len(a.statements) <= mainStatements || sentence < a.statements[mainStatements].Sentence {
		return true
	}
	return slices.ContainsFunc(a.text.Sentences[sentence].Words, func(word prose.Word) bool {
		return a.text.Is(prose.Happening, word.Folded) &&
			slices.ContainsFunc(a.text.Sentences[0].Words, func(inTitle prose.Word) bool { return inTitle.Folded == word.Folded })
	})
}

// placesAround returns the places of a span's sentence, the nearest to it first.
func (a *account) placesAround(span mention.Span) []mention.PlaceName {
	names := slices.DeleteFunc(slices.Clone(a.places), func(name mention.PlaceName) bool { return name.Sentence != span.Sentence })
	distance := func(name mention.PlaceName) int { return max(name.From-span.To, span.From-name.To) }
	slices.SortStableFunc(names, func(one, other mention.PlaceName) int { return distance(one) - distance(other) })
	return names
}

// cancellation returns an account that says that something is called off, and its sentence.
func (s *story) cancellation() (*account, string) {
	for _, a := range s.accounts {
		for _, statement := range a.opening() {
			if sentence := &a.text.Sentences[statement.Sentence]; a.text.Has(prose.Cancelled, sentence.Words) {
				return a, sentence.Text
			}
		}
	}
	return nil, ""
}

// add puts a happening to the editor, unless it is over. Its value is all that would be published, and so is the basis.
func (d diary) add(happening schemas.Happening, evidence schemas.Evidence, stated schemas.Term, level nearness) {
	if len(calendar.Upcoming(happening, d.env.AsOf, aheadDays)) == 0 {
		return
	}
	verdict := d.putToEditor(gate.Claim{
		FactType: schemas.FactEvent, Subject: schemas.SourceID("event/" + happening.ID), Value: happening.Value(),
		Terms:    []schemas.Term{term("prior", "event"), stated, term("nearness", string(level))},
		Evidence: []schemas.Evidence{evidence}, Basis: []string{happening.Value()},
	})
	d.events = append(d.events, &event{happening, verdict})
}
