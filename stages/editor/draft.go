package editor

import (
	"cmp"
	"context"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/journal"
	"github.com/placegate/placegate/stages/internal/recall"
	"github.com/placegate/placegate/stages/internal/textfile"
)

// maxTextBytes lets an approval fit in a line of the ledger.
const maxTextBytes = 256 << 10

// Sheet is a draft as it is put to the editor.
type Sheet struct {
	Summary
	// Version is the entry that it shows.
	Version schemas.EntryID `json:"version"`
	Text    string          `json:"text"`
	// Subject is that of the mail which a reply answers.
	Subject string `json:"subject,omitempty"`
	// Model names the one that drafted it, if one did.
	Model string `json:"model,omitempty"`
	// Shaped are the memories that shaped it, and Notes others that bear on it.
	Shaped []Memory `json:"shaped"`
	Notes  []Memory `json:"notes"`
	// Private is the private mail that an article draws on.
	Private []schemas.PrivatePassage `json:"private,omitempty"`
	// Post is what an approval of the article covers, and Faults are what must be mended first.
	Post   *schemas.ArticlePost `json:"post,omitempty"`
	Faults []string             `json:"faults,omitempty"`
}

// Sheet returns the latest version of a draft.
func (d *Desk) Sheet(ctx context.Context, id schemas.DraftID) (*Sheet, error) {
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	entry, err := s.version(id)
	if err != nil {
		return nil, err
	}
	draft := entry.Draft
	sheet := &Sheet{
		Summary: summarise(entry), Version: entry.ID, Text: draft.Text, Subject: draft.Fields["subject"], Model: draft.Model,
		Shaped: s.shapers(draft), Private: draft.Private, Post: draft.Post,
	}
	situation := recall.Situation{Kind: draft.Kind, Sender: draft.Sender, Project: draft.Project, About: draft.Headline}
	if pitch, err := s.pitch(draft.StoryID); err == nil {
		situation = pitch.situation(draft.Kind, draft.Sender)
	}
	others := slices.DeleteFunc(s.bank.Usable(situation), func(known *recall.Known) bool { return slices.Contains(draft.Memories, known.ID) })
	sheet.Notes = s.ranker.Notes(ctx, others, situation.About, mostNotes)
	if draft.Kind == schemas.DraftArticle && sheet.Post == nil {
		sheet.Post, sheet.Faults, err = d.prepare(ctx, draft.Text, d.folder(id))
	}
	return sheet, err
}

func (s *sitting) version(id schemas.DraftID) (*schemas.Entry, error) {
	if entry := s.latest[id]; entry != nil && entry.Draft.Kind != schemas.DraftPitch {
		return entry, nil
	}
	return nil, journal.Refusef("there is no draft %q; `placegate news drafts` lists them", id)
}

// shapers returns the memories that shaped a draft, in the words that they had when it was offered.
func (s *sitting) shapers(draft *schemas.Draft) []Memory {
	current, offered := map[schemas.MemoryID]schemas.Memory{}, map[schemas.MemoryID]schemas.Memory{}
	for _, entry := range s.ledger.Entries {
		if entry.Kind == schemas.EntryMemory && entry.Memory.Memory != nil {
			current[entry.Memory.Memory.ID] = *entry.Memory.Memory
		}
		if other := entry.Draft; other != nil && other.ID == draft.ID && other.Answer == schemas.AnswerOffered && other.Text == draft.Offered {
			for _, id := range draft.Memories {
				offered[id] = current[id]
			}
		}
	}
	memories := []Memory{}
	for _, id := range draft.Memories {
		memories = append(memories, s.memory(offered[id]))
	}
	return memories
}

func (d *Desk) prepare(ctx context.Context, text, imageDir string) (*schemas.ArticlePost, []string, error) {
	if d.options.Prepare == nil {
		return nil, nil, errors.New("this desk was opened with no way to prepare a post")
	}
	post, faults, err := d.options.Prepare(ctx, text, imageDir)
	return &post, faults, err
}

