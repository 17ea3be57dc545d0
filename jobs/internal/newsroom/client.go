package newsroom

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/placegate/placegate/jobs/internal/outbound"
	"github.com/placegate/placegate/pipeline"
)

const (
	publicationsPath = "/api/v1/publications"
	requestTimeout   = 30 * time.Second
	maxReplyBytes    = 1 << 20
	retries          = 3
	firstPause       = time.Second
	maxMessageLength = 300
)

// The codes with which a newsroom refuses a revision.
const (
	codeConflict         = "REVISION_CONFLICT"
	codeSequence         = "REVISION_SEQUENCE"
	codeNotPublished     = "NOT_PUBLISHED"
	codeAlreadyRetracted = "ALREADY_RETRACTED"
)

// reply is a newsroom's answer to a document, whether it took it or not.
type reply struct {
	status int

	PublicationID string `json:"publicationId"`
	// CurrentRevision is past the one sent if that was the replay of an old one.
	CurrentRevision int64 `json:"currentRevision"`

	Code    string `json:"code"`
	Path    string `json:"path"`
	Message string `json:"error"`
}

func (r *reply) taken() bool {
	return r.status >= http.StatusOK && r.status < http.StatusMultipleChoices
}

func (r *reply) String() string {
	text := strings.Join(strings.Fields(fmt.Sprint(r.status, " ", r.Code, " ", r.Path, " ", r.Message)), " ")
	return fmt.Sprintf("%.*s", maxMessageLength, text)
}

type client struct {
	address, token string
	sleep          func(context.Context, time.Duration) error
}

// post sends a document until the newsroom judges it, or says that its limit is reached. The same revision can be sent
// any number of times, so every failure is safe to retry.
func (c *client) post(ctx context.Context, document []byte) (*reply, error) {
	for tried := 0; ; tried++ {
		answer, err := c.attempt(ctx, document)
		if err == nil && answer.status < http.StatusInternalServerError {
			return answer, c.misdirected(answer)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err == nil {
			err = fmt.Errorf("%s answers %s", c.address, answer)
		}
		if tried == retries || errors.As(err, new(*pipeline.InputError)) {
			return nil, err
		}
		if err := c.sleep(ctx, firstPause<<tried); err != nil {
			return nil, err
		}
	}
}

const checkAddress = "check the newsroom's url"

func (c *client) attempt(ctx context.Context, document []byte) (*reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.address, bytes.NewReader(document))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := outbound.Do(request, requestTimeout)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return nil, err
	}
	answer := &reply{status: response.StatusCode}
	// A field of another type is left empty. Only a body that is no JSON at all shows that this is no newsroom.
	notJSON := errors.As(json.Unmarshal(body, answer), new(*json.SyntaxError))
	if notJSON && len(body) > 0 && answer.taken() {
		return nil, &pipeline.InputError{File: c.address, Err: errors.New("it answers with something other than JSON"), Remedy: checkAddress}
	}
	answer.Message = strings.ReplaceAll(answer.Message, c.token, "(the token)")
	return answer, nil
}

// misdirected reports an answer that is not about the document, so that every other note would get it too.
func (c *client) misdirected(answer *reply) error {
	remedy := checkAddress
	switch answer.status {
	case http.StatusBadRequest, http.StatusConflict, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity,
		http.StatusTooManyRequests:
		return nil
	case http.StatusUnauthorized, http.StatusForbidden:
		remedy = "check that the token is the one that this newsroom issued"
	}
	if answer.taken() {
		return nil
	}
	return &pipeline.InputError{File: c.address, Err: fmt.Errorf("it answers %s", answer), Remedy: remedy}
}
