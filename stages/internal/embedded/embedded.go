// Package embedded reads the YAML files of package data.
package embedded

import (
	"bytes"
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/data"
)

// MustLoad reads a file such as "facts/fields.yaml". A fault in one is a fault in the build, which every test would meet.
func MustLoad[Rules any](name string) Rules {
	text, err := data.Files.ReadFile(name)
	var rules Rules
	if err == nil {
		decoder := yaml.NewDecoder(bytes.NewReader(text))
		decoder.KnownFields(true)
		err = decoder.Decode(&rules)
	}
	if err != nil {
		panic(fmt.Sprintf("the embedded %s: %v", name, err))
	}
	return rules
}
