package project

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/types"
)

var errNoSource = errors.New("not a " + source.Extension + " file")

// Selection is what a command line names, loaded with the programs that it is part of.
type Selection struct {
	Workspace *Workspace
	modules   []*types.Module
}

// Load is Workspace.Load for a command, whose programs keep nothing for an editor's features.
func Load(paths []string, progress func(done, total int)) (*Selection, error) {
	w := NewWorkspace()
	w.batch = true
	return w.Load(paths, progress)
}

// Load reads files, folders and projects into a new workspace. It calls progress,
// unless that is nil, with the number of sources read and known.
func (w *Workspace) Load(paths []string, progress func(done, total int)) (*Selection, error) {
	w.named = map[string]bool{}
	selected := map[string]bool{}
	for _, given := range paths {
		path, err := w.name(given)
		if err != nil {
			return nil, fmt.Errorf("%s: %s", given, source.Reason(err))
		}
		selected[path] = true
	}
	for job := w.NextJob(); job != nil; job = w.NextJob() {
		w.do(job)
		if progress != nil && job.listing == nil {
			progress(w.Progress())
		}
	}
	s := &Selection{w, w.modulesUnder(selected)}
	if len(s.modules) == 0 {
		return nil, fmt.Errorf("no %s file was found in %s", source.Extension, strings.Join(paths, ", "))
	}
	return s, nil
}

// name takes in one argument, and returns the path that it selects.
func (w *Workspace) name(given string) (string, error) {
	path, err := filepath.Abs(given)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(path)
	if err == nil {
		err = source.RefusePrivate(path)
	}
	switch {
	case err != nil:
		return "", err
	case info.IsDir():
		_, err = os.ReadDir(path)
		w.AddFolder(path)
		return path, err
	case isMarker(info.Name()):
		return w.name(filepath.Dir(path))
	case !strings.HasSuffix(path, source.Extension):
		return "", errNoSource
	}
	if _, _, err := ReadRaw(path, source.Extension); err != nil && !errors.Is(err, source.ErrTooLarge) {
		return "", err
	}
	w.named[path], w.unread[path] = true, true
	return path, nil
}

// Modules returns, in the order of their paths, the modules at or below the given
// paths, and all that they import: an error there fails their compilation too. A
// project's root stands for its whole program.
func (s *Selection) Modules() []*types.Module { return s.modules }

func (w *Workspace) modulesUnder(given map[string]bool) []*types.Module {
	covers := func(path string) bool {
		for ; !given[path]; path = filepath.Dir(path) {
			if path == filepath.Dir(path) {
				return false
			}
		}
		return true
	}
	selected := map[*types.Module]bool{}
	var pending []*types.Module
	for _, u := range w.Units() {
		whole := !u.Loose() && covers(u.Root)
		for path, m := range u.modules {
			if whole || covers(path) {
				pending = append(pending, m)
			}
		}
	}
	for ; len(pending) > 0; pending = pending[1:] {
		m := pending[0]
		if m == nil || selected[m] {
			continue
		}
		selected[m] = true
		for _, line := range m.Imports() {
			pending = append(pending, line.From())
			if line.From() == nil {
				pending = append(pending, w.UnitOf(m).misnamed(line.ModuleName()))
			}
		}
	}
	paths := make([]string, 0, len(selected))
	for m := range selected {
		paths = append(paths, m.Path())
	}
	slices.Sort(paths)
	var modules []*types.Module
	for _, path := range slices.Compact(paths) {
		modules = append(modules, w.Module(path))
	}
	return modules
}

// Diagnostics returns the problems of the selected modules and of their projects'
// files, sorted, hints included.
func (s *Selection) Diagnostics() []diag.Diagnostic {
	w := s.Workspace
	var all []diag.Diagnostic
	for _, u := range w.Units() {
		u.CheckAll()
		all = append(all, u.fileProblems()...)
	}
	for _, m := range s.Modules() {
		all = append(all, w.Diagnostics(m.Path())...)
	}
	for _, l := range w.listings() {
		for dir, why := range l.skipped {
			all = append(all, diag.Diagnostic{
				Location: diag.Location{Anchor: source.NewFile(dir, "")},
				Code:     diag.SourceUnreadable, Severity: diag.Error, Message: "not all of this folder was checked: " + why,
			})
		}
	}
	return diag.Sorted(all)
}

// EditableSources returns the sources that a path stands for, as Load would find
// them, spelt from that path. It refuses an installed package.
func EditableSources(given string) ([]string, error) {
	path, err := filepath.Abs(given)
	if err != nil {
		return nil, err
	}
	w := NewWorkspace()
	info, err := os.Stat(given)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %s", given, source.Reason(err))
	case !info.IsDir() && !strings.HasSuffix(path, source.Extension):
		return nil, fmt.Errorf("%s: %w", given, errNoSource)
	case info.IsDir() && w.ReadOnly(filepath.Join(path, source.Extension)) || w.ReadOnly(path):
		return nil, fmt.Errorf("%s is in an installed package, which any edit would break", given)
	case !info.IsDir():
		return []string{given}, nil
	}
	var paths []string
	walks := []found{walk(given, w.roots.project(path) != "" && w.roots.above(path) != path)}
	for i := 0; i < len(walks); i++ {
		for dir, why := range walks[i].skipped {
			return nil, fmt.Errorf("%s: %s", dir, why)
		}
		paths = slices.AppendSeq(paths, maps.Keys(walks[i].sources))
		for _, root := range walks[i].projects {
			if absolute, _ := filepath.Abs(root); w.roots.installedIn(absolute) == "" {
				walks = append(walks, walk(filepath.Join(root, sourceFolder), true))
			}
		}
	}
	return paths, nil
}
