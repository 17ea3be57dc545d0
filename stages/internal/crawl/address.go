package crawl

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/idna"

	"github.com/placegate/placegate/schemas"
	"github.com/placegate/placegate/stages/internal/fetch"
	"github.com/placegate/placegate/stages/internal/replay"
)

const idDigits = 12

var defaultPorts = map[string]string{"http": "80", "https": "443"}

// ID returns the id of the document that was found at a place.
func ID(place ...string) schemas.DocumentID {
	return schemas.DocumentID("doc_" + replay.Hash([]byte(strings.Join(place, "\x00")))[:idDigits])
}

// PageID returns the id of the document at a web address, however the address is written.
func PageID(text string) schemas.DocumentID {
	address, err := fetch.ParseURL(text)
	if err != nil {
		return ID(text)
	}
	return ID(name(tidy(address)))
}

// tidy returns an address in its usual form, without what only tracks its visitors.
func tidy(address *url.URL) *url.URL {
	tidied := *address
	tidied.Fragment, tidied.RawFragment = "", ""
	tidied.Path = cmp.Or(tidied.Path, "/")
	tidied.Host = strings.TrimSuffix(strings.ToLower(tidied.Host), ":"+defaultPorts[tidied.Scheme])
	parameters := slices.DeleteFunc(strings.Split(tidied.RawQuery, "&"), func(parameter string) bool {
		key, _, _ := strings.Cut(parameter, "=")
		return strings.HasPrefix(key, "utm_") || key == "fbclid" || key == "gclid"
	})
	tidied.RawQuery = escapeQuery(strings.Join(parameters, "&"))
	return &tidied
}

// escapeQuery encodes the spaces and other scripts that links hold and a request line may not.
func escapeQuery(query string) string {
	var escaped strings.Builder
	for _, char := range []byte(query) {
		if char <= ' ' || char > '~' {
			escaped.WriteString(url.PathEscape(string([]byte{char})))
		} else {
			escaped.WriteByte(char)
		}
	}
	return escaped.String()
}

// name stands for an address in the manifest. It holds no secret, but differs where a hidden parameter does.
func name(address *url.URL) string {
	shown := fetch.Redact(address.String())
	if strings.Contains(shown, fetch.Hidden) {
		shown += "#" + replay.Hash([]byte(address.RawQuery))[:idDigits]
	}
	return shown
}

// Host returns the host of a web address in ASCII and lower case, without "www.". It is empty for any other text.
func Host(text string) string {
	address, err := fetch.ParseURL(text)
	if err != nil {
		return ""
	}
	host := strings.TrimSuffix(strings.ToLower(address.Hostname()), ".")
	if ascii, err := idna.Lookup.ToASCII(host); err == nil {
		host = ascii
	}
	return strings.TrimPrefix(host, "www.")
}

// Path returns the path of a web address, unescaped. It is empty for any other text.
func Path(text string) string {
	address, err := url.Parse(text)
	if err != nil {
		return ""
	}
	return address.Path
}

// SameHost reports whether two web addresses have one [Host].
func SameHost(a, b string) bool {
	return Host(a) != "" && Host(a) == Host(b)
}

// Within reports whether a host is a domain, or lies under it.
func Within(host, domain string) bool {
	return domain != "" && (host == domain || net.ParseIP(domain) == nil && strings.HasSuffix(host, "."+domain))
}

// resolve returns a link as an absolute web address, or "" if it is none.
func resolve(base *url.URL, link string) string {
	link = strings.TrimSpace(link)
	address, err := base.Parse(link)
	if link == "" || err != nil || defaultPorts[address.Scheme] == "" || address.Hostname() == "" {
		return ""
	}
	address.User = nil
	return tidy(address).String()
}

// IsPDF reports whether an address names a PDF.
func IsPDF(text string) bool {
	address, err := url.Parse(text)
	return err == nil && strings.HasSuffix(strings.ToLower(address.Path), ".pdf")
}
