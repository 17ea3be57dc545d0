package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/placegate/placegate/jobs/internal/console"
)

// logFormat is the value of --log-format. Setting it changes the stderr of every command.
type logFormat struct {
	root *cobra.Command
}

func (f logFormat) Type() string { return "FORMAT" }

func (f logFormat) String() string {
	if _, isJSON := f.root.ErrOrStderr().(console.JSON); isJSON {
		return "json"
	}
	return "text"
}

func (f logFormat) Set(text string) error {
	output := f.root.ErrOrStderr()
	if marked, isJSON := output.(console.JSON); isJSON {
		output = marked.Output
	}
	switch text {
	case "text":
		f.root.SetErr(output)
	case "json":
		f.root.SetErr(console.JSON{Output: output})
	default:
		return errors.New("the formats are text and json")
	}
	return nil
}
