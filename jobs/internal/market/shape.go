package market

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/placegate/placegate/pipeline"
)

// checkShape reports an unknown key, or a value of the wrong kind, in the user's words rather than in Go's.
// name is what to call the node.
func checkShape(node *yaml.Node, want reflect.Type, name string) *pipeline.InputError {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	switch {
	case node.Tag == "!!null":
		return nil
	case want.Kind() == reflect.Pointer:
		return checkShape(node, want.Elem(), name)
	case want.Kind() == reflect.Struct && node.Kind == yaml.MappingNode:
		return checkKeys(node, fieldsOf(want), name)
	case want.Kind() == reflect.Map && node.Kind == yaml.MappingNode:
		for pair := range slices.Chunk(node.Content, 2) {
			if fault := checkShape(pair[1], want.Elem(), pair[0].Value); fault != nil {
				return fault
			}
		}
		return nil
	case want.Kind() == reflect.Slice && node.Kind == yaml.SequenceNode:
		for _, item := range node.Content {
			if fault := checkShape(item, want.Elem(), "an entry of "+name); fault != nil {
				return fault
			}
		}
		return nil
	}
	// The library would cut 2.5 down to 2.
	cutShort := node.Tag == "!!float" && reflect.Zero(want).CanInt()
	if cutShort || node.Decode(reflect.New(want).Interface()) != nil {
		return faultAt(node.Line, fmt.Errorf("%s has the wrong kind of value", name), "give "+describe(want))
	}
	return nil
}

func checkKeys(mapping *yaml.Node, fields map[string]reflect.Type, name string) *pipeline.InputError {
	for pair := range slices.Chunk(mapping.Content, 2) {
		key, value := pair[0], pair[1]
		field, known := fields[key.Value]
		if !known {
			return faultAt(key.Line, fmt.Errorf("unknown key %q in %s", key.Value, name), "remove it, or use one of "+listKeys(fields))
		}
		if fault := checkShape(value, field, key.Value); fault != nil {
			return fault
		}
	}
	return nil
}

func fieldsOf(structType reflect.Type) map[string]reflect.Type {
	fields := map[string]reflect.Type{}
	for field := range structType.Fields() {
		switch key, option, _ := strings.Cut(field.Tag.Get("yaml"), ","); {
		case option == "inline":
			maps.Copy(fields, fieldsOf(field.Type))
		case key != "" && key != "-":
			fields[key] = field.Type
		}
	}
	return fields
}

func listKeys(fields map[string]reflect.Type) string {
	return strings.Join(slices.Sorted(maps.Keys(fields)), ", ")
}

func describe(want reflect.Type) string {
	switch zero := reflect.Zero(want); {
	case want == reflect.TypeFor[time.Duration]():
		return "a duration such as 90s or 5m"
	case want.Kind() == reflect.Struct:
		return `"key: value" lines, with the keys ` + listKeys(fieldsOf(want))
	case want.Kind() == reflect.Map:
		return `"key: value" lines`
	case want.Kind() == reflect.Slice:
		return `a list, with "- " before each entry`
	case want.Kind() == reflect.Bool:
		return "true or false"
	case zero.CanInt():
		return "a whole number"
	case zero.CanFloat():
		return "a number, with a decimal point rather than a comma"
	default:
		return "one piece of text"
	}
}
