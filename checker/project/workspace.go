// Package project decides which files make up a program, reads them, and keeps
// them current as buffers and the disk change. It is the only owner of changing
// state, and knows nothing of LSP or terminals.
package project

import (
	"maps"
	"path/filepath"
	"slices"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Workspace holds the open buffers and the folders of one editor or one command.
// It is not safe for concurrent use.
type Workspace struct {
	files   map[string]*file
	units   map[unitKey]*Unit
	folders map[string]*listing
	// open holds the buffers, and named the files that a command line names.
	open, named map[string]bool
	roots       *roots
	// batch is set if no editor will ask about the programs.
	batch bool

	// unread holds the sources that a job is to read, for the first time or again.
	unread map[string]bool
	// unsettled is set when the jobs' results have yet to be put into the units.
	unsettled bool
	// generation counts the changes on disk, so that a job can tell it was overtaken.
	generation int
	read       int
	notices    []string

	stale map[string]bool
	// pointers holds, for a file, those whose diagnostics have a location in it.
	pointers map[string]map[string]bool
}

// file is the one current text of a path, shared by all the units that hold it.
type file struct {
	tree  *syntax.File
	units []*Unit
}

// NewWorkspace returns a workspace with no file and no folder.
func NewWorkspace() *Workspace {
	return &Workspace{
		files: map[string]*file{}, units: map[unitKey]*Unit{}, folders: map[string]*listing{},
		open: map[string]bool{}, roots: newRoots(), unread: map[string]bool{},
		stale: map[string]bool{}, pointers: map[string]map[string]bool{},
	}
}

// SetText opens or edits a buffer, which wins over the disk until it is closed. A
// path that is not absolute names a buffer with no file.
func (w *Workspace) SetText(text *source.File) {
	path := text.Path
	var old *syntax.File
	if f := w.files[path]; f != nil {
		old = f.tree
	}
	w.store(path, parse(old, text))
	if !w.open[path] {
		w.open[path] = true
		w.unit(w.roots.home(path)).seed(path)
		// Other programs may have been waiting to import it.
		for _, u := range w.units {
			u.settle()
		}
	}
}

// Close lets the disk count again for a path.
func (w *Workspace) Close(path string) {
	if !w.open[path] {
		return
	}
	delete(w.open, path)
	w.generation++
	w.stale[path] = true
	w.store(path, readSource(path, w.files[path].tree))
	if !w.listed(path) {
		w.reconcile()
	}
}

// AddFolder takes in the projects and the loose files under dir, through later jobs.
func (w *Workspace) AddFolder(dir string) {
	if w.folders[dir] == nil {
		w.folders[dir] = &listing{dir: dir}
	}
}

// RemoveFolder undoes AddFolder. What the open buffers need stays.
func (w *Workspace) RemoveFolder(dir string) {
	delete(w.folders, dir)
	w.reconcile()
}

// Module returns a path's module in the program that it belongs to, or nil.
func (w *Workspace) Module(path string) *types.Module {
	if modules := w.Modules(path); len(modules) > 0 {
		return modules[0]
	}
	return nil
}

// Modules returns a path's module in each program that holds it, its own first. A
// package being written, say, is also in the applications that register it.
func (w *Workspace) Modules(path string) []*types.Module {
	var modules []*types.Module
	for _, u := range w.holders(path) {
		modules = append(modules, u.modules[path])
	}
	return modules
}

// holders returns the units that hold a path, settled, its own first.
func (w *Workspace) holders(path string) []*Unit {
	f := w.files[path]
	if f == nil {
		return nil
	}
	for _, u := range slices.Clone(f.units) {
		u.settle()
	}
	if len(f.units) > 1 {
		home := w.roots.home(path)
		slices.SortFunc(f.units, func(a, b *Unit) int {
			switch home {
			case a.key:
				return -1
			case b.key:
				return 1
			}
			return a.key.compare(b.key)
		})
	}
	return f.units
}

// Units returns the programs, with all their imports loaded, in a stable order.
func (w *Workspace) Units() []*Unit {
	units := slices.SortedFunc(maps.Values(w.units), func(a, b *Unit) int { return a.key.compare(b.key) })
	for _, u := range units {
		u.settle()
	}
	return units
}

// UnitOf returns the unit whose program holds a module.
func (w *Workspace) UnitOf(m *types.Module) *Unit {
	for _, u := range w.files[m.Path()].units {
		if u.Program == m.Program {
			return u
		}
	}
	return nil
}

// ReadOnly reports whether a path is in an installed package, where any edit
// would break the whole project.
func (w *Workspace) ReadOnly(path string) bool {
	return filepath.IsAbs(path) && w.roots.installedIn(w.roots.above(filepath.Dir(path))) != ""
}

// store makes tree the text of a path, or forgets the path if tree is nil.
func (w *Workspace) store(path string, tree *syntax.File) {
	f := w.files[path]
	switch {
	case f == nil && tree == nil || f != nil && f.tree == tree:
		return
	case f == nil:
		w.files[path] = &file{tree: tree}
		w.importsMayResolve()
	case tree == nil:
		for _, u := range slices.Clone(f.units) {
			u.remove(path)
		}
		delete(w.files, path)
	default:
		f.tree = tree
		for _, u := range f.units {
			u.update(path, tree)
		}
	}
	maps.Copy(w.stale, w.pointers[path])
	delete(w.pointers, path)
}

// importsMayResolve has each unit look again for the modules that it lacks.
func (w *Workspace) importsMayResolve() {
	for _, u := range w.units {
		u.followAll = true
	}
}

func (w *Workspace) unit(key unitKey) *Unit {
	if w.units[key] == nil {
		w.units[key] = newUnit(w, key)
	}
	return w.units[key]
}
