package crawl

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/placegate/placegate/stages/internal/replay"
	"github.com/placegate/placegate/stages/internal/robots"
)

const (
	// agent is the name by which a robots.txt can address the crawler.
	agent = "placegate"
	// maxCrawlDelay is the longest Crawl-delay that a night can wait out. A host that asks for more is left alone.
	maxCrawlDelay = time.Minute
)

// robotsFile is the robots.txt of one scheme, host and port, which is asked for once in a run.
type robotsFile struct {
	mutex sync.Mutex
	// rules and failure are both nil until it has been asked for.
	rules   *robots.Rules
	failure *Failure
}

func (c *Crawler) robotsOf(ctx context.Context, page target) (robots.Rules, error) {
	wanted := resource[string]{
		kind:   "robots",
		to:     target{&url.URL{Scheme: page.Scheme, User: page.User, Host: page.Host, Path: "/robots.txt"}, page.allowPrivate},
		policy: replay.Fresh,
		admit:  admitAll,
		parse: func(_ context.Context, got *download) (string, error) {
			return string(got.body[:min(len(got.body), robots.MaxBytes)]), nil
		},
	}
	file := c.robots.get(wanted.key())
	file.mutex.Lock()
	defer file.mutex.Unlock()
	if file.rules == nil && file.failure == nil {
		kept, err := wanted.load(ctx, c)
		switch failure := AsFailure(err); {
		case err == nil:
			file.rules = new(robots.Parse(kept.Parsed, agent))
		case failure == nil:
			return robots.Rules{}, err
		case isUnavailable(failure):
			file.rules = &robots.Rules{}
		default:
			file.failure = failure
		}
	}
	if file.failure != nil {
		return robots.Rules{}, file.failure
	}
	return *file.rules, nil
}

// isUnavailable tells a file that is not there, which allows everything, from one that cannot be reached, which allows
// nothing (RFC 9309, 2.3.1).
func isUnavailable(failure *Failure) bool {
	if failure.Status == http.StatusTooManyRequests || failure.Status == http.StatusRequestTimeout {
		return false
	}
	return failure.Reason == ReasonRedirect || 0 < failure.Status && failure.Status < http.StatusInternalServerError
}

// obeyRobots is the admission of everything that is crawled.
func (c *Crawler) obeyRobots(ctx context.Context, to target) (time.Duration, error) {
	rules, err := c.robotsOf(ctx, to)
	switch {
	case err != nil:
		return 0, err
	// A server resolves dot segments, so they must not hide a path.
	case !rules.Allows(to.ResolveReference(to.URL).RequestURI()):
		return 0, &Failure{Reason: ReasonRobots, Detail: fmt.Sprintf("the robots.txt of %s disallows %s", to.Host, to.EscapedPath())}
	case rules.Delay > maxCrawlDelay:
		return 0, &Failure{Reason: ReasonRobots, Detail: fmt.Sprintf("the robots.txt of %s asks for %v between requests", to.Host, rules.Delay)}
	}
	return rules.Delay, nil
}
