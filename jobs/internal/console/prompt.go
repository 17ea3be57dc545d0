package console

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrLongLine is the error for a line of piped input that is over the limit.
var ErrLongLine = errors.New("the line is over the limit of 64 KiB")

// Prompt reads lines: at a terminal with editing and history, and otherwise as they arrive.
type Prompt struct {
	// editor is nil unless the input is the terminal with that descriptor.
	editor     *term.Terminal
	descriptor int
	lines      *bufio.Scanner
}

// NewPrompt returns a prompt that shows what is typed on echo.
func NewPrompt(input io.Reader, echo io.Writer) *Prompt {
	in, isFile := input.(*os.File)
	out, echoesToFile := echo.(*os.File)
	if isFile && echoesToFile && term.IsTerminal(int(in.Fd())) && term.IsTerminal(int(out.Fd())) {
		both := struct {
			io.Reader
			io.Writer
		}{in, out}
		return &Prompt{editor: term.NewTerminal(both, "> "), descriptor: int(in.Fd())}
	}
	return &Prompt{lines: bufio.NewScanner(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))}
}

// Interactive reports whether a person is typing.
func (p *Prompt) Interactive() bool {
	return p.editor != nil
}

// ReadLine returns the next line, or io.EOF. Once its context has ended, the Prompt must not be used again.
func (p *Prompt) ReadLine(ctx context.Context) (string, error) {
	read := p.readPiped
	if p.Interactive() {
		before, err := term.MakeRaw(p.descriptor)
		if err != nil {
			return "", err
		}
		// If the terminal has gone, there is nothing to restore or to measure.
		defer func() { _ = term.Restore(p.descriptor, before) }()
		if width, height, err := term.GetSize(p.descriptor); err == nil && width > 0 {
			_ = p.editor.SetSize(width, height)
		}
		read = p.editor.ReadLine
	}
	type outcome struct {
		line string
		err  error
	}
	done := make(chan outcome, 1)
	go func() {
		line, err := read()
		done <- outcome{line, err}
	}()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case got := <-done:
		return got.line, got.err
	}
}

// readPiped takes UTF-8, UTF-16 with its mark, and for any other line, Windows-1252.
func (p *Prompt) readPiped() (string, error) {
	if !p.lines.Scan() {
		if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
			return "", ErrLongLine
		}
		return "", cmp.Or(p.lines.Err(), io.EOF)
	}
	if utf8.Valid(p.lines.Bytes()) {
		return p.lines.Text(), nil
	}
	return charmap.Windows1252.NewDecoder().String(p.lines.Text())
}
