package export

import (
	"bytes"
	"encoding/json"
	"io"

	"github.com/peterstace/simplefeatures/geom"
)

// geoJSONHead is a FeatureCollection up to its features. All but Type are foreign members, in the terms of RFC 7946.
type geoJSONHead struct {
	Type        string   `json:"type"`
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Release     string   `json:"release"`
	Attribution string   `json:"attribution,omitempty"`
	Licences    []string `json:"licences"`
}

// geoJSONWriter writes a feature a line.
type geoJSONWriter struct {
	output        io.Writer
	columns       []*column
	key, geometry int
	started       bool
	line          []byte
}

func newGeoJSONWriter(output io.Writer, t *table, release string) (rowWriter, error) {
	head, err := json.Marshal(geoJSONHead{
		Type: "FeatureCollection", Name: t.name, Description: t.description,
		Release: release, Attribution: t.attribution(), Licences: t.licences,
	})
	if err != nil {
		return nil, err
	}
	_, err = output.Write(append(bytes.TrimSuffix(head, []byte("}")), `,"features":[`...))
	return &geoJSONWriter{output: output, columns: t.columns, key: t.keyIndex(), geometry: t.index(geometryColumn)}, err
}

func (w *geoJSONWriter) write(values row) error {
	line := w.line[:0]
	if w.started {
		line = append(line, ',')
	}
	line = append(line, "\n"+`{"type":"Feature",`...)
	if w.key >= 0 {
		line = append(appendMember(line, "id", w.columns[w.key], values[w.key]), ',')
	}
	line = append(line, `"properties":{`...)
	for i, c := range w.columns {
		if i != w.geometry {
			line = append(appendMember(line, c.name, c, values[i]), ',')
		}
	}
	shape, err := w.shape(values)
	if err != nil {
		return err
	}
	line = append(bytes.TrimSuffix(line, []byte(",")), `},"geometry":`...)
	w.line, w.started = append(append(line, shape...), '}'), true
	_, err = w.output.Write(w.line)
	return err
}

func (w *geoJSONWriter) shape(values row) ([]byte, error) {
	if w.geometry < 0 || values[w.geometry] == nil {
		return []byte("null"), nil
	}
	shape, err := geom.UnmarshalWKB(values[w.geometry].([]byte), geom.NoValidate{})
	if err != nil {
		return nil, err
	}
	// RFC 7946 asks for this winding, which a table source need not have.
	return shape.ForceCCW().MarshalJSON()
}

func (w *geoJSONWriter) close() error {
	_, err := io.WriteString(w.output, "\n]}\n")
	return err
}
