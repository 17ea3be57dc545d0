package review

import (
	"cmp"
	"fmt"
	"html/template"
	"slices"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/channels"
)

// Question is a verdict, or the rival values of a field, put to a person with its evidence. All its texts are plain.
type Question struct {
	// ID names the question with the evidence that it shows.
	ID       string
	FactType schemas.FactType
	Subject  schemas.SourceID
	Title    Text
	// Guidance says how to judge a question of this kind.
	Guidance string
	// Notes say why it is asked. There are none of those in an audit.
	Notes []string
	// Item is its row of the queue, or nil in an audit.
	Item    *schemas.QueueItem
	Overdue bool
	// Choices has one item, or one for each rival value.
	Choices []Choice
	// Correction says how to give the right value. It is nil where none can be given.
	Correction *Input

	// Records head the columns of Rows.
	Records []Record
	Rows    []Row
	// Position says how the first two records lie to each other.
	Position string
	Quotes   []Quote
	// Views are maps of one spot, the most telling first.
	Views []View
	// Memories are the newsroom's that bear on it. Only [Desk.Next] sets them, and never in an audit.
	Memories []Memory
}

// Choice is a value that may be accepted.
type Choice struct {
	// Number counts from 1.
	Number int
	Value  string
	// Sources names those who state it.
	Sources string
	// Verdict has its score and its terms. It is nil in an audit.
	Verdict *schemas.Verdict
}

// Input describes a value that a person can type.
type Input struct {
	FactType       schemas.FactType
	Label, Example string
	// OfRecord marks one that takes the source id of a record.
	OfRecord bool
}

// Record is one of the records that are set side by side.
type Record struct {
	// Letter stands for it on the map.
	Letter      string
	ID          schemas.SourceID
	Source, URL string
}

// Row is what each record states for one field.
type Row struct {
	Label string
	Cells []Text
	// Agrees and Differs are both false where there is nothing to compare.
	Agrees, Differs bool
	// Asked marks the field in question, and Minor one that is seldom of use.
	Asked, Minor bool
}

// Quote is one piece of evidence.
type Quote struct {
	Source schemas.SourceID
	URL    string
	// Title is that of a document, and Tier the authority of its publisher. An audit shows no tier.
	Title string
	Tier  schemas.Tier
	// Role is the part that it plays. In an audit it is only ever before or after.
	Role schemas.Role
	// Choice is the number of the rival value that it states, or 0.
	Choice int
	Text   Text
	// Crop is the hash by which [Desk.Crop] gives its image, if it has one.
	Crop string
	// Ungrounded marks a snippet that was not found in its document.
	Ungrounded bool
}

// View is a map, or a before and an after, at one scale.
type View struct {
	Name   string
	Panels []Panel
}

// Panel is one map.
type Panel struct {
	Caption string
	SVG     template.HTML
}

// word puts a topic of the live release into words.
func (s *sitting) word(topic *topic, by string) *Question {
	atlas, lead := s.live.atlas, topic.lead()
	phrasing := phrasingOf(lead.FactType)
	question := &Question{
		ID: s.live.questionID(topic), FactType: lead.FactType, Subject: lead.Subject,
		Title: atlas.title(topic), Guidance: phrasing.guidance, Quotes: atlas.quotes(topic),
	}
	ids := atlas.recordsOf(topic.verdicts)
	question.Records, question.Rows = atlas.compare(ids, lead.FactType)
	if len(ids) > 1 {
		question.Position = position(atlas.byID[ids[0]].shape(), atlas.byID[ids[1]].shape())
	}
	for i, verdict := range topic.verdicts {
		question.Choices = append(question.Choices, Choice{Number: i + 1, Value: atlas.valueOf(verdict)})
	}
	if s.options.Blind {
		question.Guidance = cmp.Or(auditPhrasings[topic.asks].guidance, question.Guidance)
		return question
	}
	item := topic.item
	question.Item, question.Overdue = &item, item.Overdue(s.today())
	question.Correction, question.Notes = phrasing.correction, s.notes(topic, by)
	for i, verdict := range topic.verdicts {
		shown := *verdict
		question.Choices[i].Verdict, question.Choices[i].Sources = &shown, supporters(verdict)
	}
	return question
}

