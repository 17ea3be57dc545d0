package reviewpage

import (
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/editor"
)

// mostListed bounds each list of the desk's front page, unless all are asked for.
const mostListed = 50

// deskFrame is for the editor's pages, whose receipt and undo are the desk's own.
func (s *site) deskFrame(r *http.Request, title string) (frame, error) {
	f, err := s.countedFrame(r, title)
	if err == nil {
		f.AtDesk = true
		f.Receipt, err = s.options.Editor.Last(f.Selection.By)
	}
	return f, err
}

func (s *site) editorSignature(r *http.Request) editor.Signature {
	return editor.Signature(s.signature(r))
}

func pageOf[ID ~string](path string, id ID) *url.URL {
	return &url.URL{Path: path, RawQuery: url.Values{"id": {string(id)}}.Encode()}
}

type pitchesPage struct {
	frame
	Waiting, Approved []*editor.Pitch
	Drafts            []editor.Summary
	// Hidden counts what the lists leave out.
	Hidden int
}

func shortened[Item any](items []Item, page *pitchesPage) []Item {
	if page.Form.Has("all") || len(items) <= mostListed {
		return items
	}
	page.Hidden += len(items) - mostListed
	return items[:mostListed]
}

func (s *site) pitches(w http.ResponseWriter, r *http.Request) error {
	f, err := s.deskFrame(r, "Pitches")
	if err != nil {
		return err
	}
	page := pitchesPage{frame: f}
	pitches, err := s.options.Editor.Pitches()
	if err != nil {
		return err
	}
	for _, pitch := range pitches {
		hasArticle := slices.ContainsFunc(pitch.Drafts, func(draft editor.Summary) bool { return draft.Kind == schemas.DraftArticle })
		if pitch.State == editor.StateWaiting {
			page.Waiting = append(page.Waiting, pitch)
		} else if pitch.State == editor.StateApproved && !hasArticle {
			page.Approved = append(page.Approved, pitch)
		}
	}
	if page.Drafts, err = s.options.Editor.Drafts(); err != nil {
		return err
	}
	page.Waiting, page.Approved, page.Drafts = shortened(page.Waiting, &page), shortened(page.Approved, &page), shortened(page.Drafts, &page)
	return s.render(w, "pitches", page, "")
}

type pitchPage struct {
	frame
	Pitch *editor.Pitch
}

// Lacks reports that the story has no reply to an address, or with "" no article.
func (p pitchPage) Lacks(to string) bool {
	return !slices.ContainsFunc(p.Pitch.Drafts, func(draft editor.Summary) bool { return draft.To == to })
}

func (s *site) pitch(w http.ResponseWriter, r *http.Request) error {
	return s.showPitch(w, r, "")
}

func (s *site) showPitch(w http.ResponseWriter, r *http.Request, problem string) error {
	pitch, err := s.options.Editor.Pitch(r.Context(), schemas.StoryID(r.Form.Get("id")))
	if err != nil {
		return err
	}
	f, err := s.deskFrame(r, pitch.Headline)
	if err != nil {
		return err
	}
	if f.Problem, f.Here = problem, pageOf("/pitch", pitch.Story.ID).String(); r.PostForm.Has("headline") {
		pitch.Framing = *framingIn(r)
	}
	return s.render(w, "pitch", pitchPage{f, pitch}, problem)
}

func framingIn(r *http.Request) *editor.Framing {
	if !r.PostForm.Has("headline") {
		return nil
	}
	return &editor.Framing{Headline: r.Form.Get("headline"), Angle: r.Form.Get("angle"), Project: r.Form.Get("project")}
}

func (s *site) decide(w http.ResponseWriter, r *http.Request) error {
	answer := schemas.Answer(r.Form.Get("answer"))
	_, err := s.options.Editor.Decide(schemas.StoryID(r.Form.Get("id")), answer, framingIn(r), s.editorSignature(r))
	switch problem := refusal(err); {
	case problem != "":
		return s.showPitch(w, r, problem)
	case err != nil:
		return err
	case answer == schemas.AnswerReject:
		redirect(w, r, &url.URL{Path: "/pitches"})
	default:
		redirect(w, r, back(r))
	}
	return nil
}

// commission leads to the draft if that is quick, and otherwise to its story, which shows the job's progress.
func (s *site) commission(w http.ResponseWriter, r *http.Request) error {
	started := s.startJob(editor.Commission{
		Signature: s.editorSignature(r), Story: schemas.StoryID(r.Form.Get("id")), Kind: schemas.DraftKind(r.Form.Get("kind")),
		To: r.Form.Get("to"), Again: r.Form.Has("again"),
	})
	address := pageOf("/pitch", started.Story).String() + "&job=" + started.ID
	select {
	case <-started.done:
		if started.Draft == "" {
			return s.showPitch(w, r, started.Problem)
		}
		address = started.Address()
	case <-time.After(patience):
	}
	http.Redirect(w, r, address, http.StatusSeeOther)
	return nil
}

func (s *site) undoAtDesk(w http.ResponseWriter, r *http.Request) error {
	receipt, err := s.options.Editor.Undo(schemas.EntryID(r.Form.Get("entry")), s.editorSignature(r))
	if err != nil {
		return err
	}
	drafts, err := s.options.Editor.Drafts()
	if err != nil {
		return err
	}
	address := &url.URL{Path: "/pitches"}
	if slices.ContainsFunc(drafts, func(draft editor.Summary) bool { return draft.ID == receipt.Draft }) {
		address = pageOf("/draft", receipt.Draft)
	}
	query := address.Query()
	query.Set("undone", "1")
	address.RawQuery = query.Encode()
	redirect(w, r, address)
	return nil
}
