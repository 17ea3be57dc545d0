package nightly

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// metric is a family of gauges.
type metric struct {
	name, help string
}

// The metrics, in the order of the file. Each has the label `market`.
var (
	lastRun     = metric{"placegate_last_run_timestamp_seconds", "When the last night of the market ended."}
	lastSuccess = metric{"placegate_last_success_timestamp_seconds", "When a run last left an up-to-date release live, or 0."}
	exitCode    = metric{"placegate_run_exit_code", "The exit code of the last run: 0 done, 1 failure, 3 bad input, 4 held, 5 locked."}
	runSeconds  = metric{"placegate_run_duration_seconds", "How long the last run took."}
	stageTime   = metric{"placegate_stage_duration_seconds", "How long a stage of the last run took, or 0 if it was unchanged."}
	tableRows   = metric{"placegate_table_rows", "The rows of a table of the live release."}
	queueDepth  = metric{"placegate_queue_depth", "What waits in a review queue of the live release."}
	overdue     = metric{"placegate_queue_overdue", "What waits in a review queue beyond its due date."}
	auditError  = metric{"placegate_audited_error_ratio", "The audited share of accepted verdicts that are wrong."}
	auditUpper  = metric{"placegate_audited_error_upper_ratio", "The one-sided 95% upper bound of that share."}
	auditLabels = metric{"placegate_audited_labels", "The audit labels that the share rests on."}

	metrics = []metric{
		lastRun, lastSuccess, exitCode, runSeconds, stageTime, tableRows, queueDepth, overdue, auditError, auditUpper, auditLabels,
	}
)

// The measures of the scorecard that are metrics too.
const (
	measureDepth   schemas.MeasureName = "queue_depth"
	measureOverdue schemas.MeasureName = "queue_overdue"
	measureError   schemas.MeasureName = "accept_error"
)

// wholeMarket is the value of a label for a figure that is not divided by it.
const wholeMarket = "all"

// These let an exporter that runs as another user read the file.
const (
	metricsMode    = 0o644
	metricsDirMode = 0o755
)

// WriteMetrics replaces a file, in one step, with the state of the markets in Prometheus's text format.
// A market whose release cannot be read still gets the figures of its run.
func WriteMetrics(path string, outcomes []Outcome, log *slog.Logger) error {
	lines := map[metric][]string{}
	for _, outcome := range outcomes {
		market := gauges{lines: lines, market: outcome.Name}
		if err := market.describe(outcome); err != nil {
			log.Warn("some metrics are left out", "market", outcome.Name, "fault", err)
		}
	}
	var text bytes.Buffer
	for _, m := range metrics {
		fmt.Fprintf(&text, "# HELP %s %s\n# TYPE %s gauge\n%s", m.name, m.help, m.name, strings.Join(lines[m], ""))
	}
	if err := os.MkdirAll(filepath.Dir(path), metricsDirMode); err != nil {
		return err
	}
	// The exporter reads only names that end in .prom.
	next, err := os.CreateTemp(filepath.Dir(path), ".placegate-*.next")
	if err != nil {
		return err
	}
	defer os.Remove(next.Name())
	_, err = next.Write(text.Bytes())
	if err := errors.Join(err, next.Chmod(metricsMode), next.Close()); err != nil {
		return err
	}
	return os.Rename(next.Name(), path)
}

// gauges adds the samples of one market.
type gauges struct {
	lines  map[metric][]string
	market string
}

var labelEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// set takes further labels as pairs of a name and a value.
func (g gauges) set(m metric, value float64, labels ...string) {
	var pairs []string
	for pair := range slices.Chunk(append([]string{"market", g.market}, labels...), 2) {
		pairs = append(pairs, pair[0]+`="`+labelEscapes.Replace(strings.ToValidUTF8(pair[1], "\uFFFD"))+`"`)
	}
	g.lines[m] = append(g.lines[m], fmt.Sprintf("%s{%s} %s\n", m.name, strings.Join(pairs, ","), strconv.FormatFloat(value, 'f', -1, 64)))
}

func (g gauges) describe(outcome Outcome) error {
	workspace := pipeline.Workspace{Dir: outcome.Dir}
	g.set(lastRun, float64(outcome.ended.Unix()))
	g.set(exitCode, float64(outcome.ExitCode))
	g.set(runSeconds, outcome.Seconds)
	progress, progressErr := workspace.Progress()
	// A run that failed before it took the lock has left the file of an earlier one.
	if !progress.Running && !progress.Started.Before(outcome.started) {
		for _, stage := range progress.Stages {
			if stage.State != pipeline.StageWaiting {
				g.set(stageTime, stage.Seconds, "stage", stage.Name)
			}
		}
	}
	live, err := workspace.Manifest("")
	success := progress.LastSuccess
	if err == nil && success.IsZero() {
		success = publishedAt(workspace.ReleaseDir(live))
	}
	g.set(lastSuccess, float64(max(success.Unix(), 0)))
	if errors.Is(err, pipeline.ErrNoRelease) {
		return progressErr
	}
	if err != nil {
		return err
	}
	for _, output := range live.Outputs {
		if table, isTable := strings.CutSuffix(output.Name, ".parquet"); isTable && output.Rows != nil && !strings.Contains(table, "/") {
			g.set(tableRows, float64(*output.Rows), "table", table)
		}
	}
	return errors.Join(progressErr, g.describeScorecard(workspace.ReleaseDir(live), live.AsOf))
}

// publishedAt stands in for the last success once the cache has been deleted.
func publishedAt(releaseDir string) time.Time {
	info, err := os.Stat(filepath.Join(releaseDir, "manifest.json"))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

func (g gauges) describeScorecard(dir, asOf string) error {
	wanted := pipeline.Where("measure", measureDepth, measureOverdue, measureError)
	for row, err := range pipeline.ReadTable(dir, schemas.Scorecard, pipeline.Where("as_of", asOf), wanted) {
		if err != nil {
			return err
		}
		factType := cmp.Or(string(row.FactType), wholeMarket)
		switch {
		case row.Value == nil:
		case row.Name == measureDepth && row.FactType == "":
			g.set(queueDepth, *row.Value, "queue", cmp.Or(row.Slice, wholeMarket))
		case row.Name == measureOverdue && row.FactType == "":
			g.set(overdue, *row.Value, "queue", cmp.Or(row.Slice, wholeMarket))
		case row.Name == measureError && row.Slice == "":
			g.set(auditError, *row.Value, "fact_type", factType)
			g.set(auditLabels, float64(row.Observations), "fact_type", factType)
			if row.Upper != nil {
				g.set(auditUpper, *row.Upper, "fact_type", factType)
			}
		}
	}
	return nil
}
