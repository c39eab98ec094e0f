package trace

import (
	"cmp"
	"context"

	"slices"

	"github.com/go-json-experiment/json"
	"github.com/ncruces/go-sqlite3"
)

// store is the origin of a trace in SQLite.
type store struct {
	*database
	// segments has the ids of each run's segments, oldest first.
	segments map[string][]string
}

// segment is a stretch of a run between two pauses.
type segment struct {
	Summary
	id  string
	row int64
}

func openStore(ctx context.Context, path string, head []byte) (*Trace, error) {
	db, err := openDatabase(ctx, path, head)
	if err != nil {
		return nil, err
	}
	s := &store{database: db, segments: map[string][]string{}}
	runs, err := s.list()
	if err != nil {
		_ = db.Close()
		return nil, err
	}
	return &Trace{Runs: runs, origin: s}, nil
}

func (s *store) checkFormat() error {
	// A view under one of these names could run for ever.
	tables, err := s.text(`SELECT count(*) FROM sqlite_schema WHERE type = 'table'
		AND name IN ('touba_trace_storage', 'touba_trace_segments', 'touba_trace_events')`)
	if err != nil {
		return err
	}
	if tables != "3" {
		return errForeignDatabase
	}
	format, err := s.text(`SELECT format FROM touba_trace_storage LIMIT 1`)
	if err == nil && format != "touba-trace-storage-v1" {
		return errNewStorage
	}
	return err
}

// list returns the runs, latest first. The store has no time of its own, so it
// reads the last event of each segment.
func (s *store) list() ([]Summary, error) {
	if err := s.checkFormat(); err != nil {
		return nil, err
	}
	var segments []segment
	err := scan(s.database, `SELECT rowid, header,
			(SELECT body FROM touba_trace_events WHERE segment_id = s.id ORDER BY sequence_index DESC LIMIT 1),
			id, run_id
		FROM touba_trace_segments s WHERE rowid > ?1 ORDER BY rowid`, nil,
		func(row *sqlite3.Stmt) (segmentRow, int) {
			r := segmentRow{row.ColumnInt64(0), row.ColumnBlob(1, nil), row.ColumnBlob(2, nil), row.ColumnText(3), row.ColumnText(4)}
			return r, len(r.header) + len(r.lastEvent)
		},
		func(row segmentRow) { segments = append(segments, row.segment()) })
	if err != nil {
		return nil, err
	}
	slices.SortFunc(segments, func(a, b segment) int {
		return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(b.row, a.row))
	})

	var runs []Summary
	for _, segment := range segments {
		if s.segments[segment.ID] == nil {
			runs = append(runs, segment.Summary)
		}
		s.segments[segment.ID] = append(s.segments[segment.ID], segment.id)
	}
	for i, run := range runs {
		slices.Reverse(s.segments[run.ID])
		runs[i].Segments = len(s.segments[run.ID])
	}
	return runs, nil
}

type segmentRow struct {
	row               int64
	header, lastEvent []byte
	id, runID         string
}

func (r segmentRow) segment() segment {
	// A damaged header costs only the name of the entry.
	var head header
	_ = json.Unmarshal(r.header, &head, tolerant())
	summary := newSummary(r.runID, &head)
	if last := decodeEvent(r.lastEvent); last != nil {
		summary.advance(last)
	}
	return segment{summary, r.id, r.row}
}

func (s *store) run(summary Summary) (*Run, error) {
	replay := newReplay(summary)
	for _, id := range s.segments[summary.ID] {
		err := scan(s.database, `SELECT sequence_index, body FROM touba_trace_events
			WHERE sequence_index > ?1 AND segment_id = ?2 ORDER BY sequence_index`, []string{id},
			func(row *sqlite3.Stmt) ([]byte, int) {
				body := row.ColumnBlob(1, nil)
				return body, len(body)
			}, replay.read)
		if err != nil {
			return nil, err
		}
	}
	return replay.finish(), nil
}
