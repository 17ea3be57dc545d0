package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/placegate/placegate/jobs/internal/served"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/resolve"
)

// mostListings bounds the work of one request, and the size of its answer.
const mostListings = 1000

func answerResolve(live *served.Release, request *http.Request) (any, error) {
	query, err := parseQuery(request.URL.RawQuery)
	if err != nil {
		return nil, err
	}
	return live.Resolve(query)
}

func parseQuery(raw string) (resolve.Query, error) {
	p := parametersOf(raw)
	query := resolve.Query{
		Text: p.required("q"), Surface: p.Get("surface"), Within: p.Get("within"),
		Limit: p.number("limit"), Whole: p.isOn("whole"), Widen: p.isOn("widen"),
	}
	for _, name := range p.list("type") {
		query.Types = append(query.Types, schemas.EntityType(name))
	}
	return query, p.err
}

func answerFind(live *served.Release, request *http.Request) (any, error) {
	p := parametersOf(request.URL.RawQuery)
	p.required("q")
	conversation := served.Conversation{Messages: p.Values["q"], Now: p.Get("now"), Limit: p.number("limit")}
	if p.err != nil {
		return nil, p.err
	}
	return live.Find(request.Context(), conversation)
}

func answerFindBody(live *served.Release, request *http.Request) (any, error) {
	const shape = `the body is a JSON object such as {"messages": ["a cafe with wifi"], "now": "2026-07-08T21:30", "limit": 10}`
	body, err := readBody(request)
	if err != nil {
		return nil, err
	}
	var conversation served.Conversation
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&conversation)
	if mistyped, is := errors.AsType[*json.UnmarshalTypeError](err); is && mistyped.Field != "" {
		return nil, served.Refuse("%s has a value of the wrong type; %s", mistyped.Field, shape)
	} else if is || !json.Valid(body) {
		return nil, served.Refuse(shape)
	} else if err != nil {
		return nil, served.Refuse("%.80s; %s", err, shape)
	}
	return live.Find(request.Context(), conversation)
}

func answerPlace(live *served.Release, request *http.Request) (any, error) {
	p := parametersOf(request.URL.RawQuery)
	id := p.required("id")
	if p.err != nil {
		return nil, p.err
	}
	return live.Place(id)
}

// answerCheck answers an object with an object, and a list with a list.
func answerCheck(live *served.Release, request *http.Request) (any, error) {
	body, err := readBody(request)
	if err != nil {
		return nil, err
	}
	if json.Valid(body) && body[0] == '{' {
		return live.Check(body, 1), nil
	}
	var objects []json.RawMessage
	if err := json.Unmarshal(body, &objects); err != nil || objects == nil {
		return nil, served.Refuse("the body is neither one JSON object nor a JSON array of them")
	}
	if len(objects) > mostListings {
		return nil, served.Refuse("the array has %d listings, and the limit is %d", len(objects), mostListings)
	}
	results := make([]schemas.Listing, len(objects))
	for i, object := range objects {
		if err := request.Context().Err(); err != nil {
			return nil, err
		}
		results[i] = live.Check(object, i+1)
	}
	return results, nil
}

func answerBlocks(live *served.Release, request *http.Request) (any, error) {
	p := parametersOf(request.URL.RawQuery)
	query := served.BlockQuery{Text: p.required("q"), Mode: p.Get("mode"), Origin: p.Get("origin"), Limit: p.number("limit")}
	if p.err != nil {
		return nil, p.err
	}
	return live.SearchBlocks(query)
}

func answerValidate(_ *served.Release, request *http.Request) (any, error) {
	body, err := readBody(request)
	if err != nil {
		return nil, err
	}
	return served.ValidateNote(body), nil
}

type health struct {
	Release string `json:"release"`
	AsOf    string `json:"as_of"`
}

func answerHealth(live *served.Release, _ *http.Request) (any, error) {
	return health{live.ID, live.AsOf}, nil
}
