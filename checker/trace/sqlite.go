package trace

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/ncruces/go-sqlite3"
)

// While we read, the runtime cannot write, and a run that cannot write its trace
// stops. So each read takes one small batch, and is cut off long before the
// runtime's patience of about 15 s ends.
const (
	batchRows  = 256
	batchBytes = 1 << 20
	readTime   = 4 * time.Second
	// maxValueSize is well above the runtime's default of 1 MiB for an event.
	maxValueSize = 16 << 20

	sqliteHeaderSize = 100
)

// ErrBusy means that a writer kept the store locked; a later try may succeed.
var ErrBusy = errors.New("the trace store is locked by a running program; try again")

var (
	errForeignDatabase = errors.New("a SQLite database, but not a Touba trace store")
	errNewStorage      = errors.New("the store is in another format than `touba-trace-storage-v1`, the one that this touba-ls reads")
	errWAL             = errors.New("not a trace store as Touba writes it: it is in WAL mode, where reading creates files; " +
		"`PRAGMA journal_mode=DELETE` converts it")
	errDamaged = errors.New("the trace store is damaged: SQLite cannot read it")
)

func isSQLite(head []byte) bool { return bytes.HasPrefix(head, []byte("SQLite format 3\x00")) }

// database is a read-only connection that holds no lock between two calls.
type database struct {
	conn *sqlite3.Conn
	ctx  context.Context
}

func openDatabase(ctx context.Context, path string, head []byte) (*database, error) {
	const readVersion, wal = 19, 2
	switch {
	case len(head) < sqliteHeaderSize:
		return nil, errDamaged
	case head[readVersion] == wal:
		return nil, errWAL
	}
	// SQLite opens these itself, and would block on a FIFO or follow a link.
	for _, suffix := range []string{"-journal", "-wal"} {
		if info, err := os.Lstat(path + suffix); err == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("its `%s` file is not a regular file", suffix)
		} else if err == nil && suffix == "-wal" && info.Size() > 0 {
			return nil, errWAL
		}
	}
	// An absolute path cannot be taken for a URI or for `:memory:`.
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READONLY)
	if err != nil {
		return nil, explainSQLite(err)
	}
	db := &database{conn, ctx}
	conn.Limit(sqlite3.LIMIT_LENGTH, maxValueSize)
	if err := errors.Join(conn.BusyTimeout(readTime-time.Second), db.briefly(func() error {
		return conn.Exec(`PRAGMA trusted_schema = OFF; PRAGMA temp_store = MEMORY`)
	})); err != nil {
		_ = conn.Close()
		return nil, err
	}
	return db, nil
}

func (db *database) Close() error { return db.conn.Close() }

// briefly runs one read under the time limit.
func (db *database) briefly(read func() error) error {
	ctx, cancel := context.WithTimeout(db.ctx, readTime)
	defer cancel()
	defer db.conn.SetInterrupt(db.conn.SetInterrupt(ctx))
	if err := read(); err != nil {
		return cmp.Or(db.ctx.Err(), explainSQLite(err))
	}
	return nil
}

// query runs a statement for as long as each returns true, and then unlocks the store.
func (db *database) query(sql string, bind func(*sqlite3.Stmt) error, each func(*sqlite3.Stmt) bool) error {
	return db.briefly(func() error {
		stmt, _, err := db.conn.Prepare(sql)
		if err != nil {
			return err
		}
		err = bind(stmt)
		for more := err == nil; more; {
			more = stmt.Step() && each(stmt)
		}
		return errors.Join(err, stmt.Err(), stmt.Close())
	})
}

// text returns the first value of a query, or "" if it has none.
func (db *database) text(sql string) (value string, err error) {
	err = db.query(sql, func(*sqlite3.Stmt) error { return nil }, func(row *sqlite3.Stmt) bool {
		value = row.ColumnText(0)
		return false
	})
	return value, err
}

// scan reads a query's rows in batches. The query is ordered by its first column,
// and resumes above ?1; args follow. Only take, which copies a row and returns its
// size, runs while the store is locked.
func scan[Row any](db *database, sql string, args []string, take func(*sqlite3.Stmt) (Row, int), use func(Row)) error {
	after := int64(math.MinInt64)
	bind := func(stmt *sqlite3.Stmt) error {
		err := stmt.BindInt64(1, after)
		for i, arg := range args {
			err = errors.Join(err, stmt.BindText(i+2, arg))
		}
		return err
	}
	for full := true; full; {
		var batch []Row
		total, before := 0, after
		full = false
		err := db.query(sql, bind, func(stmt *sqlite3.Stmt) bool {
			after = stmt.ColumnInt64(0)
			row, size := take(stmt)
			batch, total = append(batch, row), total+size
			full = len(batch) >= batchRows || total >= batchBytes
			return !full
		})
		if err != nil {
			return err
		}
		if full && after <= before {
			return errDamaged
		}
		for _, row := range batch {
			use(row)
		}
	}
	return nil
}

// explainSQLite replaces SQLite's error, which can quote the file.
func explainSQLite(err error) error {
	switch {
	case errors.Is(err, sqlite3.BUSY):
		return ErrBusy
	case errors.Is(err, sqlite3.READONLY):
		return errors.New("a write to the trace store was interrupted; the next run of Touba repairs it")
	case errors.Is(err, sqlite3.INTERRUPT):
		return fmt.Errorf("a read of the trace store was stopped after %v, so as not to block a running program", readTime)
	case errors.Is(err, sqlite3.TOOBIG):
		return fmt.Errorf("the trace store holds an event above the limit of %d MiB", maxValueSize>>20)
	case errors.Is(err, sqlite3.CANTOPEN):
		return errors.New("SQLite cannot open the trace store")
	case errors.Is(err, sqlite3.ERROR):
		return errForeignDatabase
	}
	return errDamaged
}
