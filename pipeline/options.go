package pipeline

import (
	"log/slog"
	"runtime"
	"time"
)

// defaultMemory is the memory, in bytes, that a run stays within unless told otherwise.
const defaultMemory = 1 << 30

// Options are the settings that every run has. Only AsOf shapes the outputs.
type Options struct {
	// AsOf is the date that the outputs describe. It is required.
	AsOf time.Time
	// Workers bounds the goroutines that are kept busy. Zero means one for each processor.
	Workers int
	// Memory is the number of bytes to stay within. Zero means 1 GiB.
	Memory int64
	// Offline replays recorded replies instead of using the network.
	Offline bool
	// Log takes the run log. Nil discards it.
	Log *slog.Logger
	// Progress starts the display of a task. Nil shows none.
	Progress func(label string, total int64) Task
}

func (o Options) withDefaults() Options {
	year, month, day := o.AsOf.Date()
	o.AsOf = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	if o.Workers <= 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	if o.Memory <= 0 {
		o.Memory = defaultMemory
	}
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	return o
}
