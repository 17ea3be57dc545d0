package api

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/placegate/placegate/stages/resolve"
)

// description is the part of an OpenAPI document that is checked.
type description struct {
	Paths      map[string]map[string]operation
	Components struct {
		Schemas map[string]struct{ Properties map[string]any }
	}
}

type operation struct {
	Parameters []struct {
		Name    string
		Example any
	}
	RequestBody struct {
		Content map[string]struct{ Example json.RawMessage }
	}
}

func (r *rig) description() (described description, text string) {
	text = r.ask(http.MethodGet, "/openapi.json", "").body
	r.check(json.Unmarshal([]byte(text), &described))
	return described, text
}

func TestEachRouteIsDescribedAndItsExampleIsAnsweredAsDescribed(t *testing.T) {
	r := newRig(t)
	described, text := r.description()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	r.check(err)
	compiler := jsonschema.NewCompiler()
	r.check(compiler.AddResource("openapi.json", document))
	operations := 0
	for _, methods := range described.Paths {
		operations += len(methods)
	}
	if operations != len(routes) {
		t.Errorf("%d operations are described, and there are %d routes", operations, len(routes))
	}
	for _, each := range routes {
		method := strings.ToLower(each.method)
		schema, err := compiler.Compile(fmt.Sprintf("openapi.json#/paths/%s/%s/responses/200/content/application~1json/schema",
			strings.ReplaceAll(each.path, "/", "~1"), method))
		r.check(err)
		example, values := described.Paths[each.path][method], url.Values{}
		for _, parameter := range example.Parameters {
			if parameter.Example != nil {
				values.Set(parameter.Name, fmt.Sprint(parameter.Example))
			}
		}
		got := r.ask(each.method, each.path+"?"+values.Encode(), string(example.RequestBody.Content["application/json"].Example))
		body, err := jsonschema.UnmarshalJSON(strings.NewReader(got.body))
		r.check(err)
		if err := schema.Validate(body); err != nil || got.status != http.StatusOK {
			t.Errorf("%s gives %+v: %v", each.path, got, err)
		}
	}
}

func TestTheParametersAndPropertiesOfResolveAreThoseOfTheCode(t *testing.T) {
	described, _ := newRig(t).description()
	values := url.Values{}
	for _, parameter := range described.Paths["/resolve"]["get"].Parameters {
		values.Set(parameter.Name, "1")
	}
	query, err := parseQuery(values.Encode())
	if err != nil || len(values) != reflect.TypeOf(query).NumField() {
		t.Errorf("the parameters %v do not match a query: %v", values, err)
	}
	for field, value := range reflect.ValueOf(query).Fields() {
		if value.IsZero() {
			t.Errorf("no described parameter sets %s", field.Name)
		}
	}
	for name, sent := range map[string]any{"Candidate": resolve.Candidate{}, "Relative": resolve.Relative{}, "Health": health{}} {
		var want []string
		for field := range reflect.TypeOf(sent).Fields() {
			property, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			want = append(want, property)
		}
		slices.Sort(want)
		if got := slices.Sorted(maps.Keys(described.Components.Schemas[name].Properties)); !slices.Equal(got, want) {
			t.Errorf("%s is described with %v, and has %v", name, got, want)
		}
	}
}
