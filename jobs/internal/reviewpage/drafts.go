package reviewpage

import (
	"errors"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/editor"
	"github.com/placegate/placegate/stages/post"
)

// DraftPath takes the form of a draft, which may hold an image, in up to MaxDraftBytes.
const (
	DraftPath     = "/draft"
	MaxDraftBytes = editor.MaxImageBytes + 8<<20
)

type draftPage struct {
	frame
	Sheet   *editor.Sheet
	Details editor.Details
	Preview template.HTML
	// Unapproved says why an article was only saved.
	Unapproved string
}

// MailTo is the link that opens a reply in the editor's own mail program.
func (p draftPage) MailTo() string {
	escape := func(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }
	body := strings.ReplaceAll(p.Sheet.Text, "\n", "\r\n")
	to := strings.Replace(escape(p.Sheet.To), "%40", "@", 1)
	return "mailto:" + to + "?subject=" + escape("Re: "+p.Sheet.Subject) + "&body=" + escape(body)
}

// MaxImageBytes lets the browser refuse an image before the text is sent with it.
func (draftPage) MaxImageBytes() int {
	return editor.MaxImageBytes
}

// Source returns the address at which the page shows an image.
func (p draftPage) Source(image schemas.PostImage) string {
	return "/draft/image?" + url.Values{"id": {string(p.Sheet.ID)}, "source": {image.Source}}.Encode()
}

func (s *site) draft(w http.ResponseWriter, r *http.Request) error {
	page, err := s.draftPage(r)
	if err != nil {
		return err
	}
	return s.render(w, "draft", page, "")
}

func (s *site) draftPage(r *http.Request) (page draftPage, err error) {
	if page.Sheet, err = s.options.Editor.Sheet(r.Context(), schemas.DraftID(r.Form.Get("id"))); err != nil {
		return page, err
	}
	page.frame, err = s.deskFrame(r, page.Sheet.Headline)
	page.Writing = true
	if page.Here = pageOf(DraftPath, page.Sheet.ID).String(); page.Sheet.Post != nil {
		page.Details, page.Preview = editor.DetailsOf(page.Sheet.Post), page.preview()
	}
	return page, err
}

// preview renders the article as it would be sent, with its private passages marked. It is empty if an image is missing.
func (p draftPage) preview() template.HTML {
	// The renderer drops comments, so a private-use character carries each mark through it.
	const carrier = "\ue000"
	article := *p.Sheet.Post
	article.Markdown = strings.NewReplacer(carrier, "", editor.PrivateMark, carrier).Replace(article.Markdown)
	html, _ := post.HTML(article, p.Source)
	return template.HTML(strings.ReplaceAll(html, carrier, "<mark>private</mark> "))
}

func (s *site) submissionIn(r *http.Request) (editor.Submission, error) {
	submission := editor.Submission{
		Signature: s.editorSignature(r), Draft: schemas.DraftID(r.Form.Get("id")), Version: schemas.EntryID(r.Form.Get("version")),
		Answer: schemas.Answer(r.Form.Get("answer")), Disclose: r.Form.Has("disclose"), Details: detailsIn(r.PostForm),
	}
	if r.PostForm.Has("text") {
		submission.Text = []byte(r.Form.Get("text"))
	}
	file, header, err := r.FormFile("image")
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		return submission, nil
	}
	if err != nil {
		return submission, err
	}
	defer file.Close()
	submission.Image = &editor.Upload{Name: header.Filename}
	submission.Image.Content, err = io.ReadAll(file)
	return submission, err
}

func detailsIn(form url.Values) *editor.Details {
	if !form.Has("slug") {
		return nil
	}
	details := &editor.Details{
		Slug: form.Get("slug"), SEOTitle: form.Get("seo_title"), Description: form.Get("description"), Tags: form.Get("tags"),
	}
	sources, alts, captions := form["source"], form["alt"], form["caption"]
	for i := range min(len(sources), len(alts), len(captions)) {
		details.Images = append(details.Images, schemas.PostImage{Source: sources[i], Alt: alts[i], Caption: captions[i]})
	}
	return details
}

// submit saves an article that cannot be approved yet, so that the faults on the page are those of the editor's text.
func (s *site) submit(w http.ResponseWriter, r *http.Request) error {
	submission, err := s.submissionIn(r)
	if err != nil {
		return err
	}
	if submission.Draft == "" {
		http.Error(w, "The form names no draft.", http.StatusBadRequest)
		return nil
	}
	_, err = s.options.Editor.Submit(r.Context(), submission)
	unapproved := refusal(err)
	if unapproved != "" && submission.Answer == schemas.AnswerAccept {
		submission.Answer = schemas.AnswerSaved
		_, err = s.options.Editor.Submit(r.Context(), submission)
	}
	if unapproved == "" || err != nil && refusal(err) == "" {
		if err == nil {
			redirect(w, r, pageOf(DraftPath, submission.Draft))
		}
		return err
	}
	problem := refusal(err)
	page, err := s.draftPage(r)
	if err != nil {
		return err
	}
	if page.Problem = problem; problem == "" {
		page.Unapproved = unapproved
	} else if page.Sheet.Text = string(submission.Text); submission.Details != nil {
		page.Details = *submission.Details
	}
	return s.render(w, "draft", page, unapproved)
}

func (s *site) draftImage(w http.ResponseWriter, r *http.Request) error {
	image, mediaType, err := s.options.Editor.Image(schemas.DraftID(r.Form.Get("id")), r.Form.Get("source"))
	if errors.Is(err, fs.ErrNotExist) {
		http.NotFound(w, r)
		return nil
	}
	w.Header().Set("Content-Type", mediaType)
	_, _ = w.Write(image)
	return err
}
