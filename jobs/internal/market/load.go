package market

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
)

// maxConfigBytes is hundreds of times a real configuration, and stops a data file that was saved under the name.
const maxConfigBytes = 4 << 20

// configVersion is the newest version of placegate.yaml that this code reads. A file that states none is of version 1.
const configVersion = 1

// Open returns the workspace in a folder, without reading its configuration.
func Open(dir string) (pipeline.Workspace, error) {
	path := filepath.Join(dir, ConfigFile)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return pipeline.Workspace{}, &pipeline.InputError{
			File:   path,
			Err:    errors.New("there is no such file, so this is not a workspace"),
			Remedy: "name one with -C DIR, or start one with `placegate init`",
		}
	}
	return pipeline.Workspace{Dir: dir}, nil
}

// Load reads and checks the configuration of the workspace in a folder.
func Load(dir string) (*Config, error) {
	if _, err := Open(dir); err != nil {
		return nil, err
	}
	return load(dir, filepath.Join(dir, ConfigFile))
}

// LoadKept returns the configuration that a release was made with.
func LoadKept(workspace pipeline.Workspace, manifest *schemas.Manifest) (*Config, error) {
	for _, input := range manifest.Inputs {
		if input.Name == ConfigFile {
			return load(workspace.Dir, workspace.EvidencePath(input.SHA256))
		}
	}
	return nil, fmt.Errorf("the release %s does not list %s among its inputs", manifest.Release, ConfigFile)
}

func load(dir, path string) (*Config, error) {
	text, err := readLimited(path)
	if err != nil {
		return nil, &pipeline.InputError{File: path, Err: err, Remedy: "check the file"}
	}
	config, fault := parse(text)
	if fault != nil {
		fault.File = path
		return nil, fault
	}
	config.dir, config.text = dir, text
	return config, nil
}

// Text returns the file as it was read.
func (c *Config) Text() []byte {
	return c.text
}

func readLimited(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxConfigBytes+1))
	if err == nil && len(text) > maxConfigBytes {
		err = errors.New("the file is over the limit of 4 MiB")
	}
	return text, err
}

func parse(text []byte) (*Config, *pipeline.InputError) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, faultAt(1, errors.New("the file has no settings"), "remove it, and write a new one with `placegate init`")
	} else if err != nil {
		return nil, yamlFault(err, "mend the YAML there: indent with spaces, and put text that holds a colon or a backslash in single quotes")
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || second.Content[0].Tag != "!!null") {
		return nil, faultAt(max(second.Line, 1), errors.New("a second YAML document follows the first"), "remove the --- line between them")
	}

	root, config := document.Content[0], defaultConfig()
	// The version is read apart, since a newer file may have keys that are unknown here.
	var stated struct{ Version int }
	if root.Decode(&stated) == nil && stated.Version > configVersion {
		newer := fmt.Errorf("the file has version %d: it is for a newer placegate", stated.Version)
		return nil, faultAt(lineOf(root, "version"), newer, "upgrade placegate")
	}
	if fault := checkShape(root, reflect.TypeFor[Config](), "the file"); fault != nil {
		return nil, fault
	}
	if err := root.Decode(config); err != nil {
		return nil, yamlFault(err, "mend that line")
	}
	if section := config.validate(); section != nil {
		return nil, faultAt(lineOf(root, section.key), fmt.Errorf("%s: %w", section.key, section.err), "mend that section")
	}
	return config, nil
}

func faultAt(line int, err error, remedy string) *pipeline.InputError {
	return &pipeline.InputError{Position: fmt.Sprintf("line %d", line), Err: err, Remedy: remedy}
}

// yamlLine finds the first fault in a message of the YAML library, which has no other way to give its line.
var yamlLine = regexp.MustCompile(`(line \d+): (.*)`)

func yamlFault(err error, remedy string) *pipeline.InputError {
	if found := yamlLine.FindStringSubmatch(err.Error()); found != nil {
		return &pipeline.InputError{Position: found[1], Err: errors.New(found[2]), Remedy: remedy}
	}
	return faultAt(1, errors.New(strings.TrimPrefix(err.Error(), "yaml: ")), remedy)
}

// lineOf returns the line of a key in a mapping, or the mapping's own if it lacks the key.
func lineOf(mapping *yaml.Node, key string) int {
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i].Line
		}
	}
	return mapping.Line
}
