package project

import (
	"slices"
	"sync"

	"touba-ls/checker/diag"
	"touba-ls/checker/flow"
	"touba-ls/checker/parallel"
	"touba-ls/checker/types"
)

// Diagnostics returns the current problems of a source or a project file, sorted,
// hints included.
func (w *Workspace) Diagnostics(path string) []diag.Diagnostic {
	var all []diag.Diagnostic
	for _, u := range w.holders(path) {
		found, _ := u.Diagnostics(u.modules[path])
		all = appendNew(all, found)
	}
	if w.files[path] == nil {
		for _, u := range w.units {
			for _, problem := range u.fileProblems() {
				if file, _ := problem.Resolve(); file.Path == path {
					all = append(all, problem)
				}
			}
		}
	}
	for _, d := range all {
		w.notePointers(path, d.Related)
		w.notePointers(path, d.Path)
	}
	return diag.Sorted(all)
}

// appendNew adds what another program finds in the same file, less what is already said.
func appendNew(all, more []diag.Diagnostic) []diag.Diagnostic {
	if len(all) == 0 {
		return more
	}
	type place struct {
		code  diag.Code
		start int
	}
	placeOf := func(d diag.Diagnostic) place {
		_, span := d.Resolve()
		return place{d.Code, span.Start}
	}
	said := map[place]bool{}
	for _, d := range all {
		said[placeOf(d)] = true
	}
	return append(all, slices.DeleteFunc(more, func(d diag.Diagnostic) bool { return said[placeOf(d)] })...)
}

// CheckAll works out in parallel what Diagnostics would, one module at a time. All
// the work on a module is done together, while its trees are in the processor's cache.
func (u *Unit) CheckAll() {
	var modules []*types.Module
	var position map[*types.Module]int
	u.Program.ResolveAll()
	parallel.Do(u.Flow.Prepare, func() { modules, position = u.Program.ImportsFirst() })
	// Each gives whether its module's flows are analysed. Those that meet an import cycle are left for later.
	analysed := make([]func() bool, len(modules))
	for i, m := range modules {
		analysed[i] = sync.OnceValue(func() bool {
			m.Check()
			u.texts[m].of(m)
			for _, line := range m.Imports() {
				if from := line.From(); from != nil && from != m && (position[from] > i || !analysed[position[from]]()) {
					return false
				}
			}
			u.Flow.Analyse(m)
			return true
		})
	}
	parallel.For(len(modules), func(i int) { analysed[i]() })
}

// Diagnostics returns a module's problems, unsorted, and the warnings that its directives allow.
func (u *Unit) Diagnostics(m *types.Module) ([]diag.Diagnostic, []flow.Allowed) {
	// A long file that has just been opened, with little else loaded yet, is most of the work.
	const long = 100
	if !u.asked && len(m.Symbols) > long*len(u.modules) {
		u.CheckAll()
	}
	u.asked = true
	found := append(m.Diagnostics(), u.placement(m)...)
	found = append(found, u.Flow.Warnings(m)...)
	found = append(found, u.Authority.Warnings(m)...)
	found = u.appendTextWarnings(found, m)
	if m.Package != nil {
		// The user cannot act on a hint in a package.
		found = slices.DeleteFunc(found, func(d diag.Diagnostic) bool { return d.Severity == diag.Hint })
	}
	for i := range found {
		u.explainSearch(&found[i])
	}
	return flow.ApplyDirectives(m, found, sync.OnceValue(func() bool { return u.errorsAround(m) }))
}

// errorsAround reports whether there is an error in any module through which content can come to m.
// Unlike DependsOn it follows an import that fails, since that is such an error.
func (u *Unit) errorsAround(m *types.Module) bool {
	u.staleOnAnyEdit[m.Path()] = true
	around, met := []*types.Module{m}, map[*types.Module]bool{m: true, nil: true}
	meet := func(other *types.Module) {
		if !met[other] {
			around, met[other] = append(around, other), true
		}
	}
	for i := 0; i < len(around); i++ {
		for _, importer := range u.Program.Importers(around[i]) {
			meet(importer)
		}
	}
	for i := 0; i < len(around); i++ {
		if slices.ContainsFunc(around[i].Diagnostics(), func(d diag.Diagnostic) bool { return d.Severity == diag.Error }) {
			return true
		}
		for _, line := range around[i].Imports() {
			meet(line.From())
		}
	}
	return false
}

// fileProblems returns what is reported on files other than sources.
func (u *Unit) fileProblems() []diag.Diagnostic {
	return u.appendExportErrors(u.appendUnimportedFlags(slices.Clip(u.problems)))
}
