package crawl

import (
	"context"
	"errors"
	"io/fs"
	"net"
	"net/http"
	"strings"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/fetch"
)

// The reasons for which an address gives nothing, besides those of package doctext.
const (
	ReasonUnreachable schemas.Reason = "source_unreachable"
	ReasonStatus      schemas.Reason = "http_error"
	ReasonTimeout     schemas.Reason = "source_timeout"
	ReasonRobots      schemas.Reason = "robots_disallowed"
	ReasonPrivate     schemas.Reason = "private_address"
	ReasonRedirect    schemas.Reason = "bad_redirect"
	ReasonBadAddress  schemas.Reason = "bad_address"
	ReasonBadFeed     schemas.Reason = "bad_feed"
	ReasonBadSitemap  schemas.Reason = "bad_sitemap"
	ReasonNeedsScript schemas.Reason = "needs_script"
)

// Failure is a fault of a source or a document. It is recorded, so it reads the same on replay.
type Failure struct {
	Reason schemas.Reason `json:"reason"`
	Detail string         `json:"detail"`
	// Status is the HTTP status, if that was the fault.
	Status int `json:"status,omitempty"`
	// Lasting reports that asking again is unlikely to help.
	Lasting bool `json:"lasting,omitempty"`
}

func (f *Failure) Error() string {
	return f.Detail
}

// at returns the failure with the place at fault before its detail.
func (f Failure) at(place string) *Failure {
	f.Detail = place + ": " + f.Detail
	return &f
}

// AsFailure returns the failure that an error reports, or nil if no source or document is at fault.
func AsFailure(err error) *Failure {
	if failure, ok := errors.AsType[*Failure](err); ok {
		return failure
	}
	if reason := doctext.ReasonOf(err); reason != "" {
		// The other reasons may pass with more time, with Tesseract or with a later version.
		lasting := reason == doctext.ReasonEncrypted || reason == doctext.ReasonDamaged || reason == doctext.ReasonTooLarge
		return &Failure{Reason: reason, Detail: err.Error(), Lasting: lasting}
	}
	return nil
}

// Problem returns the row for a failure.
func Problem(id schemas.SourceID, err error) schemas.Problem {
	problem := schemas.Problem{SourceID: id, Reason: ReasonUnreachable, Detail: strings.ToValidUTF8(err.Error(), "\uFFFD")}
	if failure := AsFailure(err); failure != nil {
		problem.Reason = failure.Reason
	}
	return problem
}

// NetworkFailure turns an error of a connection into a [Failure], in words that do not change from one attempt to the next.
// It leaves alone the end of ctx, and a fault of the disk.
func NetworkFailure(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if status, ok := errors.AsType[*fetch.StatusError](err); ok {
		lasting := status.Code == http.StatusNotFound || status.Code == http.StatusGone
		return &Failure{Reason: ReasonStatus, Detail: err.Error(), Status: status.Code, Lasting: lasting}
	}
	var lookUp *net.DNSError
	var socket *net.OpError
	switch {
	case err == nil, AsFailure(err) != nil, errors.As(err, new(*fs.PathError)):
		return err
	case errors.Is(err, fetch.ErrPrivate):
		return &Failure{Reason: ReasonPrivate, Detail: fetch.ErrPrivate.Error() + "; a source that you trust may set allow_private"}
	case errors.Is(err, fetch.ErrRefused):
		return &Failure{Reason: ReasonRedirect, Detail: err.Error()}
	case errors.Is(err, fetch.ErrTooLarge):
		return &Failure{Reason: doctext.ReasonTooLarge, Detail: err.Error()}
	case errors.Is(err, fetch.ErrStalled), errors.Is(err, context.DeadlineExceeded):
		return &Failure{Reason: ReasonTimeout, Detail: "the server took too long"}
	case errors.As(err, &lookUp):
		return &Failure{Reason: ReasonUnreachable, Detail: "the name " + lookUp.Name + " was not found"}
	case errors.As(err, &socket):
		return &Failure{Reason: ReasonUnreachable, Detail: "the connection failed: " + socket.Err.Error()}
	}
	return &Failure{Reason: ReasonUnreachable, Detail: err.Error()}
}
