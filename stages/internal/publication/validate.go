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
	"unicode/utf16"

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

var compiledSchema = sync.OnceValues(func() (*jsonschema.Schema, error) {
	const name = "urn:agent-publication"
	schema, err := jsonschema.UnmarshalJSON(strings.NewReader(schemas.PublicationSchema))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource(name, schema); err != nil {
		return nil, err
	}
	return compiler.Compile(name)
})

// Validate returns a *Violation if text is not a valid document.
func Validate(text []byte) error {
	if len(text) > MaxBytes {
		return &Violation{"$", fmt.Sprintf("the document has %d bytes, over the limit of %d", len(text), MaxBytes)}
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return &Violation{"$", err.Error()}
	}
	schema, err := compiledSchema()
	if err != nil {
		return err
	}
	var failure *jsonschema.ValidationError
	if err := schema.Validate(widen(value)); errors.As(err, &failure) {
		return firstViolation(failure)
	} else if err != nil {
		return err
	}
	var document Document
	if err := json.Unmarshal(text, &document); err != nil {
		return &Violation{"$", err.Error()}
	}
	return document.checkBeyondSchema()
}

// widen turns each character that takes two UTF-16 units into two characters, so that the schema's lengths, which count
// characters, count units as the format does.
func widen(value any) any {
	switch value := value.(type) {
	case string:
		if !strings.ContainsFunc(value, func(letter rune) bool { return utf16.RuneLen(letter) > 1 }) {
			return value
		}
		var wide strings.Builder
		for _, letter := range value {
			if utf16.RuneLen(letter) > 1 {
				wide.WriteString("\ufffd\ufffd")
			} else {
				wide.WriteRune(letter)
			}
		}
		return wide.String()
	case []any:
		for i := range value {
			value[i] = widen(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = widen(value[key])
		}
	}
	return value
}

// firstViolation picks one cause, the same each time. A part that fails leaves its keys unevaluated, so that they look
// unknown too; any other cause is the truer one.
func firstViolation(failure *jsonschema.ValidationError) *Violation {
	var broken, unknown []*Violation
	printer := message.NewPrinter(language.English)
	for pending := []*jsonschema.ValidationError{failure}; len(pending) > 0; pending = pending[1:] {
		cause := pending[0]
		pending = append(pending, cause.Causes...)
		if _, refused := cause.ErrorKind.(*kind.FalseSchema); refused {
			unknown = append(unknown, &Violation{jsonPath(cause.InstanceLocation), "this is not allowed here"})
		} else if len(cause.Causes) == 0 {
			broken = append(broken, &Violation{jsonPath(cause.InstanceLocation), cause.ErrorKind.LocalizedString(printer)})
		}
	}
	if len(broken) > 0 {
		return slices.MinFunc(broken, func(a, b *Violation) int { return strings.Compare(a.Error(), b.Error()) })
	}
	return slices.MaxFunc(unknown, func(a, b *Violation) int {
		return cmp.Or(a.depth()-b.depth(), strings.Compare(b.Path, a.Path))
	})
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

func (d *Document) checkBeyondSchema() error {
	extensions, err := Encode(d.Extensions)
	if err != nil || len(bytes.TrimSpace(extensions)) > MaxExtensionBytes {
		return &Violation{"$.extensions", fmt.Sprintf("extensions may take at most %d bytes", MaxExtensionBytes)}
	}
	evidence := map[string]bool{}
	for i, item := range d.Evidence {
		if evidence[item.ID] {
			return &Violation{fmt.Sprintf("$.evidence[%d].id", i), "this id is used twice"}
		}
		evidence[item.ID] = true
	}
	return checkBlocks(d.Blocks, "$.blocks", evidence, map[string]bool{})
}

func checkBlocks(blocks []Block, listPath string, evidence, seen map[string]bool) error {
	for i, block := range blocks {
		path := fmt.Sprintf("%s[%d]", listPath, i)
		switch {
		case seen[block.ID]:
			return &Violation{path + ".id", "this id is used twice"}
		case len(seen) == MaxBlocks:
			return &Violation{path, fmt.Sprintf("a document has at most %d blocks, fallbacks included", MaxBlocks)}
		case slices.ContainsFunc(block.EvidenceIDs, func(id string) bool { return !evidence[id] }):
			return &Violation{path + ".evidenceIds", "this cites evidence that the document lacks"}
		case slices.ContainsFunc(block.Rows, func(row []any) bool { return len(row) != len(block.Columns) }):
			return &Violation{path + ".rows", "every row must be as wide as the columns"}
		}
		seen[block.ID] = true
		if err := checkBlocks(block.Fallback, path+".fallback", evidence, seen); err != nil {
			return err
		}
	}
	return nil
}
