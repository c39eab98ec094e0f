package trace

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/types"
)

const storeFolder = ".touba"

// StoreIn returns the path of the default store of a project, or of a folder of loose files.
func StoreIn(dir string) string { return filepath.Join(dir, storeFolder, "traces.sqlite") }

// Resolve returns the trace that a path means. A folder or a source means the
// nearest default store, no higher than the root of its project.
func Resolve(given string) (string, error) {
	info, err := os.Stat(given)
	if err != nil {
		return "", err
	}
	if !info.IsDir() && filepath.Ext(given) != source.Extension {
		return given, nil
	}
	start, err := filepath.Abs(given)
	if err != nil {
		return "", err
	}
	if !info.IsDir() {
		start = filepath.Dir(start)
	}
	root := project.RootOf(start)
	for dir := start; ; dir = filepath.Dir(dir) {
		if _, err := os.Lstat(StoreIn(dir)); !errors.Is(err, fs.ErrNotExist) {
			return StoreIn(dir), nil
		}
		if dir == root || dir == filepath.Dir(dir) {
			return "", fmt.Errorf("no %s was found for %s; run the program first, or name a JSON trace", StoreIn(""), start)
		}
	}
}

// Finder returns nil for a reference that the sources do not declare.
type Finder func(Ref) *types.Symbol

// Finder looks references up in the modules of a name. Where loose files share
// that name, it takes the one whose file name the run recorded.
func (r *Run) Finder(named func(module string) []*types.Module) Finder {
	return func(ref Ref) *types.Symbol {
		modules, recorded := named(ref.Module()), r.files[ref.Module()]
		for _, module := range modules {
			if len(modules) > 1 && recorded != "" && path.Base(recorded) != filepath.Base(module.Path()) {
				continue
			}
			if symbol := module.Declared(ref.Name()); symbol != nil && symbol.Reference() == string(ref) {
				return symbol
			}
		}
		return nil
	}
}

// LoadSources reads the run's sources from the first of the folders that has its
// entry: the project there, and the loose files that the run names.
func (r *Run) LoadSources(dirs ...string) Finder {
	var first Finder
	for _, dir := range dirs {
		if filepath.Base(dir) == storeFolder {
			dir = filepath.Dir(dir)
		}
		paths := r.looseFiles(dir)
		if root := project.RootOf(dir); root != "" {
			paths = append(paths, root)
		}
		modules := map[string][]*types.Module{}
		// A trace is worth showing without its sources.
		if selection, err := project.Load(paths, nil); err == nil {
			for _, module := range selection.Modules() {
				modules[module.Name] = append(modules[module.Name], module)
			}
		}
		find := r.Finder(func(name string) []*types.Module { return modules[name] })
		if find(r.Entry) != nil {
			return find
		}
		if first == nil {
			first = find
		}
	}
	return first
}

// looseFiles returns the sources in dir that the run may have come from. A path
// from the trace counts only if it stays below dir and ends at a source.
func (r *Run) looseFiles(dir string) []string {
	entry := strings.ReplaceAll(r.Entry.Module(), ".", "/") + source.Extension
	candidates := map[string]bool{entry: true, "src/" + entry: true}
	for _, recorded := range r.files {
		candidates[recorded], candidates[path.Base(recorded)] = true, true
	}
	var files []string
	for _, candidate := range slices.Sorted(maps.Keys(candidates)) {
		if !isSourcePath(candidate) {
			continue
		}
		if file, err := project.ReadText(filepath.Join(dir, candidate), source.Extension); err == nil {
			files = append(files, file.Path)
		}
	}
	return files
}
