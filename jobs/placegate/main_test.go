package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"placegate": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			// A script has no home, and would compile the PDF engine afresh.
			if dir, err := os.UserCacheDir(); err == nil {
				env.Setenv("PLACEGATE_CACHE", filepath.Join(dir, "placegate"))
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "lock": lock, "serve": serve, "skip-to": skipTo},
	})
}

// exits runs "exits CODE ARG...": placegate with the arguments, which must exit with the code.
func exits(script *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := script.Exec("placegate", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		script.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		script.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// lock runs "lock DIR": it holds a workspace's lock for the rest of the script.
func lock(script *testscript.TestScript, _ bool, args []string) {
	held := flock.New(filepath.Join(script.MkAbs(args[0]), ".lock"))
	script.Check(held.Lock())
	script.Defer(func() { held.Close() })
}

// serve runs "serve DIR": it serves a folder on loopback at $SERVER for the rest of the script.
func serve(script *testscript.TestScript, _ bool, args []string) {
	server := httptest.NewServer(http.FileServer(http.Dir(script.MkAbs(args[0]))))
	script.Setenv("SERVER", server.URL)
	script.Defer(server.Close)
}
