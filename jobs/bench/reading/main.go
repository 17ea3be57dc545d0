// Reading measures the precision and recall of fact extraction on labelled documents, and prints a Markdown table.
// Its arguments are files of samples; with none, it reads the held-out ones of data/research/samples.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/reading"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "reading:", err)
		os.Exit(1)
	}
}

func run() error {
	var server schemas.Endpoint
	flag.StringVar(&server.Provider, "provider", "", "openai or anthropic")
	flag.StringVar(&server.URL, "url", "", "the base of the API, such as http://localhost:8080/v1")
	flag.StringVar(&server.KeyEnv, "key-env", "", "the environment variable that holds the key")
	flag.DurationVar(&server.Timeout, "timeout", 0, "the limit of one request")
	model := flag.String("model", "", "the extractor to measure beside the rules")
	vision := flag.String("vision", "", "the vision model to measure, on samples that have a file")
	output := flag.String("o", "", "where to write the table of accuracy")
	mistakes := flag.Bool("mistakes", false, "list each wrong finding and each missed label")
	flag.Parse()

	options := reading.Options{Samples: flag.Args(), Report: os.Stdout}
	if *model != "" {
		options.Models.Extractor, options.Models.Extractor.Model = server, *model
	}
	if *vision != "" {
		options.Models.Vision, options.Models.Vision.Model = server, *vision
	}
	if *mistakes {
		options.Mistakes = os.Stdout
	}
	table, err := reading.Measure(context.Background(), options)
	if err != nil || *output == "" {
		return err
	}
	const readable = 0o644
	return os.WriteFile(*output, table, readable)
}