// Submission is an editor's word on a draft, or an article of their own.
type Submission struct {
	Signature
	// Draft is empty for an article of the editor's own. That is known by its Story if it has one, and otherwise by its slug.
	Draft schemas.DraftID
	Story schemas.StoryID
	// Version, if set, is the one that the editor worked on. The submission is refused if there is a later one.
	Version schemas.EntryID
	// Answer is AnswerAccept, AnswerReject or AnswerSaved.
	Answer schemas.Answer
	// Text is nil to keep the draft's. It may be in any encoding that people save text in.
	Text []byte
	// ImageDir is the folder of a Text that was read from a file.
	ImageDir string
	// Details are the fields of an article's post as the editor left them on a form, or nil.
	Details *Details
	// Image, if set, is added to the article.
	Image *Upload
	// Disclose approves of publishing what the article takes from private mail.
	Disclose bool
}

// Submit records an editor's text and answer, with what an approval teaches. It refuses to approve an article that has faults, or
// that draws on private mail without Disclose.
func (d *Desk) Submit(ctx context.Context, submission Submission) (*Receipt, error) {
	s, err := d.sit()
	if err != nil {
		return nil, err
	}
	draft, err := s.revise(ctx, submission)
	if err != nil {
		return nil, err
	}
	var learnt []schemas.MemoryChange
	receipt, err := d.act(submission.Signature, func(s *sitting) ([]schemas.Entry, error) {
		old := s.latest[draft.ID]
		if old != nil && old.Draft.Answer == draft.Answer && old.Draft.Text == draft.Text && reflect.DeepEqual(old.Draft.Post, draft.Post) {
			return []schemas.Entry{*old}, nil
		}
		if old != nil && submission.Version != "" && submission.Version != old.ID {
			return nil, journal.Refusef("%s has changed this draft since you opened it; submit it again to put yours in its place", old.By)
		}
		entries := []schemas.Entry{{Kind: schemas.EntryDraft, Draft: draft}}
		if draft.Answer == schemas.AnswerAccept {
			learnt = s.learn(draft)
		}
		for _, change := range learnt {
			if change.Action != schemas.MemoryNoOp {
				entries = append(entries, schemas.Entry{Kind: schemas.EntryMemory, Memory: &change})
			}
		}
		return entries, nil
	})
	if err != nil {
		return nil, err
	}
	for _, change := range learnt {
		if change.Action == schemas.MemoryNoOp {
			receipt.note(change.Action, s.memory(*change.Memory))
		}
	}
	d.reword(ctx, draft, receipt)
	return receipt, nil
}

// revise returns the version of a draft that a submission makes.
func (s *sitting) revise(ctx context.Context, submission Submission) (*schemas.Draft, error) {
	if !slices.Contains([]schemas.Answer{schemas.AnswerAccept, schemas.AnswerReject, schemas.AnswerSaved}, submission.Answer) {
		return nil, journal.Refusef("%q is no answer; approve, reject or save", submission.Answer)
	}
	draft, err := s.startingPoint(submission)
	if err != nil {
		return nil, err
	}
	was := draft
	draft.Answer, draft.Post, draft.Disclosed, draft.EditRatio = submission.Answer, nil, false, 0
	if submission.Text != nil {
		if draft.Text, err = decode(submission.Text); err != nil {
			return nil, err
		}
	}
	if strings.TrimSpace(draft.Text) == "" {
		return nil, journal.Refusef("the text is empty")
	}
	if draft.Kind == schemas.DraftArticle {
		err = s.reviseArticle(ctx, &draft, &was, submission)
	}
	return &draft, err
}

