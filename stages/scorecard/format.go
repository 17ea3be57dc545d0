package scorecard

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/chart"
)

// format writes a figure for a person.
func (o Options) format(value float64, unit schemas.Unit) string {
	switch unit {
	case schemas.UnitShare:
		return chart.Share(value)
	case schemas.UnitCount:
		return humanize.Comma(int64(math.Round(value)))
	case schemas.UnitSeconds:
		return humanize.FtoaWithDigits(value, 1) + " s"
	case schemas.UnitDays:
		return humanize.FtoaWithDigits(value, 1) + " d"
	case schemas.UnitFlag:
		return map[bool]string{true: "yes", false: "no"}[value != 0]
	case schemas.UnitMoney:
		return strings.TrimSpace(money(value) + " " + o.Currency)
	default:
		return number(value)
	}
}

// money gives hundredths, and two digits of a sum that is less than a tenth.
func money(value float64) string {
	decimals := 2
	if value > 0 && value < 0.1 {
		decimals = 1 - int(math.Floor(math.Log10(value)))
	}
	return strconv.FormatFloat(value, 'f', decimals, 64)
}

// number keeps a short one as it is, so that a threshold of 0.99995 does not become 1.
func number(value float64) string {
	const short = 10
	if exact := strconv.FormatFloat(value, 'f', -1, 64); len(exact) <= short {
		return exact
	}
	return fmt.Sprintf("%.3f", value)
}
