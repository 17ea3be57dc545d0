package units

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

const squareFootM2 = 0.09290304

var (
	// amount matches a number with any marks between its digits, after any currency.
	amount = regexp.MustCompile(`^[^\d-]*(\d(?:[\d.,' \x{a0}\x{202f}’]*\d)?(?:[eE]\+?\d+)?)(.*)$`)
	// grouped matches a whole number whose commas, or whose several points, mark thousands.
	grouped = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:,\d{2,3})*,\d{3}|(?:\.\d{3}){2,})$`)
)

// Amount reads a positive number such as "1,200.50", "1.200,50" or "AED 900 000", and returns what follows it. It is 0 for any other text.
func Amount(text string) (value float64, rest string) {
	if text == "" || len(text) > longestText {
		return 0, ""
	}
	parts := amount.FindStringSubmatch(text)
	if parts == nil {
		return 0, ""
	}
	digits, decimalMark := parts[1], strings.LastIndexAny(parts[1], ".,")
	if grouped.MatchString(digits) {
		decimalMark = -1
	}
	var plain []byte
	for i := range len(digits) {
		if char := digits[i]; i == decimalMark {
			plain = append(plain, '.')
		} else if '0' <= char && char <= '9' || char == 'e' || char == 'E' {
			plain = append(plain, char)
		}
	}
	value, err := strconv.ParseFloat(string(plain), 64)
	if err != nil {
		return 0, ""
	}
	return value, parts[2]
}

// SizeM2 reads a floor area from the first cell that gives one: in square metres, in square feet, or in no stated unit.
// A unit in the cell outranks that of its column. It is 0 if none does, since "1200" alone could be either.
func SizeM2(inMetres, inFeet, unstated string) float64 {
	const hundredths = 100
	for _, cell := range []struct {
		text   string
		factor float64
	}{{inMetres, 1}, {inFeet, squareFootM2}, {unstated, 0}} {
		value, unit := Amount(cell.text)
		if value == 0 {
			continue
		}
		if unit = spaced(unit); startsWithAny(unit, vocabulary().SquareFeet) {
			cell.factor = squareFootM2
		} else if startsWithAny(unit, vocabulary().SquareMetres) {
			cell.factor = 1
		}
		if size := math.Round(value*cell.factor*hundredths) / hundredths; !math.IsInf(size, 0) {
			return size
		}
	}
	return 0
}
