package console_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/placegate/placegate/jobs/internal/console"
)

func TestPipedLinesAsPeopleSaveThem(t *testing.T) {
	const wide = "\xff\xfec\x00a\x00f\x00\xe9\x00\r\x00\n\x00"
	for _, saved := range []string{"café\n", "café", "café\r\n", "\ufeffcafé\n", "caf\xe9\r\n", wide} {
		prompt := console.NewPrompt(strings.NewReader(saved), io.Discard)
		line, err := prompt.ReadLine(t.Context())
		if _, end := prompt.ReadLine(t.Context()); line != "café" || err != nil || !errors.Is(end, io.EOF) {
			t.Errorf("%q gives %q, %v, and then %v", saved, line, err, end)
		}
	}
}

func TestReadingEndsAtALongLineOrWithItsContext(t *testing.T) {
	long := strings.NewReader(strings.Repeat("a", 1<<17))
	if _, err := console.NewPrompt(long, io.Discard).ReadLine(t.Context()); !errors.Is(err, console.ErrLongLine) {
		t.Errorf("a long line gives %v", err)
	}
	silent, writer := io.Pipe()
	defer writer.Close()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := console.NewPrompt(silent, io.Discard).ReadLine(ended); !errors.Is(err, context.Canceled) {
		t.Errorf("an ended context gives %v", err)
	}
}
