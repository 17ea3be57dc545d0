// Find plays simulated customers against `placegate find` and its baselines, and prints Markdown tables of Scout's measures.
// docs/find-simulator.md gives the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
)

const (
	testDataVariable = "PLACEGATE_TEST_DATA"
	vancouver        = "osm/vancouver-2015-05-02.osm.pbf"
)

type settings struct {
	placegate, osm, profile, release string
	half                             half
	conversations, show              int
	seed                             uint64
	agentOnly                        bool

	embeddings   schemas.Endpoint
	denseWeights []float64
	cacheDir     string
}

func main() {
	var s settings
	flag.StringVar(&s.placegate, "placegate", "build/placegate", "the program that makes the release")
	flag.StringVar(&s.osm, "osm", "", "the extract (default Vancouver, under "+testDataVariable+")")
	flag.StringVar(&s.profile, "profile", "", "the extract's country code")
	flag.StringVar(&s.release, "release", "", "the folder of a release, such as WORKSPACE/current, in place of an extract")
	flag.StringVar((*string)(&s.half), "half", string(halfTune), "the targets and phrasings: tune or report")
	flag.IntVar(&s.conversations, "conversations", 600, "the most conversations of each agent")
	flag.IntVar(&s.show, "show", 0, "print this many of the agent's worst conversations, of the tuning half only")
	flag.Uint64Var(&s.seed, "seed", 0, "deal other cards and words for the same half of the places")
	flag.BoolVar(&s.agentOnly, "agent-only", false, "leave out the baselines and the reference")
	flag.StringVar(&s.embeddings.URL, "embeddings-url", "", "an OpenAI-compatible endpoint for dense retrieval")
	flag.StringVar(&s.embeddings.Model, "embeddings-model", "", "its model")
	flag.StringVar(&s.embeddings.KeyEnv, "embeddings-key-env", "", "the environment variable that holds its key")
	flag.Func("dense-weight", "weights of dense retrieval, with commas between; the agent plays once with each", s.addWeights)
	flag.StringVar(&s.cacheDir, "cache", "build/bench", "where to keep the places' vectors")
	flag.Parse()
	if err := s.run(context.Background(), os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (s *settings) addWeights(list string) error {
	for text := range strings.SplitSeq(list, ",") {
		weight, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return err
		}
		s.denseWeights = append(s.denseWeights, weight)
	}
	return nil
}

func (s settings) validate() error {
	switch {
	case s.half != halfTune && s.half != halfReport:
		return fmt.Errorf("-half is %s or %s, not %q", halfTune, halfReport, s.half)
	case s.half == halfReport && s.show > 0:
		return errors.New("-show is for the tuning half: whoever reads the reported half's conversations tunes to them")
	case len(s.denseWeights) > 0 && s.embeddings.URL == "":
		return errors.New("-dense-weight needs -embeddings-url")
	}
	return nil
}

func (s settings) run(ctx context.Context, out io.Writer) error {
	if err := s.validate(); err != nil {
		return err
	}
	if s.release != "" {
		return s.compare(ctx, out)
	}
	if s.osm == "" {
		if os.Getenv(testDataVariable) == "" {
			_, err := fmt.Fprintf(out, "Skipped the simulated conversations: set %s, or name an extract with -osm.\n", testDataVariable)
			return err
		}
		s.osm, s.profile = filepath.Join(os.Getenv(testDataVariable), vancouver), "ca"
	}
	workspace, err := os.MkdirTemp("", "placegate-bench-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(workspace)
	for _, args := range [][]string{
		{"init", workspace, "--osm", s.osm, "--profile", s.profile},
		{"run", "-C", workspace, "--as-of", now.Format(time.DateOnly)},
	} {
		if output, err := exec.CommandContext(ctx, s.placegate, args...).CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %w\n%s", args, err, output)
		}
	}
	s.release = filepath.Join(workspace, "current")
	return s.compare(ctx, out)
}
