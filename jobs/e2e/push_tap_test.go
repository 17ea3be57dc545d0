//go:build e2e

package e2e

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// tap lies between a push and its servers, so that a test can see each request, and act before or after it is forwarded.
type tap struct {
	mutex     sync.Mutex
	seen      []string
	intercept func(request string, forward func())
}

// before returns the address of a proxy for a server.
func (p *tap) before(t *testing.T, server string) string {
	t.Helper()
	target, err := url.Parse(server)
	check(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return
		}
		name := request.Method + " " + request.URL.Path + request.URL.Query().Get("rest_route")
		// As on a network, a request that was sent whole arrives even if its sender dies.
		sent := request.WithContext(context.WithoutCancel(request.Context()))
		sent.Body = io.NopCloser(bytes.NewReader(body))
		reply := httptest.NewRecorder()
		reply.Code = http.StatusBadGateway
		forward := func() { proxy.ServeHTTP(reply, sent) }

		p.mutex.Lock()
		p.seen = append(p.seen, name)
		intercept := p.intercept
		p.mutex.Unlock()
		if intercept == nil {
			forward()
		} else {
			intercept(name, forward)
		}
		for key, values := range reply.Header() {
			w.Header()[key] = values
		}
		w.WriteHeader(reply.Code)
		// The push may be dead by now.
		_, _ = w.Write(reply.Body.Bytes())
	}))
	t.Cleanup(front.Close)
	return front.URL
}

// set replaces the interceptor, which may be nil, and returns the requests since it was last called.
func (p *tap) set(intercept func(request string, forward func())) []string {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	seen := p.seen
	p.seen, p.intercept = nil, intercept
	return seen
}

// pushCommand has the key of the tests' bucket, and no other variable but those given.
func pushCommand(ctx context.Context, t *testing.T, variables []string, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.CommandContext(ctx, program(t), append([]string{"push"}, args...)...)
	command.Env = append([]string{"PLACEGATE_S3_ACCESS_KEY=" + s3AccessKey, "PLACEGATE_S3_SECRET_KEY=" + s3SecretKey}, variables...)
	return command
}

// expectPush runs a push, and returns what it printed, which must have some text.
func expectPush(t *testing.T, command *exec.Cmd, code int, text string) string {
	t.Helper()
	output, err := command.CombinedOutput()
	if command.ProcessState == nil || command.ProcessState.ExitCode() != code || !bytes.Contains(output, []byte(text)) {
		t.Fatalf("want exit code %d and %q from %v, got %v:\n%s", code, text, command.Args[1:], err, output)
	}
	return string(output)
}

// killAt runs a push, and gives act its first request that fits, with a function that sends SIGKILL and waits for the death.
// It returns once the push has ended, and reports whether any request fitted.
func (p *tap) killAt(t *testing.T, command *exec.Cmd, fits func(request string) bool, act func(kill, forward func())) bool {
	t.Helper()
	var mutex sync.Mutex
	fitted, ended := false, make(chan struct{})
	process := make(chan *os.Process, 1)
	p.set(func(request string, forward func()) {
		mutex.Lock()
		isFirst := !fitted && fits(request)
		fitted = fitted || isFirst
		mutex.Unlock()
		if !isFirst {
			forward()
			return
		}
		act(func() {
			if err := (<-process).Kill(); err != nil {
				t.Error(err)
			}
			<-ended
		}, forward)
	})
	check(t, command.Start())
	process <- command.Process
	err := command.Wait()
	close(ended)
	p.set(nil)
	mutex.Lock()
	defer mutex.Unlock()
	if fitted == (err == nil) {
		t.Fatalf("the push ended with %v, and it is %v that it was killed", err, fitted)
	}
	return fitted
}

func killBefore(kill, _ func()) {
	kill()
}

func killAfter(kill, forward func()) {
	forward()
	kill()
}

func putFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
}
