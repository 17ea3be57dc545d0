package market

import (
	"bytes"
	"cmp"
	_ "embed" // for configTemplate
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/template"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/placegate/placegate/data"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/stages/facts"
	"github.com/placegate/placegate/stages/ingest"
)

//go:embed placegate.yaml.tmpl
var configTemplate string

// The example market, as data.Files holds it and as a workspace gets it. The template has its documents and notes.
const (
	exampleDir  = "example"
	exampleName = "Wrenhaven"
)

// ExampleDate is the morning after the example's latest news.
const ExampleDate = "2026-07-10"

// Setup is what a new workspace starts with.
type Setup struct {
	// OSM are files, URLs or region names, and Tables and Facts files.
	OSM, Tables, Facts []string
	Name, Profile      string
	// Listings is the file of the nightly feed.
	Listings string
	// Example adds a small fictional market.
	Example bool
}

// Validate reports a set-up that cannot make a market.
func (s Setup) Validate() error {
	return ValidateProfile(s.Profile)
}

// Init writes the configuration of a new workspace.
func Init(dir string, setup Setup) error {
	config, err := setup.config(dir)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	// A Go string literal is also a YAML one.
	layout := template.Must(template.New(ConfigFile).Funcs(template.FuncMap{"quote": strconv.Quote}).Parse(configTemplate))
	values := struct {
		*Config
		Example bool
	}{config, setup.Example}
	if err := layout.Execute(&text, values); err != nil {
		return err
	}
	path := filepath.Join(dir, ConfigFile)
	if _, err := os.Stat(path); err == nil {
		return fmt.Errorf("%s already exists; edit it, or choose another folder", path)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if setup.Example {
		example, err := fs.Sub(data.Files, exampleDir)
		if err == nil {
			err = os.CopyFS(filepath.Join(dir, exampleDir), example)
		}
		if err != nil {
			return err
		}
	}
	return os.WriteFile(path, text.Bytes(), 0o666)
}

func (s Setup) config(dir string) (*Config, error) {
	config := defaultConfig()
	config.Name, config.Profile = s.Name, strings.ToLower(s.Profile)
	if s.Example {
		config.Name = cmp.Or(config.Name, exampleName)
		config.OSM = []OSMSource{{File: "example/wrenhaven.osm"}, {File: "example/changes.osc"}}
		config.Tables = []ingest.Source{{Path: "example/licences.csv"}, {Path: "example/gazetteer.csv"}}
		config.Facts = []facts.Source{{Path: "example/news.jsonl"}}
		config.Listings.Feed = "example/listings.csv"
	}
	for _, text := range s.OSM {
		source := ParseOSMSource(text)
		if source.File != "" {
			var err error
			if source.File, err = locate(dir, text); err != nil {
				return nil, err
			}
		}
		config.Name = cmp.Or(config.Name, nameFrom(text))
		config.OSM = append(config.OSM, source)
	}
	for _, text := range s.Tables {
		path, err := locate(dir, text)
		if err != nil {
			return nil, err
		}
		config.Name = cmp.Or(config.Name, nameFrom(text))
		config.Tables = append(config.Tables, ingest.Source{Path: path})
	}
	for _, text := range s.Facts {
		path, err := locate(dir, text)
		if err != nil {
			return nil, err
		}
		config.Name = cmp.Or(config.Name, nameFrom(text))
		config.Facts = append(config.Facts, facts.Source{Path: path})
	}
	var err error
	if s.Listings != "" {
		config.Listings.Feed, err = locate(dir, s.Listings)
	}
	return config, err
}

// locate returns the path by which a workspace names a file: a relative one if the file lies inside it, so that the two
// can move together. The file must exist, so that a typing slip shows now rather than at night.
func locate(workspace, path string) (string, error) {
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return "", &pipeline.InputError{File: path, Err: errors.New("there is no such file"), Remedy: "check the path, or put the file there"}
	}
	file, fileErr := filepath.Abs(path)
	root, rootErr := filepath.Abs(workspace)
	if inside, err := filepath.Rel(root, file); err == nil && filepath.IsLocal(inside) {
		file = inside
	}
	if !utf8.ValidString(file) {
		return "", &pipeline.InputError{File: path, Err: errors.New("YAML cannot hold a path that is not UTF-8"), Remedy: "rename the file"}
	}
	return file, errors.Join(fileErr, rootErr)
}

// snapshotSuffix is what download sites add to a region's name: "-latest", or a date.
var snapshotSuffix = regexp.MustCompile(`([-_](latest|\d{6,8}|\d{4}(-\d\d){0,2}))+$`)

// nameFrom turns a source such as "downloads/new-jersey-latest.osm.pbf" into "New Jersey".
func nameFrom(source string) string {
	if address, err := url.Parse(source); err == nil && address.Host != "" {
		source = address.Path
	}
	stem, _, _ := strings.Cut(path.Base(filepath.ToSlash(source)), ".")
	words := strings.NewReplacer("-", " ", "_", " ").Replace(snapshotSuffix.ReplaceAllString(stem, ""))
	return cases.Title(language.Und, cases.NoLower).String(words)
}
