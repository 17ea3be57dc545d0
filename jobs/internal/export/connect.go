package export

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	connectTimeout = 30 * time.Second
	// maxNameBytes is the length at which PostgreSQL silently cuts a name.
	maxNameBytes = 63
)

// errAddress quotes nothing, because there is no telling which part of a malformed address is the password.
var errAddress = errors.New("the database must be a URL such as postgres://user@host/name or settings such as 'host=... dbname=...', " +
	"and any file that it names must be readable; in a URL, percent-encode the password, or put it in PGPASSWORD")

// Database is a schema of a PostgreSQL database.
type Database struct {
	config *pgx.ConnConfig
	schema string
}

// ParseDatabase reads a connection string as libpq does, with the PG variables and the password file for what it leaves out.
func ParseDatabase(address, schema string) (Database, error) {
	if schema == "" || len(schema) > maxNameBytes || strings.Contains(schema, "://") {
		return Database{}, fmt.Errorf("a schema is a name of 1 to %d bytes", maxNameBytes)
	}
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return Database{}, errAddress
	}
	// A password with a bare @, / or ? spills into these, which errors do quote.
	spills := append(slices.Collect(maps.Keys(config.RuntimeParams)), config.Host, config.Database)
	for _, fallback := range config.Fallbacks {
		spills = append(spills, fallback.Host)
	}
	if strings.Contains(strings.Join(spills, ""), "@") {
		return Database{}, errAddress
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectTimeout
	}
	config.RuntimeParams["client_encoding"] = "UTF8"
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "placegate"
	}
	return Database{config: config, schema: schema}, nil
}

// redactedError is an error whose text lacks the password.
type redactedError struct {
	text  string
	cause error
}

func (e redactedError) Error() string { return e.text }
func (e redactedError) Unwrap() error { return e.cause }

// redact is for a password that is also something that errors name, such as the user.
func (d Database) redact(err error) error {
	password := d.config.Password
	if err == nil || password == "" {
		return err
	}
	const mask = "xxxxx"
	return redactedError{strings.NewReplacer(password, mask, url.QueryEscape(password), mask).Replace(err.Error()), err}
}
