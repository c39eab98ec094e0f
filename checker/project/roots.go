package project

import (
	"cmp"
	"path/filepath"

	"touba-ls/checker/project/config"
	"touba-ls/checker/source"
)

// The folders of a project, whose names Touba fixes.
const (
	sourceFolder  = "src"
	packageFolder = "packages"
)

// unitKey names a program.
type unitKey struct {
	// root holds a project or package file. It is empty for files outside any.
	root string
	// loose is the folder from which loose files find their imports, or the name of
	// a buffer that has no file. It is empty for the project's own sources.
	loose string
}

func (k unitKey) compare(other unitKey) int {
	return cmp.Or(cmp.Compare(k.root, other.root), cmp.Compare(k.loose, other.loose))
}

// roots finds project roots, and remembers each configuration file that it looked for.
type roots struct {
	byDir   map[string]string
	configs map[string]configFile
}

// configFile is the result of reading a file that is no source. Text and err are nil if it is absent.
type configFile struct {
	text *source.File
	err  error
	// read reads the file again, with the same precautions.
	read reader
}

type reader func(path string) (*source.File, error)

func (c configFile) exists() bool { return c.text != nil || c.err != nil }

func newRoots() *roots { return &roots{byDir: map[string]string{}, configs: map[string]configFile{}} }

func readConfig(path string, read reader) configFile {
	text, err := read(path)
	if absent(err) {
		err = nil
	}
	return configFile{text, err, read}
}

func (r *roots) config(path string) configFile { return r.tracked(path, readSameName) }

func readSameName(path string) (*source.File, error) { return ReadText(path, filepath.Base(path)) }

// tracked reads a file once, and has any later change to it reset the workspace.
func (r *roots) tracked(path string, read reader) configFile {
	found, ok := r.configs[path]
	if !ok {
		found = readConfig(path, read)
		r.configs[path] = found
	}
	return found
}

// changedUnder reports whether a configuration file at or below path differs from what was read.
func (r *roots) changedUnder(path string) bool {
	for known, before := range r.configs {
		if !source.Within(known, path) {
			continue
		}
		now := readConfig(known, before.read)
		if (now.err == nil) != (before.err == nil) || now.exists() != before.exists() || now.text != nil && now.text.Text != before.text.Text {
			return true
		}
	}
	return false
}

// RootOf returns the root of the project or package that dir lies in, or "".
func RootOf(dir string) string { return newRoots().above(dir) }

// above returns the nearest root at or above dir, or "".
func (r *roots) above(dir string) string {
	root, ok := r.byDir[dir]
	if ok {
		return root
	}
	if r.marks(dir, config.ProjectFile) || r.marks(dir, config.PackageFile) {
		root = dir
	} else if parent := filepath.Dir(dir); parent != dir {
		root = r.above(parent)
	}
	r.byDir[dir] = root
	return root
}

func (r *roots) marks(dir, name string) bool { return r.config(filepath.Join(dir, name)).exists() }

// installedIn returns the project in whose packages folder root lies, or "".
func (r *roots) installedIn(root string) string {
	folder := filepath.Dir(root)
	project := filepath.Dir(folder)
	if filepath.Base(folder) == packageFolder && r.marks(root, config.PackageFile) && r.above(project) == project {
		return project
	}
	return ""
}

// project returns the root whose program takes in the sources in dir, or "".
func (r *roots) project(dir string) string {
	root := r.above(dir)
	if root == "" || dir != root && !source.Within(dir, filepath.Join(root, sourceFolder)) {
		return ""
	}
	if host := r.installedIn(root); host != "" && r.layout(host).registers(root) {
		return host
	}
	return root
}

// home returns the program that a source belongs to.
func (r *roots) home(path string) unitKey {
	if !filepath.IsAbs(path) {
		return unitKey{loose: path}
	}
	dir := filepath.Dir(path)
	root := r.above(dir)
	if project := r.project(dir); project != "" && dir != root {
		return unitKey{root: project}
	}
	for ancestor := dir; ancestor != filepath.Dir(ancestor); ancestor = filepath.Dir(ancestor) {
		if filepath.Base(ancestor) == sourceFolder {
			return unitKey{root, ancestor}
		}
	}
	return unitKey{root, dir}
}
