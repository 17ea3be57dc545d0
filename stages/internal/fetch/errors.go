package fetch

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// maxErrorBody is how many bytes of an error page are kept.
const maxErrorBody = 16 << 10

var (
	// ErrTooLarge reports a body over the request's MaxBytes.
	ErrTooLarge = errors.New("the reply is too large")
	// ErrStalled reports a server that fell silent.
	ErrStalled = errors.New("the server sent nothing")
	// ErrRefused reports an address that the client will not go to. A Transport may wrap it too, to prevent retries.
	ErrRefused = errors.New("refused")
)

// StatusError is a reply whose status is not success.
type StatusError struct {
	Code int
	// RetryAfter is the pause that the server asked for, or zero.
	RetryAfter time.Duration
	// Location is where a redirect leads, as the server wrote it.
	Location string
	// Body is the start of the error page.
	Body []byte
}

func (e *StatusError) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the server answered %d %s", e.Code, http.StatusText(e.Code)))
}

// Temporary reports whether the same request may succeed later.
func (e *StatusError) Temporary() bool {
	switch e.Code {
	case http.StatusRequestTimeout, http.StatusTooManyRequests:
		return true
	case http.StatusNotImplemented, http.StatusHTTPVersionNotSupported:
		return false
	}
	return e.Code >= http.StatusInternalServerError
}

// AskedToWait reports whether an error is a server's wish to be left alone for now.
func AskedToWait(err error) bool {
	var status *StatusError
	return errors.As(err, &status) && (status.Code == http.StatusTooManyRequests || status.RetryAfter > 0)
}

// Transient marks an error as worth a retry.
func Transient(err error) error {
	return transientError{err}
}

type transientError struct {
	error
}

func (e transientError) Unwrap() error {
	return e.error
}

func statusError(response *http.Response) error {
	// The page only adds detail, so a failure to read it changes nothing.
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxErrorBody))
	status := &StatusError{Code: response.StatusCode, Location: response.Header.Get("Location"), Body: body}
	if !status.Temporary() {
		return status
	}
	status.RetryAfter = retryAfter(response.Header)
	return Transient(status)
}

// retryAfter reads both forms of the header. A date is measured on the server's clock, since ours may differ.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(min(seconds, math.MaxInt32)) * time.Second
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(until.Sub(now), 0)
}

// connectionError strips the URL from an error of the HTTP client, and marks it transient unless a retry cannot help.
func connectionError(err error) error {
	var withURL *url.Error
	if errors.As(err, &withURL) {
		err = withURL.Err
	}
	var lookup *net.DNSError
	switch {
	case errors.Is(err, ErrRefused), errors.Is(err, http.ErrSchemeMismatch):
		return err
	case errors.As(err, new(*tls.CertificateVerificationError)), errors.As(err, &lookup) && lookup.IsNotFound:
		return err
	case errors.Is(err, io.EOF):
		return Transient(errors.New("the server closed the connection without a reply"))
	}
	return Transient(err)
}
