// Package duckdb opens the installed DuckDB on a folder of tables.
package duckdb

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"

	"golang.org/x/term"
)

const program = "duckdb"

var errNotInstalled = errors.New("there is no duckdb on the PATH; install its command line, 1.5 or later, " +
	"from https://duckdb.org/install or with `pip install duckdb-cli`")

// inDotCommand writes a path between the double quotes of a command to DuckDB's shell.
var inDotCommand = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// Shell is a session of DuckDB's command line.
type Shell struct {
	// Dir holds the tables and their views.sql.
	Dir string
	// JSONLines prints each row as a line of JSON.
	JSONLines      bool
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Run runs the queries or, with none, what comes on stdin. Unless a person is typing, the first error ends it.
func (s Shell) Run(queries ...string) error {
	path, err := exec.LookPath(program)
	if errors.Is(err, exec.ErrNotFound) {
		return errNotInstalled
	} else if err != nil {
		return err
	}
	views, err := anchoredViews(s.Dir)
	if err != nil {
		return err
	}
	// The script is too long for an argument.
	script, err := os.CreateTemp("", "placegate-views-*.sql")
	if err != nil {
		return err
	}
	defer os.Remove(script.Name())
	_, err = script.WriteString(views)
	if err := errors.Join(err, script.Close()); err != nil {
		return err
	}
	command := exec.Command(path, s.arguments(script.Name(), queries)...)
	command.Stdin, command.Stdout, command.Stderr = s.Stdin, s.Stdout, s.Stderr
	err = runInForeground(command)
	if exit, ended := errors.AsType[*exec.ExitError](err); ended {
		// DuckDB exits with 1 if a person mistyped at any point of a session.
		if lostItsReader(exit) || s.prompts(queries) && exit.ExitCode() == 1 {
			return nil
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", program, err)
	}
	return nil
}

func (s Shell) prompts(queries []string) bool {
	return len(queries) == 0 && isTerminal(s.Stdin)
}

func (s Shell) arguments(script string, queries []string) []string {
	var args []string
	if !s.prompts(queries) {
		args = append(args, "-bail")
	}
	// -init would take the place of the user's own .duckdbrc.
	args = append(args, "-cmd", `.read "`+inDotCommand.Replace(script)+`"`)
	switch {
	case s.JSONLines:
		args = append(args, "-cmd", ".mode jsonlines")
	case !isTerminal(s.Stdout):
		// DuckDB's own mode leaves out rows and columns, which suits only a screen.
		args = append(args, "-markdown")
	}
	for _, query := range queries {
		args = append(args, "-c", query)
	}
	return args
}

// lostItsReader reports a command that ended because one such as head had read enough, which is no failure.
func lostItsReader(exit *exec.ExitError) bool {
	status, known := exit.Sys().(syscall.WaitStatus)
	return known && status.Signal() == syscall.SIGPIPE
}

func isTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// runInForeground outlives Ctrl-C, which the terminal sends to DuckDB too and which there only cancels a query.
// It passes on the signals that ask both to end.
func runInForeground(command *exec.Cmd) error {
	watched := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		watched = append(watched, syscall.SIGHUP)
	}
	signals := make(chan os.Signal, len(watched))
	signal.Notify(signals, watched...)
	defer signal.Stop(signals)
	if err := command.Start(); err != nil {
		return err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	for {
		select {
		case err := <-ended:
			return err
		case received := <-signals:
			if received != os.Interrupt {
				// It fails only if DuckDB has ended already.
				_ = command.Process.Signal(received)
			}
		}
	}
}
