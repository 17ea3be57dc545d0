// Package reading measures how well facts are read from labelled documents. See docs/reading.md.
package reading

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/fields"
	"github.com/placegate/placegate/stages/internal/finding"
	"github.com/placegate/placegate/stages/internal/llm"
)

// Options say what to measure.
type Options struct {
	// Samples are the paths of files of labelled documents. By default they are the held-out ones that placegate ships.
	Samples []string
	// Models are measured beside the rules. Only the extractor and the vision model play a part.
	Models schemas.Models
	// Report receives a Markdown table of precision and recall, and Mistakes a line for each. Either may be nil.
	Report, Mistakes io.Writer
}

// Measure reads the samples, and returns the table of accuracy that a market's configuration can name.
func Measure(ctx context.Context, options Options) ([]byte, error) {
	reader := doctext.New(doctext.Options{})
	defer reader.Close()
	samples, err := load(ctx, reader, options.Samples)
	if err != nil {
		return nil, err
	}
	model, err := llm.New(options.Models.Extractor, llm.Options{})
	if err != nil {
		return nil, err
	}
	vision, err := llm.New(options.Models.Vision, llm.Options{})
	if err != nil {
		return nil, err
	}
	measured, err := finding.Measure(ctx, finding.Options{Model: model, Vision: vision, Reader: reader}, samples)
	if err != nil {
		return nil, err
	}
	results := []finding.Result{measured.Rules}
	if model != nil || vision != nil {
		results = append(results, measured.Models, measured.Both)
	}
	if options.Report != nil {
		report(options.Report, len(samples.Samples), results)
	}
	if options.Mistakes != nil {
		for _, mistake := range results[len(results)-1].Mistakes {
			fmt.Fprintln(options.Mistakes, mistake)
		}
	}
	return measured.Accuracy.YAML(), nil
}

func load(ctx context.Context, reader *doctext.Reader, paths []string) (finding.Samples, error) {
	readFile := os.ReadFile
	if len(paths) == 0 {
		paths = []string{"research/samples/known.yaml", "research/samples/held-out.yaml"}
		readFile = func(path string) ([]byte, error) { return fs.ReadFile(data.Files, path) }
	}
	var all finding.Samples
	for _, path := range paths {
		text, err := readFile(path)
		if err != nil {
			return all, err
		}
		samples, err := finding.ParseSamples(text)
		for i := 0; err == nil && i < len(samples.Samples); i++ {
			err = loadFile(ctx, reader, filepath.Dir(path), &samples.Samples[i])
		}
		if err != nil {
			return all, fmt.Errorf("%s: %w", path, err)
		}
		all.Known, all.Samples = append(all.Known, samples.Known...), append(all.Samples, samples.Samples...)
	}
	if len(all.Samples) == 0 {
		return all, errors.New("the files hold no samples")
	}
	return all, nil
}

func loadFile(ctx context.Context, reader *doctext.Reader, dir string, sample *finding.Sample) error {
	if sample.File == "" {
		return nil
	}
	var err error
	if sample.Content, err = os.ReadFile(filepath.Join(dir, sample.File)); err != nil {
		return err
	}
	content, err := reader.Read(ctx, doctext.Input{Bytes: sample.Content, Name: sample.File})
	if err != nil {
		return fmt.Errorf("%s: %w", sample.File, err)
	}
	sample.Title, sample.Text, sample.Markup, sample.MediaType = content.Title, content.Text, content.Markup, content.MediaType
	return nil
}

func report(out io.Writer, documents int, results []finding.Result) {
	readers := []string{"Rules", "Model alone", "Rules and model"}[:len(results)]
	header, rule := "| Field |", "|---|"
	for _, reader := range readers {
		header, rule = header+" "+reader+": precision | recall |", rule+"---|---|"
	}
	fmt.Fprintf(out, "%d documents\n\n%s\n%s\n", documents, header, rule)
	totals := make([]finding.Tally, 2*len(results))
	for _, field := range fields.All() {
		var tallies []finding.Tally
		for _, result := range results {
			tallies = append(tallies, result.Precision[field.Type], result.Recall[field.Type])
		}
		for i, tally := range tallies {
			totals[i].Right, totals[i].Of = totals[i].Right+tally.Right, totals[i].Of+tally.Of
		}
		if slices.ContainsFunc(tallies, func(tally finding.Tally) bool { return tally.Of > 0 }) {
			writeRow(out, "`"+string(field.Type)+"`", tallies)
		}
	}
	writeRow(out, "All", totals)
	fmt.Fprintln(out)
	for i, result := range results {
		fmt.Fprintf(out, "%s: %d ungrounded", readers[i], result.Ungrounded)
		for _, reason := range slices.Sorted(maps.Keys(result.Problems)) {
			fmt.Fprintf(out, ", %d %s", result.Problems[reason], reason)
		}
		fmt.Fprintln(out)
	}
}

func writeRow(out io.Writer, heading string, tallies []finding.Tally) {
	fmt.Fprintf(out, "| %s |", heading)
	for _, tally := range tallies {
		fmt.Fprintf(out, " %d/%d |", tally.Right, tally.Of)
	}
	fmt.Fprintln(out)
}
