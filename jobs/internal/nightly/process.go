package nightly

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/placegate/placegate/pipeline"
)

// The exit codes of `placegate run` that have a meaning here.
const (
	exitFailure = 1
	// exitCrash is also that of a usage error, which cannot happen here, since the flags were checked.
	exitCrash = 2
	exitHeld  = 4
)

// stopGrace is how long a market has between SIGTERM and SIGKILL.
const stopGrace = 20 * time.Second

const millisecondsInSecond = 1000

func (n Night) runMarket(ctx context.Context, market Market, log *slog.Logger) Outcome {
	if n.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, n.Timeout, fmt.Errorf("it took longer than %v", n.Timeout))
		defer cancel()
	}
	outcome := Outcome{Market: market, Status: Unchanged, started: time.Now()}
	var ran struct{ New bool }
	code, err := n.call(ctx, market, log, &ran, append([]string{"run"}, n.RunArgs...))
	if err == nil && n.GC {
		var garbage pipeline.Garbage
		if code, err = n.call(ctx, market, log, &garbage, []string{"gc"}); err != nil {
			err = fmt.Errorf("the release is up to date, but gc failed: %w", err)
		} else {
			log.Info("gc", "releases", len(garbage.Removed), "evidence_files", garbage.EvidenceFiles, "bytes", garbage.Bytes)
		}
	}
	switch {
	case code == exitHeld:
		outcome.Status, outcome.ExitCode, outcome.Error = Held, code, err.Error()
	case err != nil:
		outcome.Status, outcome.ExitCode, outcome.Error = Failed, code, err.Error()
	case ran.New:
		outcome.Status = Published
	}
	// A broken link has failed the run, which says so.
	outcome.Release, _ = pipeline.Workspace{Dir: market.Dir}.LiveID()
	outcome.ended = time.Now()
	outcome.Seconds = float64(outcome.ended.Sub(outcome.started).Milliseconds()) / millisecondsInSecond
	return outcome
}

// call runs a command of the program on a market, passes its log on, and decodes its result.
func (n Night) call(ctx context.Context, market Market, log *slog.Logger, result any, args []string) (code int, err error) {
	args = append(args, "--workspace", market.Dir, "--format", "jsonl", "--log-format", "json")
	command := exec.CommandContext(ctx, n.Program, args...)
	var stdout bytes.Buffer
	stderr := &relay{log: log}
	command.Stdout, command.Stderr, command.WaitDelay = &stdout, stderr, stopGrace
	command.Cancel = func() error {
		// Windows has no such signal.
		if err := command.Process.Signal(syscall.SIGTERM); err != nil {
			return command.Process.Kill()
		}
		return nil
	}
	err = command.Run()
	stderr.flush()
	// Before the process has started, the state is nil and the code -1.
	switch code := command.ProcessState.ExitCode(); {
	case code == 0:
		if err := json.Unmarshal(stdout.Bytes(), result); err != nil {
			return exitFailure, fmt.Errorf("reading the result: %w", err)
		}
		return 0, nil
	case ctx.Err() != nil:
		return exitFailure, fmt.Errorf("stopped: %w", context.Cause(ctx))
	case code < 0:
		return exitFailure, fmt.Errorf("%w; if nobody killed it, it may have run out of memory", err)
	case code == exitCrash:
		return exitFailure, fmt.Errorf("crashed: %s", cmp.Or(stderr.failure, stderr.firstPlain))
	default:
		return code, errors.New(cmp.Or(stderr.failure, stderr.firstPlain, err.Error()))
	}
}

// relay takes another process's output, and logs each line: a line of a JSON log as it was, and any other as text.
type relay struct {
	log     *slog.Logger
	partial []byte
	// failure is the error that the command ended with, which is not passed on, and firstPlain the first line that was not JSON.
	failure, firstPlain string
}

func (r *relay) Write(text []byte) (int, error) {
	r.partial = append(r.partial, text...)
	for {
		line, rest, whole := bytes.Cut(r.partial, []byte("\n"))
		if !whole {
			return len(text), nil
		}
		r.pass(line)
		r.partial = rest
	}
}

func (r *relay) flush() {
	r.pass(r.partial)
	r.partial = nil
}

func (r *relay) pass(line []byte) {
	var head struct {
		Level *slog.Level
		Msg   string
		// ExitCode marks the error that a command ends with.
		ExitCode int `json:"exit_code"`
	}
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	switch plain := strings.TrimSpace(string(line)); {
	case plain == "":
	case json.Unmarshal(line, &head) != nil || head.Level == nil || decoder.Decode(&fields) != nil:
		r.firstPlain = cmp.Or(r.firstPlain, plain)
		r.log.Warn(plain)
	case head.ExitCode != 0:
		r.failure = head.Msg
	default:
		var attrs []any
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			if key != slog.TimeKey && key != slog.LevelKey && key != slog.MessageKey {
				attrs = append(attrs, key, fields[key])
			}
		}
		r.log.Log(context.Background(), *head.Level, head.Msg, attrs...)
	}
}
