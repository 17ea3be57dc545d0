//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

const postgresPassword = "correct-horse"

// postgres is a server of a test's own. It listens only on a socket in its own folder.
type postgres struct {
	dir string
}

func postgresProgram(t *testing.T, name string) string {
	t.Helper()
	// Debian keeps the server's programs off the PATH.
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + name); len(found) > 0 {
		return found[len(found)-1]
	}
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("install postgresql and postgresql-postgis: %v", err)
	}
	return path
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serverAccount gives a folder to nobody if we are root, as whom PostgreSQL does not run.
func serverAccount(t *testing.T, dir string) *syscall.SysProcAttr {
	t.Helper()
	if os.Getuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	check(t, err)
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	check(t, os.Chown(dir, uid, gid))
	return &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}
}

func startPostgres(t *testing.T) *postgres {
	t.Helper()
	// TMPDIR may be too long for a socket's path, or closed to the server's account.
	dir, err := os.MkdirTemp("/tmp", "placegate-pg")
	check(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	account := serverAccount(t, dir)
	command := func(name string, args ...string) *exec.Cmd {
		command := exec.Command(postgresProgram(t, name), append([]string{"-D", "data"}, args...)...)
		command.Dir, command.SysProcAttr = dir, account
		return command
	}
	passwordFile := filepath.Join(dir, "password")
	check(t, os.WriteFile(passwordFile, []byte(postgresPassword), 0o600))
	check(t, os.Chmod(passwordFile, 0o644))
	initdb := command("initdb", "--username=admin", "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale", "--no-sync")
	if output, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	server := command("postgres", "-k", dir, "-p", "5432", "-c", "listen_addresses=", "-c", "fsync=off", "-c", "jit=off")
	server.Stderr = t.Output()
	check(t, server.Start())
	t.Cleanup(func() {
		check(t, server.Process.Signal(os.Interrupt))
		check(t, server.Wait())
	})

	p := &postgres{dir}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		connection, err := pgx.Connect(t.Context(), p.address("admin", postgresPassword))
		if err == nil {
			check(t, connection.Close(t.Context()))
			return p
		}
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}
}

func (p *postgres) address(role, password string) string {
	return fmt.Sprintf("postgres://%s:%s@/postgres?port=5432&host=%s", role, password, p.dir)
}

// load returns the arguments that load a release into the server.
func (p *postgres) load(release string, more ...string) []string {
	return append([]string{"export", "postgis", "-C", filepath.Dir(release), "--database", p.address("admin", postgresPassword)}, more...)
}

// session is a connection that fails its test on any error.
type session struct {
	t *testing.T
	*pgx.Conn
}

func (p *postgres) connect(t *testing.T) session {
	t.Helper()
	connection, err := pgx.Connect(t.Context(), p.address("admin", postgresPassword))
	check(t, err)
	t.Cleanup(func() { connection.Close(context.Background()) })
	return session{t, connection}
}

func (s session) exec(sql string) {
	s.t.Helper()
	_, err := s.Exec(s.t.Context(), sql)
	check(s.t, err)
}

func (s session) count(from string, args ...any) (n int64) {
	s.t.Helper()
	check(s.t, s.QueryRow(s.t.Context(), "SELECT count(*) FROM "+from, args...).Scan(&n))
	return n
}

func (s session) texts(sql string) []string {
	s.t.Helper()
	rows, err := s.Query(s.t.Context(), sql)
	check(s.t, err)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	check(s.t, err)
	return texts
}
