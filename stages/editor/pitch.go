package editor

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/journal"
	"github.com/placegate/placegate/stages/internal/recall"
)

const (
	// maxPitchLetters bounds a headline, an angle and a project together.
	maxPitchLetters = 4000
	// mostNotes is how many memories are shown beside a pitch or a draft, besides those that shaped it.
	mostNotes   = 5
	draftPrefix = "draft_"
)

// State is where a pitch or a draft stands.
type State string

// The states.
const (
	StateWaiting  State = "waiting"
	StateApproved State = "approved"
	StateRejected State = "rejected"
	// StateDropped is a story below the bar, which nobody has judged.
	StateDropped State = "dropped"
)

func stateOf(answer schemas.Answer) State {
	switch answer {
	case schemas.AnswerAccept:
		return StateApproved
	case schemas.AnswerReject, schemas.AnswerCorrect:
		return StateRejected
	default:
		return StateWaiting
	}
}

// Framing is what an editor may change in a pitch.
type Framing struct {
	Headline string `json:"headline"`
	// Angle is a note on how to cover it.
	Angle string `json:"angle,omitempty"`
	// Project picks the memories of that scope. It is the story's topic until the editor names another.
	Project string `json:"project,omitempty"`
}

// Pitch is a story as it is put to the editor.
type Pitch struct {
	Framing
	State State          `json:"state"`
	Story *schemas.Story `json:"story"`
	// Senders are the addresses that a reply can be drafted to.
	Senders []string  `json:"senders,omitempty"`
	Drafts  []Summary `json:"drafts,omitempty"`
	// Notes are the memories that bear on it. Only [Desk.Pitch] sets them.
	Notes []Memory `json:"notes,omitempty"`
}

// Summary is a draft in a list.
type Summary struct {
	ID       schemas.DraftID   `json:"id"`
	StoryID  schemas.StoryID   `json:"story_id,omitempty"`
	Kind     schemas.DraftKind `json:"kind"`
	Headline string            `json:"headline"`
	// To is set for a reply.
	To    string    `json:"to,omitempty"`
	State State     `json:"state"`
	By    string    `json:"by"`
	At    time.Time `json:"at"`
}

func summarise(entry *schemas.Entry) Summary {
	draft := entry.Draft
	summary := Summary{
		ID: draft.ID, StoryID: draft.StoryID, Kind: draft.Kind, Headline: draft.Headline,
		State: stateOf(draft.Answer), By: entry.By, At: entry.At,
	}
	if draft.Kind == schemas.DraftReply {
		summary.To = draft.Sender
	}
	return summary
}

func draftID(kind schemas.DraftKind, of ...string) schemas.DraftID {
	const idBytes = 6
	sum := sha256.Sum256([]byte(strings.Join(append(of, string(kind)), "\x00")))
	return schemas.DraftID(draftPrefix + hex.EncodeToString(sum[:idBytes]))
}

// Drafts lists the articles and replies, the last touched first.
func (d *Desk) Drafts() ([]Summary, error) {
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	return s.drafts(), nil
}

func (s *sitting) drafts() []Summary {
	var drafts []Summary
	for entry := range maps.Values(s.latest) {
		if entry.Draft.Kind != schemas.DraftPitch {
			drafts = append(drafts, summarise(entry))
		}
	}
	slices.SortFunc(drafts, func(a, b Summary) int { return cmp.Or(b.At.Compare(a.At), cmp.Compare(a.ID, b.ID)) })
	return drafts
}

// Pitches returns the stories of the live release, best first.
func (d *Desk) Pitches() ([]*Pitch, error) {
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	pitches, drafts := make([]*Pitch, len(s.live.stories)), s.drafts()
	for i := range s.live.stories {
		pitches[i] = s.frame(&s.live.stories[i], drafts)
	}
	return pitches, nil
}

// Pitch returns one story, with the memories that bear on it.
func (d *Desk) Pitch(ctx context.Context, id schemas.StoryID) (*Pitch, error) {
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	pitch, err := s.pitch(id)
	if err != nil {
		return nil, err
	}
	situation := pitch.situation("", pitch.leadingSender())
	pitch.Notes = s.ranker.Notes(ctx, s.bank.Usable(situation), situation.About, mostNotes)
	return pitch, nil
}

func (s *sitting) pitch(id schemas.StoryID) (*Pitch, error) {
	at := slices.IndexFunc(s.live.stories, func(story schemas.Story) bool { return story.ID == id })
	if at < 0 {
		return nil, journal.Refusef("the live release has no story %q; `placegate news pitches` lists them", id)
	}
	return s.frame(&s.live.stories[at], s.drafts()), nil
}

func (s *sitting) frame(story *schemas.Story, drafts []Summary) *Pitch {
	pitch := &Pitch{Framing: Framing{Headline: story.Headline, Project: story.Topic}, State: StateWaiting, Story: story}
	if decision := s.decision(story); decision != nil {
		pitch.State = stateOf(decision.Decision.Answer)
	} else if s.live.verdicts[story.VerdictID].Routed == schemas.RegionReject {
		pitch.State = StateDropped
	}
	if edit := s.latest[draftID(schemas.DraftPitch, string(story.ID))]; edit != nil {
		pitch.Framing = Framing{Headline: edit.Draft.Headline, Angle: edit.Draft.Text, Project: edit.Draft.Project}
	}
	for _, account := range story.Accounts {
		if sender := senderOf(account); sender != "" && !slices.Contains(pitch.Senders, sender) {
			pitch.Senders = append(pitch.Senders, sender)
		}
	}
	for _, draft := range drafts {
		if draft.StoryID == story.ID {
			pitch.Drafts = append(pitch.Drafts, draft)
		}
	}
	return pitch
}

