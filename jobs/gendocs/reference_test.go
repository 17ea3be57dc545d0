package main

import (
	"os"
	"testing"
)

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	for path, generate := range map[string]func(string) (string, error){"docs/tables.md": reference, "schemas/views/columns.tsv": comments} {
		want, err := generate("../../schemas")
		if err != nil {
			t.Fatal(err)
		}
		if got, err := os.ReadFile("../../" + path); err != nil || string(got) != want {
			t.Errorf("%s does not match schemas; run `make docs` (%v)", path, err)
		}
	}
}
