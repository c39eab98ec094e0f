package server

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"go.lsp.dev/protocol"
	"go.uber.org/zap"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/trace"
)

// maxRefusalsShown bounds what a trace adds to a keystroke.
const maxRefusalsShown = 100

// traces holds the refusals of the latest run in each default store. Stores are
// read by one goroutine, without the lock, which exists only while there is work.
type traces struct {
	// stores has an entry for each folder that could hold one.
	stores  map[string]*traceStore
	due     pathQueue
	reading bool
}

type traceStore struct {
	// seen is the file as it was when last read. It is nil to force a read.
	seen fs.FileInfo
	run  *trace.Run
	// shown has the run's refusals by module, until they are cleared.
	shown map[string][]*trace.Fault
}

func init() {
	diskListeners = append(diskListeners, diskListener{(*server).traceDirs, (*server).traceChanged})
	diagnosticSources = append(diagnosticSources, (*server).refusals)
	commands["touba.clearTrace"] = (*server).clearTrace
}

// traceDirs follows the stores of the open folders, the projects and the loose files.
func (s *server) traceDirs() (dirs []string) {
	old := s.traces.stores
	s.traces.stores = map[string]*traceStore{}
	follow := func(home string) {
		if !filepath.IsAbs(home) || s.traces.stores[home] != nil {
			return
		}
		if s.traces.stores[home] = old[home]; old[home] == nil {
			s.traces.stores[home] = &traceStore{}
			s.queueTrace(home)
		}
		dirs = append(dirs, home, filepath.Dir(trace.StoreIn(home)))
	}
	for _, folder := range s.folders {
		follow(folder.path)
	}
	for _, unit := range s.workspace.Units() {
		if follow(unit.Root); unit.Root == "" {
			for _, module := range unit.Program.Modules() {
				follow(filepath.Dir(module.Path()))
			}
		}
	}
	return dirs
}

func (s *server) traceChanged(path string) {
	for home, store := range s.traces.stores {
		if file := trace.StoreIn(home); source.Within(file, path) {
			// A write can leave the size as it was, within one tick of the clock.
			if path == file {
				store.seen = nil
			}
			s.queueTrace(home)
		}
	}
}

func (s *server) queueTrace(home string) {
	s.traces.due.push(home)
	if !s.traces.reading {
		s.traces.reading = true
		go s.readTraces()
	}
}

func (s *server) readTraces() {
	for {
		var home string
		var store *traceStore
		var more bool
		s.locked(func() {
			home, more = s.traces.due.pop()
			s.traces.reading, store = more, s.traces.stores[home]
		})
		if !more {
			return
		}
		if store != nil {
			s.readTrace(store, trace.StoreIn(home))
		}
	}
}

func (s *server) readTrace(store *traceStore, path string) {
	defer s.survive("reading a trace", nil)
	now, err := os.Stat(path)
	changed := false
	// The file is noted before it is read, so a write meanwhile brings another read.
	s.locked(func() {
		if changed = err == nil && !unchanged(store.seen, now); err != nil {
			s.showRun(store, nil)
		}
		store.seen = now
	})
	if !changed {
		return
	}
	start := time.Now()
	run, err := latestRun(s.ctx, path)
	s.locked(func() {
		if errors.Is(err, trace.ErrBusy) {
			s.traceChanged(path)
			return
		}
		if err != nil && now.Size() > 0 {
			s.log.Warn("cannot read the trace store", zap.Error(err))
		}
		s.showRun(store, run)
	})
	// A live run writes all the time: leave it the store, and the editor the processor.
	select {
	case <-time.After(min(50*time.Millisecond+3*time.Since(start), 2*time.Second)):
	case <-s.ctx.Done():
	}
}

func unchanged(before, now fs.FileInfo) bool {
	return before != nil && os.SameFile(before, now) && before.Size() == now.Size() && before.ModTime().Equal(now.ModTime())
}

// latestRun returns nil for a store that has no run.
func latestRun(ctx context.Context, path string) (*trace.Run, error) {
	opened, err := trace.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer opened.Close()
	if len(opened.Runs) == 0 {
		return nil, nil
	}
	run, err := opened.Run(opened.Runs[0].ID)
	if err == nil {
		run.Calls = nil // not shown here, and most of the memory
	}
	return run, err
}

// showRun leaves cleared refusals hidden for as long as the run is the same.
func (s *server) showRun(store *traceStore, run *trace.Run) {
	if reflect.DeepEqual(store.run, run) {
		return
	}
	s.markRefusals(store)
	store.run, store.shown = run, map[string][]*trace.Fault{}
	for _, refusal := range orZero(run).Refusals {
		if module := refusal.Module(); len(store.shown[module]) < maxRefusalsShown {
			store.shown[module] = append(store.shown[module], refusal)
		}
	}
	s.markRefusals(store)
	s.settle()
}

func (s *server) markRefusals(store *traceStore) {
	for _, unit := range s.workspace.Units() {
		for name := range store.shown {
			for _, module := range unit.Program.Named(name) {
				s.markStale(module.Path())
			}
		}
	}
}

func (s *server) clearTrace([]protocol.LSPAny) (any, error) {
	for _, store := range s.traces.stores {
		s.markRefusals(store)
		store.shown = nil
	}
	s.settle()
	return nil, nil
}

// refusals finds each in the present text, so an edit needs no other bookkeeping.
func (s *server) refusals(path string) (list []diag.Diagnostic) {
	module := s.workspace.Module(path)
	if module == nil {
		return nil
	}
	store := s.traces.of(path, s.workspace.UnitOf(module).Root)
	if store == nil || len(store.shown[module.Name]) == 0 {
		return nil
	}
	find := store.run.Finder(module.Program.Named)
	for _, refusal := range store.shown[module.Name] {
		if d, found := store.run.Diagnostic(refusal, find); found {
			if file, _ := d.Resolve(); file.Path == path {
				list = append(list, d)
			}
		}
	}
	return list
}

// of returns the store of a source's project or, if it is loose, the nearest one that has a run.
func (t *traces) of(path, root string) *traceStore {
	if root != "" {
		return t.stores[root]
	}
	for dir := filepath.Dir(path); dir != path; path, dir = dir, filepath.Dir(dir) {
		if store := t.stores[dir]; store != nil && store.run != nil {
			return store
		}
	}
	return nil
}
