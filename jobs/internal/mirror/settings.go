package mirror

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/placegate/placegate/jobs/internal/objectstore"
)

// Settings are the key push.s3 of a configuration.
type Settings struct {
	objectstore.Settings `yaml:",inline"`
	// Market is the value of the partition column.
	Market string `yaml:"market"`
}

// Validate reports settings that no push could follow. The zero value is valid.
func (s Settings) Validate() error {
	if MarketOf(s.Market) != s.Market {
		return fmt.Errorf("the market must have only small letters, digits, _ and -, as in %q", cmp.Or(MarketOf(s.Market), "monaco"))
	}
	return s.Settings.Validate()
}

// MarketOf makes of a name a value that every engine reads from a path as it is written.
func MarketOf(name string) string {
	isGap := func(char rune) bool {
		return char != '_' && !unicode.In(char, unicode.Letter, unicode.Digit, unicode.Mark)
	}
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isGap), "-")
}
