package mailbox

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/jhillyerd/enmime/v2"
	"github.com/jhillyerd/enmime/v2/mediatype"
)

const (
	maxParts = 200
	maxDepth = 20
	// maxTypeBytes bounds the headers that have parameters, which take quadratic time to repair.
	maxTypeBytes = 4 << 10
)

// Body is what a message holds.
type Body struct {
	// Text and HTML are in UTF-8. Either may be empty.
	Text, HTML  string
	Attachments []Attachment
	// Damage describes the first thing that was lost to broken MIME, if any.
	Damage string

	parts int
}

// Attachment is a file in a message, or a message that it forwards.
type Attachment struct {
	Name, MediaType string
	Bytes           []byte
	// Inline reports that it is shown within the text, as a logo is.
	Inline bool
}

// Body decodes a message's parts. It keeps what it can of a damaged one.
func (m *Message) Body() Body {
	var body Body
	body.read(m.Raw, 0)
	return body
}

// read walks the parts itself and leaves only single ones to enmime, whose time is exponential in the depth of unclosed parts.
func (b *Body) read(raw []byte, depth int) {
	if b.parts++; b.parts > maxParts || depth > maxDepth {
		b.damaged("it has more than %d parts, or parts more than %d deep", maxParts, maxDepth)
		return
	}
	header, content, err := cutHeader(raw)
	if err != nil {
		b.damaged("%.200v", err)
		return
	}
	if len(header.Get("Content-Type"))+len(header.Get("Content-Disposition")) > maxTypeBytes {
		b.damaged("a part's type and name are longer than 4 KiB")
		return
	}
	mediaType, parameters, _, _ := mediatype.Parse(header.Get("Content-Type")) // The decoder reports a faulty type.
	if !strings.HasPrefix(mediaType, "multipart/") {
		b.decode(raw)
		return
	}
	parts, closed := splitParts(content, parameters["boundary"])
	if !closed {
		b.damaged("its parts are missing or cut short")
	}
	for _, part := range parts {
		b.read(part, depth+1)
	}
}

// splitParts returns the parts between a boundary's lines, up to one more than the limit, and whether the last line was found.
func splitParts(content []byte, boundary string) (parts [][]byte, closed bool) {
	delimiter, start := []byte("--"+boundary), -1
	for offset := 0; boundary != ""; {
		found := bytes.Index(content[offset:], delimiter)
		if found < 0 {
			break
		}
		at := offset + found
		rest, _, _ := bytes.Cut(content[at+len(delimiter):], []byte("\n"))
		offset = min(at+len(delimiter)+len(rest)+1, len(content))
		rest, closed = bytes.CutPrefix(rest, []byte("--"))
		if at > 0 && content[at-1] != '\n' || len(bytes.TrimSpace(rest)) > 0 {
			continue
		}
		if start >= 0 {
			// The line end before a boundary is the boundary's.
			parts = append(parts, bytes.TrimSuffix(bytes.TrimSuffix(content[start:at], []byte("\n")), []byte("\r")))
		}
		if start = offset; closed || len(parts) > maxParts {
			return parts, true
		}
	}
	if start >= 0 {
		parts = append(parts, content[start:])
	}
	return parts, false
}

func (b *Body) decode(raw []byte) {
	parser := enmime.NewParser(enmime.MaxMIMEParts(1), enmime.MaxStoredPartErrors(maxParts), enmime.DisableCharacterDetection(true))
	part, err := parser.ReadParts(bytes.NewReader(raw))
	if err != nil {
		b.damaged("%.200v", err)
		return
	}
	for _, fault := range part.Errors {
		if fault.Severe || fault.Name == enmime.ErrorMalformedBase64 {
			b.damaged("%s: %.200s", fault.Name, fault.Detail)
		}
	}
	isText := part.Disposition != "attachment" && part.FileName == ""
	switch mediaType := cmp.Or(part.ContentType, "text/plain"); {
	case len(bytes.TrimSpace(part.Content)) == 0:
	case isText && mediaType == "text/plain":
		b.Text += string(part.Content) + "\n\n"
	case isText && mediaType == "text/html":
		b.HTML += string(part.Content)
	default:
		if strings.HasPrefix(mediaType, "text/") && part.Charset != "" {
			mediaType += "; charset=utf-8"
		}
		inline := part.ContentID != "" && part.Disposition != "attachment"
		b.Attachments = append(b.Attachments, Attachment{Name: clean(part.FileName), MediaType: mediaType, Bytes: part.Content, Inline: inline})
	}
}

func (b *Body) damaged(format string, values ...any) {
	b.Damage = cmp.Or(b.Damage, "its MIME is broken: "+fmt.Sprintf(format, values...))
}
