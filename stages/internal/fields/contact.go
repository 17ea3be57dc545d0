package fields

import (
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/placegate/placegate/stages/internal/comparison"
)

func digitsOf(text string) string {
	return strings.Map(func(char rune) rune {
		if char < '0' || char > '9' {
			return -1
		}
		return char
	}, westernDigits(text))
}

// phoneNumbers returns the digits of each number in a text, without the zeros of a trunk or international prefix.
func phoneNumbers(text string) []string {
	const fewestDigits = 3
	var numbers []string
	text = strings.NewReplacer("(0)", "", " / ", ";", " or ", ";").Replace(text)
	for part := range strings.FieldsFuncSeq(text, func(char rune) bool { return strings.ContainsRune(";,|；，،", char) }) {
		number, _, _ := strings.Cut(strings.ToLower(part), "x") // An extension is "x12" or "ext. 12".
		if digits := strings.TrimLeft(digitsOf(number), "0"); len(digits) >= fewestDigits {
			numbers = append(numbers, digits)
		}
	}
	return numbers
}

func readPhone(_ Field, value string) (string, error) {
	if len(phoneNumbers(value)) == 0 {
		return "", errors.New("it holds no telephone number")
	}
	return value, nil
}

// samePhone reports a number in common. Only the last digits are compared, so that country and area codes may be left out.
func samePhone(_ Field, a, b string) bool {
	const fewestCompared, mostCompared = 6, 8
	for _, first := range phoneNumbers(a) {
		for _, second := range phoneNumbers(b) {
			count := min(len(first), len(second), mostCompared)
			if first == second || count >= fewestCompared && first[len(first)-count:] == second[len(second)-count:] {
				return true
			}
		}
	}
	return false
}

func parseWebsite(value string) (*url.URL, error) {
	value = strings.TrimSpace(value)
	if !strings.Contains(value, "://") {
		value = "https://" + value
	}
	address, err := url.Parse(value)
	if err != nil || address.Scheme != "http" && address.Scheme != "https" || address.User != nil || !strings.Contains(address.Host, ".") {
		return nil, errors.New("it is not an http or https address")
	}
	address.Host = strings.ToLower(address.Host)
	return address, nil
}

func readWebsite(_ Field, value string) (string, error) {
	var addresses []string
	for part := range strings.SplitSeq(strings.Trim(value, "; "), ";") {
		address, err := parseWebsite(part)
		if err != nil {
			return "", err
		}
		addresses = append(addresses, address.String())
	}
	return strings.Join(addresses, ";"), nil
}

// sites returns whose each address is: its host, and on a host that many share, the start of its path.
func sites(value string) []string {
	var found []string
	for part := range strings.SplitSeq(value, ";") {
		address, err := parseWebsite(part)
		if err != nil {
			continue
		}
		site := strings.TrimPrefix(strings.TrimPrefix(address.Hostname(), "www."), "m.")
		if slices.Contains(load().SharedHosts, site) {
			owner, _, _ := strings.Cut(strings.TrimPrefix(address.Path, "/"), "/")
			site += "/" + strings.ToLower(owner)
		}
		found = append(found, site)
	}
	return found
}

// sameWebsite reports pages of one site, counting its subdomains.
func sameWebsite(_ Field, a, b string) bool {
	for _, first := range sites(a) {
		for _, second := range sites(b) {
			if first == second || strings.HasSuffix(first, "."+second) || strings.HasSuffix(second, "."+first) {
				return true
			}
		}
	}
	return false
}

func readWikidata(_ Field, value string) (string, error) {
	id := comparison.WikidataID(value)
	if id == 0 {
		return "", errors.New("it is not the id of a Wikidata item")
	}
	return "Q" + strconv.FormatUint(uint64(id), 10), nil
}

// samePostcode allows for the leading zeros that spreadsheets drop, for a country's prefix, and for a longer form such as ZIP+4.
func samePostcode(_ Field, a, b string) bool {
	const fewestCharacters = 3
	short, long := strings.TrimLeft(squeezed(a), "0"), strings.TrimLeft(squeezed(b), "0")
	if len(short) > len(long) {
		short, long = long, short
	}
	return short == long || len(short) >= fewestCharacters && (strings.HasPrefix(long, short) || short == digitsOf(long))
}