func (s *sitting) startingPoint(submission Submission) (schemas.Draft, error) {
	id := submission.Draft
	if id == "" && submission.Story != "" {
		if id = draftID(schemas.DraftArticle, string(submission.Story)); s.latest[id] == nil {
			pitch, err := s.pitch(submission.Story)
			if err != nil {
				return schemas.Draft{}, err
			}
			return schemas.Draft{
				ID: id, StoryID: submission.Story, Kind: schemas.DraftArticle, Headline: pitch.Headline, Private: privatePassages(pitch),
			}, nil
		}
	}
	if id == "" {
		return schemas.Draft{Kind: schemas.DraftArticle}, nil
	}
	entry, err := s.version(id)
	if err != nil {
		return schemas.Draft{}, err
	}
	return *entry.Draft, nil
}

func (s *sitting) reviseArticle(ctx context.Context, draft, was *schemas.Draft, submission Submission) (err error) {
	if submission.Details != nil {
		if draft.Text, err = s.withDetails(ctx, draft.Text, was, *submission.Details); err != nil {
			return err
		}
	}
	if submission.Image != nil {
		if draft.Text, err = s.withImage(draft, *submission.Image); err != nil {
			return err
		}
	}
	s.notePrivate(draft)
	if draft.Answer != schemas.AnswerAccept && submission.ImageDir == "" {
		return nil
	}
	post, faults, err := s.prepare(ctx, draft.Text, cmp.Or(submission.ImageDir, s.folder(draft.ID)))
	if err != nil {
		return err
	}
	if draft.Answer == schemas.AnswerAccept {
		if err := s.checkApproval(draft, post, faults, submission); err != nil {
			return err
		}
		draft.Post, draft.Disclosed = post, len(draft.Private) > 0
	}
	if draft.ID == "" && post.Slug == "" {
		return journal.Refusef("the article is known by its title, and needs one: %s", strings.Join(faults, "; "))
	}
	draft.ID, draft.Headline = cmp.Or(draft.ID, draftID(draft.Kind, "", post.Slug)), cmp.Or(post.Title, draft.Headline)
	if submission.ImageDir != "" {
		return s.keepImages(draft.ID, post.Images)
	}
	return nil
}

func (s *sitting) checkApproval(draft *schemas.Draft, post *schemas.ArticlePost, faults []string, submission Submission) error {
	if len(draft.Private) > 0 && !submission.Disclose {
		var senders []string
		for _, passage := range draft.Private {
			senders = append(senders, passage.From)
		}
		faults = append(faults, "it draws on private mail from "+strings.Join(slices.Compact(senders), ", ")+
			", and publishing that needs your explicit approval (the box on the page, or --disclose)")
	}
	if pitch, err := s.pitch(draft.StoryID); err == nil && pitch.State == StateRejected {
		faults = append(faults, "its pitch is rejected")
	}
	hasModel := !s.options.Models.Extractor.IsZero() || !s.options.Models.Vision.IsZero()
	if len(faults) == 0 && hasModel && submission.Details != nil && !submission.Details.match(DetailsOf(post)) {
		faults = append(faults, "the post's details were written anew for this text, and you have not seen them")
	}
	if len(faults) > 0 {
		return journal.Refusef("the article cannot be approved yet: %s", strings.Join(faults, "; "))
	}
	return nil
}

// decode returns a text in UTF-8, with plain line ends.
func decode(saved []byte) (string, error) {
	const widestEncoding = 4
	tooLong := journal.Refusef("the text is over 256 KiB")
	if len(saved) > widestEncoding*maxTextBytes {
		return "", tooLong
	}
	file := strings.NewReader(string(saved))
	encoding, err := textfile.Detect(file)
	if err != nil {
		return "", journal.Refusef("%w; save it as Markdown in UTF-8", err)
	}
	text, err := io.ReadAll(encoding.Decode(strings.NewReader(string(saved))))
	if err == nil && len(text) > maxTextBytes {
		err = tooLong
	}
	return strings.TrimSpace(strings.ReplaceAll(string(text), "\r\n", "\n")) + "\n", err
}
