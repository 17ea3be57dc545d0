package console

import (
	"io"
	"log/slog"
	"strings"
	"time"
)

// JSON is a stderr on which every line is a JSON object. [New] gives a console that logs to it in that form.
type JSON struct {
	Output io.Writer
}

// Log returns a logger onto the output. It gives durations in seconds.
func (j JSON) Log() *slog.Logger {
	return slog.New(slog.NewJSONHandler(j.Output, &slog.HandlerOptions{ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
		if attr.Value.Kind() == slog.KindDuration {
			return slog.Float64(attr.Key, float64(attr.Value.Duration().Milliseconds())/float64(time.Second.Milliseconds()))
		}
		return attr
	}}))
}

// Write logs what a command prints as plain text, as a warning.
func (j JSON) Write(text []byte) (int, error) {
	if message := strings.TrimSpace(string(text)); message != "" {
		j.Log().Warn(message)
	}
	return len(text), nil
}
