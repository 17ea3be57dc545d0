package authority

import (
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// address is a URL as a browser would take it, without what does not change whose page it is.
type address struct {
	// host is in lower-case ASCII, with no final dot.
	host, port string
	// segments are those of the path: decoded, in lower case, and with ".." resolved.
	segments []string
	query    url.Values
}

// hostNames maps a host as browsers do, which take underscores too.
var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false))

func parseAddress(text string) (address, bool) {
	// Browsers read a backslash as a slash, so `evil.example\@census.gov` is a page of evil.example.
	text = strings.ReplaceAll(strings.TrimSpace(text), `\`, "/")
	before, _, _ := strings.Cut(text, "/")
	if !strings.HasSuffix(before, ":") {
		if strings.Contains(before, "@") || strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//") {
			return address{}, false
		}
		text = "https://" + strings.TrimPrefix(text, "//")
	}
	parsed, err := url.Parse(text)
	if err != nil {
		// A stray percent sign in a path is common, and browsers let it pass.
		parsed, err = url.Parse(strings.ReplaceAll(text, "%", "%25"))
	}
	if err != nil || !slices.Contains([]string{"http", "https", "ftp"}, parsed.Scheme) {
		return address{}, false
	}
	host, ok := canonicalHost(parsed.Hostname())
	segments := strings.FieldsFunc(strings.ToLower(path.Clean("/"+parsed.Path)), func(char rune) bool { return char == '/' })
	return address{host: host, port: parsed.Port(), segments: segments, query: parsed.Query()}, ok
}

func canonicalHost(host string) (string, bool) {
	const longestHost = 253
	if number, err := netip.ParseAddr(host); err == nil {
		return number.String(), true
	}
	host, err := hostNames.ToASCII(host)
	host = strings.TrimSuffix(host, ".")
	if err != nil || len(host) > longestHost || slices.Contains(strings.Split(host, "."), "") {
		return "", false
	}
	return host, strings.Trim(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.") == ""
}

// domain returns the part of the host that someone registered.
func (a address) domain() string {
	host := strings.TrimPrefix(a.host, "www.")
	if _, err := netip.ParseAddr(host); err == nil {
		return host
	}
	if domain, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil {
		return domain
	}
	return host
}
