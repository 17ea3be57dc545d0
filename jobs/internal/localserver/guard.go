package localserver

import (
	"cmp"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"
)

// MaxBodyBytes is a hundred times the largest form.
const MaxBodyBytes = 256 << 10

const tokenParameter = "token"

var securityHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
	"Cross-Origin-Resource-Policy": "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"X-DNS-Prefetch-Control":       "off",
	"Cache-Control":                "no-store",
	// With no-referrer, a browser would send our own forms with the origin "null".
	"Referrer-Policy": "same-origin",
}

type guard struct {
	token   string
	hosts   []string
	isPage  func(path string) bool
	uploads map[string]int64
	next    http.Handler
}

// Guard returns a handler that passes on only the requests that the options allow.
func Guard(options Options, next http.Handler) http.Handler {
	listening, _, _ := net.SplitHostPort(options.Address)
	machine, _ := os.Hostname()
	return &guard{
		token: options.Token, hosts: append([]string{listening, machine}, options.Hosts...),
		isPage: options.IsPage, uploads: options.Uploads, next: next,
	}
}

func (g *guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range securityHeaders {
		w.Header().Set(name, value)
	}
	switch {
	case !g.isOwnHost(r.Host):
		http.Error(w, "This server does not answer to that host name. Use the address that it printed, or start it with --allow-host.",
			http.StatusForbidden)
	case isCrossSite(r) && !g.isVisit(r):
		http.Error(w, "Another site may not use this page. Paste its address into the address bar.", http.StatusForbidden)
	case g.token != "" && r.Method == http.MethodGet && same(r.URL.Query().Get(tokenParameter), g.token):
		g.admit(w, r)
	case g.token != "" && !g.hasToken(r):
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "This page needs its token. Add ?token=TOKEN to its address, once.", http.StatusUnauthorized)
	default:
		http.MaxBytesHandler(g.next, cmp.Or(g.uploads[r.URL.Path], MaxBodyBytes)).ServeHTTP(w, r)
	}
}

// isOwnHost defeats DNS rebinding, which needs a name. The port is not compared, since a tunnel changes it.
func (g *guard) isOwnHost(header string) bool {
	host := (&url.URL{Host: header}).Hostname()
	if isLoopback(host) {
		return true
	}
	_, notAddress := netip.ParseAddr(host)
	isNamed := slices.ContainsFunc(g.hosts, func(own string) bool { return own != "" && strings.EqualFold(own, host) })
	return g.token != "" && (notAddress == nil || isNamed)
}

// isCrossSite is stricter than http.CrossOriginProtection, which lets every GET through: here a GET claims a question.
func isCrossSite(r *http.Request) bool {
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" && site != "same-origin" && site != "none" {
		return true
	}
	origin := r.Header.Get("Origin")
	parsed, err := url.Parse(origin)
	return origin != "" && (err != nil || !strings.EqualFold(parsed.Host, r.Host))
}

// isVisit reports a person who opens a page in a tab of its own, which the site that they came from cannot read.
func (g *guard) isVisit(r *http.Request) bool {
	return g.isPage != nil && g.isPage(r.URL.Path) && r.Method == http.MethodGet &&
		r.Header.Get("Sec-Fetch-Mode") == "navigate" && r.Header.Get("Sec-Fetch-Dest") == "document"
}

// admit moves the token from the address to a cookie, to keep it out of bookmarks.
func (g *guard) admit(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, &http.Cookie{
		Name: CookieName(r, "token"), Value: g.cookieValue(), Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode,
	})
	target := url.URL{Path: "/"}
	if g.isPage != nil && g.isPage(r.URL.Path) {
		rest := r.URL.Query()
		rest.Del(tokenParameter)
		// A path that starts with two slashes would name another host.
		target = url.URL{Path: "/" + strings.TrimLeft(r.URL.Path, "/"), RawQuery: rest.Encode()}
	}
	http.Redirect(w, r, target.String(), http.StatusSeeOther)
}

func (g *guard) hasToken(r *http.Request) bool {
	if bearer, found := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); found && same(bearer, g.token) {
		return true
	}
	cookie, err := r.Cookie(CookieName(r, "token"))
	return err == nil && same(cookie.Value, g.cookieValue())
}

// cookieValue is a hash, since a cookie cannot hold every character that a token can.
func (g *guard) cookieValue() string {
	sum := sha256.Sum256([]byte(g.token))
	return hex.EncodeToString(sum[:])
}

func same(given, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

// CookieName returns a name that is this server's alone. A browser shares its cookies among all the ports of a host.
func CookieName(r *http.Request, purpose string) string {
	return "placegate-" + purpose + "-" + (&url.URL{Host: r.Host}).Port()
}
