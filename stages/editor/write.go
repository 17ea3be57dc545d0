package editor

import (
	"context"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/journal"
	"github.com/placegate/placegate/stages/internal/recall"
)

// Commission asks for a draft.
type Commission struct {
	Signature
	Story schemas.StoryID
	// Kind is DraftArticle or DraftReply.
	Kind schemas.DraftKind
	// To is the address of a reply. By default it is the story's first sender.
	To string
	// Again allows a new draft in the place of one that the editor has worked on.
	Again bool
	// Progress, if set, is told of each step as it starts.
	Progress func(step string)
}

// Write drafts an article on an approved pitch, or a reply to one of a story's senders, and records it.
// A model writes it if there is one and it answers, and otherwise a template. The memories shape either.
func (d *Desk) Write(ctx context.Context, commission Commission) (*Receipt, error) {
	if commission.Progress == nil {
		commission.Progress = func(string) {}
	}
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	pitch, err := s.pitch(commission.Story)
	if err != nil {
		return nil, err
	}
	draft, err := blank(pitch, commission)
	if err == nil {
		err = s.checkReplaceable(draft.ID, commission.Again)
	}
	if err != nil {
		return nil, err
	}
	warning := s.compose(ctx, pitch, draft, commission.Progress)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	receipt, err := d.act(commission.Signature, func(s *sitting) ([]schemas.Entry, error) {
		return []schemas.Entry{{Kind: schemas.EntryDraft, Draft: draft}}, s.checkReplaceable(draft.ID, commission.Again)
	})
	if err == nil {
		receipt.Warning = warning
	}
	return receipt, err
}

func (s *sitting) checkReplaceable(id schemas.DraftID, again bool) error {
	if old := s.latest[id]; old != nil && !again && (old.Draft.Answer == schemas.AnswerSaved || old.Draft.Answer == schemas.AnswerAccept) {
		return journal.Refusef("%s has worked on the %s %s; to replace that, ask for it again", old.By, old.Draft.Kind, id)
	}
	return nil
}

// blank returns a draft that lacks only its text.
func blank(pitch *Pitch, commission Commission) (*schemas.Draft, error) {
	story := pitch.Story
	draft := &schemas.Draft{
		StoryID: story.ID, Kind: commission.Kind, Answer: schemas.AnswerOffered, Headline: pitch.Headline, Project: pitch.Project,
		Sender: pitch.leadingSender(), Fields: map[string]string{"headline": pitch.Headline, "editor": oneLine(commission.By)},
	}
	switch {
	case commission.Kind == schemas.DraftArticle && pitch.State != StateApproved:
		return nil, journal.Refusef("an article needs an approved pitch; approve %s first", story.ID)
	case commission.Kind == schemas.DraftArticle:
		draft.ID, draft.Private = draftID(draft.Kind, string(story.ID)), privatePassages(pitch)
		return draft, nil
	case commission.Kind != schemas.DraftReply:
		return nil, journal.Refusef("a draft is an article or a reply, not %q", commission.Kind)
	case len(pitch.Senders) == 0:
		return nil, journal.Refusef("nobody sent mail on this story, so there is no one to reply to")
	case commission.To != "":
		draft.Sender = recall.Address(commission.To)
	}
	at := slices.IndexFunc(story.Accounts, func(account schemas.Account) bool { return senderOf(account) == draft.Sender })
	if at < 0 {
		return nil, journal.Refusef("%q sent no mail on this story; its senders are %s", commission.To, strings.Join(pitch.Senders, ", "))
	}
	draft.ID, draft.Fields["subject"] = draftID(draft.Kind, string(story.ID), draft.Sender), oneLine(story.Accounts[at].Title)
	// The headline may come from another's mail.
	delete(draft.Fields, "headline")
	if name := recall.NameIn(draft.Sender); name != nil {
		draft.Fields["name"], draft.Fields["first_name"] = strings.Join(name, " "), name[0]
	}
	return draft, nil
}

// compose gives a draft its text, and returns a warning if a model failed.
func (s *sitting) compose(ctx context.Context, pitch *Pitch, draft *schemas.Draft, progress func(string)) (warning string) {
	progress("finding memories")
	situation := pitch.situation(draft.Kind, draft.Sender)
	usable, words := s.bank.Usable(situation), wordingOf(s.options.Language)
	if draft.Kind == schemas.DraftReply {
		draft.Text = words.reply(pitch, draft.Fields)
	} else {
		progress("searching earlier coverage")
		draft.Text = words.article(pitch, s.earlier(ctx, pitch.Story))
	}
	if model := s.options.Models.Extractor; !model.IsZero() {
		ranked := s.ranker.Rank(ctx, usable, situation.About)
		progress("asking " + model.Model)
		if err := s.askForDraft(ctx, pitch, draft, ranked); err != nil {
			warning = "A template wrote this draft, since " + model.Model + " did not: " + err.Error()
		}
	}
	progress("applying memories")
	for _, id := range recall.Shape(draft, usable) {
		if !slices.Contains(draft.Memories, id) {
			draft.Memories = append(draft.Memories, id)
		}
	}
	if draft.Kind == schemas.DraftArticle && draft.Model == "" {
		draft.Text = withFrontMatter(draft.Text, "tags", tagsOf(pitch, draft.Text))
	}
	if draft.Kind == schemas.DraftArticle && draft.Model != "" {
		// The model's answer is kept, so the draft opens without a wait. Any failure shows then.
		progress("preparing the post")
		_, _, _ = s.prepare(ctx, draft.Text, s.folder(draft.ID))
	}
	draft.Offered = draft.Text
	return warning
}

func (s *sitting) earlier(ctx context.Context, story *schemas.Story) []Coverage {
	if s.options.Earlier == nil {
		return nil
	}
	found, err := s.options.Earlier(ctx, s.live.dir, story)
	if err != nil {
		s.options.Log.Warn("the draft goes without earlier coverage", "error", err)
	}
	return found
}
