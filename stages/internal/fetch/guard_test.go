package fetch

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"
)

// The dialer calls its control function before it connects, so calling that alone sends nothing anywhere.
func TestTheDialerRefusesAllButPublicAddresses(t *testing.T) {
	const refused = `127.0.0.1 127.8.9.1 0.0.0.0 0.1.2.3 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1
		192.0.0.8 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1
		::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1 localhost`
	// These ranges are kept for documentation, and count as public.
	const allowed = "192.0.2.1 203.0.113.9 2001:db8::1 ::ffff:192.0.2.1 64:ff9b::192.0.2.1"
	control := Dialer(false).Control
	for host := range strings.FieldsSeq(refused) {
		if err := control("tcp", net.JoinHostPort(host, "80"), nil); !errors.Is(err, ErrPrivate) {
			t.Errorf("%s: got %v", host, err)
		}
	}
	for host := range strings.FieldsSeq(allowed) {
		if err := control("tcp", net.JoinHostPort(host, "443"), nil); err != nil {
			t.Errorf("%s: got %v", host, err)
		}
	}
	if Dialer(true).Control != nil || GuardedTransport(false).Proxy != nil {
		t.Error("a dialer that allows private addresses checks them, or a guarded transport has a proxy")
	}
}

func TestAProxyIsGivenOnlyPublicHosts(t *testing.T) {
	proxy := &url.URL{Scheme: "http", Host: "proxy.example"}
	public, private := netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("10.0.0.1")
	hosts := map[string][]netip.Addr{"public.example": {public}, "inner.example": {private}, "mixed.example": {public, private}}
	choose := ProxiedTransport(proxy, func(_ context.Context, _, host string) ([]netip.Addr, error) {
		if hosts[host] == nil {
			return nil, &net.DNSError{Name: host, IsNotFound: true}
		}
		return hosts[host], nil
	}).Proxy
	for _, host := range []string{"public.example", "inner.example", "mixed.example", "unknown.example"} {
		chosen, err := choose(&http.Request{URL: &url.URL{Scheme: "https", Host: host}})
		if passes := host == "public.example"; (chosen == proxy) != passes || (err == nil) != passes {
			t.Errorf("%s: got %v, %v", host, chosen, err)
		}
	}
}
