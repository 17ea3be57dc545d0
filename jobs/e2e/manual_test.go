//go:build e2e && linux

package e2e

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/placegate/placegate/jobs/internal/manual"
)

const (
	// worldVariable names the folder that each page starts from a copy of. It is set only within a network of the test's own.
	worldVariable = "PLACEGATE_MANUAL_WORLD"
	repository    = "../.."
)

// TestManual runs the blocks of README.md and docs/, as docs/architecture.md describes. Each page runs in a process of its
// own, whose network has nothing but loopback.
func TestManual(t *testing.T) {
	pages, err := manual.Read(repository)
	check(t, err)
	world, isolated := os.LookupEnv(worldVariable)
	if !isolated {
		world = t.TempDir()
		inOwnNetwork(t, "^TestManualWorld$", worldVariable+"="+world)
	}
	for _, page := range pages {
		name := strings.TrimSuffix(path.Base(page.Path), ".md")
		if len(page.Blocks) == 0 {
			continue
		}
		t.Run(name, func(t *testing.T) {
			if isolated {
				followPage(t, page, world)
				return
			}
			t.Parallel()
			inOwnNetwork(t, "^TestManual$/^"+regexp.QuoteMeta(name)+"$", worldVariable+"="+world)
		})
	}
}

// TestManualWorld makes the files and workspaces that the pages speak of.
func TestManualWorld(t *testing.T) {
	world, isolated := os.LookupEnv(worldVariable)
	if !isolated {
		t.Skip("a step of TestManual")
	}
	check(t, os.CopyFS(world, os.DirFS("testdata/manual")))
	script, err := os.ReadFile("testdata/manual/world.sh")
	check(t, err)
	check(t, newReader(t, world).script(string(script)))
	for _, name := range []string{"shops", "theirs"} {
		saveAsWorkbook(t, filepath.Join(world, name))
	}
}

