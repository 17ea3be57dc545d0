// Package fetch is a polite HTTP client. It names itself, asks whether a file has changed before fetching it again,
// resumes a cut transfer, bounds size and silence, and retries a bounded number of times, never sooner than the server asks.
//
// Its errors do not name the URL, which may hold credentials. Callers name it, through [Redact].
package fetch

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	firstPause = 2 * time.Second
	// rateLimitPause follows a 429 that has no Retry-After.
	rateLimitPause = 30 * time.Second
	// An attempt that adds this many bytes to a resumable file spends no retry, so a large file outlasts many cuts.
	headwayBytes = 1 << 20
)

// Options are the settings of a [Client].
type Options struct {
	// UserAgent is sent with every request. See [UserAgent].
	UserAgent string
	// Retries is how many times a failed request is repeated.
	Retries int
	// Stall is how long a server may send nothing. It is required. To bound a whole download, give its context a deadline.
	Stall time.Duration
	// MaxWait is the longest pause before a retry. A server that asks for a longer one is not tried again.
	MaxWait time.Duration
	// Transport makes the connections. Nil means [http.DefaultTransport], which honours the proxy variables.
	Transport http.RoundTripper
	// OwnRedirects leaves redirects to the caller, who gets each as a [StatusError] with a Location.
	OwnRedirects bool
	// Sleep pauses until the time has passed or the context ends. Nil uses the clock.
	Sleep func(context.Context, time.Duration) error
	// Log takes a line for each retry. Nil discards them.
	Log *slog.Logger
}

// Client fetches files. It is safe for concurrent use on different paths.
type Client struct {
	options Options
	http    *http.Client
}

// New returns a client.
func New(options Options) *Client {
	if options.Sleep == nil {
		options.Sleep = Sleep
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	client := &http.Client{Transport: options.Transport, CheckRedirect: checkRedirect}
	if options.OwnRedirects {
		client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	}
	return &Client{options: options, http: client}
}

// UserAgent names the program, its version and, unless contact is empty, how to reach its user.
func UserAgent(version, contact string) string {
	about := "+https://github.com/placegate/placegate"
	if contact != "" {
		about += "; " + strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`).Replace(contact)
	}
	// A version is a token, and "(devel)" is not one.
	return fmt.Sprintf("placegate/%s (%s)", strings.Trim(version, "()"), about)
}

// Request says what to fetch.
type Request struct {
	// URL may hold a user name and password, which are sent as basic authentication.
	URL *url.URL
	// Name stands for the request in the log. Empty means the redacted URL.
	Name string
	// Header holds further headers.
	Header http.Header
	// Form makes the request a POST, which is never resumed.
	Form url.Values
	// Known describes a copy that the caller holds, and makes the request conditional.
	Known Validators
	// MaxBytes is the size of the largest body to accept. It is required.
	MaxBytes int64
	// Patience is added to the client's Stall, for a server that computes its reply.
	Patience time.Duration
	// MinPause is the shortest pause before a retry that the server has not timed itself.
	MinPause time.Duration
	// Check inspects the finished file. Its error discards the file, and fails the request unless it is [Transient].
	Check func(path string) error
	// Progress, if set, is told of each transfer whose size is known.
	Progress func(total int64) Task
}

// Task shows the progress of a transfer, in bytes.
type Task interface {
	Advance(amount int64)
	Done()
}

// Reply describes a finished request.
type Reply struct {
	// NotModified says that the caller's copy is current. The file then holds nothing of use.
	NotModified bool
	// Validators describe the file, for a later conditional request.
	Validators Validators
	// FinalURL is where any redirects led.
	FinalURL *url.URL
	// ContentType is the Content-Type header.
	ContentType string
}

// Download writes the reply to a request to the file at path, and keeps a note beside it. If an earlier call for the same URL
// left a file there, whole or not, it fetches only the rest, provided the server's file is still the same one.
// [Discard] removes the file and its note.
func (c *Client) Download(ctx context.Context, request Request, path string) (Reply, error) {
	furthest := resumePoint(path).offset
	for retries := 0; ; {
		reply, err := c.attempt(ctx, request, path)
		switch {
		case err == nil:
			return reply, nil
		case ctx.Err() != nil:
			return Reply{}, ctx.Err()
		case !errors.As(err, new(transientError)):
			return Reply{}, err
		}
		reached := resumePoint(path).offset
		free := reached >= furthest+headwayBytes && c.options.Retries > 0
		furthest = max(furthest, reached)
		if retries == c.options.Retries && !free {
			return Reply{}, gaveUp(err, retries)
		}
		pause := c.backOff(request, err, retries)
		if pause > c.options.MaxWait {
			return Reply{}, fmt.Errorf("%w, and asks for a pause of %v", err, pause)
		}
		if !free {
			retries++
		}
		c.options.Log.Warn("retrying", "url", request.name(), "because", err.Error(), "after", pause)
		if err := c.options.Sleep(ctx, pause); err != nil {
			return Reply{}, err
		}
	}
}

// Get is Download for a body that fits in memory. The body is nil if the caller's copy is current.
func (c *Client) Get(ctx context.Context, request Request) ([]byte, Reply, error) {
	dir, err := os.MkdirTemp("", "placegate-fetch-")
	if err != nil {
		return nil, Reply{}, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "body")
	reply, err := c.Download(ctx, request, path)
	if err != nil || reply.NotModified {
		return nil, reply, err
	}
	body, err := os.ReadFile(path)
	return body, reply, err
}

// Pause waits before a retry that the caller makes itself, for no longer than MaxWait.
func (c *Client) Pause(ctx context.Context, pause time.Duration) error {
	return c.options.Sleep(ctx, min(pause, c.options.MaxWait))
}

// backOff doubles with each retry. Only a server's own wish takes it over MaxWait.
func (c *Client) backOff(request Request, err error, retries int) time.Duration {
	const mostDoublings = 16
	pause := firstPause << min(retries, mostDoublings)
	var status *StatusError
	if errors.As(err, &status) {
		if status.RetryAfter > 0 {
			return status.RetryAfter
		}
		if status.Code == http.StatusTooManyRequests {
			pause = max(pause, rateLimitPause)
		}
	}
	return min(max(pause, request.MinPause), c.options.MaxWait)
}

func gaveUp(err error, retries int) error {
	if retries == 0 {
		return err
	}
	return fmt.Errorf("%w (tried %d times)", err, retries+1)
}

func (r Request) name() string {
	if r.Name != "" {
		return r.Name
	}
	return Redact(r.URL.String())
}

// Sleep pauses until the time has passed or the context ends.
func Sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
