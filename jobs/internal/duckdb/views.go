package duckdb

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// ViewsFile is the script that defines a folder's views.
const ViewsFile = "views.sql"

var (
	tableRead = regexp.MustCompile(`read_parquet\('([^']+)'`)
	// inPattern writes a path so that DuckDB, which takes it as a glob within an SQL string, matches that path alone.
	inPattern = strings.NewReplacer("'", "''", "*", "[*]", "?", "[?]", "[", "[[]")
)

// anchoredViews returns a folder's script with absolute paths, so that DuckDB can stay in the user's own folder.
// It starts from the folder's script because that fits its tables, whichever version wrote them.
func anchoredViews(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if dir, err = filepath.EvalSymlinks(dir); err != nil {
		return "", err
	}
	script, err := os.ReadFile(filepath.Join(dir, ViewsFile))
	if err != nil {
		return "", err
	}
	return tableRead.ReplaceAllStringFunc(string(script), func(read string) string {
		// The script's own part stays a pattern, as the archive's is.
		pattern := filepath.Join(inPattern.Replace(dir), tableRead.FindStringSubmatch(read)[1])
		// DuckDB would make a column of a folder named like market=monaco.
		return "read_parquet('" + pattern + "', hive_partitioning = false"
	}), nil
}
