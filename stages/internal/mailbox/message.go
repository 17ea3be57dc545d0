// Package mailbox reads mail from .eml files, mbox files and IMAP servers, and works out whether a message comes from
// the domain that it claims.
package mailbox

import (
	"bytes"
	"cmp"
	"errors"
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

const maxHeaderBytes = 256 << 10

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
	blankLine = regexp.MustCompile(`(?:^|\n)\r?\n`)
	// preamble is what editors and exports put before a header: a byte order mark, blank lines, and an mbox's first line.
	preamble = regexp.MustCompile(`^\x{FEFF}?\s*(?:From [^\n]*\n)?`)
)

// Open reads a message's header.
func Open(raw []byte) (*Message, error) {
	if !bytes.Contains(raw, []byte("\n")) {
		raw = bytes.ReplaceAll(raw, []byte("\r"), []byte("\r\n"))
	}
	raw = raw[len(preamble.Find(raw)):]
	header, body, err := cutHeader(raw)
	if err != nil || header.Get("From") == "" && header.Get("Subject") == "" {
		return nil, errors.New("this is no mail: it has no header of up to 256 KiB with a From or a Subject")
	}
	m := &Message{Raw: raw, header: header, body: body}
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

// cutHeader parts a message, or a part of one, at its first blank line.
func cutHeader(raw []byte) (textproto.MIMEHeader, []byte, error) {
	end := len(raw)
	if found := blankLine.FindIndex(raw[:min(len(raw), maxHeaderBytes)]); found != nil {
		end = found[1]
	}
	if end > maxHeaderBytes {
		return nil, nil, errors.New("a header is longer than 256 KiB")
	}
	// With this type before its own, the parser looks for no parts.
	plain := slices.Concat([]byte("Content-Type: text/plain\r\n"), raw[:end], []byte("\r\n\r\n"))
	root, err := enmime.NewParser(enmime.RawContent(true), enmime.MaxStoredPartErrors(1)).ReadParts(bytes.NewReader(plain))
	if err != nil {
		return nil, nil, err
	}
	root.Header["Content-Type"] = root.Header["Content-Type"][1:]
	return root.Header, raw[end:], nil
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

// IsBulk reports whether the header shows a message to be sent to a list (RFC 2369 and 2919), or by a program (RFC 3834).
func (m *Message) IsBulk() bool {
	value := func(key string) string { return strings.ToLower(clean(m.header.Get(key))) }
	return value("List-Id") != "" || value("List-Unsubscribe") != "" ||
		slices.Contains([]string{"bulk", "list", "junk"}, value("Precedence")) ||
		strings.HasPrefix(value("Auto-Submitted"), "auto-")
}

// SavedFrom returns the address of the page, if the message is one that a browser saved as MHTML.
func (m *Message) SavedFrom() string {
	return cmp.Or(m.header.Get("Snapshot-Content-Location"), m.header.Get("Content-Location"))
}

// Domain returns the domain of an address.
func Domain(address string) string {
	return address[strings.LastIndex(address, "@")+1:]
}
