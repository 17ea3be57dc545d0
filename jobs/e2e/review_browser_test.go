//go:build e2e

package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

const browserTimeout = 3 * time.Minute

// pageServer is the built program, serving a page on loopback.
type pageServer struct {
	URL     string `json:"url"`
	command *exec.Cmd
}

func servePage(t *testing.T, args ...string) *pageServer {
	t.Helper()
	server := &pageServer{command: exec.Command(program(t), append(args, "--listen", "127.0.0.1:0", "--format", "jsonl")...)}
	server.command.Stderr = t.Output()
	stdout, err := server.command.StdoutPipe()
	if err == nil {
		err = server.command.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.kill)
	if err := json.NewDecoder(stdout).Decode(server); err != nil {
		t.Fatalf("%v printed no address: %v", args, err)
	}
	return server
}

// kill gives the server no chance to write anything more.
func (s *pageServer) kill() {
	// It may be dead already.
	_ = s.command.Process.Kill()
	_ = s.command.Wait()
}

// tab is a Chromium of its own, so it shares no cookies. Any script error or breach of the content security policy fails its test.
type tab struct {
	*testing.T
	ctx context.Context
}

func openTab(t *testing.T, address string) *tab {
	t.Helper()
	// Chromium's sandbox does not start as root or in most containers, and only our own pages are opened.
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.NoSandbox, chromedp.WindowSize(1366, 860),
		chromedp.WSURLReadTimeout(browserTimeout))
	ctx, expire := context.WithTimeout(context.Background(), browserTimeout)
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	messages, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Source == "security" {
				t.Errorf("the console says %s", message)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		expire()
		<-watched
	})
	opened := &tab{t, ctx}
	opened.load(chromedp.Navigate(address))
	return opened
}

func (t *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, actions...); err != nil {
		t.Fatal(err)
	}
}

// load does something that leads to a new page, and waits for that.
func (t *tab) load(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if _, err := chromedp.RunResponse(t.ctx, actions...); err != nil {
		t.Fatal(err)
	}
}

// press types keys, the last of which sends a form.
func (t *tab) press(keys string) {
	t.Helper()
	t.load(chromedp.KeyEvent(keys))
}

// retype replaces what the focused input holds. Unlike a keyboard, chromedp also types the key that gave it the focus.
func (t *tab) retype(text string) {
	t.Helper()
	t.evaluate("document.activeElement.select()")
	t.do(chromedp.KeyEvent(text))
}

func (t *tab) evaluate(format string, values ...any) string {
	t.Helper()
	result, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("String("+fmt.Sprintf(format, values...)+")"))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func (t *tab) text(selector string) string {
	t.Helper()
	return t.evaluate("document.querySelector(%q)?.innerText ?? ''", selector)
}

func (t *tab) shows(selector, want string) {
	t.Helper()
	if got := t.text(selector); !strings.Contains(got, want) {
		t.Errorf("%s shows %q, which lacks %q", selector, got, want)
	}
}

// question returns the id of the question on the page, or "".
func (t *tab) question() string {
	t.Helper()
	return t.evaluate("document.querySelector('#question')?.dataset.question ?? ''")
}

// keepScreenshot saves the page in the folder that PLACEGATE_SCREENSHOTS names, if it is set.
func (t *tab) keepScreenshot(name string) {
	t.Helper()
	if dir := os.Getenv("PLACEGATE_SCREENSHOTS"); dir != "" {
		image, err := chromedp.Run(t.ctx, chromedp.CaptureScreenshot())
		if err == nil {
			err = errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(filepath.Join(dir, name+".png"), image, 0o600))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}
