package market

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

const aSource = "osm:\n  - file: a.pbf\n"

func TestABadConfigurationNamesTheLineAndARemedy(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "line 1: the file has no settings",
		"name: x\n":                            "line 1: osm: the market has no source",
		"just words\n":                         "line 1: the file has the wrong kind of value",
		aSource + "colour: red\n":              `line 3: unknown key "colour" in the file; remove it, or use one of archive, audit,`,
		aSource + "    path: b\n":              `line 3: unknown key "path" in an entry of osm; remove it, or use one of file, overpass,`,
		aSource + "    url: http://a.test\n":   "line 1: osm: each source needs exactly one of",
		"osm: a.pbf\n":                         "line 1: osm has the wrong kind of value; give a list",
		aSource + "gate:\n  accept: 0,8\n":     "line 4: accept has the wrong kind of value; give a number, with a decimal point",
		aSource + "gate:\n  accept: 0.1\n":     "line 3: gate: thresholds need",
		aSource + "gate:\n  accept: .nan\n":    "line 3: gate: thresholds need",
		aSource + "notes:\n  places: 2.5\n":    "line 4: places has the wrong kind of value; give a whole number",
		aSource + "notes:\n  places: 50\n":     "line 3: notes: places must be from 1 to 49",
		aSource + "gather:\n  timeout: 60\n":   "line 4: timeout has the wrong kind of value; give a duration",
		aSource + "gate:\n\taccept: 0.9\n":     "line 4: found character that cannot start any token; mend the YAML there: indent with spaces",
		aSource + "name: a\nname: b\n":         `line 4: mapping key "name" already defined`,
		aSource + "---\nname: b\n":             "line 3: a second YAML document",
		aSource + "extract:\n  add: [\"=\"]\n": "line 3: extract: ",
	} {
		if _, fault := parse([]byte(text)); fault == nil || !strings.HasPrefix(fault.Error(), want) || fault.Remedy == "" {
			t.Errorf("%q: got %v, want %s", text, fault, want)
		}
	}
}

func TestTheWrittenConfigurationShowsTheTrueDefaults(t *testing.T) {
	dir := t.TempDir()
	awkward := filepath.Join(t.TempDir(), `it's: a "file" #1 é.osm`)
	if err := os.WriteFile(awkward, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Init(dir, Setup{OSM: []string{awkward}, Name: "No: \"yes\"\n"}); err != nil {
		t.Fatal(err)
	}
	want := defaultConfig()
	want.Name, want.OSM = "No: \"yes\"\n", []OSMSource{{File: awkward}}
	want.Extract.Add, want.Extract.Only = []string{}, []string{}
	want.Trust.Primary, want.Trust.Reputable, want.Trust.Unknown, want.Trust.Low = []string{}, []string{}, []string{}, []string{}
	want.News.Beat, want.News.Watch = []string{}, []string{}
	want.Push.Newsroom.TokenEnv, want.Push.Newsroom.Only = "PLACEGATE_NEWSROOM_TOKEN", []string{}
	want.Push.WordPress.PasswordEnv = "PLACEGATE_WORDPRESS_PASSWORD"

	text, _ := os.ReadFile(filepath.Join(dir, ConfigFile))
	uncommented := regexp.MustCompile(`(?m)^  # ([a-z_]+: )`).ReplaceAllString(string(text), "  $1")
	for _, saved := range []string{uncommented, "\ufeff" + strings.ReplaceAll(uncommented, "\n", "\r\n")} {
		if got, fault := parse([]byte(saved)); fault != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, fault)
		}
	}
}

func TestNameFrom(t *testing.T) {
	for source, want := range map[string]string{
		"downloads/new-jersey-latest.osm.pbf":          "New Jersey",
		"monaco-2026-07-10.osm.pbf":                    "Monaco",
		"europe/isle_of_man":                           "Isle Of Man",
		"https://me:pw@example.org/UAE-260710.pbf?k=1": "UAE",
	} {
		if got := nameFrom(source); got != want {
			t.Errorf("%s gives %q", source, got)
		}
	}
}
