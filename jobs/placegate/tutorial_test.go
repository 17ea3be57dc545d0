package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestEachCommandOfTheTutorialIsInItsScript(t *testing.T) {
	unquoted := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.NewReplacer(`"`, "", "'", "").Replace(string(text))
	}
	script := unquoted("testdata/tutorial.txtar")
	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(unquoted("../../docs/tutorial.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the tutorial has no commands")
	}
	for _, block := range blocks {
		for command := range strings.Lines(block[1]) {
			var found bool
			if _, script, found = strings.Cut(script, command); !found {
				t.Fatalf("tutorial.txtar lacks, at its place: %s", command)
			}
		}
	}
}

var question = regexp.MustCompile(`(?s)data-question="([^"]+)"|<h1.*?</h1>`)

// skipTo runs "skip-to TEXT placegate ARG...": it serves the review page, skips questions until one's heading has the text,
// and prints that page.
func skipTo(script *testscript.TestScript, _ bool, args []string) {
	server := exec.Command(args[1], append(args[2:], "--listen", "127.0.0.1:0", "--by", "Bo")...)
	server.Dir = script.MkAbs(".")
	output, err := server.StdoutPipe()
	script.Check(err)
	server.Stderr = server.Stdout
	script.Check(server.Start())
	defer func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}()
	address := ""
	for lines := bufio.NewScanner(output); !strings.HasPrefix(address, "http://") && lines.Scan(); {
		address = lines.Text()
	}
	const mostQuestions = 10
	reply, err := http.Get(address)
	for range mostQuestions {
		script.Check(err)
		page, readErr := io.ReadAll(reply.Body)
		reply.Body.Close()
		script.Check(readErr)
		id := ""
		for _, match := range question.FindAllStringSubmatch(string(page), -1) {
			if id += match[1]; strings.Contains(match[0], args[0]) {
				fmt.Fprint(script.Stdout(), string(page))
				return
			}
		}
		reply, err = http.PostForm(address+"answer", url.Values{"question": {id}, "answer": {"skip"}})
	}
	script.Fatalf("no question is on %s", args[0])
}