// senderOf is "" unless the account is mail that a person might answer.
func senderOf(account schemas.Account) string {
	isMail := slices.Contains([]schemas.AccountKind{schemas.AccountPressRelease, schemas.AccountNewsletter, schemas.AccountMail}, account.Kind)
	if !isMail || !strings.Contains(account.Author, "@") {
		return ""
	}
	return recall.Address(account.Author)
}

func (p *Pitch) leadingSender() string {
	return cmp.Or(p.Senders...)
}

// situation leaves the other sources out of a reply's, so that one organisation's habits do not reach another.
func (p *Pitch) situation(kind schemas.DraftKind, sender string) recall.Situation {
	situation := recall.Situation{Kind: kind, Sender: sender, Project: p.Project, About: p.Headline + "\n" + p.Angle}
	for i, account := range p.Story.Accounts {
		if i == 0 {
			situation.About += "\n" + account.Lead
		}
		if address, err := url.Parse(account.URL); err == nil && kind != schemas.DraftReply {
			situation.Domains = append(situation.Domains, address.Hostname(), senderOf(account))
		}
	}
	return situation
}

// decision returns the one that holds for a story, or nil.
func (s *sitting) decision(story *schemas.Story) *schemas.Entry {
	verdict := s.live.verdicts[story.VerdictID]
	for i := range slices.Backward(s.entries) {
		decision := s.entries[i].Decision
		if decision != nil && decision.VerdictID == verdict.ID && decision.Basis == verdict.Basis && decision.Answer != schemas.AnswerSkip {
			return &s.entries[i]
		}
	}
	return nil
}

// Decide answers a pitch with AnswerAccept or AnswerReject, or with AnswerSaved only edits it. A nil framing leaves it as it is.
func (d *Desk) Decide(id schemas.StoryID, answer schemas.Answer, framing *Framing, signature Signature) (*Receipt, error) {
	return d.act(signature, func(s *sitting) ([]schemas.Entry, error) {
		pitch, err := s.pitch(id)
		if err != nil {
			return nil, err
		}
		entries, err := s.decisionOn(pitch, answer)
		if err != nil {
			return nil, err
		}
		if framing != nil {
			edit, err := reframe(pitch, *framing)
			if err != nil {
				return nil, err
			}
			entries = append(entries, edit...)
		}
		switch {
		case len(entries) > 0:
			return entries, nil
		case answer == schemas.AnswerSaved:
			return nil, journal.Refusef("nothing in the pitch was changed")
		default:
			return []schemas.Entry{*s.decision(pitch.Story)}, nil
		}
	})
}

func (s *sitting) decisionOn(pitch *Pitch, answer schemas.Answer) ([]schemas.Entry, error) {
	isApprovedArticle := func(draft Summary) bool { return draft.Kind == schemas.DraftArticle && draft.State == StateApproved }
	switch {
	case answer != schemas.AnswerAccept && answer != schemas.AnswerReject && answer != schemas.AnswerSaved:
		return nil, journal.Refusef("%q is no answer; approve, reject or save", answer)
	case answer == schemas.AnswerReject && slices.ContainsFunc(pitch.Drafts, isApprovedArticle):
		return nil, journal.Refusef("the article on this story is approved, and would still be sent; reject it first")
	case answer == schemas.AnswerSaved || stateOf(answer) == pitch.State:
		return nil, nil
	}
	decision := &schemas.Decision{Judged: s.live.verdicts[pitch.Story.VerdictID].Judged(s.live.id), Answer: answer}
	return []schemas.Entry{{Kind: schemas.EntryDecision, Decision: decision}}, nil
}

func reframe(pitch *Pitch, framing Framing) ([]schemas.Entry, error) {
	framing = Framing{Headline: oneLine(framing.Headline), Angle: oneLine(framing.Angle), Project: oneLine(framing.Project)}
	switch {
	case framing == Framing{Headline: oneLine(pitch.Headline), Angle: pitch.Angle, Project: pitch.Project}:
		return nil, nil
	case framing.Headline == "":
		return nil, journal.Refusef("a pitch needs a headline")
	case utf8.RuneCountInString(framing.Headline+framing.Angle+framing.Project) > maxPitchLetters:
		return nil, journal.Refusef("a pitch's headline, angle and project may have %d characters in all", maxPitchLetters)
	}
	return []schemas.Entry{{Kind: schemas.EntryDraft, Draft: &schemas.Draft{
		ID: draftID(schemas.DraftPitch, string(pitch.Story.ID)), StoryID: pitch.Story.ID, Kind: schemas.DraftPitch, Answer: schemas.AnswerSaved,
		Headline: framing.Headline, Text: framing.Angle, Project: framing.Project,
	}}}, nil
}

func oneLine(text string) string {
	return strings.Join(strings.Fields(text), " ")
}