// saveAsWorkbook copies stem.csv to stem.xlsx.
func saveAsWorkbook(t *testing.T, stem string) {
	t.Helper()
	text, err := os.ReadFile(stem + ".csv")
	check(t, err)
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	check(t, err)
	book := excelize.NewFile()
	for i, row := range rows {
		check(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	check(t, errors.Join(book.SaveAs(stem+".xlsx"), book.Close()))
}

// TestManualNoticesWhatIsWrong keeps TestManual able to fail.
func TestManualNoticesWhatIsWrong(t *testing.T) {
	if _, isolated := os.LookupEnv(worldVariable); !isolated {
		inOwnNetwork(t, "^"+t.Name()+"$", worldVariable+"=")
		return
	}
	user := newReader(t, t.TempDir())
	for _, wrong := range []struct{ language, text, want string }{
		{"sh", "placegate status --loud\necho done", "unknown flag"},
		{"sh", "placegate status | cat", "not a workspace"},
		{"sh", "rsync -a town backup", "neither run nor accounted for"},
		{"sh", "make coffee", "no target"},
		{"sh", "go test ./pipeline -run TestOfNothing", "no test"},
		{"sh", "go run ./jobs/bench/link -loud", "no flag"},
		{"sh", "curl https://unknown.example/", "502"},
		{"sh", "ls /usr", "No such file"},
		{"console", "$ placegate trust https://unknown.example/\nprimary …", "does not print"},
		{"yaml", "gate: {acept: 0.9}", "acept"},
		{"json", `{"a": }`, "invalid character"},
		{"go", "resolver := resolve.Gone()", "no Example"},
		{"", "placegate run", "language"},
		{"toml", "a = 1", "language"},
	} {
		err := user.follow(manual.Block{Language: wrong.language, Text: wrong.text})
		if err == nil || !strings.Contains(err.Error(), wrong.want) {
			t.Errorf("%q gives %v, want %q", wrong.text, err, wrong.want)
		}
	}
}

// markets are the folders in which a page finds the example town, if it names them and does not make them itself.
var markets = strings.Fields("town wrenhaven monaco dubai doha markets/monaco markets/dubai")

func followPage(t *testing.T, page manual.Page, world string) {
	dir := filepath.Join(t.TempDir(), "home")
	run(t, "", "cp", "-a", world, dir)
	var code string
	for _, block := range page.Blocks {
		code += block.First + "\n" + block.ReadBy + "\n" + block.Text
	}
	for _, market := range markets {
		name := market
		if folder := path.Dir(market); folder != "." {
			name = folder
		}
		named := regexp.MustCompile(`[\s=/'"]` + name + `([\s/'"]|$)`)
		if made := regexp.MustCompile(`init (~/)?` + market); named.MatchString(code) && !made.MatchString(code) {
			check(t, os.MkdirAll(filepath.Join(dir, market), 0o700))
			run(t, world, "cp", "-a", "placegate.yaml", "example", "releases", "current", "registry", "evidence", filepath.Join(dir, market))
		}
	}
	user := newReader(t, dir)
	if strings.Contains(page.Source, "postgres://") {
		user.setenv("PGPASSWORD", servePostgres(t))
	}
	for _, block := range page.Blocks {
		if err := user.follow(block); err != nil {
			t.Errorf("%s:%d: %v", page.Path, block.Line, err)
		}
	}
}

var looksLikeCommand = regexp.MustCompile(`(?m)^(\$ |(build/)?placegate [a-z]|make [a-z]|duckdb |curl |SELECT )`)

// follow does with a block what a reader would.
func (r *reader) follow(block manual.Block) error {
	if block.NotRun != "" {
		r.t.Logf("line %d is not run: %s", block.Line, block.NotRun)
		return nil
	}
	if block.First != "" {
		if err := r.script(block.First); err != nil {
			return err
		}
	}
	if block.ReadBy != "" {
		return r.readBy(block.ReadBy, block.Language, block.Text)
	}
	switch block.Language {
	case "sh":
		return r.script(block.Text)
	case "console":
		return r.session(block.Text)
	case "output":
		return printed(r.output, block.Text)
	case "sql":
		return r.readBy(`cd current && duckdb -bail -init views.sql -f "$BLOCK"`, "sql", block.Text)
	case "yaml":
		return r.configure(block.Text)
	case "json":
		return validJSON(block.Text)
	case "csv":
		_, err := csv.NewReader(strings.NewReader(block.Text)).ReadAll()
		return err
	case "go":
		return inExample(block.Text)
	case "", "text", "markdown":
		if !looksLikeCommand.MatchString(block.Text) {
			return nil
		}
	}
	return fmt.Errorf("a block of the language %q is not run: give it another, or a mark (see docs/architecture.md)", block.Language)
}

func (r *reader) script(text string) (err error) {
	r.output, err = r.shell(text, "")
	return err
}

func (r *reader) readBy(commands, extension, text string) error {
	file := filepath.Join(r.dir, "block."+extension)
	check(r.t, os.WriteFile(file, []byte(text), 0o600))
	r.setenv("BLOCK", file)
	return r.script(commands)
}

// session runs the lines after "$ ", types those after "> ", and expects the others.
func (r *reader) session(text string) error {
	steps := strings.Split("\n"+text, "\n$ ")
	if strings.TrimSpace(steps[0]) != "" {
		return errors.New("a console block starts with $ and a command")
	}
	for _, step := range steps[1:] {
		command, rest, _ := strings.Cut(strings.ReplaceAll(step, "\\\n", ""), "\n")
		var typed, want strings.Builder
		for line := range strings.Lines(rest) {
			if message, ok := strings.CutPrefix(line, "> "); ok {
				typed.WriteString(message)
			} else {
				want.WriteString(line)
			}
		}
		output, err := r.shell(command, typed.String())
		if err != nil {
			return err
		}
		if err := printed(output, want.String()); err != nil {
			return err
		}
	}
	return nil
}

// printed checks that an output has the wanted lines, in order. Spacing is free, and "…" stands for anything in a line.
func printed(output, want string) error {
	rest := output
	for line := range strings.Lines(want) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		pattern := regexp.QuoteMeta(strings.Join(strings.Fields(line), " "))
		pattern = strings.NewReplacer(" ", `[ \t]+`, "…", ".*").Replace(pattern)
		found := regexp.MustCompile(`(?m)^[ \t]*` + pattern + `[ \t]*$`).FindStringIndex(rest)
		if found == nil {
			return fmt.Errorf("it does not print %q, but:\n%s", strings.TrimSpace(line), output)
		}
		rest = rest[found[1]:]
	}
	return nil
}

var hasOSM = regexp.MustCompile(`(?m)^osm:`)

// configure loads a block as the placegate.yaml of a market that has a source. `trust` loads it, and reads nothing else.
func (r *reader) configure(text string) error {
	if !hasOSM.MatchString(text) {
		text += "\nosm: [{file: city.osm.pbf}]\n"
	}
	return r.readBy(`mkdir -p configured && cp "$BLOCK" configured/placegate.yaml && placegate trust -C configured a.example`, "yaml", text)
}

func validJSON(text string) error {
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		if err := decoder.Decode(new(any)); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// inExample checks that each line of Go is in an Example, which `make test` compiles.
func inExample(text string) error {
	examples, err := sourceOf(filepath.Join(repository, "stages", "*", "example_test.go"))
	if err != nil {
		return err
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); !strings.Contains(examples, line) {
			return fmt.Errorf("no Example has the line %q", line)
		}
	}
	return nil
}

// sourceOf returns the text of all files that match a pattern.
func sourceOf(pattern string) (string, error) {
	paths, err := filepath.Glob(pattern)
	if err != nil {
		return "", err
	}
	var all []byte
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		all = append(all, text...)
	}
	return string(all), nil
}