func supporters(verdict *schemas.Verdict) string {
	var sources []string
	for _, evidence := range verdict.Evidence {
		if source := sourceOf(evidence.SourceID); evidence.Role == schemas.RoleSupports && !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	return joinList(sources)
}

// notes say what brought a topic to review, other than its score.
func (s *sitting) notes(topic *topic, by string) []string {
	var notes []string
	add := func(applies bool, note string) {
		if applies && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	for _, verdict := range topic.verdicts {
		for _, term := range verdict.Terms {
			add(term.Name == schemas.TermDoubt, cmp.Or(doubts[term.Level], "It needs a person whatever it scores: "+inWords(term.Level)+"."))
		}
		add(verdict.Ruling == schemas.RulingAudit, "A blind audit disagreed with the gate on this.")
		add(verdict.Ruling == schemas.RulingSuspended, "Conclusions of this kind have lost auto-accept until they are recalibrated.")
		earlier := latest(s.history.decisions[verdict.ID], func(entry *schemas.Entry) bool { return entry.Decision.Basis != verdict.Basis })
		if earlier != nil {
			add(true, fmt.Sprintf("%s answered this on %s, but the evidence has changed since.", oneLine(earlier.By), dateOf(earlier)))
		}
		skip := latest(s.history.skipped[verdict.ID], func(entry *schemas.Entry) bool { return samePerson(entry.By, by) })
		add(skip != nil, "You skipped this before.")
	}
	notes = append(notes, eventNotes(topic.lead())...)
	others := s.live.otherCandidates(topic)
	add(others != "", "Other candidates in review: "+others+".")
	return notes
}

// otherCandidates lists the records that other questions of a topic's fact type pair with either of its own two.
func (r *release) otherCandidates(asked *topic) string {
	const mostListed = 3
	var listed []string
	lead := asked.lead()
	for _, own := range []schemas.SourceID{lead.Subject, schemas.SourceID(lead.Value)} {
		for _, verdict := range r.atlas.pairs[own] {
			other := verdict.Subject
			if other == own {
				other = schemas.SourceID(verdict.Value)
			}
			// A record of a third source is no rival: one place has a record in each.
			isRival := sourceOf(other) == sourceOf(lead.Subject) || sourceOf(other) == sourceOf(schemas.SourceID(lead.Value))
			if isRival && verdict.FactType == lead.FactType && !slices.Contains(asked.verdicts, verdict) && len(listed) < mostListed {
				listed = append(listed, fmt.Sprintf("“%s”%s (%s)", r.atlas.nameOf(other), leftToRightMark, oneLine(string(other))))
			}
		}
	}
	return joinList(listed)
}

// quotes returns the evidence that the records side by side do not show already.
func (a *atlas) quotes(topic *topic) []Quote {
	type said struct {
		source        schemas.SourceID
		snippet, crop string
		change        schemas.Role
	}
	var quotes []Quote
	places, blind := map[said]int{}, topic.asks != ""
	for i, verdict := range topic.verdicts {
		for _, evidence := range verdict.Evidence {
			if !a.isQuoted(topic, evidence) {
				continue
			}
			quote := Quote{
				Source: schemas.SourceID(oneLine(string(evidence.SourceID))), URL: linkTo(evidence.SourceID, evidence.URL),
				Text: markEvidence(topic, verdict, evidence), Crop: evidence.Crop, Title: oneLine(evidence.Title),
			}
			key := said{source: evidence.SourceID, snippet: evidence.Snippet, crop: evidence.Crop}
			switch {
			case evidence.Role == schemas.RoleBefore || evidence.Role == schemas.RoleAfter:
				quote.Role, key.change = evidence.Role, evidence.Role
			case !blind:
				quote.Tier = evidence.Tier
				quote.Role, quote.Ungrounded = evidence.Role, evidence.Role == schemas.RoleSupports && failedGrounding(verdict, evidence)
			}
			if len(topic.verdicts) > 1 && (evidence.Role == schemas.RoleSupports || evidence.Role == schemas.RoleDerived) {
				quote.Choice = i + 1
			}
			// What contradicts one rival is what supports another, and is shown once, as that.
			if at, seen := places[key]; !seen {
				places[key], quotes = len(quotes), append(quotes, quote)
			} else if quotes[at].Role == schemas.RoleContradicts {
				quotes[at] = quote
			}
		}
	}
	slices.SortStableFunc(quotes, func(a, b Quote) int {
		order := cmp.Or(cmp.Compare(roleRank(a.Role), roleRank(b.Role)), cmp.Compare(a.Choice, b.Choice))
		if blind {
			return cmp.Or(order, cmp.Compare(a.Source, b.Source), cmp.Compare(a.Text.String(), b.Text.String()))
		}
		return order
	})
	return quotes
}

// failedGrounding needs the channel, since a table's row or a tag is not marked as grounded either.
func failedGrounding(verdict *schemas.Verdict, evidence schemas.Evidence) bool {
	return verdict.Channel == channels.Model && !evidence.Grounded && evidence.SourceID == verdict.Evidence[0].SourceID
}

func (a *atlas) isQuoted(topic *topic, evidence schemas.Evidence) bool {
	switch {
	case evidence.Snippet == "" && evidence.Crop == "" && evidence.Role != schemas.RoleAffected:
		return false
	case topic.asks == schemas.AuditEntailed:
		return evidence.Role == schemas.RoleSupports && evidence.Grounded
	case topic.asks == schemas.AuditCollapsed:
		return evidence.Role == schemas.RoleSupports || evidence.Role == schemas.RoleDerived
	case evidence.Role == schemas.RoleRemark || evidence.Role == schemas.RoleAffected:
		// One would tell a labeller that the verdict was demoted, and the other that it went to review.
		return topic.asks == ""
	default:
		return evidence.Role != "" || evidence.Crop != "" || a.byID[evidence.SourceID] == nil
	}
}

// roleRank puts a remark after all that sources say, since it is not the argument.
func roleRank(role schemas.Role) int {
	return slices.Index([]schemas.Role{
		schemas.RoleBefore, schemas.RoleAfter, schemas.RoleAffected,
		schemas.RoleSupports, schemas.RoleDerived, schemas.RoleContradicts, schemas.RoleRemark,
	}, role)
}

// markEvidence marks what a change changes, or else where a snippet states a value.
func markEvidence(topic *topic, verdict *schemas.Verdict, evidence schemas.Evidence) Text {
	switch evidence.Role {
	case schemas.RoleBefore, schemas.RoleAfter:
		// The maps show how an outline changed. Its words are provenance, nearly all of which differs.
		if queueOf(verdict.FactType) == schemas.QueueBoundary {
			return plain(clean(evidence.Snippet))
		}
		var versions []string
		for _, other := range verdict.Evidence {
			if other.Role == schemas.RoleBefore || other.Role == schemas.RoleAfter {
				versions = append(versions, other.Snippet)
			}
		}
		return markDifferences(evidence.Snippet, versions)
	case schemas.RoleRemark, schemas.RoleAffected:
		return plain(clean(evidence.Snippet))
	}
	var values []string
	for _, rival := range topic.verdicts {
		values = append(values, rival.Value)
	}
	return markValues(evidence.Snippet, values...)
}
