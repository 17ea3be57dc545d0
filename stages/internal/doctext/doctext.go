// Package doctext reads the text of a document: a web page, plain text, Markdown, a PDF or an image.
package doctext

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/htmltext"
	"github.com/placegate/placegate/stages/internal/pdf"
)

// The reasons for which a document cannot be read.
const (
	ReasonUnsupported schemas.Reason = "unsupported_document"
	ReasonEncrypted   schemas.Reason = "encrypted_document"
	ReasonDamaged     schemas.Reason = "damaged_document"
	ReasonTooLarge    schemas.Reason = "document_too_large"
	ReasonTooComplex  schemas.Reason = "document_too_complex"
	ReasonNeedsOCR    schemas.Reason = "needs_ocr"
)

// The limits of a document. Packages htmltext and pdf have more.
const (
	// MaxBytes is the largest PDF or image, and maxTextBytes the largest file of any other kind, and the most text of a PDF.
	MaxBytes     = 128 << 20
	maxTextBytes = 32 << 20
)

// ErrNoSnippet reports words that a page does not hold.
var ErrNoSnippet = errors.New("the page does not hold the snippet")

// Error is a fault of a document. Any other error is the machine's or the context's, and may not recur.
type Error struct {
	Reason schemas.Reason
	Detail string
}

func (e *Error) Error() string { return e.Detail }

// ReasonOf returns the reason that an error carries, or "" if the document is not at fault.
func ReasonOf(err error) schemas.Reason {
	if fault, ok := errors.AsType[*Error](err); ok {
		return fault.Reason
	}
	return ""
}

// Options are the settings of a Reader. The zero value serves.
type Options struct {
	// CacheDir keeps the compiled PDF engine. By default all markets share one: $PLACEGATE_CACHE, or one in the user's cache.
	CacheDir string
	// HasVision says that a model will look at scans and images, so that the lack of Tesseract is no fault.
	HasVision bool
}

// Input is a document as it came. Only Bytes is required: the content outranks what is claimed of it.
type Input struct {
	Bytes []byte
	// MediaType is a Content-Type header, with its charset if it has one.
	MediaType string
	// URL is what relative links start from, and Name a file's name.
	URL, Name string
}

// Content is what a document says.
type Content struct {
	// MediaType is what the bytes turned out to be, without parameters.
	MediaType    string `json:"media_type"`
	Title        string `json:"title,omitempty"`
	Author       string `json:"author,omitempty"`
	Language     string `json:"language,omitempty"`
	CanonicalURL string `json:"canonical_url,omitempty"`
	// Text is the main text. A blank line parts paragraphs, a tab the cells of a row, and a form feed ends each page of a PDF.
	Text string `json:"text"`
	// Recognised reports that some of the text was recognised from an image.
	Recognised bool `json:"recognised,omitempty"`
	// Published and Modified are in UTC, and zero if the document does not say.
	Published time.Time `json:"published,omitzero"`
	Modified  time.Time `json:"modified,omitzero"`
	// Markup holds a JSON-LD object for each schema.org item, from JSON-LD or microdata.
	Markup []string `json:"markup,omitempty"`
	// Links are the web addresses that the main text links to, and AllLinks those of the whole page.
	Links    []string `json:"links,omitempty"`
	AllLinks []string `json:"all_links,omitempty"`
	// LinkText holds the words of those links that have any.
	LinkText map[string]string `json:"link_text,omitempty"`
	// NeedsScript reports a page that shows next to nothing until its JavaScript has run.
	NeedsScript bool `json:"needs_script,omitempty"`
}

// Reader reads documents. It is safe for concurrent use.
type Reader struct {
	engine    pdf.Engine
	tesseract tesseract
	drawn     drawnPages
	// allowed is the time for a PDF's text layer, or for one page to be drawn.
	allowed   time.Duration
	hasVision bool
}

// New returns a reader. It costs nothing until it meets a PDF.
func New(options Options) *Reader {
	dir := cmp.Or(options.CacheDir, os.Getenv("PLACEGATE_CACHE"))
	if shared, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(shared, "placegate")
	}
	return &Reader{engine: pdf.Engine{CacheDir: dir}, allowed: 2 * time.Minute, hasVision: options.HasVision}
}

// Close frees the PDF engine.
func (r *Reader) Close() {
	r.engine.Close()
}

// Read returns a document's content.
func (r *Reader) Read(ctx context.Context, input Input) (Content, error) {
	mediaType := mediaTypeOf(input)
	if err := checkSize(input.Bytes, mediaType); err != nil {
		return Content{}, err
	}
	var content Content
	var err error
	switch {
	case mediaType == typePDF:
		content, err = r.readPDF(ctx, input.Bytes)
	case isImage(mediaType):
		content, err = r.readImage(ctx, input.Bytes)
	case mediaType == typeHTML, mediaType == typeMarkdown, mediaType == typeText, mediaType == typeCalendar:
		content, err = readText(input, mediaType)
	default:
		err = faultf(ReasonUnsupported, "it is %s, and only web pages, text, Markdown, calendars, PDFs and images are read", mediaType)
	}
	if content.MediaType = mediaType; r.hasVision && ReasonOf(err) == ReasonNeedsOCR && !r.tesseract.isInstalled() {
		return content, nil
	}
	return content, withReason(err)
}

func checkSize(document []byte, mediaType string) error {
	limit := maxTextBytes
	if mediaType == typePDF || isImage(mediaType) {
		limit = MaxBytes
	}
	if len(document) > limit {
		return faultf(ReasonTooLarge, "it is over %d MiB", limit>>20)
	}
	return nil
}

func faultf(reason schemas.Reason, format string, arguments ...any) error {
	return &Error{Reason: reason, Detail: fmt.Sprintf(format, arguments...)}
}

// withReason gives the faults that other packages report their reasons.
func withReason(err error) error {
	switch {
	case errors.Is(err, pdf.ErrEncrypted):
		return faultf(ReasonEncrypted, "%v", err)
	case errors.Is(err, pdf.ErrDamaged):
		return faultf(ReasonDamaged, "%v", err)
	case errors.Is(err, pdf.ErrTooComplex), errors.Is(err, htmltext.ErrTooComplex):
		return faultf(ReasonTooComplex, "%v", err)
	}
	return err
}
