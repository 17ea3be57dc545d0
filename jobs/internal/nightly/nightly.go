// Package nightly runs many markets, each in a process of its own, and reports on them to people, Prometheus and a hook.
package nightly

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/sourcegraph/conc/iter"
)

// maxDepth is how many folders down a market may lie, as in europe/france/paris.
const maxDepth = 4

// Market is a workspace that was found.
type Market struct {
	// Name is its slash-separated path from the folder that was searched, or its own name if it is that folder.
	Name string `json:"market"`
	Dir  string `json:"workspace"`
}

// Find returns, in order of name, the folders at or under root that have a file of a name. It looks in no hidden folder and
// inside no market. A folder that cannot be entered, or a link that leads nowhere, is taken for a market, so that it
// fails rather than goes unseen.
func Find(root, configFile string) ([]Market, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	if _, err := os.ReadDir(root); err != nil {
		return nil, err
	}
	search := search{configFile: configFile, seen: map[string]bool{}}
	search.visit(root, "", 0)
	return search.markets, nil
}

type search struct {
	configFile string
	// seen holds real paths, so that links lead to no market twice.
	seen    map[string]bool
	markets []Market
}

func (s *search) visit(dir, name string, depth int) {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		s.markets = append(s.markets, Market{Name: name, Dir: dir})
		return
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() || s.seen[resolved] {
		return
	}
	s.seen[resolved] = true
	if _, err := os.Lstat(filepath.Join(dir, s.configFile)); !errors.Is(err, fs.ErrNotExist) {
		if name == "" {
			name = filepath.Base(dir)
		}
		s.markets = append(s.markets, Market{Name: name, Dir: dir})
		return
	}
	if depth == maxDepth {
		return
	}
	// The folder was searched for the file just now, so it can be entered.
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "lost+found" {
			s.visit(filepath.Join(dir, entry.Name()), strings.TrimPrefix(name+"/"+entry.Name(), "/"), depth+1)
		}
	}
}

// Status is how a market's night ended.
type Status string

// The statuses.
const (
	Published Status = "published"
	Unchanged Status = "unchanged"
	Held      Status = "held"
	Failed    Status = "failed"
)

// Outcome is a market's night.
type Outcome struct {
	Market
	Status Status `json:"status"`
	// ExitCode is that of `placegate run`, or 1 if it crashed or was killed.
	ExitCode int `json:"exit_code"`
	// Release is the one that is live afterwards, if any is.
	Release string  `json:"release,omitempty"`
	Seconds float64 `json:"seconds"`
	Error   string  `json:"error,omitempty"`

	started, ended time.Time
}

// Night is how to run markets.
type Night struct {
	// Program is the path of placegate, and RunArgs are flags for its `run`.
	Program string
	RunArgs []string
	// Parallel is the most markets that run at once.
	Parallel int
	// Timeout stops a market that takes longer. Zero allows any time.
	Timeout time.Duration
	// GC runs `gc` on each market whose run succeeds.
	GC bool
	// Hook is a shell command to call for each market that fails or is held.
	Hook string
	Log  *slog.Logger
}

// Run runs every market, whatever becomes of the others, and returns their outcomes in order.
func (n Night) Run(ctx context.Context, markets []Market) []Outcome {
	return iter.Mapper[Market, Outcome]{MaxGoroutines: n.Parallel}.Map(markets, func(market *Market) Outcome {
		// Markets that a stop keeps from starting are no news, and their hooks would delay it.
		stopped := ctx.Err() != nil
		log := n.Log.With("market", market.Name)
		outcome := n.runMarket(ctx, *market, log)
		if outcome.ExitCode == 0 {
			log.Info(string(outcome.Status), "release", outcome.Release, "seconds", outcome.Seconds)
			return outcome
		}
		log.Error(string(outcome.Status), "exit_code", outcome.ExitCode, "error", outcome.Error)
		if n.Hook != "" && !stopped {
			if err := callHook(context.WithoutCancel(ctx), n.Hook, outcome, log); err != nil {
				log.Error("the hook failed", "error", err)
			}
		}
		return outcome
	})
}

// Failure is a night in which some market did not succeed.
type Failure struct {
	// ExitCode is that of those markets if they agree, and otherwise 1.
	ExitCode int
	markets  []string
	of       int
}

// Error names the markets.
func (f *Failure) Error() string {
	return fmt.Sprintf("%d of %d markets did not succeed: %s", len(f.markets), f.of, strings.Join(f.markets, ", "))
}

// Check returns a [*Failure] unless every market succeeded.
func Check(outcomes []Outcome) error {
	failure := &Failure{of: len(outcomes)}
	for _, outcome := range outcomes {
		if outcome.ExitCode == 0 {
			continue
		}
		failure.markets = append(failure.markets, fmt.Sprintf("%s (%s)", outcome.Name, outcome.Status))
		if len(failure.markets) == 1 {
			failure.ExitCode = outcome.ExitCode
		} else if failure.ExitCode != outcome.ExitCode {
			failure.ExitCode = exitFailure
		}
	}
	if len(failure.markets) == 0 {
		return nil
	}
	return failure
}
