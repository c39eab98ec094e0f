package trace

import (
	"path/filepath"
	"testing"

	"github.com/ncruces/go-sqlite3"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/trace/tracetest"
)

func TestLockIsHeldOnlyWhileABatchIsCopied(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rows.sqlite")
	tracetest.Exec(t, path, `CREATE TABLE t AS WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 600) SELECT i FROM n`)
	writer := tracetest.Connect(t, path)
	defer writer.Close()
	if err := writer.BusyTimeout(0); err != nil {
		t.Fatal(err)
	}
	writable := func() bool { return writer.Exec(`BEGIN EXCLUSIVE; COMMIT`) == nil }

	db, err := openDatabase(t.Context(), path, []byte(checkertest.Read(t, path)))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	taken, used := 0, 0
	err = scan(db, `SELECT rowid FROM t WHERE rowid > ?1 ORDER BY rowid`, nil,
		func(row *sqlite3.Stmt) (int, int) {
			if taken++; taken-used > batchRows || writable() {
				t.Fatalf("row %d was read in too long a batch, or with no lock", taken)
			}
			return row.ColumnInt(0), 1
		},
		func(row int) {
			if used++; row != used || !writable() {
				t.Fatalf("row %d came as number %d, or under a lock", row, used)
			}
		})
	if err != nil || used != 600 {
		t.Errorf("read %d rows: %v", used, err)
	}
}
