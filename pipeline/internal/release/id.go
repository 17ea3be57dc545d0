package release

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/placegate/placegate/pipeline/internal/durable"
	"github.com/placegate/placegate/schemas"
)

// idHashDigits tell apart the releases of one date.
const idHashDigits = 10

// hasID reports whether a manifest, which was decoded from text, is that of a release.
func hasID(manifest *schemas.Manifest, text []byte, id string) bool {
	if manifest.Release != id {
		return false
	}
	if got, err := idOfValue(manifest); err == nil && got == id {
		return true
	}
	// Another version may have written other fields.
	fields, err := fieldsOf(text)
	if err != nil {
		return false
	}
	got, err := idOf(fields)
	return err == nil && got == id
}

// idOf hashes a manifest's JSON, with its keys in order, so that an id still checks when later versions add fields.
func idOf(fields map[string]any) (string, error) {
	delete(fields, "release")
	hash, err := durable.Hash(fields)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%v-%s", fields["as_of"], hash[:idHashDigits]), nil
}

func fieldsOf(text []byte) (map[string]any, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var fields map[string]any
	err := decoder.Decode(&fields)
	return fields, err
}

// sortedFile is a schemas.File with its keys in order.
type sortedFile struct {
	Bytes  int64  `json:"bytes"`
	Name   string `json:"name"`
	Public bool   `json:"public,omitempty"`
	Rows   *int64 `json:"rows,omitempty"`
	SHA256 string `json:"sha256"`
}

// idOfValue gives what idOf would, without a map for each of a large site's files.
func idOfValue(manifest *schemas.Manifest) (string, error) {
	rest := *manifest
	rest.Outputs = nil
	text, err := json.Marshal(rest)
	if err != nil {
		return "", err
	}
	fields, err := fieldsOf(text)
	if err != nil {
		return "", err
	}
	outputs := make([]sortedFile, len(manifest.Outputs))
	for i, file := range manifest.Outputs {
		outputs[i] = sortedFile{Bytes: file.Bytes, Name: file.Name, Public: file.Public, Rows: file.Rows, SHA256: file.SHA256}
	}
	fields["outputs"] = outputs
	return idOf(fields)
}
