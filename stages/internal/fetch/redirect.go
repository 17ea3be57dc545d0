package fetch

import (
	"fmt"
	"net/http"
	"net/url"
)

const maxRedirects = 10

// CheckRedirect refuses a redirect that is one too many, counting from 1, or that leaves https.
func CheckRedirect(from, to *url.URL, count int) error {
	switch {
	case count > maxRedirects:
		return fmt.Errorf("%w to follow more than %d redirects", ErrRefused, maxRedirects)
	case to.Scheme != "https" && to.Scheme != from.Scheme:
		return fmt.Errorf("%w a redirect from %s to %s", ErrRefused, from.Scheme, to.Scheme)
	}
	return nil
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	last := earlier[len(earlier)-1]
	if err := CheckRedirect(last.URL, next.URL, len(earlier)); err != nil {
		return err
	}
	if next.Method != last.Method {
		return fmt.Errorf("%w a redirect to %s://%s, which would drop what was posted", ErrRefused, next.URL.Scheme, next.URL.Host)
	}
	// The Referer would show the next host any key in the URL.
	next.Header.Del("Referer")
	next.URL = WithCredentials(next.URL, earlier[0].URL)
	return nil
}
