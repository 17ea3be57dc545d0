package fetch

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"syscall"
	"time"
)

const (
	connectTimeout = 30 * time.Second
	maxHeaderBytes = 256 << 10
)

// ErrPrivate reports an address that is not on the public internet.
var ErrPrivate = fmt.Errorf("%w a private, loopback or link-local address", ErrRefused)

var (
	// reserved are the ranges that lead to no public server, besides those that package netip knows.
	reserved = []netip.Prefix{
		netip.MustParsePrefix("0.0.0.0/8"),
		netip.MustParsePrefix("100.64.0.0/10"),    // carriers' and overlay networks
		netip.MustParsePrefix("168.63.129.16/32"), // Azure's host agent
		netip.MustParsePrefix("192.0.0.0/24"),
		netip.MustParsePrefix("198.18.0.0/15"),
		netip.MustParsePrefix("240.0.0.0/4"),
		netip.MustParsePrefix("2001::/32"), // Teredo and 6to4, which tunnel to any IPv4 address
		netip.MustParsePrefix("2002::/16"),
	}
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96")
)

func isPublic(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	if nat64.Contains(address) {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	if !address.IsGlobalUnicast() || address.IsPrivate() || address.Is6() && !globalIPv6.Contains(address) {
		return false
	}
	return !slices.ContainsFunc(reserved, func(block netip.Prefix) bool { return block.Contains(address) })
}

// Dialer returns a dialer that keeps to public addresses unless private ones are allowed. It checks the very address that
// it is about to connect to, so a name that resolves differently the second time gains nothing.
func Dialer(allowPrivate bool) *net.Dialer {
	dialer := &net.Dialer{Timeout: connectTimeout}
	if !allowPrivate {
		dialer.Control = refusePrivate
	}
	return dialer
}

func refusePrivate(_, address string, _ syscall.RawConn) error {
	if target, err := netip.ParseAddrPort(address); err != nil || !isPublic(target.Addr()) {
		return ErrPrivate
	}
	return nil
}

// GuardedTransport returns a transport for addresses that strangers supply. It ignores the proxy variables, since through
// a proxy the dialer never sees the server's address.
func GuardedTransport(allowPrivate bool) *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.Proxy = nil
	transport.DialContext = Dialer(allowPrivate).DialContext
	transport.MaxResponseHeaderBytes = maxHeaderBytes
	return transport
}

// LookUp resolves a host's name, as [net.Resolver.LookupNetIP] does.
type LookUp func(ctx context.Context, network, host string) ([]netip.Addr, error)

// ProxiedTransport returns a transport through a proxy, which may itself be private. It passes on a request only if every
// address of its host is public. The proxy resolves the name again, so it should refuse private addresses too.
func ProxiedTransport(proxy *url.URL, lookUp LookUp) *http.Transport {
	transport := GuardedTransport(true)
	transport.Proxy = func(request *http.Request) (*url.URL, error) {
		addresses, err := lookUp(request.Context(), "ip", request.URL.Hostname())
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(addresses, func(address netip.Addr) bool { return !isPublic(address) }) {
			return nil, ErrPrivate
		}
		return proxy, nil
	}
	return transport
}
