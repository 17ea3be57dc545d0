package duckdb

import (
	"errors"
	"testing"
)

func TestWithoutDuckDBTheErrorSaysHowToGetIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if err := (Shell{Dir: t.TempDir()}).Run("SELECT 1"); !errors.Is(err, errNotInstalled) {
		t.Errorf("got %v", err)
	}
}
