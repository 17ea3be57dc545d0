//go:build e2e && linux

package e2e

import (
	"encoding/csv"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// machine is a folder that stands for the root of the one that the units are installed on.
type machine struct {
	*testing.T
	root string
}

func newMachine(t *testing.T) machine {
	m := machine{t, t.TempDir()}
	run(t, m.root, "mkdir", "-p", "var/lib/placegate", "var/cache/placegate")
	placegate(t, "init", m.root+"/var/lib/placegate/town", "--example")
	return m
}

// unit returns a file of jobs/units with its paths moved to the machine.
func (m machine) unit(name string) string {
	text, err := os.ReadFile(filepath.Join("..", "units", name))
	check(m.T, err)
	return strings.NewReplacer("/usr/bin/placegate", program(m.T), "/var/", m.root+"/var/").Replace(string(text))
}

// metrics returns the textfile, once Prometheus's own parser and linter have passed it.
func (m machine) metrics() string {
	m.Helper()
	text, err := os.ReadFile(m.root + "/var/cache/placegate/placegate.prom")
	check(m.T, err)
	lint := exec.CommandContext(m.Context(), "promtool", "check", "metrics")
	lint.Stdin = strings.NewReader(string(text))
	if output, err := lint.CombinedOutput(); err != nil {
		m.Fatalf("promtool: %v\n%s\n%s", err, output, text)
	}
	return string(text)
}

func (m machine) expectMetrics(patterns ...string) {
	m.Helper()
	text := m.metrics()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)^placegate_" + pattern + "$").MatchString(text) {
			m.Errorf("no metric matches %s:\n%s", pattern, text)
		}
	}
}

func TestSystemdAcceptsTheUnitsAndFindsThemHardened(t *testing.T) {
	t.Parallel()
	m := machine{t, t.TempDir()}
	for _, name := range []string{"placegate.service", "placegate.timer"} {
		check(t, os.WriteFile(filepath.Join(m.root, name), []byte(m.unit(name)), 0o600))
	}
	verify := exec.CommandContext(t.Context(), "systemd-analyze", "verify", "./placegate.service", "./placegate.timer")
	verify.Dir = m.root
	// A misspelt setting is only a warning.
	if output, err := verify.CombinedOutput(); err != nil || regexp.MustCompile(`placegate\.\w+:`).Match(output) {
		t.Errorf("systemd-analyze verify: %v\n%s", err, output)
	}
	// The threshold is in tenths.
	output := run(t, m.root, "systemd-analyze", "security", "--offline=true", "--threshold=20", "./placegate.service")
	report := strings.TrimSpace(string(output))
	t.Log(report[strings.LastIndex(report, "\n")+1:])
}

func TestTheScheduledCommandsRunTheMarketsAndReportToPrometheus(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	town := m.root + "/var/lib/placegate/town"
	start := regexp.MustCompile(`(?m)^ExecStart=(.*)`).FindStringSubmatch(m.unit("placegate.service"))[1]
	run(t, "", "env", "PLACEGATE_ARGS=--gc", "sh", "-c", start)
	m.expectMetrics(`run_exit_code\{market="town"\} 0`, `stage_duration_seconds\{market="town",stage="graph"\} \d+\.\d+`,
		`table_rows\{market="town",table="places"\} \d\d+`, `queue_depth\{market="town",queue="all"\} \d\d+`)

	questions, err := csv.NewReader(strings.NewReader(string(run(t, town, program(t), "audit", "export")))).ReadAll()
	check(t, err)
	answers := "question_id,answer\n"
	for _, question := range questions[1:] {
		answers += fmt.Sprintln(question[len(question)-1] + ",no")
	}
	check(t, os.WriteFile(filepath.Join(town, "answers.csv"), []byte(answers), 0o600))
	run(t, town, program(t), "audit", "import", "answers.csv")
	broken := m.root + "/var/lib/placegate/a \"broken\\\none"
	run(t, "", "install", "-D", "/dev/null", broken+"/placegate.yaml")

	cron := regexp.MustCompile(`(?m)^0 2 \* \* \* placegate ([^%\n]*)$`).FindStringSubmatch(m.unit("placegate.cron"))[1]
	if mail := string(run(t, "", "sh", "-c", cron)); !strings.Contains(mail, "the file has no settings") {
		t.Errorf("cron would mail: %s", mail)
	}
	m.expectMetrics(`run_exit_code\{market="a \\"broken\\\\\\none"\} 3`, `last_success_timestamp_seconds\{market="town"\} \d{10}`,
		`audited_error_ratio\{market="town",fact_type="all"\} 1`, `audited_error_upper_ratio\{market="town",fact_type="same_place"\} 1`)
}
