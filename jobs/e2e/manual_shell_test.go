//go:build e2e && linux

package e2e

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

const (
	blockTimeout = 5 * time.Minute
	// quotedBytes is how much of the end of its output a failure shows.
	quotedBytes = 600
)

// programs are run as the page gives them.
var programs = strings.Fields(`placegate duckdb osmium psql curl openssl python3 systemd-analyze
	cat cmp cp cut diff grep head ln ls mkdir mv rm sed sha256sum sort tail tar tee touch wc`)

// targets of the Makefile that are run. The others build, test or time the repository, and are only checked to exist.
var targets = []string{"demo", "nightly", "pilot", "help"}

// accountedFor are the programs that are not run, with the reason.
var accountedFor = map[string]string{
	"ssh":        "it needs another machine",
	"sudo":       "it would change this machine",
	"systemctl":  "it would change this machine",
	"journalctl": "it needs the installed service",
}

// reader is someone at a shell who follows a page. Variables last from block to block, and the folder does not.
type reader struct {
	t   *testing.T
	dir string
	env []string
	// output is what the last block printed.
	output string

	mutex sync.Mutex
	// stopServer ends the server that the block has left running, as Ctrl-C would.
	stopServer func() error
}

// newReader makes a folder stand for the reader's home, checkout and root.
func newReader(t *testing.T, dir string) *reader {
	t.Helper()
	cache, err := os.UserCacheDir()
	check(t, err)
	r := &reader{t: t, dir: dir, env: serveInternet(t, dir)}
	r.setenv("HOME", dir)
	r.setenv("USER", "ann")
	r.setenv("LANG", "C.UTF-8")
	r.setenv("PATH", filepath.Join(dir, "build")+":"+os.Getenv("PATH"))
	r.setenv("PLACEGATE_CACHE", filepath.Join(cache, "placegate"))
	r.setenv("GOMODCACHE", strings.TrimSpace(string(run(t, "", "go", "env", "GOMODCACHE"))))
	r.setenv("GOTOOLCHAIN", "local")
	check(t, os.WriteFile(filepath.Join(dir, ".curlrc"), []byte("fail\nsilent\nshow-error\n"), 0o600))
	if _, err := os.Stat(filepath.Join(dir, "build")); err != nil {
		check(t, os.Mkdir(filepath.Join(dir, "build"), 0o700))
		check(t, os.Symlink(program(t), filepath.Join(dir, "build", "placegate")))
		run(t, repository, "sh", "-c", `cp -r --parents Makefile go.mod go.sum jobs/*.* jobs/units "$0"`, dir)
	}
	return r
}

func (r *reader) setenv(name, value string) {
	r.env = append(r.env, name+"="+value)
}

// shell runs commands until one fails, and returns all that they printed.
func (r *reader) shell(text, typed string) (string, error) {
	script, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return "", err
	}
	output, err := os.CreateTemp(r.t.TempDir(), "output")
	check(r.t, err)
	defer output.Close()
	shell, err := interp.New(
		interp.Dir(r.dir), interp.Env(expand.ListEnviron(r.env...)), interp.Params("-e", "-o", "pipefail"),
		interp.StdIO(strings.NewReader(typed), output, output),
		interp.CallHandler(func(_ context.Context, args []string) ([]string, error) { return r.rooted(args...), nil }),
		interp.OpenHandler(func(ctx context.Context, path string, flag int, mode os.FileMode) (io.ReadWriteCloser, error) {
			return interp.DefaultOpenHandler()(ctx, r.rooted(path)[0], flag, mode)
		}),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return r.exec }))
	check(r.t, err)
	ctx, cancel := context.WithTimeout(r.t.Context(), blockTimeout)
	defer cancel()
	// Each line must succeed, even one such as `a && b`, which -e lets pass.
	for _, line := range script.Stmts {
		if err = shell.Run(ctx, line); err != nil {
			err = fmt.Errorf("%s: %w", text[line.Pos().Offset():line.End().Offset()], err)
			break
		}
	}
	err = errors.Join(err, r.replaceServer(nil))
	r.env = exported(expand.ListEnviron(r.env...), shell.Vars)
	printed, readErr := os.ReadFile(output.Name())
	check(r.t, readErr)
	if err != nil {
		err = fmt.Errorf("%w\n%s", err, printed[max(0, len(printed)-quotedBytes):])
	}
	return string(printed), err
}

// exported lists the exported variables of an environment, and then those that override them.
func exported(env expand.Environ, overrides map[string]expand.Variable) (list []string) {
	add := func(name string, variable expand.Variable) bool {
		if variable.Exported && variable.IsSet() && name != "PWD" {
			list = append(list, name+"="+variable.String())
		}
		return true
	}
	env.Each(add)
	for name, variable := range overrides {
		add(name, variable)
	}
	return list
}

var absolutePath = regexp.MustCompile(`^([\w-]+=)?(/[a-z]+(/\S*)?)$`)

// rooted moves each absolute path, such as /srv/markets, into the reader's folder.
func (r *reader) rooted(args ...string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		found := absolutePath.FindStringSubmatch(arg)
		if found != nil && !strings.HasPrefix(found[2], r.dir) && !strings.HasPrefix(found[2], "/dev/") {
			args[i] = found[1] + filepath.Join(r.dir, found[2])
		}
	}
	return args
}

