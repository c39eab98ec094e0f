package trace_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/trace"
	tt "touba-ls/checker/trace/tracetest"
)

const refusedMail = `Answer(Screen SendMail:refused Apologise)
	admitted Screen x1 []
	refused SecretReadGrantMissing SendMail x1 [grant_missing secret MAIL_KEY] line 35 handled by Apologise`

func write(t testing.TB, text string) string {
	return filepath.Join(checkertest.Write(t, checkertest.Files{"trace": text}), "trace")
}

func newStore(t testing.TB, segments ...*tt.Segment) string {
	path := filepath.Join(t.TempDir(), "a ?#%20é", "traces.sqlite")
	tt.Append(t, path, segments...)
	return path
}

func TestEveryFormGivesTheSameRun(t *testing.T) {
	segment := tt.RefusedMail("r1", 0, "SecretReadGrantMissing")
	document := tt.JSON(segment.Document())
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(document)
	for name, path := range map[string]string{
		"store":    newStore(t, segment),
		"document": write(t, document),
		"BOM":      write(t, "\uFEFF\r\n"+document+"\r\n"),
		"UTF-16":   write(t, utf16),
		"result":   write(t, `{"status": "success", "result": {"events": 1}, "messages": ["\ud800"], "trace": `+document+`}`),
		"page":     write(t, tt.JSON(tt.Object{"header": segment.Header(), "events": segment.Events, "next": nil, "done": true})),
	} {
		t.Run(name, func(t *testing.T) {
			run := open(t, path)
			if len(run.Notes) > 0 || run.Status != trace.Success || run.Time.Format("15:04") != "09:00" {
				t.Errorf("got %+v, %q", run.Summary, run.Notes)
			}
			wantOutline(t, run, refusedMail)
		})
	}
}

func TestPartialTracesSaySo(t *testing.T) {
	segment := tt.RefusedMail("r1", 0, "SecretReadGrantMissing")
	run := decode(t, tt.Object{"header": segment.Header(), "events": segment.Events[6:], "done": true})
	if len(run.Refusals) != 1 || !slices.Equal(run.Notes, []string{"this is one page of a longer trace"}) {
		t.Errorf("got %q and %s", run.Notes, outline(run))
	}

	path := newStore(t, segment)
	tt.Exec(t, path, `UPDATE touba_trace_events SET body = '{"kind' WHERE sequence_index = 1`)
	run = open(t, path)
	if !slices.Equal(run.Notes, []string{"damaged events were skipped: 1"}) {
		t.Errorf("got %q", run.Notes)
	}
	wantOutline(t, run, refusedMail)
}

