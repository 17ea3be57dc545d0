//go:build e2e

package e2e

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	psnet "github.com/shirou/gopsutil/v4/net"
)

const (
	s3AccessKey = "placegate"
	s3SecretKey = "correct-horse-battery"
	// Anyone may read picturesBucket. All else needs a signature.
	placesBucket   = "places"
	picturesBucket = "pictures"
)

// freePorts returns distinct ports of the loopback interface that nothing listens on.
func freePorts(t *testing.T, count int) (ports []string) {
	t.Helper()
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		defer listener.Close()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

// startDaemon runs a server until the test ends, when none of its connections may lead off this machine.
func startDaemon(t *testing.T, server *exec.Cmd, ready func() error) {
	t.Helper()
	var log bytes.Buffer
	server.Stdout, server.Stderr = &log, &log
	check(t, server.Start())
	t.Cleanup(func() {
		connections, err := psnet.ConnectionsPid("inet", int32(server.Process.Pid))
		if err != nil {
			t.Error(err)
		}
		for _, connection := range connections {
			if !net.ParseIP(connection.Laddr.IP).IsLoopback() {
				t.Errorf("%s has a socket off loopback: %v", server.Path, connection)
			}
		}
		// Neither call's error says anything of a server that is meant to die.
		_, _ = server.Process.Kill(), server.Wait()
		if t.Failed() {
			t.Logf("%s ended its log with:\n%s", server.Path, log.Bytes()[max(0, log.Len()-2000):])
		}
	})
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(100 * time.Millisecond) {
		if err := ready(); err == nil {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("%s did not start: %v", server.Path, err)
		}
	}
}

func dialable(network, address string) func() error {
	return func() error {
		connection, err := net.Dial(network, address)
		if err != nil {
			return err
		}
		return connection.Close()
	}
}

// seaweed is an S3-compatible server of a test's own, which checks signatures.
type seaweed struct {
	url string
	*minio.Client
}

func startSeaweed(t *testing.T) *seaweed {
	t.Helper()
	if _, err := exec.LookPath("weed"); err != nil {
		t.Fatalf("install SeaweedFS, as .ci/install does with `micromamba create -p DIR -c conda-forge seaweedfs`: %v", err)
	}
	dir := t.TempDir()
	identities := fmt.Sprintf(`{"identities": [
		{"name": "placegate", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin"]},
		{"name": "anonymous", "actions": ["Read:%s"]}]}`, s3AccessKey, s3SecretKey, picturesBucket)
	check(t, os.WriteFile(filepath.Join(dir, "identities.json"), []byte(identities), 0o600))
	args := []string{
		"-logtostderr", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.peers=none",
		"-master.volumeSizeLimitMB=16", "-volume.max=50", "-volume.minFreeSpace=0", "-filer.localSocket=filer.sock",
		"-s3", "-s3.config=identities.json", "-s3.port.iceberg=0", "-s3.localSocket=s3.sock",
	}
	ports := freePorts(t, 8)
	for i, service := range []string{"s3", "master", "volume", "filer"} {
		args = append(args, "-"+service+".port="+ports[2*i], "-"+service+".port.grpc="+ports[2*i+1])
		// No flag moves this socket, and a killed server leaves it.
		t.Cleanup(func() { os.Remove(fmt.Sprintf("/tmp/seaweedfs-%s-grpc-%s.sock", service, ports[2*i+1])) })
	}
	server := exec.Command("weed", args...)
	// With no home and no AWS variables, it finds no settings but these.
	server.Dir, server.Env = dir, []string{"HOME=" + dir, "AWS_EC2_METADATA_DISABLED=true"}

	address := "127.0.0.1:" + ports[0]
	client, err := minio.New(address, &minio.Options{Creds: credentials.NewStaticV4(s3AccessKey, s3SecretKey, ""), Region: "us-east-1"})
	check(t, err)
	startDaemon(t, server, dialable("tcp", address))
	for _, bucket := range []string{placesBucket, picturesBucket} {
		check(t, client.MakeBucket(t.Context(), bucket, minio.MakeBucketOptions{}))
	}
	return &seaweed{url: "http://" + address, Client: client}
}

func (s *seaweed) names(t *testing.T, bucket, prefix string) (names []string) {
	t.Helper()
	for object := range s.ListObjectsIter(t.Context(), bucket, minio.ListObjectsOptions{Prefix: prefix, Recursive: true}) {
		check(t, object.Err)
		names = append(names, object.Key)
	}
	return names
}

// wordPress is a site of a test's own. It has a user of each role, named after it.
type wordPress struct {
	url       string
	passwords map[string]string
}

func startWordPress(t *testing.T) *wordPress {
	t.Helper()
	code := cmp.Or(os.Getenv("PLACEGATE_TEST_WORDPRESS"), "/usr/share/wordpress")
	if _, err := os.Stat(filepath.Join(code, "wp-settings.php")); err != nil {
		t.Fatalf("install Debian's wordpress, or unpack it as .ci/install does and set PLACEGATE_TEST_WORDPRESS: %v", err)
	}
	// TMPDIR may be too long for a socket's path. The folder is closed to other users, so the database needs no accounts.
	dir, err := os.MkdirTemp("/tmp", "placegate-wp")
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	socket := filepath.Join(dir, "mariadb.sock")
	args := []string{
		"--no-defaults", "--datadir=" + dir, "--socket=" + socket, "--skip-networking", "--skip-grant-tables",
		"--innodb-flush-log-at-trx-commit=0", "--innodb-log-file-size=8M", "--innodb-file-per-table=0",
	}
	if os.Getuid() == 0 {
		args = append(args, "--user=root")
	}
	database, err := exec.LookPath("mariadbd")
	if err != nil {
		// Debian keeps it off most users' PATH.
		database = "/usr/sbin/mariadbd"
	}
	startDaemon(t, exec.Command(database, args...), dialable("unix", socket))

	address := "127.0.0.1:" + freePorts(t, 1)[0]
	site := &wordPress{url: "http://" + address}
	scripts, err := filepath.Abs("testdata/wordpress")
	check(t, err)
	php := func(args ...string) *exec.Cmd {
		command := exec.Command("php", append([]string{"-d", "allow_url_fopen=0"}, args...)...)
		command.Dir, command.Env = dir, []string{"WORDPRESS_DIR=" + code, "WORDPRESS_SOCKET=" + socket, "WORDPRESS_HOME=" + site.url}
		return command
	}
	if output, err := php(filepath.Join(scripts, "install.php")).Output(); err != nil || json.Unmarshal(output, &site.passwords) != nil {
		t.Fatalf("installing WordPress, which needs php-cli and php-mysql: %v\n%s", err, output)
	}
	startDaemon(t, php("-S", address, filepath.Join(scripts, "router.php")), dialable("tcp", address))
	return site
}

// call uses the REST API as the site's editor. A route may end in parameters, each after an ampersand.
func (w *wordPress) call(t *testing.T, method, route, body string, into any) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, w.url+"/?rest_route=/wp/v2/"+route, bytes.NewBufferString(body))
	check(t, err)
	request.SetBasicAuth("editor", w.passwords["editor"])
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	var reply json.RawMessage
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode >= http.StatusMultipleChoices {
		t.Fatalf("%s %s: %s %s %v", method, route, response.Status, reply, err)
	}
	if into != nil {
		check(t, json.Unmarshal(reply, into))
	}
}
