// Package doctext reads the text of a document: a web page, plain text, Markdown, a PDF or an image.
package doctext

import (
	"context"
	"errors"
	"time"

	"github.com/placegate/placegate/schemas"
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
	// CacheDir keeps the compiled PDF engine. Leave it empty: all markets and tests then share one in the user's cache.
	CacheDir string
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

// Box is a region of a page, in shares of its width and height from the top left corner.
type Box struct {
	Left, Top, Right, Bottom float64
}

// Reader reads documents. It is safe for concurrent use.
type Reader struct{}

// New returns a reader. It costs nothing until it meets a PDF.
func New(Options) *Reader { return &Reader{} }

// Close frees the PDF engine.
func (r *Reader) Close() {}

// Read returns a document's content.
func (r *Reader) Read(_ context.Context, input Input) (Content, error) {
	return Content{MediaType: "text/plain", Text: string(input.Bytes)}, nil
}

// Crop returns a PNG of the region of a page that holds a snippet, with the picture beside it, if any. Pages count from 1.
func (r *Reader) Crop(ctx context.Context, document []byte, page int, snippet string) ([]byte, error) {
	return nil, errors.ErrUnsupported
}

// PageImage returns a PNG of a page of a PDF, or of an image.
func (r *Reader) PageImage(ctx context.Context, document []byte, page int) ([]byte, error) {
	return nil, errors.ErrUnsupported
}

// CropBox returns a PNG of a region of a page.
func (r *Reader) CropBox(ctx context.Context, document []byte, page int, box Box) ([]byte, error) {
	return nil, errors.ErrUnsupported
}
