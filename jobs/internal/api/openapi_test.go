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

	"github.com/placegate/placegate/jobs/internal/served"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/find"
	"github.com/placegate/placegate/stages/publish"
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
	Tags       []string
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
		if !slices.Contains(methods["get"].Tags, "site") {
			operations += len(methods)
		}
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

func TestTheParametersAndPropertiesAreThoseOfTheCode(t *testing.T) {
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
	for name, sent := range map[string]any{
		"Candidate": resolve.Candidate{}, "Relative": resolve.Relative{}, "Health": health{}, "CheckedListing": schemas.Listing{},
		"Conversation": served.Conversation{}, "Reply": find.Reply{}, "Wish": find.Wish{}, "Result": find.Result{}, "Reason": find.Reason{},
		"Question": find.Question{}, "Place": served.Place{}, "Fact": served.Fact{}, "Evidence": served.Evidence{},
		"Blocks": served.Blocks{}, "Block": publish.BlockHit{}, "Note": publish.NoteRef{}, "Citation": publish.Evidence{},
		"Origin": publish.Origin{}, "Validation": served.Validation{}, "Fault": publish.Fault{},
	} {
		var want []string
		for _, field := range reflect.VisibleFields(reflect.TypeOf(sent)) {
			if property, _, _ := strings.Cut(field.Tag.Get("json"), ","); !field.Anonymous {
				want = append(want, property)
			}
		}
		slices.Sort(want)
		if got := slices.Sorted(maps.Keys(described.Components.Schemas[name].Properties)); !slices.Equal(got, want) {
			t.Errorf("%s is described with %v, and has %v", name, got, want)
		}
	}
}
