package reviewpage

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/review"
)

// selection returns the questions that a request is about.
func (s *site) selection(r *http.Request) review.Selection {
	selection := s.options.Selection
	selection.By, selection.First = s.person(r), r.Form.Get("question")
	if s.options.Blind {
		return selection
	}
	query := r.Form
	if r.Method != http.MethodGet {
		query = back(r).Query()
	}
	selection.Queue = cmp.Or(schemas.QueueName(query.Get("queue")), selection.Queue, schemas.QueueSemantic)
	selection.Backlog = selection.Backlog || query.Has("backlog")
	return selection
}

// signature is signed by the name that the page showed, since another tab may have changed the cookie since.
func (s *site) signature(r *http.Request) review.Signature {
	// An answer that nobody timed still counts.
	seconds, _ := strconv.ParseFloat(r.Form.Get("seconds"), 64)
	return review.Signature{By: cmp.Or(r.Form.Get("by"), s.person(r)), Reason: r.Form.Get("note"), Seconds: seconds}
}

type askPage struct {
	frame
	// Question is nil if none is open.
	Question *review.Question
}

func (s *site) ask(w http.ResponseWriter, r *http.Request) error {
	if s.options.Editor != nil && s.selection(r).Queue == schemas.QueuePitch {
		redirect(w, r, &url.URL{Path: "/pitches"})
		return nil
	}
	return s.askAgain(w, r, "")
}

// askAgain shows the question that a form was about, with why its answer was refused, or else the next.
func (s *site) askAgain(w http.ResponseWriter, r *http.Request, problem string) error {
	page := askPage{frame: s.frame(r, "Review")}
	if s.options.Blind {
		page.Title = "Audit"
	}
	var err error
	if page.Question, page.Overview, err = s.desk.Next(page.Selection); err != nil {
		return err
	}
	page.Asking, page.Problem = true, problem
	if page.Question != nil && page.Question.Item != nil {
		page.Selection.Queue = page.Question.Item.Queue
	}
	if problem != "" {
		page.Here = back(r).String()
	}
	if page.Question == nil || page.Question.ID != r.Form.Get("question") {
		page.Form = url.Values{}
	}
	return s.render(w, "ask", page, problem)
}

func (s *site) answer(w http.ResponseWriter, r *http.Request) error {
	_, err := s.desk.Answer(review.Reply{
		Signature: s.signature(r), Question: r.Form.Get("question"), Answer: r.Form.Get("answer"), Correction: r.Form.Get("correction"),
	})
	if problem := refusal(err); problem != "" {
		return s.askAgain(w, r, problem)
	}
	if err == nil {
		redirect(w, r, back(r))
	}
	return err
}

func (s *site) undo(w http.ResponseWriter, r *http.Request) error {
	receipt, err := s.desk.Undo(schemas.EntryID(r.Form.Get("entry")), s.signature(r))
	if err != nil {
		return err
	}
	address := back(r)
	query := address.Query()
	query.Set("undone", "1")
	if receipt.Question != "" && address.Path == "/" {
		query.Set("question", receipt.Question)
	}
	address.RawQuery = query.Encode()
	redirect(w, r, address)
	return nil
}
