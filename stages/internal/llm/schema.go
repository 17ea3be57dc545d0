package llm

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func compileSchema(text json.RawMessage) (*jsonschema.Schema, error) {
	const name = "urn:placegate:reply"
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}
	return compiler.Compile(name)
}

// conform returns the JSON of a reply if all of it obeys a schema. A Markdown fence around it is forgiven.
func conform(schema *jsonschema.Schema, text string) (string, error) {
	if inner, fenced := strings.CutPrefix(text, "```"); fenced {
		text = strings.TrimSuffix(strings.TrimPrefix(inner, "json"), "```")
	}
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return "", errors.New("it is not one JSON value")
	}
	if fault, broken := errors.AsType[*jsonschema.ValidationError](schema.Validate(value)); broken {
		// The library finds faults in no fixed order, and the message goes into a table.
		return "", fmt.Errorf("it breaks the schema %s", slices.Min(leafFaults(fault)))
	}
	// What is kept is what was checked, even if the reply has a key twice.
	checked, err := json.Marshal(value)
	return string(checked), err
}

func leafFaults(fault *jsonschema.ValidationError) []string {
	if len(fault.Causes) == 0 {
		return []string{fault.Error()}
	}
	var faults []string
	for _, cause := range fault.Causes {
		faults = append(faults, leafFaults(cause)...)
	}
	return faults
}

// isStrict reports whether every object of a decoded schema is closed and requires all its properties.
func isStrict(node any) bool {
	switch node := node.(type) {
	case []any:
		return !slices.ContainsFunc(node, func(item any) bool { return !isStrict(item) })
	case map[string]any:
		properties, _ := node["properties"].(map[string]any)
		required, _ := node["required"].([]any)
		if node["type"] == "object" && (node["additionalProperties"] != false || len(required) != len(properties)) {
			return false
		}
		for _, child := range node {
			if !isStrict(child) {
				return false
			}
		}
	}
	return true
}
