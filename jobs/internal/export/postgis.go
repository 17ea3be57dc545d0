package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"
)

// loadsTable lists the tables of the last load. No other table is ever emptied or dropped.
const loadsTable = "placegate_tables"

// errCommitUnknown reports the one failure after which the database may have changed.
var errCommitUnknown = errors.New("the commit got no answer; " + loadsTable + " names the release that the database has")

// Load replaces the previous load in a schema with the tables, in one transaction.
//
// It deletes and copies rows rather than swapping or truncating tables. That alone keeps the old rows for a reader
// with an older snapshot, makes no reader wait, and leaves users' views, grants and indexes in place.
func (e *Export) Load(ctx context.Context, database Database) (exported []Exported, err error) {
	defer func() { err = database.redact(err) }()
	connection, err := pgx.ConnectConfig(ctx, database.config)
	if err != nil {
		return nil, err
	}
	// Closing the connection rolls back what was not committed.
	defer connection.Close(context.WithoutCancel(ctx))
	// Whatever the server's default, a load that waited for another must see what that one left.
	tx, err := connection.BeginTx(ctx, pgx.TxOptions{IsoLevel: pgx.ReadCommitted})
	if err != nil {
		return nil, err
	}
	l := &load{Export: e, tx: tx, schema: database.schema}
	if exported, err = l.run(ctx); err != nil {
		// An interrupt shows up as a closed connection.
		return nil, fmt.Errorf("%w; the database is as it was", cmp.Or(ctx.Err(), withDetail(err)))
	}
	// An interrupt must not cut off the answer to a commit that has been sent.
	err = tx.Commit(context.WithoutCancel(ctx))
	if err != nil && !errors.As(err, new(*pgconn.PgError)) {
		return nil, fmt.Errorf("%w: %w", errCommitUnknown, err)
	}
	return exported, withDetail(err)
}

// withDetail adds what the server said besides its message, such as the view that depends on a table.
func withDetail(err error) error {
	if fault, ok := errors.AsType[*pgconn.PgError](err); ok && fault.Detail != "" {
		return fmt.Errorf("%w: %s", err, strings.TrimSuffix(fault.Detail, "."))
	}
	return err
}

// load is a transaction in progress.
type load struct {
	*Export
	tx     pgx.Tx
	schema string
	// geometryType is the quoted name of PostGIS's type, which may lie outside the search path.
	geometryType string
}

func (l *load) name(table string) string {
	return pgx.Identifier{l.schema, table}.Sanitize()
}

func (l *load) exec(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		if _, err := l.tx.Exec(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

func (l *load) texts(ctx context.Context, query string, arguments ...any) ([]string, error) {
	rows, err := l.tx.Query(ctx, query, arguments...)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

func (l *load) run(ctx context.Context) ([]Exported, error) {
	if _, err := l.tx.Exec(ctx, "SELECT pg_advisory_xact_lock(hashtext('placegate'), hashtext($1))", l.schema); err != nil {
		return nil, err
	}
	if err := l.findPostGIS(ctx); err != nil {
		return nil, fmt.Errorf("the database needs the extension postgis, which a superuser can create once it is installed: %w", err)
	}
	previous, err := l.takePreviousLoad(ctx)
	if err != nil {
		return nil, fmt.Errorf("preparing the schema %s: %w", l.schema, err)
	}
	exported := make([]Exported, len(l.tables))
	for i, t := range l.tables {
		exported[i] = t.exported(l.schema + "." + t.name)
		if err := l.replace(ctx, t, previous[t.name], &exported[i]); err != nil {
			return nil, fmt.Errorf("loading %s: %w", exported[i].To, err)
		}
		delete(previous, t.name)
	}
	// Dropping locks readers out, so it comes last.
	for _, name := range sortedKeys(previous) {
		if err := l.exec(ctx, "DROP TABLE IF EXISTS "+l.name(name)); err != nil {
			return nil, fmt.Errorf("dropping %s.%s, which the previous load had and this one lacks: %w", l.schema, name, err)
		}
	}
	return exported, nil
}

func (l *load) findPostGIS(ctx context.Context) error {
	if err := l.exec(ctx, "CREATE EXTENSION IF NOT EXISTS postgis"); err != nil {
		return err
	}
	var oid uint32
	err := l.tx.QueryRow(ctx, `SELECT t.oid, t.typnamespace::regnamespace::text || '.geometry'
		FROM pg_type t JOIN pg_extension e ON e.extnamespace = t.typnamespace
		WHERE e.extname = 'postgis' AND t.typname = 'geometry'`).Scan(&oid, &l.geometryType)
	l.tx.Conn().TypeMap().RegisterType(&pgtype.Type{Name: "geometry", OID: oid, Codec: pgtype.ByteaCodec{}})
	return err
}

// takePreviousLoad empties the list of loaded tables, making it if need be, and returns what it held.
func (l *load) takePreviousLoad(ctx context.Context) (map[string]bool, error) {
	// IF NOT EXISTS would ask for the right to create even where there is nothing to create.
	var hasSchema, hasList bool
	err := l.tx.QueryRow(ctx, "SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = $1), to_regclass($2) IS NOT NULL",
		l.schema, l.name(loadsTable)).Scan(&hasSchema, &hasList)
	if err == nil && !hasSchema {
		err = l.exec(ctx, "CREATE SCHEMA "+pgx.Identifier{l.schema}.Sanitize())
	}
	if err == nil && !hasList {
		err = l.exec(ctx, "CREATE TABLE "+l.name(loadsTable)+` (name text PRIMARY KEY, description text, release text NOT NULL,
			as_of date NOT NULL, rows bigint NOT NULL, attribution text, licences text[] NOT NULL)`)
	}
	if err != nil {
		return nil, err
	}
	names, err := l.texts(ctx, "DELETE FROM "+l.name(loadsTable)+" RETURNING name")
	previous := map[string]bool{}
	for _, name := range names {
		previous[name] = true
	}
	return previous, err
}

func (l *load) replace(ctx context.Context, t *table, ours bool, counts *Exported) error {
	existing, err := l.texts(ctx,
		"SELECT attname::text FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped", l.name(t.name))
	if err != nil {
		return err
	}
	if len(existing) > 0 && !ours {
		return errors.New("a table of that name is there, and no load made it; choose another schema with --schema")
	}
	before, after := l.statements(t, existing)
	if err := l.exec(ctx, before...); err != nil {
		return err
	}
	if err := l.copyTable(ctx, t, counts); err != nil {
		return err
	}
	if err := l.exec(ctx, after...); err != nil {
		return err
	}
	_, err = l.tx.Exec(ctx, "INSERT INTO "+l.name(loadsTable)+" VALUES ($1, nullif($2, ''), $3, $4::text::date, $5, nullif($6, ''), $7)",
		t.name, t.description, l.manifest.Release, l.manifest.AsOf, counts.Rows, t.attribution(), t.licences)
	return err
}
