package mailbox

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
	"regexp"
)

// ErrTooLarge stands for a message that is over the limit. The messages after it are still read.
var ErrTooLarge = errors.New("the message is too large")

var (
	// separator is "From ", a sender and a time (RFC 4155). Asking for the time spares prose that nobody quoted.
	separator  = regexp.MustCompile(`^From (?:.* \d\d?:\d\d.*\d{4}.*|- ?|\S+@\S+ ?)?\r?\n$`)
	quotedFrom = regexp.MustCompile(`^>+From `)
)

// Split yields the messages of an mbox, holding one at a time. A file with no separators is one message.
func Split(file io.Reader, maxBytes int64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		lines := bufio.NewReader(file)
		pending := pendingMessage{limit: maxBytes}
		for atLineStart, inMbox := true, false; ; {
			piece, err := lines.ReadSlice('\n')
			switch {
			// Once a message has begun without a separator the file is no mbox, and its lines stay as they are.
			case atLineStart && (inMbox || pending.isEmpty()) && separator.Match(bytes.TrimPrefix(piece, []byte("\uFEFF"))):
				if inMbox = true; !pending.flush(yield, inMbox) {
					return
				}
			case atLineStart && inMbox && quotedFrom.Match(piece):
				pending.add(piece[1:])
			default:
				pending.add(piece)
			}
			atLineStart = err == nil
			switch {
			case errors.Is(err, io.EOF):
				pending.flush(yield, inMbox)
				return
			case err != nil && !errors.Is(err, bufio.ErrBufferFull):
				yield(nil, err)
				return
			}
		}
	}
}

// pendingMessage is the lines since the last separator.
type pendingMessage struct {
	limit    int64
	raw      []byte
	tooLarge bool
}

func (p *pendingMessage) add(piece []byte) {
	p.tooLarge = p.tooLarge || int64(len(p.raw)+len(piece)) > p.limit
	if !p.tooLarge && (len(p.raw) > 0 || len(bytes.TrimSpace(piece)) > 0) {
		p.raw = append(p.raw, piece...)
	}
}

func (p *pendingMessage) isEmpty() bool {
	return len(p.raw) == 0 && !p.tooLarge
}

// flush yields the message, if there is one, and reports whether to go on.
func (p *pendingMessage) flush(yield func([]byte, error) bool, inMbox bool) bool {
	done := *p
	*p = pendingMessage{limit: p.limit}
	switch {
	case done.isEmpty():
		return true
	case done.tooLarge:
		return yield(nil, ErrTooLarge)
	}
	// The blank line before a separator is the mbox's.
	for _, lineEnd := range []string{"\r\n", "\n"} {
		if inMbox && bytes.HasSuffix(done.raw, []byte("\n"+lineEnd)) {
			return yield(done.raw[:len(done.raw)-len(lineEnd)], nil)
		}
	}
	return yield(done.raw, nil)
}
