package project

import (
	"fmt"
	"slices"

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

// appendUnknownExports reports what a package file exports and its sources do not declare.
func (u *Unit) appendUnknownExports(all []diag.Diagnostic) []diag.Diagnostic {
	if u.Loose() || u.loading() {
		return all
	}
	for _, e := range u.exporters {
		for reference, span := range e.exports {
			if d, unknown := u.judgeExport(reference, e.border); unknown {
				d.Location, d.Code, d.Severity = diag.Location{Anchor: e.file, Span: span}, diag.PackageExportUnknownRef, diag.Error
				all = append(all, d)
			}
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
