package project

import (
	"maps"
	"path/filepath"
	"slices"

	"touba-ls/checker/authority"
	"touba-ls/checker/flow"
	"touba-ls/checker/parallel"
	"touba-ls/checker/project/config"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Unit is one program: a project, or the loose files that find their imports from
// one folder. It holds its seeds, and all that they import.
type Unit struct {
	*Layout
	Program *types.Program
	Flow    *flow.Analysis

	// Authority is what the project's manifest, its fragments and the packages say.
	Authority *authority.Authority

	workspace *Workspace
	key       unitKey
	// searched holds the folders in which a module's name is a path.
	searched []string
	modules  map[string]*types.Module
	seeds    map[string]bool
	// sources lists a project's own files. It is nil for loose files.
	sources *listing

	// authorityDirs are the folders in which a manifest or a fragment may appear.
	authorityDirs []string

	reaches reaches
	texts   map[*types.Module]*texts

	// unfollowed holds the modules whose imports may not all be loaded; followAll stands for every one.
	unfollowed []*types.Module
	followAll  bool
	// asked is set once any module's diagnostics have been.
	asked bool
	// collectedAt is the program's graph version when it was last rid of strays.
	collectedAt int
	sweep       sweep
	// staleOnAnyEdit holds the paths whose diagnostics rest on whether other modules have errors.
	staleOnAnyEdit map[string]bool
}

func newUnit(w *Workspace, key unitKey) *Unit {
	u := &Unit{
		Layout: w.roots.layout(key.root), workspace: w, key: key, followAll: true,
		modules: map[string]*types.Module{}, seeds: map[string]bool{}, texts: map[*types.Module]*texts{},
		staleOnAnyEdit: map[string]bool{},
	}
	u.Program = types.NewProgram(u.find)
	u.Program.Batch = w.batch
	u.readAuthority()
	for _, p := range u.Packages {
		w.roots.readContexts(p)
	}
	u.Flow = flow.New(u.Program, u.effect)
	if key.root != "" {
		u.searched = append(u.searched, filepath.Join(key.root, sourceFolder))
	}
	for _, p := range u.Packages {
		u.searched = append(u.searched, filepath.Join(p.Root, sourceFolder))
	}
	if !u.Loose() {
		u.sources = &listing{dir: u.searched[0], project: true}
	} else if filepath.IsAbs(key.loose) && !slices.Contains(u.searched, key.loose) {
		u.searched = append(u.searched, key.loose)
	}
	return u
}

// Loose reports whether the unit's files are outside the sources of any project.
func (u *Unit) Loose() bool { return u.key.loose != "" }

// seed makes members in their own right of those paths that have been read.
func (u *Unit) seed(paths ...string) {
	u.add(paths)
	for _, path := range paths {
		if m := u.modules[path]; m != nil {
			u.seeds[path] = true
			m.SetEntry(m.Package == nil)
		}
	}
}

// add makes members of those paths that have been read. None may come twice.
func (u *Unit) add(paths []string) {
	var trees []*syntax.File
	for _, path := range paths {
		if f := u.workspace.files[path]; f != nil && u.modules[path] == nil {
			trees, f.units = append(trees, f.tree), append(f.units, u)
		}
	}
	for _, m := range u.Program.Add(trees, u.borderOf) {
		u.modules[m.Path()], u.unfollowed, u.texts[m] = m, append(u.unfollowed, m), &texts{}
	}
}

func (u *Unit) borderOf(path string) *types.Package {
	if p := u.packageOf(path); p != nil {
		return &p.border
	}
	return nil
}

func (u *Unit) update(path string, tree *syntax.File) {
	m, graph := u.modules[path], u.Program.GraphVersion()
	name := m.Name
	u.Flow.Edited(m.Update(tree))
	maps.Copy(u.workspace.stale, u.staleOnAnyEdit)
	clear(u.staleOnAnyEdit)
	if m.Package != nil {
		u.sweep.version = 0 // Its texts are reported on the imports of other files.
	}
	if u.Program.GraphVersion() != graph || u.loading() {
		u.unfollowed = append(u.unfollowed, m)
	}
	u.followAll = u.followAll || m.Name != name
}

func (u *Unit) remove(path string) {
	u.Program.Remove(u.modules[path])
	u.forget(path)
	u.followAll = true
}

func (u *Unit) forget(path string) {
	delete(u.texts, u.modules[path])
	delete(u.modules, path)
	delete(u.seeds, path)
	f := u.workspace.files[path]
	f.units = slices.DeleteFunc(f.units, func(other *Unit) bool { return other == u })
	u.workspace.stale[path] = true
}

// loading reports whether some of a project's own sources may not be members yet.
func (u *Unit) loading() bool { return !u.Loose() && !u.sources.seeded }

// settle loads what the members import, and drops what nothing imports any more.
func (u *Unit) settle() {
	if u.followAll {
		u.followAll, u.unfollowed = false, slices.Collect(maps.Values(u.modules))
		u.load(u.exportedPaths())
	}
	for len(u.unfollowed) > 0 {
		var paths []string
		batch := u.unfollowed
		u.unfollowed = nil
		for _, m := range batch {
			paths = u.appendLacking(paths, m)
		}
		u.load(paths)
		if u.loading() && slices.ContainsFunc(batch, u.lacksModule) {
			// Any of the project's files may declare that module.
			u.workspace.loadNow(u)
		}
	}
	if graph := u.Program.GraphVersion(); u.collectedAt != graph && len(u.modules) > len(u.seeds) && !u.loading() {
		u.collect()
	}
	u.collectedAt = u.Program.GraphVersion()
}

// exportedPaths returns the files of the modules that packages export from, which Touba always loads.
func (u *Unit) exportedPaths() (paths []string) {
	if u.Loose() {
		return nil
	}
	for _, p := range u.Packages {
		for reference := range p.Config.Exports {
			_, module, _ := config.SplitReference(reference)
			paths = append(paths, modulePath(filepath.Join(p.Root, sourceFolder), module))
		}
	}
	return paths
}

// needs returns the names of the modules that m cannot be judged without.
func (u *Unit) needs(m *types.Module) []string { return m.ImportedNames(u.loading()) }

// appendLacking adds the files in which Touba would look for what m imports.
func (u *Unit) appendLacking(paths []string, m *types.Module) []string {
	for _, name := range u.needs(m) {
		if u.Loose() || len(u.Program.Named(name)) == 0 {
			for _, dir := range u.searched {
				paths = append(paths, modulePath(dir, name))
			}
		}
	}
	return paths
}

func (u *Unit) lacksModule(m *types.Module) bool {
	return slices.ContainsFunc(u.needs(m), func(name string) bool { return len(u.Program.Named(name)) == 0 })
}

// load makes members of those paths that exist.
func (u *Unit) load(paths []string) {
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return u.modules[path] != nil })
	files := u.workspace.files
	trees := make([]*syntax.File, len(paths))
	parallel.For(len(paths), func(i int) {
		if files[paths[i]] == nil {
			trees[i] = readSource(paths[i], nil)
		}
	})
	for i, path := range paths {
		if trees[i] != nil {
			files[path] = &file{tree: trees[i]}
		}
	}
	u.add(paths)
}

// collect drops the members that no seed imports, directly or not.
func (u *Unit) collect() {
	kept := map[string]bool{}
	pending := slices.AppendSeq(u.exportedPaths(), maps.Keys(u.seeds))
	for len(pending) > 0 {
		path := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		m := u.modules[path]
		if m == nil || kept[path] {
			continue
		}
		kept[path] = true
		for _, line := range m.Imports() {
			if from := line.From(); from != nil && u.seeds[from.Path()] && !u.Loose() {
				continue
			}
			for _, dir := range u.searched {
				pending = append(pending, modulePath(dir, line.ModuleName()))
			}
		}
	}
	for path := range u.modules {
		if !kept[path] {
			u.Program.Remove(u.modules[path])
			u.forget(path)
			u.workspace.release(path)
		}
	}
}
