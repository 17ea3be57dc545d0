package reading

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheManualsFileOfSamplesIsMeasured(t *testing.T) {
	page, err := os.ReadFile("../../docs/reading.md")
	if err != nil {
		t.Fatal(err)
	}
	block := regexp.MustCompile("(?s)```yaml\n(known:.*?)```").FindSubmatch(page)
	if block == nil {
		t.Fatal("docs/reading.md shows no file of samples")
	}
	dir := t.TempDir()
	// Text stands in for the PDF, whose engine is slow to start.
	for name, content := range map[string][]byte{
		"samples.yaml": bytes.ReplaceAll(block[1], []byte(".pdf"), []byte(".txt")),
		"avocet.txt":   []byte("Introducing Avocet, a 24-storey tower in Heron Bay."),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var report strings.Builder
	accuracy, err := Measure(t.Context(), Options{Samples: []string{filepath.Join(dir, "samples.yaml")}, Report: &report})
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Contains(accuracy, []byte("floors")) || !strings.Contains(report.String(), "opening_hours") {
		t.Errorf("a labelled field is not measured:\n%s\n%s", accuracy, &report)
	}
}
