package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/manual"
)

var (
	verb     = regexp.MustCompile(`^[a-z][a-z0-9]*$`)
	longFlag = regexp.MustCompile(`^--([a-z][a-z0-9-]*)`)
)

// The manual's blocks are run by `make e2e`. This covers those that it skips, and the commands in sentences, which are often not whole.
func TestTheManualsSentencesNameRealCommandsAndFlags(t *testing.T) {
	pages, err := manual.Read("../..")
	if err != nil {
		t.Fatal(err)
	}
	root := newRootCommand()
	for _, page := range pages {
		spans := page.Spans
		for _, block := range page.Blocks {
			if block.NotRun != "" {
				spans = append(spans, strings.Split(block.Text, "\n")...)
			}
		}
		for _, span := range spans {
			words := strings.Fields(strings.TrimPrefix(span, "build/"))
			if len(words) < 2 || words[0] != "placegate" {
				continue
			}
			if unknown := unknownWord(root, words[1:]); unknown != "" {
				t.Errorf("%s: `%s` has the unknown %s", page.Path, span, unknown)
			}
		}
	}
}

func unknownWord(root *cobra.Command, words []string) string {
	command, rest, err := root.Find(words)
	if err != nil || command.HasSubCommands() && len(rest) > 0 && verb.MatchString(rest[0]) {
		return "command " + rest[0]
	}
	command.InitDefaultHelpFlag()
	command.InitDefaultVersionFlag()
	for _, word := range rest {
		if flag := longFlag.FindStringSubmatch(word); flag != nil && command.Flag(flag[1]) == nil {
			return "flag " + word
		}
	}
	return ""
}
