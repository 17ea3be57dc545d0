package webpage

import (
	"net/url"
	"path"
	"strings"
	"unicode"

	"github.com/placegate/placegate/schemas"
)

const maxURLBytes = 2048

// PlacePath returns the path of an entity's page. Not every entity has one.
func PlacePath(id schemas.EntityID) string {
	return "places/" + string(id) + ".html"
}

// Root returns the way from a page up to the site's folder, such as "../".
func Root(page string) string {
	return strings.Repeat("../", strings.Count(page, "/"))
}

// Href returns the link from a page to another path of the site. That path must need no escaping.
func Href(page, target string) string {
	if folder, _ := path.Split(page); folder != "" && strings.HasPrefix(target, folder) {
		return target[len(folder):]
	}
	return Root(page) + target
}

// Address returns the address of a path on the web, or with no BaseURL, the link to it from a page.
func (s Site) Address(page, target string) string {
	if s.BaseURL == "" {
		return Href(page, target)
	}
	if target == HomePath {
		target = ""
	}
	return strings.TrimSuffix(s.BaseURL, "/") + "/" + target
}

// SafeURL returns an http or https address as it is, and "" for all else: another scheme, no host, a password, or white space.
func SafeURL(address string) string {
	isUnsafe := func(char rune) bool { return unicode.IsSpace(char) || unicode.IsControl(char) || char == '\\' }
	if len(address) > maxURLBytes || strings.ContainsFunc(address, isUnsafe) {
		return ""
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" || parsed.User != nil {
		return ""
	}
	return address
}
