// Package outbound has what every target of `placegate push` needs: a lock, checks of its settings, and secrets from the environment.
package outbound

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/placegate/placegate/pipeline"
)

// Lock keeps a second push from starting. The name is that of a file in the workspace, and the lock dies with the process.
func Lock(workspace pipeline.Workspace, name string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(workspace.Dir, name))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("locking the workspace: %w", err)
	} else if !locked {
		return nil, fmt.Errorf("%s: %w; wait for the other push to finish", workspace.Dir, pipeline.ErrLocked)
	}
	return func() { lock.Close() }, nil
}

// ParseURL reads the http or https address of a service. It refuses one that could hold a secret.
func ParseURL(text string) (address *url.URL, ok bool) {
	address, err := url.Parse(text)
	if err != nil || address.Hostname() == "" || address.User != nil || strings.ContainsAny(text, "?#") {
		return nil, false
	}
	return address, address.Scheme == "https" || address.Scheme == "http"
}

// KeepsSecrets reports an address that is encrypted, or is on this machine.
func KeepsSecrets(address *url.URL) bool {
	return address.Scheme == "https" || address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
}

// variableName leaves out lower case, so that most secrets pasted in its place are refused.
var variableName = regexp.MustCompile(`^([A-Z_][A-Z0-9_]*)?$`)

// CheckVariables reports a setting that is not empty and is no variable's name. It does not repeat it.
func CheckVariables(names ...string) error {
	for _, name := range names {
		if !variableName.MatchString(name) {
			return errors.New("a key that ends in _env takes the name of an environment variable, in capitals, and never the secret itself")
		}
	}
	return nil
}

// Secret returns the value of a variable, without the space or line break that copying adds.
func Secret(variable string) string {
	return strings.TrimSpace(os.Getenv(variable))
}

// Do sends a request as placegate. It follows no redirect, which would take a secret elsewhere, or turn the request into a
// GET that seems to succeed.
func Do(request *http.Request, timeout time.Duration) (*http.Response, error) {
	request.Header.Set("User-Agent", "placegate/"+strings.Trim(pipeline.Version(), "()"))
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return (&http.Client{Timeout: timeout, CheckRedirect: stay}).Do(request)
}

// Sleep pauses, unless the context ends first.
func Sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
