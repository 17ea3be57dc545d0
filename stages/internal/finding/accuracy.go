package finding

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/fields"
)

// Accuracy counts the findings that were right on labelled samples, by reader and field. A reader is a method, followed
// by a space and the model's name if it has a model.
type Accuracy map[string]map[schemas.FactType]Tally

// Tally is how many findings were right, of how many.
type Tally struct {
	Right int `yaml:"right"`
	Of    int `yaml:"of"`
}

func (t Tally) plus(other Tally) Tally {
	return Tally{t.Right + other.Right, t.Of + other.Of}
}

const (
	// unmeasured is too low for any channel to have a value accepted.
	unmeasured = 0.7
	// unmeasuredVision is too, but lets a location on a developer's page reach review, where a person sees the crop.
	unmeasuredVision = 0.81
	// highest allows for documents that are unlike any sample.
	highest = 0.98
	// pooledFindings is how many findings the reader's accuracy over all fields counts for in each.
	pooledFindings = 4
)

var shipped = sync.OnceValue(func() Accuracy { return embedded.MustLoad[Accuracy]("research/accuracy.yaml") })

func (o Options) readerOf(method Method) string {
	switch method {
	case MethodModel:
		return string(method) + " " + o.Model.Endpoint().Model
	case MethodVision:
		return string(method) + " " + o.Vision.Endpoint().Model
	default:
		return string(method)
	}
}

// of estimates how often a reader is right about a field. Few findings never give certainty: a field's share is drawn
// toward the reader's, and that toward a half.
func (a Accuracy) of(reader string, field schemas.FactType) float64 {
	const halfFinding, places = 0.5, 1000
	tallies := a[reader]
	if tallies == nil {
		tallies = shipped()[reader]
	}
	var all Tally
	for _, tally := range tallies {
		all = all.plus(tally)
	}
	ceiling := unmeasured
	if strings.HasPrefix(reader, string(MethodVision)) {
		ceiling = unmeasuredVision
	}
	pooled := (float64(all.Right) + halfFinding) / float64(all.Of+1)
	tally := tallies[field]
	switch {
	case all.Of == 0:
		return ceiling
	case tally.Of == 0:
		pooled = min(pooled, ceiling)
	}
	share := (float64(tally.Right) + pooledFindings*pooled) / float64(tally.Of+pooledFindings)
	return max(math.Floor(min(share, highest)*places), 1) / places
}

// ParseAccuracy reads a table that Accuracy.YAML wrote.
func ParseAccuracy(text []byte) (Accuracy, error) {
	var table Accuracy
	if err := decodeYAML(text, &table); err != nil {
		return nil, err
	}
	rules := []Method{MethodMarkup, MethodLaunch, MethodGazetteer, MethodPattern, MethodContext}
	for _, reader := range slices.Sorted(maps.Keys(table)) {
		method, model, _ := strings.Cut(reader, " ")
		if !slices.Contains(rules, Method(reader)) && (!Method(method).IsModel() || model == "") {
			return nil, fmt.Errorf(`%q is none of %v, "model NAME" and "vision NAME"`, reader, rules)
		}
		for _, field := range slices.Sorted(maps.Keys(table[reader])) {
			if _, err := fields.Find(field); err != nil {
				return nil, fmt.Errorf("%s: %w", reader, err)
			}
			if tally := table[reader][field]; tally.Right < 0 || tally.Right > tally.Of {
				return nil, fmt.Errorf("%s: %s cannot have %d right of %d", reader, field, tally.Right, tally.Of)
			}
		}
	}
	return table, nil
}

func decodeYAML(text []byte, into any) error {
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	err := decoder.Decode(into)
	if errors.Is(err, io.EOF) {
		return errors.New("it is empty")
	}
	return err
}

// YAML returns the table as a file, with each estimate in a comment.
func (a Accuracy) YAML() []byte {
	text := []byte("# Findings that were right on labelled samples, and the confidence that follows. jobs/bench/reading writes this file.\n")
	for _, reader := range slices.Sorted(maps.Keys(a)) {
		text = fmt.Appendf(text, "%q:\n", reader)
		for _, field := range slices.Sorted(maps.Keys(a[reader])) {
			text = fmt.Appendf(text, "  %s: {right: %d, of: %d} # %.3f\n", field, a[reader][field].Right, a[reader][field].Of, a.of(reader, field))
		}
	}
	return text
}
