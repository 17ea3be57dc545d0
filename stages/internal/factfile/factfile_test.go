package factfile

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/internal/channels"
	"github.com/placegate/placegate/stages/internal/fields"
)

const (
	schemaPath = "../../../schemas/factfile.schema.json"
	clean      = `{"id": "7", "channel": "commercial_map", "date": "2026-06-02", "text": "Café"}
{"subject": "p", "field": "delivery_date", "value": "2028", "document": "7", "confidence": "low", "demotion": 1.5}
`
)

func read(t *testing.T, content string) (*File, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "facts.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func TestAFileAsPeopleSaveIt(t *testing.T) {
	want, err := read(t, clean)
	if err != nil || len(want.Documents) != 1 || len(want.Facts) != 1 || want.Facts[0].Accuracy != 0.7 || want.Facts[0].DemotionBits != 1.5 {
		t.Fatalf("got %+v, %v", want, err)
	}
	onlyLines := cmp.Options{cmpopts.IgnoreFields(File{}, "Warnings", "ignored"), cmpopts.IgnoreFields(Document{}, "Date")}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, content := range map[string]string{
		"Windows":  "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":   wide,
		"Latin":    strings.ReplaceAll(clean, "é", "\xe9"),
		"commas":   strings.ReplaceAll(clean, "\n", ", \n") + "\n# a comment",
		"numbers":  strings.NewReplacer(`"7"`, "7", `"2028"`, "2028", "1.5", `"1.5"`).Replace(clean),
		"spelling": strings.NewReplacer("delivery_date", "Delivery date", "commercial_map", "Commercial-Map", "low", "LOW").Replace(clean),
		"a date":   strings.Replace(clean, "2026-06-02", "2 June 2026 09:30", 1),
		"a note":   strings.ReplaceAll(clean, "}", `, "note": 1}`),
		"nulls":    strings.Replace(clean, `"text"`, `"url": null, "cites": null, "text"`, 1),
	} {
		got, err := read(t, content)
		if diff := cmp.Diff(want, got, onlyLines); diff != "" {
			t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
		}
	}
}

func TestABadLineLeavesTheOthers(t *testing.T) {
	const fact = `{"subject": "p", "document": "7", "field": `
	for line, want := range map[string]string{
		`{"id": "cut`:                                       "not one whole JSON object",
		`[1]`:                                               "not one whole JSON object",
		strings.Repeat(`{"a":`, 20_000):                     "exceeded max depth",
		`{"url": "https://a.example"}`:                      `no "id"`,
		`{"id": "a", "chanel": "web"}`:                      `write "channel"`,
		`{"id": "a", "channel": "curator"}`:                 "the channels are registry",
		`{"id": "a", "url": "javascript:alert(1)"}`:         "not an http or https address",
		`{"id": "a", "date": "02/06/2026"}`:                 "written as 2026-06-12",
		`{"id": "a", "redistributable": "no"}`:              `"redistributable" cannot be a JSON string`,
		`{"subject": "p", "field": "name"}`:                 `no "document"`,
		fact + `"height", "value": 4}`:                      "the fields are name",
		fact + `"floors", "value": "many"}`:                 "not a whole number",
		fact + `"name", "value": ["a"]}`:                    "cannot be a JSON array",
		fact + `"name", "value": "a", "confidence": 90}`:    "its confidence is high",
		fact + `"name", "value": "a", "confidence": "NaN"}`: "its confidence is high",
		fact + `"name", "value": "a", "demotion": 1e999}`:   "out of range",
		fact + `"name", "value": "a", "language": "Dutch"}`: "not a code",
	} {
		file, err := read(t, "\n"+line+"\n"+clean)
		if err != nil || len(file.Facts) != 1 || len(file.Faults) != 1 || file.Faults[0].Line != 2 ||
			!strings.Contains(file.Faults[0].Err.Error(), want) {
			t.Errorf("%.60s: got %v, %v; want %q", line, file.Faults, err, want)
		}
	}
}

func TestABadFile(t *testing.T) {
	for content, want := range map[string]string{
		"subject,field,value\np,name,Alder\n":       "line 1: no line of the file is a JSON object",
		"{\n  \"id\": \"a\"\n}\n":                   "one object on one line",
		"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03":  "not text",
		clean + strings.Repeat("x", MaxLineBytes+1): "line 3: the line is over the limit",
	} {
		_, err := read(t, content)
		if _, isInput := errors.AsType[*pipeline.InputError](err); !isInput || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", content, err, want)
		}
	}
}

func TestTheExampleMeetsTheSchema(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaPath)
	example, readErr := data.Files.ReadFile("example/news.jsonl")
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(example) + clean) {
		if line[0] != '{' {
			continue
		}
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(line))
		if err := errors.Join(err, schema.Validate(value)); err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestTheSchemaListsWhatTheReaderTakes(t *testing.T) {
	var schema struct {
		Defs map[string]struct {
			Properties map[string]struct{ Enum []string }
		} `json:"$defs"`
	}
	text, err := os.ReadFile(schemaPath)
	if err := errors.Join(err, json.Unmarshal(text, &schema)); err != nil {
		t.Fatal(err)
	}
	var types []string
	for _, field := range fields.All() {
		types = append(types, string(field.Type))
	}
	document, fact := schema.Defs["document"].Properties, schema.Defs["fact"].Properties
	want := [][]string{documentKeys, factKeys, channels.Names(), types}
	got := [][]string{slices.Sorted(maps.Keys(document)), slices.Sorted(maps.Keys(fact)), document["channel"].Enum, fact["field"].Enum}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-reader +schema):\n%s", diff)
	}
}
