//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// assistant is a client of the built program's MCP server.
type assistant struct {
	*testing.T
	*mcp.ClientSession
}

func startAssistant(t *testing.T, workspace string) assistant {
	command := exec.Command(program(t), "mcp", "-C", workspace)
	command.Stderr = t.Output()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: command}, nil)
	check(t, err)
	t.Cleanup(func() { check(t, session.Close()) })
	return assistant{t, session}
}

// call returns a tool's result, and the text of it.
func (a assistant) call(tool, arguments string) (*mcp.CallToolResult, string) {
	a.Helper()
	result, err := a.CallTool(a.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	check(a.T, err)
	return result, result.Content[0].(*mcp.TextContent).Text
}

// sourced is what each hit must have.
type sourced struct {
	Mode     string
	Evidence []struct{ URL string }
	Origin   struct{ Kind, Statement string }
}

func TestAnMCPClientCompletesEachTool(t *testing.T) {
	t.Parallel()
	live := release(t, "--example")
	a := startAssistant(t, filepath.Dir(live))
	cafe := query[struct{ ID, Name string }](t, live, "SELECT id, name FROM entities WHERE category = 'cafe' ORDER BY id")[0]
	tower := query[struct{ Name, Parent string }](t, live, `SELECT b.name, p.name AS parent
		FROM entities b JOIN entities p ON p.id = b.parent_id
		WHERE b.name IS NOT NULL AND b.source_id IN (SELECT source_id FROM places WHERE tags['building'] IS NOT NULL) ORDER BY b.id`)[0]
	noteID := query[struct{ ID string }](t, live, "SELECT content_id AS id FROM notes ORDER BY id")[0].ID
	note, err := os.ReadFile(filepath.Join(live, "site", "notes", noteID+".json"))
	check(t, err)

	var called []string
	for _, test := range []struct{ tool, arguments, want string }{
		{"resolve", `{"query": "` + cafe.Name + `"}`, cafe.ID},
		{"find", `{"messages": ["a cafe", "with wifi"], "now": "2026-07-10T10:00", "limit": 2}`, "internet_access"},
		{"check", `{"location": "` + tower.Parent + `", "building": "` + tower.Name + `", "bedrooms": 2}`, `"anchored"`},
		{"place", `{"id": "` + cafe.ID + `"}`, `"field":"name"`},
		{"search_blocks", `{"query": "wifi", "mode": "fact", "limit": 1}`, "Wi-Fi"},
		{"validate_note", `{"document": ` + string(note) + `}`, `"valid":true`},
		{"validate_note", `{"document": "{\"protocol\": \"rss\"}"}`, `"valid":false`},
	} {
		result, text := a.call(test.tool, test.arguments)
		if called = append(called, test.tool); result.IsError || result.StructuredContent == nil || !strings.Contains(text, test.want) {
			t.Errorf("%s gives %s, want %s", test.tool, text, test.want)
		} else if test.tool != "validate_note" {
			a.expectSourcedHits(test.tool, text)
		}
	}
	for tool, err := range a.Tools(t.Context(), nil) {
		if check(t, err); !slices.Contains(called, tool.Name) || tool.OutputSchema == nil || !tool.Annotations.ReadOnlyHint {
			t.Errorf("%+v is not tried, or not described", tool)
		}
	}

	for _, test := range []struct{ tool, arguments, want string }{
		{"resolve", `{}`, "query"},
		{"resolve", `{"query": "a", "types": ["castle"]}`, "a type is one of"},
		{"find", `{"messages": ["a cafe"], "now": "soon"}`, "a date and a time"},
		{"place", `{"id": "node/0"}`, "no place has"},
		{"check", `{"lister": "Slick Homes"}`, "lister"},
	} {
		if result, text := a.call(test.tool, test.arguments); !result.IsError || !strings.Contains(text, test.want) {
			t.Errorf("%s of %s gives %s, want the fault %q", test.tool, test.arguments, text, test.want)
		}
	}
}

func (a assistant) expectSourcedHits(tool, text string) {
	a.Helper()
	var answer struct {
		sourced
		Candidates, Results, Hits, Facts []sourced
	}
	check(a.T, json.Unmarshal([]byte(text), &answer))
	hits := slices.Concat(answer.Candidates, answer.Results, answer.Hits, answer.Facts)
	if len(hits) == 0 {
		hits = append(hits, answer.sourced)
	}
	for _, hit := range hits {
		if hit.Mode == "" || len(hit.Evidence) == 0 || hit.Origin.Kind == "" || hit.Origin.Statement == "" {
			a.Errorf("a hit of %s has only %+v", tool, hit)
		}
	}
}

func TestMCPMovesToANewReleaseAndHidesWhatIsRestricted(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	night := func(date, openRows string) {
		for name, content := range map[string]string{
			"placegate.yaml": "name: town\ntables:\n  - path: open.csv\n  - {path: vendor.csv, redistributable: false}\n",
			"open.csv":       "id,type,name,category,lat,lon\n1,poi,Lantern Coffee,cafe,50,7\n" + openRows,
			"vendor.csv":     "id,type,name,category,lat,lon\n1,poi,Zanzibar Coffee,cafe,50.1,7\n",
		} {
			check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		}
		placegate(t, "run", "-C", dir, "--as-of", date)
	}
	night("2026-07-10", "")
	a := startAssistant(t, dir)
	expect := func(date, want string) {
		for tool, arguments := range map[string]string{"resolve": `{"query": "coffee"}`, "find": `{"messages": ["a cafe"]}`} {
			result, text := a.call(tool, arguments)
			id, _ := result.Meta["placegate/release"].(string)
			if !strings.HasPrefix(id, date) || !strings.Contains(text, want) || regexp.MustCompile("Zanzibar|vendor").MatchString(text) {
				t.Errorf("%s gives %s from the release %q, want %s from that of %s", tool, text, id, want, date)
			}
		}
	}
	expect("2026-07-10", "Lantern Coffee")
	night("2026-07-11", "2,poi,Quay Coffee,cafe,50.2,7\n")
	expect("2026-07-11", "Quay Coffee")
	if result, text := a.call("place", `{"id": "vendor/1"}`); !result.IsError {
		t.Errorf("a restricted place gives %s", text)
	}
}
