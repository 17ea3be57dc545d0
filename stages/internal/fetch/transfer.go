package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// attempt makes one request, and cancels it if the server falls silent.
func (c *Client) attempt(ctx context.Context, request Request, path string) (Reply, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := c.options.Stall + request.Patience
	watchdog := time.AfterFunc(silence, func() { cancel(ErrStalled) })
	defer watchdog.Stop()

	reply, err := c.transfer(ctx, request, path, func() { watchdog.Reset(silence) })
	if err != nil && errors.Is(context.Cause(ctx), ErrStalled) && !errors.As(err, new(*StatusError)) {
		return Reply{}, Transient(fmt.Errorf("%w for %v", ErrStalled, silence))
	}
	if err != nil || reply.NotModified || request.Check == nil {
		return reply, err
	}
	if err := request.Check(path); err != nil {
		return Reply{}, errors.Join(err, Discard(path))
	}
	return reply, nil
}

// transfer sends a request and saves its body. It calls heard whenever bytes arrive.
func (c *Client) transfer(ctx context.Context, request Request, path string, heard func()) (Reply, error) {
	part := resumePoint(path)
	outgoing, err := c.prepare(ctx, request, part)
	if err != nil {
		return Reply{}, err
	}
	response, err := c.http.Do(outgoing)
	if err != nil {
		return Reply{}, connectionError(err)
	}
	defer response.Body.Close()
	heard()

	reply := Reply{FinalURL: response.Request.URL, ContentType: response.Header.Get("Content-Type")}
	switch status := response.StatusCode; {
	case status == http.StatusNotModified && request.Known != Validators{}:
		reply.NotModified, reply.Validators = true, request.Known
		return reply, nil
	case status == http.StatusOK, status == http.StatusNonAuthoritativeInfo:
		if part, err = startAfresh(path, response); err != nil {
			return Reply{}, err
		}
	case part.offset > 0 && (status == http.StatusPartialContent || status == http.StatusRequestedRangeNotSatisfiable):
		var continued bool
		if part.Total, continued = part.continuedBy(response); !continued {
			response.Body.Close()
			if err := Discard(path); err != nil {
				return Reply{}, err
			}
			// With the file gone no range is asked for, so this recurs only once.
			return c.transfer(ctx, request, path, heard)
		}
		c.options.Log.Info("resuming", "url", request.name(), "at", inUnits(part.offset))
	default:
		return Reply{}, statusError(response)
	}
	reply.Validators = part.Validators
	err = save(response.Body, request, part, path, heard)
	if errors.Is(err, ErrTooLarge) {
		err = errors.Join(err, Discard(path))
	}
	return reply, err
}

func (c *Client) prepare(ctx context.Context, request Request, part partial) (*http.Request, error) {
	method, body, header := http.MethodGet, io.Reader(nil), http.Header{"User-Agent": {c.options.UserAgent}}
	maps.Copy(header, request.Header)
	if request.Form != nil {
		method, body = http.MethodPost, strings.NewReader(request.Form.Encode())
		header.Set("Content-Type", "application/x-www-form-urlencoded")
	} else {
		// Ranges and checksums count the file's own bytes, so nothing may be compressed or unpacked on the way.
		header.Set("Accept-Encoding", "identity")
		request.Known.makeConditional(header)
		part.askForRest(header)
	}
	outgoing, err := http.NewRequestWithContext(ctx, method, request.URL.String(), body)
	if err != nil {
		return nil, errors.New("the URL is not valid")
	}
	outgoing.Header = header
	return outgoing, nil
}

// save writes a body into the file from the partial's offset on.
func save(body io.Reader, request Request, part partial, path string, heard func()) error {
	if part.Total > request.MaxBytes {
		return fmt.Errorf("%w: %s, and the limit is %s", ErrTooLarge, inUnits(part.Total), inUnits(request.MaxBytes))
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, fileMode)
	if err != nil {
		return err
	}
	watched := watcher{heard: heard}
	if request.Progress != nil && part.Total > 0 {
		watched.task = request.Progress(part.Total)
		defer watched.task.Done()
		watched.task.Advance(part.offset)
	}
	// One byte over the limit shows that there is more.
	limited := io.LimitReader(body, request.MaxBytes-part.offset+1)
	written, copyErr := io.Copy(io.NewOffsetWriter(file, part.offset), io.TeeReader(limited, watched))
	if err := file.Close(); err != nil {
		return err
	}
	switch size := part.offset + written; {
	case errors.As(copyErr, new(*fs.PathError)):
		return copyErr
	case size > request.MaxBytes:
		return fmt.Errorf("%w: the limit is %s", ErrTooLarge, inUnits(request.MaxBytes))
	case copyErr != nil:
		return Transient(fmt.Errorf("the transfer was cut after %s: %w", inUnits(size), copyErr))
	case part.Total != unknownSize && size != part.Total:
		return Transient(fmt.Errorf("the server sent %d of %d bytes", size, part.Total))
	}
	return nil
}

func inUnits(bytes int64) string {
	return humanize.Bytes(uint64(bytes))
}

// watcher is told of the bytes that arrive.
type watcher struct {
	heard func()
	task  Task
}

func (w watcher) Write(bytes []byte) (int, error) {
	w.heard()
	if w.task != nil {
		w.task.Advance(int64(len(bytes)))
	}
	return len(bytes), nil
}
