package project

import (
	"maps"
	"slices"

	"touba-ls/checker/diag"
)

// sweep goes round a program's modules after an edit that may have affected any.
// The next such edit lets it go on from where it is, so that no module waits for ever.
type sweep struct {
	// version is that of the flows when the sweep last began.
	version    int
	next, left int
}

// notePointers arranges for path to be stale once the lines of a note's file shift.
func (w *Workspace) notePointers(path string, notes []diag.Note) {
	for _, note := range notes {
		if file, _ := note.Resolve(); file.Path != path {
			if w.pointers[file.Path] == nil {
				w.pointers[file.Path] = map[string]bool{}
			}
			w.pointers[file.Path][path] = true
		}
	}
}

// Stale takes the paths whose diagnostics may have changed since the last call;
// that of an edited buffer need not be among them. Where that is all of a program, it
// gives the open files and leaves the rest to NextSwept. Closed files wait until
// loading is done, so that each is checked once, with the whole program.
func (w *Workspace) Stale() []string {
	for _, u := range w.units {
		u.settle()
		for _, m := range u.Flow.Touched() {
			w.stale[m.Path()] = true
		}
		if version := u.Flow.Version(); u.sweep.version != version {
			u.sweep.version, u.sweep.left = version, len(u.modules)
			for path := range w.open {
				if u.modules[path] != nil {
					w.stale[path] = true
				}
			}
			u.staleProblems()
		}
	}
	if len(w.stale) == 0 {
		return nil
	}
	paths := slices.Collect(maps.Keys(w.stale))
	if w.busy() {
		paths = slices.DeleteFunc(paths, func(path string) bool { return !w.open[path] })
	}
	for _, path := range paths {
		delete(w.stale, path)
	}
	if len(w.stale) == 0 {
		w.stale = map[string]bool{} // A map that once held every file stays slow to range over.
	}
	return paths
}

// Sweeping reports whether NextSwept has more to go through.
func (w *Workspace) Sweeping() bool {
	for _, u := range w.units {
		if u.sweep.left > 0 {
			return true
		}
	}
	return false
}

// NextSwept takes a closed file that Stale has left out. There is none once all have been taken.
func (w *Workspace) NextSwept() (path string, found bool) {
	for _, u := range w.units {
		for modules := u.Program.Modules(); u.sweep.left > 0; {
			if u.sweep.left--; len(modules) == 0 {
				continue
			}
			u.sweep.next = (u.sweep.next + 1) % len(modules)
			if path = modules[u.sweep.next].Path(); !w.open[path] {
				return path, true
			}
		}
	}
	return "", false
}

func (u *Unit) staleProblems() {
	for _, p := range u.Packages {
		file, _ := p.entry.Resolve()
		u.workspace.stale[file.Path] = true
	}
	for _, e := range u.exporters {
		u.workspace.stale[e.file.Path] = true
	}
	for _, problem := range u.problems {
		file, _ := problem.Resolve()
		u.workspace.stale[file.Path] = true
	}
}
