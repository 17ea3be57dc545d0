package nightly

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"time"
)

const (
	hookTimeout = time.Minute
	// maxErrorBytes keeps the environment within any system's limit. Stdin has the whole text.
	maxErrorBytes = 8 << 10
)

// callHook runs the operator's command as it was written. The facts go beside it, so no name or message is ever parsed by a shell.
func callHook(ctx context.Context, hook string, outcome Outcome, log *slog.Logger) error {
	ctx, cancel := context.WithTimeout(ctx, hookTimeout)
	defer cancel()
	facts, err := json.Marshal(outcome)
	if err != nil {
		return err
	}
	command := exec.CommandContext(ctx, "/bin/sh", "-c", hook)
	if runtime.GOOS == "windows" {
		command = exec.CommandContext(ctx, "cmd", "/C", hook)
	}
	message := strings.ToValidUTF8(outcome.Error[:min(len(outcome.Error), maxErrorBytes)], "")
	command.Env = append(os.Environ(),
		"PLACEGATE_MARKET="+outcome.Name,
		"PLACEGATE_MARKET_DIR="+outcome.Dir,
		"PLACEGATE_STATUS="+string(outcome.Status),
		"PLACEGATE_EXIT_CODE="+strconv.Itoa(outcome.ExitCode),
		"PLACEGATE_RELEASE="+outcome.Release,
		"PLACEGATE_ERROR="+strings.ReplaceAll(message, "\x00", " "),
	)
	output := &relay{log: log.With("from", "hook")}
	defer output.flush()
	command.Stdin, command.Stdout, command.Stderr = bytes.NewReader(append(facts, '\n')), output, output
	command.WaitDelay = time.Second
	return command.Run()
}
