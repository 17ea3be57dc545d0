package crawl

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"

	"github.com/placegate/placegate/stages/internal/fetch"
)

const maxRetries = 5

// Settings say how to behave on the web. Start from [DefaultSettings].
type Settings struct {
	// Contact is an email or web address for the User-Agent, at which a site's operator can reach the user.
	Contact string `yaml:"contact"`
	// Pace is the shortest time between two requests to one host.
	Pace time.Duration `yaml:"pace"`
	// Timeout bounds one transfer, with its retries, and the rendering of one page.
	Timeout time.Duration `yaml:"timeout"`
	// Retries is how many times a failed request is repeated.
	Retries int `yaml:"retries"`
	// MaxSize is the size of the largest page, file or message, such as "50MB".
	MaxSize string `yaml:"max_size"`
	// Proxy is the address of an HTTP proxy for public hosts.
	Proxy string `yaml:"proxy" json:"-"`
	// Chromium is the program that runs a page's JavaScript. Empty means that none is run.
	Chromium string `yaml:"chromium"`
}

// DefaultSettings returns settings that a small site will not notice.
func DefaultSettings() Settings {
	return Settings{Pace: time.Second, Timeout: time.Minute, Retries: 1, MaxSize: "50MB"}
}

// Validate reports settings that make no sense.
func (s Settings) Validate() error {
	switch {
	case strings.ContainsFunc(s.Contact, unicode.IsControl):
		return errors.New("contact is an email or web address on one line")
	case s.Pace < 0:
		return fmt.Errorf("pace is a time such as 1s, not %v", s.Pace)
	case s.Timeout < 0:
		return fmt.Errorf("timeout is a time such as 60s, not %v", s.Timeout)
	case s.Retries < 0 || s.Retries > maxRetries:
		return fmt.Errorf("retries is a count from 0 to %d, not %d", maxRetries, s.Retries)
	case s.MaxBytes() == 0:
		return fmt.Errorf("max_size is a size such as 50MB, up to 2GB, not %q", s.MaxSize)
	}
	if _, err := fetch.ParseURL(s.Proxy); err != nil && s.Proxy != "" {
		return fmt.Errorf("proxy: %w", err)
	}
	return nil
}

// MaxBytes returns MaxSize in bytes, or 0 if it is no size.
func (s Settings) MaxBytes() int64 {
	size, err := humanize.ParseBytes(cmp.Or(s.MaxSize, DefaultSettings().MaxSize))
	if err != nil || size > math.MaxInt32 {
		return 0
	}
	return int64(size)
}

// TimeLimit returns Timeout, or its default.
func (s Settings) TimeLimit() time.Duration {
	return cmp.Or(s.Timeout, DefaultSettings().Timeout)
}
