package project

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/project/config"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// exporter is a sound package file: that of a registered package, or of the one being written.
type exporter struct {
	file    *source.File
	exports map[string]source.Span
	// border is nil for the package being written.
	border *types.Package
}

// appendExportErrors compares what package files export with the sources, each other and the project's entry.
func (u *Unit) appendExportErrors(all []diag.Diagnostic) []diag.Diagnostic {
	if u.Loose() || u.loading() {
		return all
	}
	var earlier [][]exportedModule
	for _, e := range u.exporters {
		ours := e.modules()
		for _, theirs := range earlier {
			all = appendOverlap(all, ours, theirs)
		}
		earlier = append(earlier, ours)
		for reference, span := range e.exports {
			if d, unknown := u.judgeExport(reference, e.border); unknown {
				d.Location, d.Code, d.Severity = diag.Location{Anchor: e.file, Span: span}, diag.PackageExportUnknownRef, diag.Error
				all = append(all, d)
			}
		}
	}
	return u.appendHiddenEntry(all)
}

// appendOverlap reports the first export from a module that lies above or below one that
// the other package exports from. One module in both has its error in the sources.
func appendOverlap(all []diag.Diagnostic, modules, theirs []exportedModule) []diag.Diagnostic {
	for _, ours := range modules {
		nested := func(m exportedModule) bool {
			return strings.HasPrefix(ours.name, m.name+".") || strings.HasPrefix(m.name, ours.name+".")
		}
		if i := slices.IndexFunc(theirs, nested); i >= 0 {
			return append(all, diag.Diagnostic{
				Location: ours.at, Code: diag.PackageModuleConflict, Severity: diag.Error,
				Message: fmt.Sprintf("this package exports from `%s` and another from `%s`, but one module lies below the other; "+
					"keep only one of the packages", ours.name, theirs[i].name),
				Related: []diag.Note{{Location: theirs[i].at, Message: "the other export"}},
			})
		}
	}
	return all
}

type exportedModule struct {
	name string
	at   diag.Location
}

// modules returns the modules that a package exports from, each with its first export.
func (e exporter) modules() (list []exportedModule) {
	for reference, span := range e.exports {
		_, module, _ := config.SplitReference(reference)
		list = append(list, exportedModule{module, diag.Location{Anchor: e.file, Span: span}})
	}
	slices.SortFunc(list, func(a, b exportedModule) int {
		return cmp.Or(cmp.Compare(a.name, b.name), a.at.Span.Start-b.at.Span.Start)
	})
	return slices.CompactFunc(list, func(a, b exportedModule) bool { return a.name == b.name })
}

// appendHiddenEntry reports a project's entry that a package declares and does not export.
func (u *Unit) appendHiddenEntry(all []diag.Diagnostic) []diag.Diagnostic {
	if u.entry.Anchor == nil {
		return all
	}
	reference := u.Project.Entry
	_, module, name := config.SplitReference(reference)
	for _, m := range u.Program.Named(module) {
		if s := m.Declared(name); s != nil && s.Reference() == reference && m.Package != nil && !m.Package.Exports(reference) {
			return append(all, diag.Diagnostic{
				Location: u.entry, Code: diag.PackageEntrypointNotExported, Severity: diag.Error,
				Message: fmt.Sprintf("the package `%s` does not export `%s`, so it cannot be the entry; name an export, or a strategy of your own",
					m.Package.Name, name),
			})
		}
	}
	return all
}

// judgeExport keeps quiet where an error in the sources may hide the declaration.
func (u *Unit) judgeExport(reference string, border *types.Package) (d diag.Diagnostic, unknown bool) {
	_, module, name := config.SplitReference(reference)
	declaring := u.Program.Named(module)
	i := slices.IndexFunc(declaring, func(m *types.Module) bool { return m.Package == border })
	if i < 0 {
		d.Message = fmt.Sprintf("the package exports from the module `%s`, but has no such module; add it, or remove this export", module)
		return d, u.atPathOf(module) == nil && u.misnamed(module) == nil
	}
	m := declaring[i]
	switch s := m.Lookup(name); {
	case s != nil && s.Reference() == reference:
		return d, false
	case s != nil && s.Module == m:
		d.Message = fmt.Sprintf("`%s` is %s, so it is exported as `%s`, in the list for that kind", name, s.Kind.WithArticle(), s.Reference())
		return d, true
	}
	d.Message = fmt.Sprintf("the package exports `%s`, but the module `%s` does not declare it; correct or remove this export", name, module)
	broken := func(decl *syntax.Decl) bool {
		return decl.Kind == syntax.KindInvalid || decl.Kind.Declares() && decl.Name.Missing() || decl.Damage == syntax.BrokenLayout
	}
	return d, m.Declared(name) == nil && len(m.File.Errors) == 0 && !slices.ContainsFunc(m.File.Decls, broken)
}
