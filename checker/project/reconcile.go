package project

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"touba-ls/checker/source"
)

// reconcile makes the units and their seeds those that the buffers, the named
// files and the walks ask for.
func (w *Workspace) reconcile() {
	w.unsettled = false
	wanted := map[unitKey][]string{}
	want := func(path string) {
		home := w.roots.home(path)
		wanted[home] = append(wanted[home], path)
	}
	for path := range w.files {
		if w.open[path] || w.named[path] {
			want(path)
		}
	}
	for _, folder := range w.folders {
		for path := range folder.sources {
			want(path)
		}
		for _, root := range folder.projects {
			if key := (unitKey{root: root}); wanted[key] == nil {
				wanted[key] = []string{}
			}
		}
	}
	for key, u := range w.units {
		if wanted[key] == nil {
			w.drop(u)
		}
	}
	for key, seeds := range wanted {
		u := w.unit(key)
		if !u.Loose() {
			seeds = slices.AppendSeq(seeds, maps.Keys(u.sources.sources))
			u.sources.seeded = u.sources.seeded || u.sources.walked && len(w.unread) == 0
		}
		u.reseed(seeds)
	}
	if len(w.unread) == 0 {
		for path := range w.files {
			w.release(path)
		}
	}
}

func (u *Unit) reseed(paths []string) {
	before := u.seeds
	u.seeds = make(map[string]bool, len(paths))
	slices.Sort(paths)
	u.seed(slices.Compact(paths)...)
	for path := range before {
		if !u.seeds[path] {
			u.modules[path].SetEntry(false)
		}
	}
	u.collectedAt = 0
}

func (w *Workspace) drop(u *Unit) {
	for path := range u.modules {
		u.forget(path)
	}
	u.staleProblems()
	delete(w.units, u.key)
}

// release forgets a file that nothing holds, unless it is waiting to be made a member.
func (w *Workspace) release(path string) {
	if f := w.files[path]; len(f.units) == 0 && !w.open[path] && !w.unsettled {
		delete(w.files, path)
	}
}

// Refresh takes in a change on disk: a file or a folder at path may have been
// created, changed or deleted.
func (w *Workspace) Refresh(path string) {
	if !filepath.IsAbs(path) {
		return
	}
	if f := w.files[path]; f != nil {
		w.refreshSource(path, f)
		return
	}
	name := filepath.Base(path)
	if w.roots.changedUnder(path) {
		w.reset()
	} else if !isMarker(name) && !strings.HasSuffix(name, source.Extension) && !w.isFolder(path) {
		return
	}
	w.generation++
	w.importsMayResolve()
	w.walkAgain(path)
	for known := range w.files {
		if !w.open[known] && source.Within(known, path) {
			w.unread[known] = true
		}
	}
}

func (w *Workspace) refreshSource(path string, f *file) {
	if w.open[path] {
		if !w.walkedTo(path) {
			w.walkAgain(path) // It may just have been saved for the first time.
		}
		return
	}
	w.generation++
	w.stale[path] = true
	// An import may have loaded a new file before any walk found it.
	seeded := slices.ContainsFunc(f.units, func(u *Unit) bool { return u.seeds[path] })
	if w.store(path, readSource(path, f.tree)); w.files[path] == nil || !seeded {
		w.walkAgain(path)
	}
}

func (w *Workspace) walkedTo(path string) bool {
	return slices.ContainsFunc(w.listings(), func(l *listing) bool { return l.sources[path] })
}

// isFolder reports whether path is a folder, or was one that we knew.
func (w *Workspace) isFolder(path string) bool {
	if info, err := os.Stat(path); err == nil {
		return info.IsDir()
	}
	return slices.ContainsFunc(w.Dirs(), func(dir string) bool { return source.Within(dir, path) })
}

func (w *Workspace) walkAgain(path string) {
	for _, l := range w.listings() {
		if l.walked && (source.Within(path, l.dir) || source.Within(l.dir, path)) {
			l.walked = false
			w.generation++
		}
	}
}

// reset starts again from the roots, and keeps only the parsed texts.
func (w *Workspace) reset() {
	for _, u := range w.units {
		w.drop(u)
	}
	w.roots, w.unsettled = newRoots(), true
	for dir := range w.folders {
		w.folders[dir] = &listing{dir: dir}
	}
	for path := range w.open {
		w.unit(w.roots.home(path)).seed(path)
	}
}
