package doctext

import (
	"bytes"
	"mime"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
)

const (
	typeHTML     = "text/html"
	typeMarkdown = "text/markdown"
	typeText     = "text/plain"
	typeCalendar = "text/calendar"
	typePDF      = "application/pdf"
	typeUnknown  = "application/octet-stream"
)

// headBytes is how far into a file its kind shows. A PDF may have so much before its header.
const headBytes = 1024

var (
	pdfHeader     = regexp.MustCompile(`%PDF-\d\.\d\s*[\r\n%]`)
	calendarStart = regexp.MustCompile(`(?i)^\s*BEGIN:VCALENDAR\s`)
	htmlStart     = regexp.MustCompile(`(?is)^\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*<(!doctype html|html|head|body|meta|title)\b`)
)

func isImage(mediaType string) bool {
	return slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp", "image/tiff"}, mediaType)
}

// mediaTypeOf goes by a document's bytes, and only among kinds of text by its header and its name.
func mediaTypeOf(input Input) string {
	head := input.Bytes[:min(len(input.Bytes), headBytes)]
	// Without its zeros and its byte order mark, the start of a page in UTF-16 is ASCII.
	narrow := bytes.ReplaceAll(bytes.TrimLeft(head, "\ufeff\xff\xfe"), []byte{0}, nil)
	seen, _, _ := strings.Cut(http.DetectContentType(head), ";")
	claimed, _, _ := strings.Cut(strings.ToLower(input.MediaType), ";")
	claimed = strings.TrimSpace(claimed)
	extension := strings.ToLower(path.Ext(input.Name))
	switch {
	case htmlStart.Match(narrow):
		return typeHTML
	case calendarStart.Match(narrow):
		return typeCalendar
	case seen == typePDF, pdfHeader.Match(head):
		return typePDF
	case bytes.HasPrefix(head, []byte("II*\x00")), bytes.HasPrefix(head, []byte("MM\x00*")):
		return "image/tiff"
	case isImage(seen), seen == "application/zip", seen == "application/x-gzip":
		return seen
	case claimed == typeMarkdown, extension == ".md", extension == ".markdown":
		return typeMarkdown
	case claimed == typeHTML, claimed == "application/xhtml+xml", slices.Contains([]string{".html", ".htm", ".xhtml"}, extension):
		return typeHTML
	case claimed == typeText, extension == ".txt":
		return typeText
	case seen == typeHTML:
		return typeHTML
	case claimed == typePDF, extension == ".pdf":
		return typePDF
	case claimed != "" && claimed != typeUnknown && !isImage(claimed):
		return claimed
	case bytes.HasPrefix(head, []byte(`{\rtf`)):
		return "application/rtf"
	}
	return seen
}

// claimedCharset returns the charset of a Content-Type header, or "".
func claimedCharset(header string) string {
	_, parameters, _ := mime.ParseMediaType(header)
	return parameters["charset"]
}
