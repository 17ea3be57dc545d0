package publication

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/placegate/placegate/schemas"
)

// Violation is a rule of the format that a document breaks.
type Violation struct {
	// Path is where, such as "$.blocks[0].text".
	Path    string
	Message string
}

func (v *Violation) Error() string {
	return v.Path + ": " + v.Message
}

// compiledSchema panics if the embedded schema is broken, which no input can cause.
var compiledSchema = sync.OnceValue(func() *jsonschema.Schema {
	const name = "urn:agent-publication"
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := jsonschema.UnmarshalJSON(strings.NewReader(schemas.PublicationSchema))
	if err := errors.Join(err, compiler.AddResource(name, schema)); err != nil {
		panic(err)
	}
	return compiler.MustCompile(name)
})

// Parse returns a valid document, or else the rules that the text breaks. Faults of shape hide those of content.
func Parse(text []byte) (*Document, []Violation) {
	if len(text) > MaxBytes {
		return nil, []Violation{{"$", fmt.Sprintf("the document has %d bytes, over the limit of %d", len(text), MaxBytes)}}
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, []Violation{{"$", "this is not JSON: " + err.Error()}}
	}
	if failure, failed := errors.AsType[*jsonschema.ValidationError](compiledSchema().Validate(value)); failed {
		return nil, causes(failure)
	}
	// What was validated is decoded, and not the text, in which a key may come twice.
	var document Document
	if text, err = Encode(value); err == nil {
		err = json.Unmarshal(text, &document)
	}
	if err != nil {
		return nil, []Violation{{"$", err.Error()}}
	}
	if violations := document.Check(); len(violations) > 0 {
		return nil, violations
	}
	return &document, nil
}

// causes lists one cause for each path, in a fixed order. A part that fails leaves its keys unevaluated, so that they look
// unknown too; any other cause is the truer one, and of unknown keys the deepest are.
func causes(failure *jsonschema.ValidationError) []Violation {
	var broken, unknown []Violation
	printer := message.NewPrinter(language.English)
	for pending := []*jsonschema.ValidationError{failure}; len(pending) > 0; pending = pending[1:] {
		cause := pending[0]
		pending = append(pending, cause.Causes...)
		path := jsonPath(cause.InstanceLocation)
		if _, refused := cause.ErrorKind.(*kind.FalseSchema); refused {
			unknown = append(unknown, Violation{path, "this is not allowed here"})
		} else if len(cause.Causes) == 0 {
			broken = append(broken, Violation{path, Shorten(cause.ErrorKind.LocalizedString(printer), MaxLabelLength)})
		}
	}
	if len(broken) == 0 {
		deepest := slices.MaxFunc(unknown, func(a, b Violation) int { return a.depth() - b.depth() })
		broken = slices.DeleteFunc(unknown, func(v Violation) bool { return v.depth() < deepest.depth() })
	}
	slices.SortFunc(broken, func(a, b Violation) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Message, b.Message))
	})
	return slices.CompactFunc(broken, func(a, b Violation) bool { return a.Path == b.Path })
}

func (v *Violation) depth() int {
	return strings.Count(v.Path, ".") + strings.Count(v.Path, "[")
}

func jsonPath(steps []string) string {
	path := "$"
	for _, step := range steps {
		if _, err := strconv.Atoi(step); err == nil {
			path += "[" + step + "]"
		} else {
			path += "." + step
		}
	}
	return path
}
