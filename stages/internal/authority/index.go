package authority

import (
	"cmp"
	"net"
	"slices"
	"strings"

	"github.com/placegate/placegate/schemas"
)

// entry gives a tier to a host with its subdomains, or to a path on them.
type entry struct {
	address
	class
}

// class is what the entries of one list have in common.
type class struct {
	tier schemas.Tier
	// is completes a sentence that starts with the entry's name.
	is string
	// ending is set if many parties have a name under each entry, and academic if they are universities.
	ending, academic bool
}

func (e *entry) name() string {
	host := e.host
	if e.port != "" {
		host = net.JoinHostPort(host, e.port)
	}
	return strings.Join(append([]string{host}, e.segments...), "/")
}

func (e *entry) narrowerThan(other *entry) bool {
	return cmp.Or(len(e.host)-len(other.host), len(e.segments)-len(other.segments), len(e.port)-len(other.port)) > 0
}

// index holds entries by host.
type index map[string][]*entry

// parseEntry reads a host with perhaps a path. People also write `*.host`, `.host`, `www.host` or a whole URL.
func parseEntry(text string) (address, bool) {
	site, ok := parseAddress(strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(text), "*"), "."))
	if bare := strings.TrimPrefix(site.host, "www."); strings.Contains(bare, ".") {
		site.host = bare
	}
	return site, ok
}

func (x index) add(of class, texts ...string) {
	for _, text := range texts {
		if site, ok := parseEntry(text); ok {
			x[site.host] = append(x[site.host], &entry{site, of})
		}
	}
}

// find returns the narrowest entry that covers a page, or nil.
func (x index) find(page address) *entry {
	for host := page.host; host != ""; _, host, _ = strings.Cut(host, ".") {
		var best *entry
		for _, listed := range x[host] {
			onPath := len(page.segments) >= len(listed.segments) && slices.Equal(page.segments[:len(listed.segments)], listed.segments)
			if onPath && (listed.port == "" || listed.port == page.port) && (best == nil || listed.narrowerThan(best)) {
				best = listed
			}
		}
		if best != nil {
			return best
		}
	}
	return nil
}
