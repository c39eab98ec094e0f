package project

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"touba-ls/checker/project/config"
	"touba-ls/checker/source"
)

// The most that one walk takes in.
const (
	MaxFolders = 50_000
	maxSources = 100_000
)

// listing is a folder that is walked for sources.
type listing struct {
	dir string
	// project is set on a project's `src`, where every folder counts.
	project bool
	// walked is cleared when the disk changes; seeded is set once a walk's files are members.
	walked, seeded bool
	found
}

// found is the result of a walk.
type found struct {
	sources map[string]bool
	// projects are the roots met. The walk does not enter them.
	projects []string
	dirs     []string
	// skipped holds why a folder was left out.
	skipped map[string]string
}

// walk follows no link below dir, so it meets no loop and no file twice.
func walk(dir string, project bool) found {
	result := found{sources: map[string]bool{}, skipped: map[string]string{}}
	if err := source.RefusePrivate(dir); err != nil {
		result.skipped[dir] = source.Reason(err)
		return result
	}
	for pending := []string{dir}; len(pending) > 0; pending = pending[1:] {
		current := pending[0]
		if len(result.dirs) >= MaxFolders || len(result.sources) >= maxSources {
			result.skipped[dir] = fmt.Sprintf("the search stopped at its limit of %d folders or %d sources", MaxFolders, maxSources)
			break
		}
		entries, err := os.ReadDir(current)
		if err != nil {
			if !absent(err) {
				result.skipped[current] = source.Reason(err)
			}
			continue
		}
		result.dirs = append(result.dirs, current)
		if !project && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return isMarker(entry.Name()) }) {
			result.projects = append(result.projects, current)
			continue
		}
		for _, entry := range entries {
			switch name := entry.Name(); {
			case entry.IsDir() && (project || !ignored(name)) && !source.Private(filepath.Join(current, name)):
				pending = append(pending, filepath.Join(current, name))
			case entry.Type().IsRegular() && strings.HasSuffix(name, source.Extension):
				result.sources[filepath.Join(current, name)] = true
			}
		}
	}
	return result
}

func isMarker(name string) bool { return name == config.ProjectFile || name == config.PackageFile }

// ignored reports whether a folder is hidden, or holds another tool's dependencies.
func ignored(name string) bool {
	switch name {
	case "node_modules", "vendor", "venv", "site-packages", "__pycache__":
		return true
	}
	return strings.HasPrefix(name, ".")
}

// listings returns the folders and the projects' sources.
func (w *Workspace) listings() []*listing {
	var all []*listing
	for _, u := range w.units {
		if !u.Loose() {
			all = append(all, u.sources)
		}
	}
	for _, folder := range w.folders {
		all = append(all, folder)
	}
	return all
}

// listed reports whether a walk has found a source, so that it stays when it is closed.
func (w *Workspace) listed(path string) bool {
	project := w.roots.home(path).root
	for _, folder := range w.folders {
		if folder.sources[path] {
			return true
		}
		if u := w.units[unitKey{root: project}]; u != nil && u.sources.sources[path] && slices.Contains(folder.projects, project) {
			return true
		}
	}
	return false
}

// Dirs returns the folders in which a change on disk can matter.
func (w *Workspace) Dirs() []string {
	var dirs []string
	for _, l := range w.listings() {
		dirs = append(dirs, l.dirs...)
	}
	for _, u := range w.units {
		dirs = append(dirs, u.authorityDirs...)
		dirs = u.appendAwaited(dirs)
	}
	for path := range w.files {
		if filepath.IsAbs(path) {
			dirs = append(dirs, filepath.Dir(path))
		}
	}
	for path, file := range w.roots.configs {
		if file.exists() && !errors.Is(file.err, source.ErrPrivate) {
			dirs = append(dirs, filepath.Dir(path))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// appendAwaited adds the folders down to where a missing package or the import of
// a loose file would appear, since no walk finds them.
func (u *Unit) appendAwaited(dirs []string) []string {
	downTo := func(top, path string) {
		for dir := filepath.Dir(path); source.Within(dir, top) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	for _, path := range u.missingPackages {
		downTo(u.Root, path)
	}
	if u.Loose() {
		for _, m := range u.modules {
			for _, name := range u.needs(m) {
				for _, dir := range u.searched {
					downTo(dir, modulePath(dir, name))
				}
			}
		}
	}
	return dirs
}
