// Package localserver serves a page to the people at one machine, and to nobody else.
//
// It listens on loopback unless it has a token, answers only to its own host names, refuses what other sites ask of a
// browser, and forbids its pages to load anything from elsewhere.
package localserver

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"
)

// LeastTokenLength puts a token beyond guessing.
const LeastTokenLength = 16

const (
	maxHeaderBytes = 64 << 10
	headerTimeout  = 10 * time.Second
	readTimeout    = 30 * time.Second
	// writeTimeout allows for the first reading of a large release.
	writeTimeout = 5 * time.Minute
	idleTimeout  = 2 * time.Minute
	// shutdownTimeout lets a request that is under way finish.
	shutdownTimeout = 3 * time.Second
)

// ErrNeedsToken reports an address that other machines could reach, given with no token.
var ErrNeedsToken = errors.New("an address other than loopback needs a token")

// Options say where to listen, and whom to answer.
type Options struct {
	// Address is "host:port". The port 0 takes any that is free.
	Address string
	// Token must then come with each request.
	Token string
	// Hosts are further names by which the server is reached. They need a token.
	Hosts []string
	// IsPage, if set, reports the paths that a link on another site may lead to. Showing one must change nothing.
	IsPage func(path string) bool
	// Uploads gives the paths that take files their own limits in bytes, in place of MaxBodyBytes.
	Uploads map[string]int64
}

// Validate reports options that are malformed, or would leave the server open.
func (o Options) Validate() error {
	host, _, err := net.SplitHostPort(o.Address)
	switch {
	case err != nil:
		return fmt.Errorf("an address is HOST:PORT, such as 127.0.0.1:8737, not %q", o.Address)
	case o.Token == "" && !isLoopback(host):
		return fmt.Errorf("%s: %w", o.Address, ErrNeedsToken)
	case o.Token == "" && len(o.Hosts) > 0:
		return fmt.Errorf("%s: %w", o.Hosts[0], ErrNeedsToken)
	case o.Token != "" && len(o.Token) < LeastTokenLength:
		return fmt.Errorf("a token needs at least %d characters", LeastTokenLength)
	}
	return nil
}

// isLoopback resolves no name, since a name may lead elsewhere a moment later.
func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return err == nil && address.IsLoopback() || strings.EqualFold(host, "localhost")
}

// Server is a listening socket.
type Server struct {
	options  Options
	listener net.Listener
}

// Listen checks the options, and only then opens the socket.
func Listen(ctx context.Context, options Options) (*Server, error) {
	if err := options.Validate(); err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", options.Address)
	if err != nil {
		return nil, err
	}
	return &Server{options: options, listener: listener}, nil
}

// URL returns the address to open in a browser. It leaves out the token, so it may be logged.
func (s *Server) URL() string {
	address := s.listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d/", address.Port)
	}
	return "http://" + address.String() + "/"
}

// Serve answers requests until the context ends.
func (s *Server) Serve(ctx context.Context, handler http.Handler) error {
	server := &http.Server{
		Handler: Guard(s.options, handler), MaxHeaderBytes: maxHeaderBytes,
		ReadHeaderTimeout: headerTimeout, ReadTimeout: readTimeout, WriteTimeout: writeTimeout, IdleTimeout: idleTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(s.listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	// A browser may hold a connection on which it never asks anything.
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
