package index

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// migrationLock is held to the end of the transaction. Its number spells "aidr".
const migrationLock = `SELECT pg_advisory_xact_lock(1634296946)`

var postgresWords = strings.NewReplacer("{key}", "BIGINT PRIMARY KEY", "{bytes}", "BYTEA", "{clustered}", "",
	"{list}", "json_array_elements_text(CAST(CAST($1 AS TEXT) AS JSON))", "{then}", "JOIN")

// OpenPostgres opens the index in the database at url, creating its tables if need be.
func OpenPostgres(ctx context.Context, url string) (*Index, error) {
	settings, err := pgx.ParseConfig(url)
	if err != nil { // its text may hold the password
		return nil, errors.New("the index's URL cannot be read; write it like postgres://aidr@db.example.com:5432/aidr, with special characters percent-encoded")
	}
	settings.ConnectTimeout = cmp.Or(settings.ConnectTimeout, 10*time.Second)
	settings.RuntimeParams["application_name"] = cmp.Or(settings.RuntimeParams["application_name"], "aidr")
	// Writers take turns on the cursor's row, so one that was cut off must not hold it for long.
	limitIdle := stdlib.OptionAfterConnect(func(ctx context.Context, c *pgx.Conn) error {
		_, err := c.Exec(ctx, `SET idle_in_transaction_session_timeout = '30s'`)
		return err
	})
	read, write := stdlib.OpenDB(*settings), stdlib.OpenDB(*settings, limitIdle)
	read.SetMaxOpenConns(6)
	read.SetMaxIdleConns(6)
	write.SetMaxOpenConns(2)
	x, err := open(ctx, read, write, migrationLock, postgresWords)
	if err != nil {
		return nil, fmt.Errorf("open the index in PostgreSQL at %s:%d: %w", settings.Host, settings.Port, err)
	}
	return x, nil
}
