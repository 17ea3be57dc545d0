// Package console shows a command's log and progress on stderr: bars on a terminal, and plain lines anywhere else.
package console

import (
	"io"
	"log/slog"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/placegate/placegate/pipeline"
)

const (
	barWidth = 40
	// lineInterval is how often a task reports where there are no bars.
	lineInterval = 30 * time.Second
)

// Console is a command's stderr.
type Console struct {
	// Log takes the log lines. On a terminal they appear above the bars.
	Log *slog.Logger

	output   io.Writer
	terminal bool

	mutex sync.Mutex
	// bars exists only while some task is open.
	bars *mpb.Progress
	open int
}

// New returns the console on an output.
func New(output io.Writer) *Console {
	if lines, isJSON := output.(JSON); isJSON {
		return &Console{Log: lines.Log(), output: lines}
	}
	file, isFile := output.(*os.File)
	c := &Console{output: output, terminal: isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"}
	c.Log = slog.New(slog.NewTextHandler(c, &slog.HandlerOptions{ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
		// A person watching needs no timestamps.
		if c.terminal && attr.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return attr
	}}))
	return c
}

// Write writes lines without tearing the bars.
func (c *Console) Write(lines []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bars != nil {
		return c.bars.Write(lines)
	}
	return c.output.Write(lines)
}

// Begin starts showing a task.
func (c *Console) Begin(label string, total int64) pipeline.Task {
	if !c.terminal {
		task := &lineTask{log: c.Log, label: label, total: max(total, 1)}
		task.lastLine.Store(time.Now().UnixNano())
		return task
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.open++; c.bars == nil {
		c.bars = mpb.New(mpb.WithOutput(c.output), mpb.WithWidth(barWidth))
	}
	return &barTask{console: c, bar: c.bars.AddBar(total,
		mpb.PrependDecorators(decor.Name(label, decor.WCSyncSpaceR)),
		mpb.AppendDecorators(decor.Percentage(decor.WCSyncSpace)),
		mpb.BarRemoveOnComplete(),
	)}
}

type barTask struct {
	console *Console
	bar     *mpb.Bar
	ended   sync.Once
}

func (t *barTask) Advance(amount int64) {
	t.bar.IncrInt64(amount)
}

func (t *barTask) Done() {
	t.ended.Do(func() {
		t.bar.Abort(true)
		c := t.console
		c.mutex.Lock()
		defer c.mutex.Unlock()
		if c.open--; c.open == 0 {
			c.bars.Wait()
			c.bars = nil
		}
	})
}

type lineTask struct {
	log   *slog.Logger
	label string
	total int64
	done  atomic.Int64
	// lastLine is when the task last reported, in Unix nanoseconds.
	lastLine atomic.Int64
}

func (t *lineTask) Advance(amount int64) {
	done := t.done.Add(amount)
	now, last := time.Now().UnixNano(), t.lastLine.Load()
	if time.Duration(now-last) >= lineInterval && t.lastLine.CompareAndSwap(last, now) {
		t.log.Info(t.label, "percent", 100*done/t.total)
	}
}

func (t *lineTask) Done() {}
