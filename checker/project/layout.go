package project

import (
	"path/filepath"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/project/config"
	"touba-ls/checker/source"
	"touba-ls/checker/types"
)

// Layout is what the files at a root say. It is empty for loose files outside any root.
type Layout struct {
	Root string
	// Project is set for an application, and Package for a package being written.
	Project *config.Project
	Package *config.Package
	// Packages are the registered packages.
	Packages []*Package

	problems  []diag.Diagnostic
	exporters []exporter
	// entry is where a sound project file names its entry. Otherwise it has no Anchor.
	entry diag.Location
	// missingPackages holds the package files that are registered and not there.
	missingPackages []string
}

// Package is a registered package.
type Package struct {
	Root   string
	Config *config.Package
	border types.Package
	// entry is where it is registered, and file is its own file.
	entry diag.Location
	file  *source.File
	// contexts returns the warnings on its Markdown, each at its own words.
	contexts func() []diag.Diagnostic
}

func (l *Layout) registers(root string) bool {
	return slices.ContainsFunc(l.Packages, func(p *Package) bool { return p.Root == root })
}

// packageOf returns the registered package whose sources hold path, or nil.
func (l *Layout) packageOf(path string) (deepest *Package) {
	for _, p := range l.Packages {
		if source.Within(path, filepath.Join(p.Root, sourceFolder)) && (deepest == nil || len(p.Root) > len(deepest.Root)) {
			deepest = p
		}
	}
	return deepest
}

func (r *roots) layout(root string) *Layout {
	l := &Layout{Root: root}
	if root == "" {
		return l
	}
	if file := r.config(filepath.Join(root, config.ProjectFile)); file.exists() {
		text, ok := l.text(file, filepath.Join(root, config.ProjectFile), diag.ProjectConfigInvalid)
		project, problem := config.ReadProject(text)
		if l.Project = project; problem == nil && project.Entry != "" {
			l.entry = diag.Location{Anchor: text, Span: project.EntrySpan}
		}
		l.note(problem, ok)
		for _, manifest := range project.Packages {
			r.register(l, manifest.Value, diag.Location{Anchor: text, Span: manifest.Span}, problem == nil)
		}
		return l
	}

	path := filepath.Join(root, config.PackageFile)
	text, ok := l.text(r.config(path), path, diag.PackageSchemaMismatch)
	own, problem := config.ReadPackage(text)
	l.Package = own
	l.note(problem, ok)
	if problem == nil {
		l.exporters = append(l.exporters, exporter{text, own.Exports, nil})
	}
	for _, name := range own.Dependencies {
		r.register(l, filepath.Join(packageFolder, name.Value, config.PackageFile), diag.Location{Anchor: text, Span: name.Span},
			problem == nil)
	}
	path = filepath.Join(root, config.LockFile)
	if file := r.config(path); file.exists() {
		text, ok := l.text(file, path, diag.PackageLockInvalid)
		manifests, problem := config.ReadLock(text)
		l.note(problem, ok)
		for _, manifest := range manifests {
			r.register(l, manifest.Value, diag.Location{Anchor: text, Span: manifest.Span}, problem == nil)
		}
	}
	return l
}

// text returns a file's text or, having reported why it cannot be read, an empty one.
func (l *Layout) text(file configFile, path string, code diag.Code) (*source.File, bool) {
	if file.text != nil {
		return file.text, true
	}
	empty := source.NewFile(path, "")
	if file.err != nil {
		l.fail(code, diag.Location{Anchor: empty}, "this file cannot be read: "+source.Reason(file.err))
	}
	return empty, false
}

func (l *Layout) note(problem *diag.Diagnostic, wanted bool) {
	if problem != nil && wanted {
		l.problems = append(l.problems, *problem)
	}
}

func (l *Layout) fail(code diag.Code, at diag.Location, message string) {
	l.problems = append(l.problems, diag.Diagnostic{Location: at, Code: code, Severity: diag.Error, Message: message})
}

// register adds the package that an entry names. A file gets one error, so a
// missing package is reported only if the entry's file is otherwise sound.
func (r *roots) register(l *Layout, manifest string, entry diag.Location, sound bool) {
	path := resolve(l.Root, manifest)
	if l.registers(filepath.Dir(path)) {
		return
	}
	if filepath.Base(path) != config.PackageFile || !r.config(path).exists() {
		l.missingPackages = append(l.missingPackages, path)
		code := diag.PackageSchemaMismatch
		if l.Project == nil {
			code = diag.PackageDependencyMissing
		}
		if sound {
			l.fail(code, entry, "this package is not there: no "+config.PackageFile+" was found for it; install it, or remove the entry")
		}
		return
	}
	text, ok := l.text(r.config(path), path, diag.PackageSchemaMismatch)
	read, problem := config.ReadPackage(text)
	l.note(problem, ok)
	exports := func(reference string) bool {
		_, exported := read.Exports[reference]
		// A malformed file has its error, and may have meant to export anything.
		return exported || problem != nil
	}
	p := &Package{Root: filepath.Dir(path), Config: read, border: types.Package{Name: read.Name, Exports: exports}, entry: entry, file: text}
	l.Packages = append(l.Packages, p)
	if problem == nil {
		l.exporters = append(l.exporters, exporter{text, read.Exports, &p.border})
	}
}
