package llm

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/placegate/placegate/schemas"
)

const (
	defaultTimeout = 5 * time.Minute
	// sdkRetries is how often an SDK repeats a request after a 408, 409, 429, 5xx, timeout or broken connection.
	sdkRetries    = 2
	longestWait   = time.Minute
	maxReplyBytes = 32 << 20
)

var errTooLong = errors.New("its reply is over the limit of 32 MiB")

// baseURL returns the address that an SDK wants. People give a bare host, the version or the whole path of a request.
func baseURL(endpoint schemas.Endpoint) string {
	base := strings.TrimRight(endpoint.URL, "/")
	if endpoint.Provider == schemas.ProviderAnthropic {
		return strings.TrimSuffix(strings.TrimSuffix(base, "/messages"), "/v1")
	}
	if address, err := url.Parse(base); err == nil && address.Path == "" {
		return base + "/v1"
	}
	return strings.TrimSuffix(strings.TrimSuffix(base, "/chat/completions"), "/embeddings")
}

// newHTTPClient follows no redirect, since the key would go along.
func newHTTPClient(endpoint schemas.Endpoint) *http.Client {
	return &http.Client{
		Timeout:       cmp.Or(endpoint.Timeout, defaultTimeout),
		Transport:     wholeReplies{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
}

// wholeReplies reads each body before an SDK sees it, which bounds its size, and has one that breaks off retried.
type wholeReplies struct{}

func (wholeReplies) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes+1))
	if err != nil {
		return nil, err
	}
	if len(body) > maxReplyBytes {
		return nil, errTooLong
	}
	if isHopeless(response, body) {
		response.Header.Set("X-Should-Retry", "false")
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// isHopeless reports a failure that no short wait will mend. Anthropic's SDK would wait for as long as it is told.
func isHopeless(response *http.Response, body []byte) bool {
	after := response.Header.Get("Retry-After")
	seconds, _ := strconv.ParseFloat(after, 64)
	if until, err := http.ParseTime(after); err == nil {
		seconds = time.Until(until).Seconds()
	}
	outOfCredit := response.StatusCode == http.StatusTooManyRequests && bytes.Contains(body, []byte(`"insufficient_quota"`))
	return seconds > longestWait.Seconds() || outOfCredit
}

// imageType returns the media type of an image that both APIs take, or "".
func imageType(image []byte) string {
	if found := http.DetectContentType(image); slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, found) {
		return found
	}
	return ""
}
