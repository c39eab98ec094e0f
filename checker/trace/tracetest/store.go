package tracetest

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ncruces/go-sqlite3"

	"touba-ls/checker/checkertest"
)

const schema = `
CREATE TABLE IF NOT EXISTS touba_trace_storage (singleton INTEGER PRIMARY KEY, format TEXT, bytes INTEGER);
INSERT OR IGNORE INTO touba_trace_storage VALUES (1, 'touba-trace-storage-v1', 0);
CREATE TABLE IF NOT EXISTS touba_trace_segments (id TEXT PRIMARY KEY, run_id TEXT, header TEXT, header_hash TEXT,
	start_index INTEGER, event_count INTEGER, bytes INTEGER, closed INTEGER);
CREATE TABLE IF NOT EXISTS touba_trace_events (segment_id TEXT, sequence_index INTEGER, event_id TEXT, kind TEXT,
	body TEXT, digest TEXT, PRIMARY KEY (segment_id, sequence_index));`

// Connect opens a database for writing, and creates it if need be.
func Connect(tb testing.TB, path string) *sqlite3.Conn {
	tb.Helper()
	checkertest.Must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	conn, err := sqlite3.Open(path)
	checkertest.Must(tb, err)
	checkertest.Must(tb, conn.BusyTimeout(5*time.Second))
	checkertest.Must(tb, conn.Exec(`PRAGMA synchronous = OFF`))
	return conn
}

// Append adds segments to the store at path, in one transaction.
func Append(tb testing.TB, path string, segments ...*Segment) {
	tb.Helper()
	conn := Connect(tb, path)
	defer conn.Close()
	checkertest.Must(tb, conn.Exec(`BEGIN IMMEDIATE;`+schema))
	addSegment := prepare(tb, conn, `INSERT INTO touba_trace_segments (id, run_id, header) VALUES (hex(randomblob(16)), ?, ?)`)
	defer addSegment.Close()
	addEvent := prepare(tb, conn, `INSERT INTO touba_trace_events (segment_id, sequence_index, body)
		SELECT id, ?, ? FROM touba_trace_segments ORDER BY rowid DESC LIMIT 1`)
	defer addEvent.Close()
	for _, segment := range segments {
		checkertest.Must(tb,
			errors.Join(addSegment.BindText(1, segment.RunID), addSegment.BindText(2, JSON(segment.Header())), addSegment.Exec()))
		for index, event := range segment.Events {
			checkertest.Must(tb, errors.Join(addEvent.BindInt(1, index), addEvent.BindText(2, JSON(event)), addEvent.Exec()))
		}
	}
	checkertest.Must(tb, conn.Exec(`COMMIT`))
}

// Exec runs SQL on the database at path.
func Exec(tb testing.TB, path, sql string) {
	tb.Helper()
	conn := Connect(tb, path)
	defer conn.Close()
	checkertest.Must(tb, conn.Exec(sql))
}

func prepare(tb testing.TB, conn *sqlite3.Conn, sql string) *sqlite3.Stmt {
	tb.Helper()
	stmt, _, err := conn.Prepare(sql)
	checkertest.Must(tb, err)
	return stmt
}
