package resolve_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/resolve"
)

func TestEachLineIsAQueryHoweverTheFileIsSaved(t *testing.T) {
	for name, c := range map[string]struct {
		content, encoding string
		want              []string
	}{
		"empty":            {"", "", nil},
		"blank lines":      {"\na\n\n b\n\n", "", []string{"", "a", "", " b", ""}},
		"no final newline": {"a\nb", "", []string{"a", "b"}},
		"Windows":          {"\ufeffa\r\n\r\nb\r\n", "", []string{"a", "", "b"}},
		"old Mac":          {"a\rb\r", "", []string{"a", "b"}},
		"UTF-16":           {"\xff\xfea\x00\n\x00\x2f\x06", "", []string{"a", "د"}},
		"Windows-1252":     {"caf\xe9\n", "", []string{"café"}},
		"named":            {"\xcf\xc8\xed\n", "windows-1256", []string{"دبي"}},
		"one binary line":  {"alpha\n\x00\x01\x02\nbeta\n", "", []string{"alpha", "\x00\x01\x02", "beta"}},
	} {
		lines, err := resolve.ReadQueries(strings.NewReader(c.content), resolve.FileOptions{Encoding: c.encoding})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := slices.Collect(lines); !slices.Equal(got, c.want) {
			t.Errorf("%s: %q, want %q", name, got, c.want)
		}
	}
}

func TestAFileThatIsNotTextIsRefused(t *testing.T) {
	_, err := resolve.ReadQueries(strings.NewReader("PK\x03\x04\x14\x00\x00\x00\x08\x00\xff\xfe\x81"), resolve.FileOptions{Name: "q.xlsx"})
	if fault, ok := errors.AsType[*pipeline.InputError](err); !ok || fault.File != "q.xlsx" {
		t.Errorf("the error is %v", err)
	}
}
