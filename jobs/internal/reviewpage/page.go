// Package reviewpage is the page on which curators work the review queue, editors their pitches and drafts, and labellers the audit.
//
// The pages are rendered here and work without scripts, which add only keys, timing, suggestions and live progress.
// Every change is a form
// that is answered, once the ledger has it, with a redirect. Package localserver guards them.
package reviewpage

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"html/template"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/placegate/placegate/jobs/internal/localserver"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/editor"
	"github.com/placegate/placegate/stages/review"
)

//go:embed templates static
var files embed.FS

var templates = template.Must(template.New("").Funcs(helpers).ParseFS(files, "templates/*.html"))

// Options say whose page it is.
type Options struct {
	// Market is the name in the title.
	Market string
	// Selection is what is asked unless the address says otherwise. Its By serves until a browser gives another name.
	Selection review.Selection
	// Blind must be set for a blind desk. It leaves out every page but the questions.
	Blind bool
	Log   *slog.Logger
	// Editor adds the pitches and drafts, and the progress of the Workspace's runs. It must be nil for a blind desk.
	Editor    *editor.Desk
	Workspace pipeline.Workspace
	// Lifetime ends the drafting jobs and the streams of progress. It is needed with Editor.
	Lifetime context.Context
}

type site struct {
	desk    *review.Desk
	options Options
	jobs    jobs
}

// New returns the handler of all the pages.
func New(desk *review.Desk, options Options) http.Handler {
	s := &site{desk: desk, options: options}
	routes := map[string]func(http.ResponseWriter, *http.Request) error{
		"GET /{$}": s.ask, "POST /answer": s.answer, "POST /undo": s.undo, "POST /name": s.rename, "GET /crop/{hash}": s.crop,
	}
	if !options.Blind {
		routes["GET /find"], routes["GET /records"], routes["GET /place"] = s.find, s.suggestRecords, s.place
		routes["POST /place"], routes["GET /add"], routes["POST /add"] = s.amend, s.offerAddition, s.add
	}
	if options.Editor != nil {
		routes["GET /pitches"], routes["GET /pitch"], routes["POST /pitch"] = s.pitches, s.pitch, s.decide
		routes["POST /write"], routes["GET "+DraftPath], routes["POST "+DraftPath] = s.commission, s.draft, s.submit
		routes["GET /draft/image"], routes["POST /desk/undo"], routes["GET /progress"] = s.draftImage, s.undoAtDesk, s.streamProgress
		routes["GET /briefing"] = s.briefing
	}
	mux := http.NewServeMux()
	mux.Handle("GET /static/{file}", http.FileServerFS(files))
	for pattern, handle := range routes {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			if err := parseForm(r); err != nil {
				s.refuseForm(w, err)
			} else if err := handle(w, r); err != nil {
				s.fail(w, r, err)
			}
		})
	}
	return mux
}

func parseForm(r *http.Request) error {
	if err := r.ParseForm(); err != nil {
		return err
	}
	if err := r.ParseMultipartForm(MaxDraftBytes); !errors.Is(err, http.ErrNotMultipart) {
		return err
	}
	return nil
}

// frame is what every page shows around its own content.
type frame struct {
	Title, Market string
	Blind         bool
	Selection     review.Selection
	Overview      review.Overview
	// Asking marks the page of questions, and Here is the address to come back to after a form.
	Asking bool
	Here   string
	// Undone says that an undo has just succeeded, and Problem why a form was refused.
	Undone  bool
	Problem string
	// Form holds what was typed, so that a refusal loses none of it.
	Form url.Values
	// Activity is nil where there is no editor's desk. AtDesk marks its pages, and Receipt is the person's latest act there.
	Activity *activity
	AtDesk   bool
	Receipt  *editor.Receipt
	// Writing marks the page of a draft, on which a stray key must undo nothing.
	Writing bool
}

