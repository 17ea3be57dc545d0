package crawl

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	intercept "github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/chromedp"
	"github.com/sourcegraph/conc"

	"github.com/placegate/placegate/stages/internal/doctext"
	"github.com/placegate/placegate/stages/internal/fetch"
)

// quietTime is how long a page must neither change nor ask for anything to count as finished.
const quietTime = 750 * time.Millisecond

// browserOptions leave Chromium no network of its own. All that a page gets comes through a [relay].
func (c *Crawler) browserOptions() []chromedp.ExecAllocatorOption {
	return slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(c.Settings.Chromium),
		chromedp.UserAgent(c.userAgent),
		chromedp.StartTimeout(c.Settings.TimeLimit()),
		// The rule covers numeric addresses too, and so WebSockets and whatever else cannot be intercepted.
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("force-webrtc-ip-handling-policy", "disable_non_proxied_udp"),
		chromedp.Flag("disable-popup-blocking", false),
		chromedp.Flag("js-flags", "--max-old-space-size=512"),
		// The environment holds keys and passwords.
		chromedp.NoInheritEnv,
		chromedp.Env("PATH="+os.Getenv("PATH"), "HOME="+os.Getenv("HOME"), "TMPDIR="+os.TempDir()),
	})
}

// render runs a page's JavaScript in a browser of its own, and returns the HTML that it leaves.
func (c *Crawler) render(ctx context.Context, page download) ([]byte, error) {
	c.browser.Lock()
	defer c.browser.Unlock()
	bounded, cancel := context.WithTimeout(ctx, c.Settings.TimeLimit())
	defer cancel()
	html, err := c.runBrowser(bounded, page)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil && bounded.Err() != nil:
		return nil, &Failure{Reason: ReasonTimeout, Detail: fmt.Sprintf("its JavaScript did not finish within %v", c.Settings.TimeLimit())}
	case err != nil:
		return nil, &Failure{Reason: ReasonNeedsScript, Detail: fmt.Sprintf("the browser failed: %.200v", err)}
	case int64(len(html)) > c.Settings.MaxBytes():
		return nil, &Failure{Reason: doctext.ReasonTooLarge, Detail: "its JavaScript makes a page that is larger than crawl.max_size"}
	}
	return []byte(html), nil
}

func (c *Crawler) runBrowser(ctx context.Context, page download) (string, error) {
	var relaying conc.WaitGroup
	defer relaying.Wait()
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, c.browserOptions()...)
	defer closeBrowser()
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithErrorf(func(string, ...any) {}))
	defer closeTab()

	if _, err := chromedp.Call(ctx, intercept.Enable, intercept.EnableParams{}); err != nil {
		return "", err
	}
	r := &relay{crawler: c, page: page, bytesLeft: c.Settings.MaxBytes()}
	requests := chromedp.Events(ctx, intercept.RequestPaused)
	relaying.Go(func() { r.serve(ctx, requests) })

	// The page's scripts can read its address, so that has no password.
	address := *page.from.URL
	address.User = nil
	if err := chromedp.Do(ctx, chromedp.Navigate(address.String())); err != nil {
		return "", err
	}
	if err := r.awaitQuiet(ctx, c.Settings.TimeLimit()/4); err != nil {
		return "", err
	}
	script := fmt.Sprintf(`("<!doctype html>\n" + document.documentElement.outerHTML).slice(0, %d)`, c.Settings.MaxBytes()+1)
	return chromedp.Run(ctx, chromedp.Evaluate[string](script))
}

// awaitQuiet returns once the page has finished, or after some time if it never does, as one with a ticker.
func (r *relay) awaitQuiet(ctx context.Context, most time.Duration) error {
	type activity struct{ started, answered, textLength int64 }
	last := activity{textLength: -1}
	for range max(most/quietTime, 2) {
		length, err := chromedp.Run(ctx, chromedp.Evaluate[int64]("document.documentElement.textContent.length"))
		now := activity{r.started.Load(), r.answered.Load(), length}
		if err != nil || now == last && now.started == now.answered {
			return err
		}
		last = now
		if err := fetch.Sleep(ctx, quietTime); err != nil {
			return err
		}
	}
	return nil
}
