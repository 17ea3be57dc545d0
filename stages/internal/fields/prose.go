package fields

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/embedded"
	"github.com/placegate/placegate/stages/internal/names"
)

// proseWords are the words of data/facts/prose.yaml, folded.
type proseWords struct {
	Numbers    map[int][]string                         `yaml:"numbers"`
	Quarters   map[int][]string                         `yaml:"quarters"`
	Months     map[int][]string                         `yaml:"months"`
	BeforeYear []string                                 `yaml:"before_year"`
	Bedrooms   []string                                 `yaml:"bedrooms"`
	And        []string                                 `yaml:"and"`
	To         []string                                 `yaml:"to"`
	Says       map[schemas.FactType]map[string][]string `yaml:"says"`
}

var prose = sync.OnceValue(func() proseWords {
	words := embedded.MustLoad[proseWords]("facts/prose.yaml")
	lists := [][]string{words.BeforeYear, words.Bedrooms, words.And, words.To}
	for _, numbered := range []map[int][]string{words.Numbers, words.Quarters, words.Months} {
		lists = slices.AppendSeq(lists, maps.Values(numbered))
	}
	for _, values := range words.Says {
		lists = slices.AppendSeq(lists, maps.Values(values))
	}
	for _, list := range lists {
		for i := range list {
			list[i] = names.Fold(list[i])
		}
	}
	return words
})

// InProse returns the normalised values that a sentence spells in its own way: "fourth quarter of 2028", "one and
// two-bedroom", "twelve", "25.1° N, 55.2° E", or "unveils" for a status. Dates, numbers and locations are in the text's order.
func (f Field) InProse(text string) []string {
	switch {
	case f.Kind == kindDate:
		return datesIn(text)
	case f.Kind == kindLocation:
		return locationsIn(text)
	case f.Numeric:
		return spelledNumbers(text)
	}
	var values []string
	says, folded := prose().Says[f.Type], names.Fold(text)
	for _, value := range slices.Sorted(maps.Keys(says)) {
		if slices.ContainsFunc(says[value], func(phrase string) bool { return holdsFolded(folded, phrase) }) {
			values = append(values, value)
		}
	}
	if f.Type == UnitMix {
		values = append(values, bedroomsIn(text)...)
		slices.Sort(values)
	}
	return slices.Compact(values)
}

// numberOf returns the number that a list gives a phrase, or 0. Arabic may join "and" or "in" to its start.
func numberOf(numbered map[int][]string, phrase string) int {
	for _, spelling := range []string{phrase, strings.TrimPrefix(phrase, "و"), strings.TrimPrefix(phrase, "ب")} {
		for number, spellings := range numbered {
			if slices.Contains(spellings, spelling) {
				return number
			}
		}
	}
	return 0
}

func spelledNumbers(text string) []string {
	const ten = 10
	var numbers []string
	words := strings.Fields(names.Fold(text))
	for i := 0; i < len(words); i++ {
		number := numberOf(prose().Numbers, words[i])
		if number == 0 {
			continue
		}
		if i+1 < len(words) {
			next := numberOf(prose().Numbers, words[i+1])
			// English puts the tens first, and Arabic last: "six twenty-storey towers" is not 26.
			tens, ones := number, next
			if names.WrittenIn(words[i]) == "arabic" {
				tens, ones = next, number
			}
			if tens > 0 && tens%ten == 0 && 0 < ones && ones < ten {
				number, i = tens+ones, i+1
			}
		}
		numbers = append(numbers, strconv.Itoa(number))
	}
	return numbers
}

var (
	// dateText is a year with what is written as one with it.
	dateText     = regexp.MustCompile(`(?i)(?:\b\d\d?/|\bQ[1-4][/-]?|\b)(?:19|20)\d\d(?:-\d\d(?:-\d\d)?|[ -]?Q[1-4])?\b`)
	dayOfMonth   = regexp.MustCompile(`^(\d\d?)(?:st|nd|rd|th)?$`)
	dashedDigits = regexp.MustCompile(`(\d) ?\p{Pd} ?(\d)`)
	digitLetter  = regexp.MustCompile(`(\d)(\pL)|(\pL)(\d)`)
)

func datesIn(text string) []string {
	const yearLength = 4
	var dates []string
	text, from := westernDigits(text), 0
	for _, at := range dateText.FindAllStringIndex(text, -1) {
		date := text[at[0]:at[1]]
		if len(date) == yearLength {
			date = withinYear(strings.Fields(names.Fold(text[from:at[0]])), date)
		}
		if read, err := parsePeriod(date); err == nil {
			dates = append(dates, read.text)
		}
		from = at[1]
	}
	return dates
}