func (s *site) frame(r *http.Request, title string) frame {
	f := frame{
		Title: title, Market: s.options.Market, Blind: s.options.Blind, Selection: s.selection(r),
		Here: r.URL.RequestURI(), Undone: r.Form.Has("undone"), Form: r.Form,
	}
	if r.Method != http.MethodGet {
		f.Here = "/"
	}
	if s.options.Editor != nil {
		f.Activity = new(s.activity(time.Now(), r.Form.Get("job")))
	}
	return f
}

// countedFrame is for a page that has no question to bring the counts with it.
func (s *site) countedFrame(r *http.Request, title string) (frame, error) {
	f := s.frame(r, title)
	var err error
	f.Overview, err = s.desk.Overview(f.Selection)
	return f, err
}

func (s *site) render(w http.ResponseWriter, name string, page any, problem string) error {
	var text bytes.Buffer
	if err := templates.ExecuteTemplate(&text, name+".html", page); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	if problem != "" {
		w.WriteHeader(http.StatusUnprocessableEntity)
	}
	// A browser that has gone needs no reply.
	_, _ = text.WriteTo(w)
	return nil
}

// refusal returns the message of an error that the person can mend, or "".
func refusal(err error) string {
	if refused, ok := errors.AsType[*pipeline.InputError](err); ok {
		return capitalised(refused.Error()) + "."
	}
	return ""
}

func (s *site) refuseForm(w http.ResponseWriter, err error) {
	status := http.StatusBadRequest
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		status = http.StatusRequestEntityTooLarge
	}
	http.Error(w, "The form cannot be read, so nothing was recorded: "+err.Error(), status)
}

func (s *site) fail(w http.ResponseWriter, r *http.Request, err error) {
	page := s.frame(r, "That did not work")
	if page.Problem = refusal(err); page.Problem == "" {
		s.options.Log.Error("a request failed", "path", r.URL.Path, "error", err)
		http.Error(w, "That failed, and nothing was recorded: "+err.Error(), http.StatusInternalServerError)
	} else if err := s.render(w, "problem", page, page.Problem); err != nil {
		http.Error(w, page.Problem, http.StatusUnprocessableEntity)
	}
}

// person returns the name that the browser gave, or else that of whoever started the server.
func (s *site) person(r *http.Request) string {
	name := ""
	if cookie, err := r.Cookie(localserver.CookieName(r, "name")); err == nil {
		name, _ = url.QueryUnescape(cookie.Value)
	}
	return cmp.Or(name, s.options.Selection.By)
}

func (s *site) rename(w http.ResponseWriter, r *http.Request) error {
	http.SetCookie(w, &http.Cookie{
		Name: localserver.CookieName(r, "name"), Value: url.QueryEscape(strings.TrimSpace(r.Form.Get("name"))),
		Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode,
	})
	redirect(w, r, back(r))
	return nil
}

// back returns the page of ours that a form came from, without what held for one showing only.
func back(r *http.Request) *url.URL {
	given, err := url.Parse(r.Form.Get("back"))
	if err != nil {
		return &url.URL{Path: "/"}
	}
	query := given.Query()
	query.Del("undone")
	query.Del("question")
	query.Del("job")
	address := &url.URL{Path: "/", RawQuery: query.Encode()}
	if slices.Contains([]string{"/find", "/place", "/add", "/pitches", "/pitch", DraftPath}, given.Path) {
		address.Path = given.Path
	}
	return address
}

func redirect(w http.ResponseWriter, r *http.Request, to *url.URL) {
	http.Redirect(w, r, to.String(), http.StatusSeeOther)
}

func (s *site) crop(w http.ResponseWriter, r *http.Request) error {
	image, mediaType, err := s.desk.Crop(r.PathValue("hash"))
	if errors.Is(err, fs.ErrNotExist) {
		http.NotFound(w, r)
		return nil
	}
	if err == nil {
		w.Header().Set("Content-Type", mediaType)
		_, _ = w.Write(image)
	}
	return err
}
