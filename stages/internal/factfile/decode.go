package factfile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

var errNoObject = errors.New("it is not one whole JSON object")

var documentKeys, factKeys = keysOf[Document](), keysOf[Fact]()

func keysOf[Line any]() (keys []string) {
	for field := range reflect.TypeFor[Line]().Fields() {
		if key, _, _ := strings.Cut(field.Tag.Get("json"), ","); key != "-" {
			keys = append(keys, key)
		}
	}
	return slices.Sorted(slices.Values(keys))
}

// add reads a line, which is a fact if it has a subject, a field or a value.
func (f *File) add(number int, line []byte) error {
	var object map[string]json.RawMessage
	if err := json.Unmarshal(line, &object); err != nil || object == nil {
		if syntax, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
			return fmt.Errorf("%w: %w, at byte %d", errNoObject, syntax, syntax.Offset)
		}
		return errNoObject
	}
	var keys []string
	for _, key := range slices.Sorted(maps.Keys(object)) {
		keys = append(keys, strings.ToLower(key))
	}
	if slices.Contains(keys, "subject") || slices.Contains(keys, "field") || slices.Contains(keys, "value") {
		fact := Fact{Line: number}
		if err := cmp.Or(f.checkKeys(number, keys, factKeys), decode(line, &fact)); err != nil {
			return err
		}
		f.Facts = append(f.Facts, fact)
		return nil
	}
	document := Document{Line: number}
	if err := cmp.Or(f.checkKeys(number, keys, documentKeys), decode(line, &document)); err != nil {
		return err
	}
	f.Documents = append(f.Documents, document)
	return nil
}

// checkKeys refuses what looks like a slip, since a misspelt "demotion" or "redistributable" must not pass. Of any other
// unknown key it warns, once a file.
func (f *File) checkKeys(number int, keys, known []string) error {
	const lettersPerSlip = 4
	for _, key := range keys {
		if slices.Contains(known, key) {
			continue
		}
		for _, meant := range known {
			if len(key) <= 2*len(meant) && levenshtein.ComputeDistance(key, meant) <= len(meant)/lettersPerSlip {
				return fmt.Errorf("there is no key %q; write %q", key, meant)
			}
		}
		if !f.ignored[key] {
			f.ignored[key] = true
			warning := fmt.Errorf("the key %.50q is ignored; such a line has the keys %s", key, strings.Join(known, ", "))
			f.Warnings = append(f.Warnings, Fault{number, warning})
		}
	}
	return nil
}

func decode(line []byte, into interface{ check() error }) error {
	err := json.Unmarshal(line, into)
	if wrong, isWrong := errors.AsType[*json.UnmarshalTypeError](err); isWrong {
		return fmt.Errorf("its %q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	if err != nil {
		return err
	}
	return into.check()
}