func TestRunsAndSegmentsAreOrderedByTime(t *testing.T) {
	paused, top := tt.Start("resumed", main, 1)
	top.Call(fetch, line(5)).Admit().Return()
	resumed, top := tt.Start("resumed", main, 30)
	top.Call(store, line(9)).Admit().Return()
	running, _ := tt.Start("running", main, 10)
	segments := []*tt.Segment{resumed.End("success", "completed"), running, paused.End("stopped", "human_approval_pending")}
	// More runs than one read takes.
	for i := range 300 {
		old, _ := tt.Start(fmt.Sprint("old", i), main, -i)
		segments = append(segments, old.End("failure", "DivisionByZero"))
	}
	opened, err := trace.Open(t.Context(), newStore(t, segments...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, run := range opened.Runs {
		got = append(got, fmt.Sprint(run.ID, " ", run.Status, " ", run.Reason, " ", run.Segments))
	}
	want := []string{"resumed success completed 2", "running unfinished  1", "old0 failure DivisionByZero 1"}
	if len(got) != 302 || !slices.Equal(got[:3], want) {
		t.Errorf("got %d runs, from %q", len(got), got[:3])
	}
	if _, err := opened.Run("absent"); err == nil {
		t.Error("an unknown run was found")
	}
	wantOutline(t, latest(t, opened, nil), "Main(Fetch Store)\nadmitted Fetch x1 []\nadmitted Store x1 []")
}

func longRun(id string, calls int) *tt.Segment {
	segment, top := tt.Start(id, main, 0)
	for range calls {
		top.Call(fetch, line(5)).Admit().Return()
	}
	return segment.End("success", "completed")
}

func TestReadingLeavesNoMark(t *testing.T) {
	path := newStore(t, longRun("r1", 200))
	before := checkertest.Read(t, path)
	wantOutline(t, open(t, path), "Main(Fetch*200)\nadmitted Fetch x200 []")
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 || checkertest.Read(t, path) != before {
		t.Errorf("the store or its folder changed: %v", files)
	}
}

func TestReadingBesideAWriter(t *testing.T) {
	path := newStore(t, longRun("long", 200))
	done := make(chan struct{})
	go func() {
		defer close(done)
		for i := range 20 {
			tt.Append(t, path, tt.RefusedMail(fmt.Sprint("r", i), -1, "SecretNotResolved"))
		}
	}()
	defer func() { <-done }()
	for writing := true; writing; {
		select {
		case <-done:
			writing = false
		default:
		}
		wantOutline(t, open(t, path), "Main(Fetch*200)\nadmitted Fetch x200 []")
	}
}

func TestBadFilesGetAClearMessage(t *testing.T) {
	altered := func(sql string) string {
		path := newStore(t, tt.Tainted())
		tt.Exec(t, path, sql)
		return path
	}
	whole := checkertest.Read(t, newStore(t, tt.Tainted()))
	for _, test := range []struct{ path, want string }{
		{write(t, ""), "is empty"},
		{write(t, tt.Marker), "not a Touba trace"},
		{write(t, `{"name": "`+tt.Marker+`"}`), "not a Touba trace"},
		{write(t, `{"trace": "`+tt.Marker+`"}`), "not a Touba trace"},
		{write(t, `{"trace_protocol_version": "touba-trace-`+tt.Marker+`"}`), "another format"},
		{write(t, `{"trace_protocol_version": "touba-trace-v1"}`), "no list of `events`"},
		{write(t, `{"`+tt.Marker+`": [`), "cut short"},
		{write(t, "{\n\""+tt.Marker+"\": "+tt.Marker+"}"), "not valid JSON at line 2"},
		{write(t, whole[:50]), "damaged"},
		{write(t, whole[:len(whole)/2]), "damaged"},
		{altered(`PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = 'CREATE ` + tt.Marker + `' WHERE type = 'table'`), "damaged"},
		{altered(`DROP TABLE touba_trace_storage`), "not a Touba trace store"},
		{altered(`ALTER TABLE touba_trace_events DROP COLUMN body`), "not a Touba trace store"},
		{altered(`DROP TABLE touba_trace_storage; CREATE VIEW touba_trace_storage AS SELECT 'touba-trace-storage-v1' AS format`), "not a Touba trace store"},
		{altered(`UPDATE touba_trace_storage SET format = '` + tt.Marker + `'`), "another format"},
		{altered(`PRAGMA journal_mode = WAL`), "WAL mode"},
		{t.TempDir(), "not a regular file"},
		{filepath.Join(checkertest.Write(t, checkertest.Files{".env": tt.Marker}), ".env"), "never opens"},
	} {
		_, err := trace.Open(t.Context(), test.path)
		if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), tt.Marker) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add([]byte(tt.JSON(tt.Tainted().Document())))
	f.Add([]byte(tt.JSON(tt.Object{"trace": tt.RefusedMail("r1", 0, "SecretNotResolved").Document()})))
	f.Add([]byte(checkertest.Read(f, newStore(f, tt.RefusedMail("r1", 0, "SecretNotResolved")))))
	f.Fuzz(func(t *testing.T, data []byte) {
		opened, err := trace.Open(t.Context(), write(t, string(data)))
		if err != nil {
			return
		}
		defer opened.Close()
		for _, summary := range opened.Runs {
			if run, err := opened.Run(summary.ID); err == nil {
				outline(run)
				if shown := []byte(tt.JSON(run)); bytes.ContainsFunc(shown, func(r rune) bool { return r == '\\' || r > '~' }) {
					t.Errorf("a field has no shape: %s", shown)
				}
			}
		}
	})
}

// FuzzReplay shuffles and repeats real events, which mutating bytes rarely does.
func FuzzReplay(f *testing.F) {
	segment, top := tt.Start("r1", main, 0)
	agent := top.Branch("x").Call(clerk, line(5)).Enter()
	agent.Branch("y").Choose(fetch).Admit().Return()
	agent.Fail("authority", "AgentCapabilityNotAllowed")
	top.Emit("parallel_branch_completed", nil)
	pool := slices.Concat(segment.Events, tt.Tainted().Events)
	f.Add([]byte("any order of the events must give a run, and show no private text"))
	f.Fuzz(func(t *testing.T, picks []byte) {
		shuffled := tt.Segment{RunID: "r1", Entry: main, Events: []tt.Object{}}
		for _, pick := range picks {
			shuffled.Events = append(shuffled.Events, pool[int(pick)%len(pool)])
		}
		run := decode(t, shuffled.Document())
		if shown := outline(run) + tt.JSON(run); strings.Contains(shown, tt.Marker) {
			t.Errorf("private text is shown: %s", shown)
		}
	})
}

func BenchmarkRun(b *testing.B) {
	path := newStore(b, longRun("r1", 3000))
	b.ReportAllocs()
	for b.Loop() {
		open(b, path)
	}
}
