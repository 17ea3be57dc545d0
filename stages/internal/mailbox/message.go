// Package mailbox reads mail from .eml files, mbox files and IMAP servers, and works out whether a message comes from
// the domain that it claims.
package mailbox

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/mail"
	"net/textproto"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/jhillyerd/enmime/v2"

	"github.com/placegate/placegate/stages/internal/replay"
)

const (
	maxHeaderBytes = 256 << 10
	maxParts       = 200
)

// Message is a message whose header has been read.
type Message struct {
	// Raw is the message as it was sent.
	Raw []byte
	// ID is its Message-ID, and From the one address that it claims to be from, in lower case. Either may be empty.
	ID, From string
	Subject  string
	// Sent is zero if it does not say.
	Sent time.Time

	header textproto.MIMEHeader
	body   []byte
}

var (
	blankLine = regexp.MustCompile(`\n\r?\n`)
	// preamble is what editors and exports put before a header: a byte order mark, blank lines, and an mbox's first line.
	preamble = regexp.MustCompile(`^\x{FEFF}?\s*(?:From [^\n]*\n)?`)
)

// Open reads a message's header.
func Open(raw []byte) (*Message, error) {
	raw = raw[len(preamble.Find(raw)):]
	end := len(raw)
	if found := blankLine.FindIndex(raw[:min(len(raw), maxHeaderBytes)]); found != nil {
		end = found[1]
	}
	if end > maxHeaderBytes {
		return nil, errors.New("no header ends within 256 KiB")
	}
	root, err := enmime.NewParser(enmime.RawContent(true)).ReadParts(bytes.NewReader(withoutMIME(raw[:end])))
	if err != nil || root.Header.Get("From") == "" && root.Header.Get("Subject") == "" {
		return nil, errors.New("this is no mail: it has no header with a From or a Subject")
	}
	m := &Message{Raw: raw, header: root.Header, body: raw[end:]}
	m.ID, m.Subject = clean(m.header.Get("Message-Id")), clean(enmime.DecodeRFC2047(m.header.Get("Subject")))
	m.Sent, _ = mail.ParseDate(m.header.Get("Date")) // A message with no sound date is undated.
	if senders, err := addressParser.ParseList(strings.ToValidUTF8(m.header.Get("From"), "?")); err == nil && len(senders) == 1 {
		m.From = strings.ToLower(senders[0].Address)
	}
	return m, nil
}

// addressParser is strict, since the address decides whom a message is credited to. It need not decode the name.
var addressParser = mail.AddressParser{WordDecoder: &mime.WordDecoder{
	CharsetReader: func(_ string, input io.Reader) (io.Reader, error) { return input, nil },
}}

// withoutMIME puts a plain Content-Type before a header, so that the parser looks for no parts.
func withoutMIME(header []byte) []byte {
	return slices.Concat([]byte("Content-Type: text/plain\r\n"), header, []byte("\r\n\r\n"))
}

func clean(text string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(text, "\uFFFD")), " ")
}

// Fingerprint is the same for every copy of a message, whatever a mailbox did to its line ends and flags. The Message-ID
// alone would let a forgery take a message's place.
func (m *Message) Fingerprint() string {
	body := bytes.TrimSpace(bytes.ReplaceAll(m.body, []byte("\r"), nil))
	return strings.Join([]string{m.ID, m.From, m.Subject, m.Sent.UTC().String(), replay.Hash(body)}, "\n")
}

// SavedFrom returns the address of the page, if the message is one that a browser saved as MHTML.
func (m *Message) SavedFrom() string {
	return cmp.Or(m.header.Get("Snapshot-Content-Location"), m.header.Get("Content-Location"))
}

// Domain returns the domain of an address.
func Domain(address string) string {
	return address[strings.LastIndex(address, "@")+1:]
}

// Body is what a message holds.
type Body struct {
	// Text and HTML are in UTF-8. Either may be empty.
	Text, HTML  string
	Attachments []Attachment
	// Damage describes what was lost to broken MIME, if anything.
	Damage string
}

// Attachment is a file in a message, or a message that it forwards.
type Attachment struct {
	Name, MediaType string
	Bytes           []byte
	// Inline reports that it is shown within the text, as a logo is.
	Inline bool
}

// Body decodes a message's parts. It keeps what it can of a damaged one.
func (m *Message) Body() (Body, error) {
	parser := enmime.NewParser(
		enmime.MaxMIMEParts(maxParts),
		enmime.MaxStoredPartErrors(maxParts),
		enmime.DisableTextConversion(true),
		enmime.DisableCharacterDetection(true),
	)
	root, err := parser.ReadParts(bytes.NewReader(m.Raw))
	if err != nil {
		return Body{}, fmt.Errorf("its MIME is broken: %.200v", err)
	}
	var body Body
	for _, part := range root.DepthMatchAll(func(*enmime.Part) bool { return true }) {
		body.add(part)
	}
	return body, nil
}

func (b *Body) add(part *enmime.Part) {
	for _, fault := range part.Errors {
		if fault.Severe || fault.Name == enmime.ErrorMissingBoundary || fault.Name == enmime.ErrorMalformedBase64 {
			b.Damage = cmp.Or(b.Damage, fmt.Sprintf("its MIME is broken: %s: %.200s", fault.Name, fault.Detail))
		}
	}
	isText := part.Disposition != "attachment" && part.FileName == ""
	switch mediaType := cmp.Or(part.ContentType, "text/plain"); {
	case strings.HasPrefix(mediaType, "multipart/") && part.FirstChild == nil:
		b.Damage = cmp.Or(b.Damage, "its MIME is broken: it announces parts, and has none")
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
