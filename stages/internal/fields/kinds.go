package fields

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/placegate/placegate/stages/internal/hours"
	"github.com/placegate/placegate/stages/internal/names"
	"github.com/placegate/placegate/stages/internal/spatial"
)

const (
	kindText     = "text"
	kindCount    = "count"
	kindNumber   = "number"
	kindHours    = "hours"
	kindDate     = "date"
	kindLocation = "location"
)

// kind is a way to check and compare values.
type kind struct {
	// read returns the stored form of a value. It is nil if any text will do.
	read  func(field Field, value string) (string, error)
	agree func(field Field, a, b string) bool
	// mostWords is the longest that a value can be in a sentence.
	mostWords int
}

var kinds = map[string]kind{
	kindText:     {agree: sameText},
	"name":       {agree: sameName},
	"company":    {agree: sameCompany},
	"address":    {agree: sameAddress},
	"postcode":   {agree: samePostcode},
	"phone":      {read: readPhone, agree: samePhone, mostWords: 7},
	"website":    {read: readWebsite, agree: sameWebsite, mostWords: 1},
	"wikidata":   {read: readWikidata, agree: sameText, mostWords: 1},
	kindHours:    {read: readHours, agree: sameHours, mostWords: 60},
	kindLocation: {read: readLocation, agree: sameLocation, mostWords: 2},
	kindDate:     {read: readDate, agree: sameDate, mostWords: 3},
	"choice":     {read: readChoice, agree: sameText, mostWords: 2},
	kindCount:    {read: readCount, agree: sameNumber},
	kindNumber:   {read: readNumber, agree: sameNumber},
}

// squeezed returns a text folded and without spaces.
func squeezed(text string) string {
	return strings.ReplaceAll(names.Fold(text), " ", "")
}

func sameText(_ Field, a, b string) bool {
	folded := squeezed(a)
	return folded != "" && folded == squeezed(b)
}

func sameName(field Field, a, b string) bool {
	key := names.Key(a)
	return sameText(field, a, b) || key != "" && key == names.Key(b)
}

// CompanyKey returns what the spellings of a company's name share: "Emaar" for "EMAAR Properties PJSC".
func CompanyKey(name string) string {
	words := strings.Fields(names.Fold(strings.ReplaceAll(name, ".", "")))
	proper := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return companyWords()[word] })
	if len(proper) == 0 {
		proper = words
	}
	return strings.Join(proper, "")
}

func sameCompany(_ Field, a, b string) bool {
	return CompanyKey(a) == CompanyKey(b)
}

func readChoice(field Field, value string) (string, error) {
	folded := names.Fold(value)
	for choice, synonyms := range field.Choices {
		if folded == choice || slices.Contains(synonyms, folded) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("it is one of %s", strings.Join(slices.Sorted(maps.Keys(field.Choices)), ", "))
}

// westernDigits rewrites the digits of other scripts, and leaves all else.
func westernDigits(text string) string {
	return strings.Map(func(char rune) rune {
		if char > unicode.MaxASCII && unicode.IsDigit(char) {
			if folded := names.Fold(string(char)); len(folded) == 1 {
				return rune(folded[0])
			}
		}
		return char
	}, text)
}

var (
	groupedCount = regexp.MustCompile(`^\d{1,3}([ ,.'’٬]\d{2,3})*[ ,.'’٬]\d{3}$`)
	plainCount   = regexp.MustCompile(`^(\d{1,15})([.,]0{1,2})?$`)
	plainNumber  = regexp.MustCompile(`^\d{1,15}([.,]\d{1,15})?$`)
)

func readCount(_ Field, value string) (string, error) {
	if value = westernDigits(value); groupedCount.MatchString(value) {
		value = digitsOf(value)
	}
	found := plainCount.FindStringSubmatch(value)
	if found == nil {
		return "", errors.New("it is not a whole number")
	}
	count, err := strconv.ParseUint(found[1], 10, 64)
	return strconv.FormatUint(count, 10), err
}

func readNumber(_ Field, value string) (string, error) {
	if value = westernDigits(value); !plainNumber.MatchString(value) {
		return "", errors.New("it is not a number")
	}
	number, err := strconv.ParseFloat(strings.Replace(value, ",", ".", 1), 64)
	return strconv.FormatFloat(number, 'f', -1, 64), err
}

func sameNumber(field Field, a, b string) bool {
	first, firstErr := strconv.ParseFloat(a, 64)
	second, secondErr := strconv.ParseFloat(b, 64)
	return firstErr == nil && secondErr == nil && math.Abs(first-second) <= field.Tolerance*max(first, second)
}

func readHours(_ Field, value string) (string, error) {
	_, err := hours.Parse(value)
	return value, err
}

// sameHours compares the open minutes in two weeks of each month of one year. The year is fixed, so the answer never changes.
func sameHours(_ Field, a, b string) bool {
	const year, daysApart = 2026, 14
	first, firstErr := hours.Parse(a)
	second, secondErr := hours.Parse(b)
	if firstErr != nil || secondErr != nil {
		return false
	}
	for day := time.Date(year, time.January, daysApart, 0, 0, 0, 0, time.UTC); day.Year() == year; day = day.AddDate(0, 0, daysApart) {
		if !slices.Equal(first.Week(day), second.Week(day)) {
			return false
		}
	}
	return true
}

var locationText = regexp.MustCompile(`^[(\[]?\s*([-+]?\d+(?:\.\d+)?)°?(?:\s*[,;،]\s*|\s+)([-+]?\d+(?:\.\d+)?)°?\s*[)\]]?$`)

// ParseLocation reads "latitude,longitude" in decimal degrees.
func ParseLocation(value string) (spatial.Point, error) {
	found := locationText.FindStringSubmatch(strings.ReplaceAll(westernDigits(strings.TrimSpace(value)), "−", "-"))
	if found == nil {
		return spatial.Point{}, errors.New("a location is a latitude and a longitude in decimal degrees")
	}
	lat, latErr := strconv.ParseFloat(found[1], 64)
	lon, lonErr := strconv.ParseFloat(found[2], 64)
	switch {
	case latErr != nil || lonErr != nil || math.Abs(lat) > 90 || math.Abs(lon) > 180:
		return spatial.Point{}, errors.New("the latitude comes first and lies within ±90, and the longitude lies within ±180")
	case lat == 0 && lon == 0:
		return spatial.Point{}, errors.New("0,0 stands for no location")
	}
	return spatial.Point{Lon: lon, Lat: lat}, nil
}

// FormatLocation writes a point as the value of a location, to OSM's seven decimals.
func FormatLocation(point spatial.Point) string {
	const scale = 1e7
	degrees := func(value float64) string { return strconv.FormatFloat(math.Round(value*scale)/scale, 'f', -1, 64) }
	return degrees(point.Lat) + "," + degrees(point.Lon)
}

func readLocation(_ Field, value string) (string, error) {
	point, err := ParseLocation(value)
	return FormatLocation(point), err
}

func sameLocation(field Field, a, b string) bool {
	first, firstErr := ParseLocation(a)
	second, secondErr := ParseLocation(b)
	return firstErr == nil && secondErr == nil && spatial.Distance(first, second) <= field.Tolerance
}
