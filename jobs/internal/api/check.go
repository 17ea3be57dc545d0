package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/placegate/placegate/jobs/internal/market"
	"github.com/placegate/placegate/pipeline"
	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/listings"
)

// mostListings bounds the work of one request, and the size of its answer.
const mostListings = 1000

// openChecker reads the configuration afresh, so that each release is served with the thresholds of its day.
func openChecker(ctx context.Context, workspace pipeline.Workspace, release string) (*listings.Checker, error) {
	config, err := market.Load(workspace.Dir)
	if err != nil {
		return nil, err
	}
	return listings.Open(ctx, workspace, listings.OpenOptions{Release: release, Gate: config.Gate, Public: true})
}

// answerCheck answers an object with an object, and a list with a list.
func answerCheck(live *release, request *http.Request) (any, error) {
	body, err := io.ReadAll(request.Body)
	if tooLarge, is := errors.AsType[*http.MaxBytesError](err); is {
		return nil, fault{http.StatusRequestEntityTooLarge, fmt.Errorf("the body is over the limit of %d KiB", tooLarge.Limit>>10)}
	} else if err != nil {
		return nil, badRequest("the body could not be read: %w", err)
	}
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\ufeff")))
	if json.Valid(body) && body[0] == '{' {
		return live.checker.CheckJSON(body, 1), nil
	}
	var objects []json.RawMessage
	if err := json.Unmarshal(body, &objects); err != nil || objects == nil {
		return nil, badRequest("the body is neither one JSON object nor a JSON array of them")
	}
	if len(objects) > mostListings {
		return nil, badRequest("the array has %d listings, and the limit is %d", len(objects), mostListings)
	}
	results := make([]schemas.Listing, len(objects))
	for i, object := range objects {
		if err := request.Context().Err(); err != nil {
			return nil, err
		}
		results[i] = live.checker.CheckJSON(object, i+1)
	}
	return results, nil
}
