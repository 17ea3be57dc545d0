//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"testing"
)

func TestDuckDBReadsEveryArchivedDocumentAtItsLatestVersion(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "a [market]")
	write := func(name, content string) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	write("placegate.yaml", "documents:\n  - articles: in\n")
	for _, night := range []struct{ date, rows, want string }{
		{"2026-03-01", "", "none"},
		{"2026-03-02", "1,2019-01-01,A\n2,2019-01-01,B\n3,2019-01-01,C\n4,2019-01-01,D\n5,2026-03-01,E\n", "A B C D E"},
		{"2026-03-03", "1,2019-01-01,A2\n2,2019-01-01,B\n3,2019-01-01,C\n4,2019-01-01,D\n5,2026-03-01,E\n", "A2 B C D E"},
	} {
		write("in/a.csv", "id,date,title\n"+night.rows)
		placegate(t, "run", "-C", dir, "--as-of", night.date, "--accept-changes")
		const titles = "SELECT coalesce(string_agg(title, ' ' ORDER BY title), 'none') AS titles FROM archive"
		if got := query[struct{ Titles string }](t, filepath.Join(dir, "current"), titles); got[0].Titles != night.want {
			t.Errorf("on %s the archive has %s, not %s", night.date, got[0].Titles, night.want)
		}
		got := run(t, t.TempDir(), program(t), "sql", "-C", dir, "--format", "jsonl", titles)
		if string(got) != `{"titles":"`+night.want+"\"}\n" {
			t.Errorf("on %s placegate sql gives %s", night.date, got)
		}
	}
}