func (r *reader) exec(ctx context.Context, args []string) error {
	// The service's user is played by the reader.
	if asService := []string{"sudo", "-u", "placegate"}; slices.Equal(args[:min(len(args), len(asService))], asService) {
		args = args[len(asService):]
	}
	name := filepath.Base(args[0])
	switch {
	case accountedFor[name] != "":
		r.t.Logf("%s is not run: %s", name, accountedFor[name])
		return nil
	case name == "xdg-open":
		_, err := os.Stat(filepath.Join(interp.HandlerCtx(ctx).Dir, strings.TrimPrefix(args[1], r.dir)))
		return err
	case name == "go":
		return checkGo(args[1:])
	case name == "make":
		return r.make(ctx, args[1:])
	case !slices.Contains(programs, name):
		return fmt.Errorf("%s is neither run nor accounted for (see docs/architecture.md)", name)
	}
	command, err := commandOf(ctx, args)
	if err != nil {
		return err
	}
	if name == "placegate" {
		return exitStatus(r.runOrServe(ctx, command))
	}
	return exitStatus(command.Run())
}

func commandOf(ctx context.Context, args []string) (*exec.Cmd, error) {
	shell := interp.HandlerCtx(ctx)
	path, err := interp.LookPathDir(shell.Dir, shell.Env, args[0])
	if err != nil {
		return nil, err
	}
	command := exec.CommandContext(ctx, path, args[1:]...)
	command.Dir, command.Env = shell.Dir, exported(shell.Env, nil)
	command.Stdin, command.Stdout, command.Stderr = shell.Stdin, shell.Stdout, shell.Stderr
	return command, nil
}

// exitStatus lets the shell see a program's exit code. Any other error ends the block.
func exitStatus(err error) error {
	exit, ok := errors.AsType[*exec.ExitError](err)
	switch {
	case !ok:
		return err
	case exit.Sys().(syscall.WaitStatus).Signal() == syscall.SIGPIPE:
		// The next program, such as head, has read all that it wants.
		return nil
	default:
		return interp.ExitStatus(exit.ExitCode())
	}
}

func (r *reader) make(ctx context.Context, args []string) error {
	makefile, err := os.ReadFile(filepath.Join(r.dir, "Makefile"))
	if err != nil {
		return err
	}
	if len(args) == 0 || !strings.Contains(string(makefile), "\n"+args[0]+":") {
		return fmt.Errorf("the Makefile has no target %q", args)
	}
	if !slices.Contains(targets, args[0]) {
		r.t.Logf("make %s is not run", args[0])
		return nil
	}
	command, err := commandOf(ctx, append([]string{"make", "--assume-old=build"}, args...))
	if err != nil {
		return err
	}
	return exitStatus(command.Run())
}

// checkGo checks that the package of a benchmark or a test has the flags or the tests that the command names.
func checkGo(args []string) error {
	at := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "./") })
	if at < 0 || args[0] != "run" && args[0] != "test" {
		return fmt.Errorf("go %s is neither run nor accounted for (see docs/architecture.md)", args)
	}
	source, err := sourceOf(filepath.Join(repository, args[at], "*.go"))
	if err != nil || source == "" {
		return errors.Join(err, fmt.Errorf("there is no package %s", args[at]))
	}
	for i, arg := range args {
		flag, _, _ := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case !strings.HasPrefix(arg, "-"):
		case args[0] == "run" && i > at && !strings.Contains(source, strconv.Quote(flag)):
			return fmt.Errorf("%s has no flag %s", args[at], arg)
		case args[0] == "test" && (arg == "-run" || arg == "-bench") && args[i+1] != "^$":
			name, _, _ := strings.Cut(args[i+1], "/")
			if found, _ := regexp.MatchString(`func \w*(`+strings.Trim(name, "^$")+`)`, source); !found {
				return fmt.Errorf("%s has no test %s", args[at], name)
			}
		}
	}
	return nil
}

// runOrServe runs placegate to its end, or until it listens and its first page opens. Such a server lasts until placegate is
// next called, or the block ends.
func (r *reader) runOrServe(ctx context.Context, command *exec.Cmd) error {
	if err := r.replaceServer(nil); err != nil {
		return err
	}
	before := listeningPorts(r.t)
	if err := command.Start(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- command.Wait() }()
	for {
		select {
		case err := <-done:
			return err
		case <-time.After(100 * time.Millisecond):
		}
		ports := slices.DeleteFunc(listeningPorts(r.t), func(port int) bool { return slices.Contains(before, port) })
		if len(ports) > 0 {
			stop := func() error { return errors.Join(command.Process.Signal(syscall.SIGINT), <-done) }
			return errors.Join(r.replaceServer(stop), openPage(ctx, ports[0]))
		}
	}
}

func (r *reader) replaceServer(stop func() error) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	stop, r.stopServer = r.stopServer, stop
	if stop == nil {
		return nil
	}
	return stop()
}

func openPage(ctx context.Context, port int) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("http://127.0.0.1:%d/", port), nil)
	if err != nil {
		return err
	}
	if token := interp.HandlerCtx(ctx).Env.Get("PLACEGATE_TOKEN"); token.IsSet() {
		request.Header.Set("Authorization", "Bearer "+token.String())
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("its first page is %s", response.Status)
	}
	return nil
}
