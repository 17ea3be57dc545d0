//go:build e2e && linux

package e2e

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/big"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/placegate/placegate/jobs/internal/newsroom/newsroomtest"
)

// noOwnNetwork is why the manual's tests skip on some machines.
const noOwnNetwork = "the manual is run only in a network namespace, which this machine does not allow"

// inOwnNetwork runs some of these tests in a new network namespace, from which no host can be reached, and whose ports are free.
func inOwnNetwork(t *testing.T, tests string, env ...string) {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	command := exec.CommandContext(t.Context(), self, "-test.v", "-test.run", tests)
	command.Env = append(os.Environ(), env...)
	command.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWNET}
	if uid, gid := os.Getuid(), os.Getgid(); uid != 0 {
		command.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWNET | syscall.CLONE_NEWUSER,
			UidMappings: []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}},
			AmbientCaps: []uintptr{unix.CAP_NET_ADMIN},
		}
	}
	output, err := command.CombinedOutput()
	switch {
	case command.ProcessState == nil:
		t.Skipf("%s: %v", noOwnNetwork, err)
	case err != nil || bytes.Contains(output, []byte("no tests to run")):
		t.Fatalf("%s", output)
	case bytes.Contains(output, []byte(noOwnNetwork)):
		t.Skip(noOwnNetwork)
	}
	t.Logf("%s", output)
}

// raiseLoopback brings up a new network's loopback, and refuses to go on in a network that has anything else up.
func raiseLoopback(t *testing.T) {
	t.Helper()
	interfaces, err := net.Interfaces()
	check(t, err)
	for _, device := range interfaces {
		if device.Flags&net.FlagUp != 0 {
			t.Fatalf("%s is up, so this is not a network of the test's own; unset %s", device.Name, worldVariable)
		}
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	check(t, err)
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	check(t, err)
	request.SetUint16(unix.IFF_UP)
	// AppArmor may grant a user namespace, but no rights within it.
	if err = unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request); errors.Is(err, os.ErrPermission) {
		t.Skip(noOwnNetwork)
	}
	check(t, err)
}

var listening = regexp.MustCompile(`(?m)^ *\d+: \w+:(\w{4}) \w+:0000 0A `)

func listeningPorts(t *testing.T) (ports []int) {
	t.Helper()
	sockets, err := sourceOf("/proc/self/net/tcp*")
	check(t, err)
	for _, found := range listening.FindAllStringSubmatch(sockets, -1) {
		port, err := strconv.ParseUint(found[1], 16, 16)
		check(t, err)
		ports = append(ports, int(port))
	}
	return ports
}

// standIns returns a mock for each host that the manual names.
func standIns(dir string) map[string]http.Handler {
	file := func(name string) http.HandlerFunc {
		return func(w http.ResponseWriter, request *http.Request) {
			http.ServeFile(w, request, filepath.Join(dir, name))
		}
	}
	geofabrik := http.NewServeMux()
	geofabrik.Handle("/index-v1-nogeom.json", file("geofabrik.json"))
	geofabrik.Handle("/europe/monaco-latest.osm.pbf", file("monaco-latest.osm.pbf"))

	newsroom, notes := http.NewServeMux(), new(newsroomtest.Newsroom)
	newsroom.HandleFunc("POST /api/v1/agents", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `{"token": %q}`, newsroomtest.Token)
	})
	newsroom.HandleFunc("/", func(w http.ResponseWriter, request *http.Request) {
		request.Header.Set("Authorization", "Bearer "+newsroomtest.Token)
		notes.ServeHTTP(w, request)
	})
	return map[string]http.Handler{
		"download.geofabrik.de": geofabrik,
		"overpass-api.de":       file("overpass.json"),
		"news.example":          newsroom,
	}
}

// serveInternet starts a proxy behind which lie the stand-ins and nothing else. It returns the variables that lead there.
func serveInternet(t *testing.T, dir string) []string {
	t.Helper()
	raiseLoopback(t)
	hosts := standIns(dir)
	certificate := selfSigned(t, slices.Collect(maps.Keys(hosts)))
	authority := filepath.Join(t.TempDir(), "authority.pem")
	check(t, os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Certificate[0]}), 0o600))

	servers := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		hosts[request.TLS.ServerName].ServeHTTP(w, request)
	}))
	servers.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}}
	servers.StartTLS()
	t.Cleanup(servers.Close)

	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if request.Method != http.MethodConnect || hosts[request.URL.Hostname()] == nil {
			http.Error(w, "the test has no stand-in for this host", http.StatusBadGateway)
			return
		}
		if client, _, err := http.NewResponseController(w).Hijack(); err == nil {
			fmt.Fprint(client, "HTTP/1.1 200 OK\r\n\r\n")
			relay(client, "tcp", servers.Listener.Addr().String())
		}
	}))
	t.Cleanup(proxy.Close)
	return []string{"HTTPS_PROXY=" + proxy.URL, "SSL_CERT_FILE=" + authority, "CURL_CA_BUNDLE=" + authority}
}

func selfSigned(t *testing.T, hosts []string) tls.Certificate {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), Subject: pkix.Name{CommonName: "the manual's test"}, DNSNames: hosts, NotAfter: time.Now().Add(time.Hour),
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	check(t, err)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key}
}

// relay joins a client to a server until either hangs up. A failure shows at the client.
func relay(client net.Conn, network, address string) {
	defer client.Close()
	server, err := net.Dial(network, address)
	if err != nil {
		return
	}
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, client)
	}()
	_, _ = io.Copy(client, server)
}

// servePostgres serves postgres://gis@localhost/gis, and returns its password.
func servePostgres(t *testing.T) string {
	t.Helper()
	server := startPostgres(t)
	admin := server.connect(t)
	admin.exec("CREATE ROLE gis LOGIN SUPERUSER PASSWORD '" + postgresPassword + "'")
	admin.exec("CREATE DATABASE gis OWNER gis")
	listener, err := net.Listen("tcp", "127.0.0.1:5432")
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go relay(client, "unix", filepath.Join(server.dir, ".s.PGSQL.5432"))
		}
	}()
	return postgresPassword
}