// withinYear narrows a year by the words before it.
func withinYear(words []string, year string) string {
	for len(words) > 0 && slices.Contains(prose().BeforeYear, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	words, day := cutDay(words)
	for start := max(len(words)-2, 0); start < len(words); start++ {
		if month := numberOf(prose().Months, strings.Join(words[start:], " ")); month > 0 {
			if day == "" {
				_, day = cutDay(words[:start])
			}
			return strings.TrimSuffix(fmt.Sprintf("%s-%02d-%s", year, month, day), "-")
		}
	}
	if day != "" {
		words = append(words, day)
	}
	for start := max(len(words)-2, 0); start < len(words); start++ {
		if quarter := numberOf(prose().Quarters, strings.Join(words[start:], " ")); quarter > 0 {
			return fmt.Sprintf("%s-Q%d", year, quarter)
		}
	}
	return year
}

// cutDay takes a last word that could be a day of the month.
func cutDay(words []string) (rest []string, day string) {
	if len(words) > 0 {
		if found := dayOfMonth.FindStringSubmatch(words[len(words)-1]); found != nil {
			return words[:len(words)-1], found[1]
		}
	}
	return words, ""
}

// bedroomsIn reads lists and ranges of sizes that stand before a word for bedrooms, or after it as in "Bedrooms: 1-3".
func bedroomsIn(text string) []string {
	text = digitLetter.ReplaceAllString(dashedDigits.ReplaceAllString(westernDigits(text), "$1 to $2"), "$1$3 $2$4")
	words := strings.Fields(names.Fold(text))
	var values []string
	for i, word := range words {
		if !slices.Contains(prose().Bedrooms, word) {
			continue
		}
		sizes := sizesBefore(words[:i])
		if i == 0 {
			end := 1
			for end < len(words) && (sizeOf(words[end]) >= 0 || isJoiner(words[end])) {
				end++
			}
			sizes = sizesBefore(words[1:end])
		}
		for _, size := range sizes {
			if size == 1 {
				values = append(values, "1 bedroom")
			} else if size > 1 {
				values = append(values, fmt.Sprintf("%d bedrooms", size))
			}
		}
	}
	return values
}

func isJoiner(word string) bool {
	return slices.Contains(prose().And, word) || slices.Contains(prose().To, word)
}

// sizeOf returns the bedrooms that a word counts: 0 for a studio, and -1 for any other word.
func sizeOf(word string) int {
	const mostBedrooms = 9
	if slices.Contains(prose().Says[UnitMix]["studio"], word) {
		return 0
	}
	size, err := strconv.Atoi(word)
	if err != nil {
		size = numberOf(prose().Numbers, word)
	}
	if size < 1 || size > mostBedrooms {
		return -1
	}
	return size
}

// sizesBefore reads a rising list backward from the last word. It ends at a count of units, as in "2 three-bedroom villas".
func sizesBefore(words []string) []int {
	var sizes []int
	isRange, inDigits := false, false
	for _, word := range slices.Backward(words) {
		size, isDigit := sizeOf(word), digitsOf(word) != ""
		switch {
		case len(sizes) > 0 && isJoiner(word):
			isRange = slices.Contains(prose().To, word)
			continue
		case isRange && slices.Contains(prose().Bedrooms, word):
			continue
		case size < 0, len(sizes) > 0 && (size >= sizes[len(sizes)-1] || size > 0 && isDigit != inDigits):
			return sizes
		}
		for isRange && sizes[len(sizes)-1] > size+1 {
			sizes = append(sizes, sizes[len(sizes)-1]-1)
		}
		sizes, isRange, inDigits = append(sizes, size), false, isDigit
	}
	return sizes
}

const (
	// degreesText is decimal degrees to three places or more, or degrees, minutes and seconds.
	degreesText = `([-−]?\d{1,3}\.\d{3,}|\d{1,3}° ?\d\d?['′’] ?\d\d?(?:\.\d+)?)[°"″”]? ?`
	// betweenDegrees may hold a label, but no other number.
	betweenDegrees = `[^\d−-]{1,24}`
)

var (
	coordinatesText = regexp.MustCompile(`(?:^|[^\d.,])` + degreesText + `([NS]\b)?` + betweenDegrees + degreesText + `([EW]\b)?`)
	longitudeFirst  = regexp.MustCompile(`(?i)\b(?:longitude|long?|lng)\b[^\d]*\d.*\blat(?:itude)?\b`)
	decimalText     = regexp.MustCompile(`[\d.]+`)
)

func locationsIn(text string) []string {
	var locations []string
	text = strings.ReplaceAll(westernDigits(text), "٫", ".")
	for _, found := range coordinatesText.FindAllStringSubmatch(text, -1) {
		lat, lon := degrees(found[1], found[2]), degrees(found[3], found[4])
		if longitudeFirst.MatchString(text) {
			lat, lon = lon, lat
		}
		if point, err := ParseLocation(fmt.Sprintf("%.7f,%.7f", lat, lon)); err == nil {
			locations = append(locations, FormatLocation(point))
		}
	}
	return locations
}

func degrees(text, hemisphere string) float64 {
	const partsInWhole = 60
	total, unit := 0.0, 1.0
	for _, part := range decimalText.FindAllString(text, -1) {
		number, _ := strconv.ParseFloat(part, 64) // The pattern lets only numbers through.
		total, unit = total+number/unit, unit*partsInWhole
	}
	if hemisphere == "S" || hemisphere == "W" || strings.ContainsAny(text, "-−") {
		return -total
	}
	return total
}
