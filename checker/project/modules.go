package project

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// modulePath returns the file of a module in one of the searched folders.
func modulePath(dir, module string) string {
	separator := string(filepath.Separator)
	return strings.TrimSuffix(dir, separator) + separator + strings.ReplaceAll(module, ".", separator) + source.Extension
}

// ModuleNameOf returns the name by which other modules of the unit would import the
// file at path, and false if it lies where no import looks.
func (u *Unit) ModuleNameOf(path string) (name string, ok bool) {
	deepest := ""
	for _, dir := range u.searched {
		if source.Within(path, dir) && len(dir) > len(deepest) {
			deepest = dir
		}
	}
	if deepest == "" {
		return "", false
	}
	relative := strings.Trim(filepath.ToSlash(strings.TrimSuffix(path[len(deepest):], source.Extension)), "/")
	return strings.ReplaceAll(relative, "/", "."), true
}

// find resolves an import. In a project any file can declare the module; a loose
// file looks only where the name points.
func (u *Unit) find(from *types.Module, name string) *types.Module {
	declaring := u.Program.Named(name)
	if !u.Loose() && len(declaring) == 1 {
		return declaring[0]
	}
	if m := u.atPathOf(name); m != nil {
		return m
	}
	for _, m := range declaring {
		// The entry file is loaded first, wherever it lies, so an import can lead back to it.
		if !u.Loose() || m.Entry() && u.leadsTo(m, from, map[*types.Module]bool{}) {
			return m
		}
	}
	return nil
}

// atPathOf also accepts a file whose `module` line is missing or broken: that is its own error.
func (u *Unit) atPathOf(name string) *types.Module {
	for _, dir := range u.searched {
		if m := u.modules[modulePath(dir, name)]; m != nil && (m.Name == name || m.Name == "" || strings.HasSuffix(m.Name, ".")) {
			return m
		}
	}
	return nil
}

func (u *Unit) leadsTo(m, target *types.Module, seen map[*types.Module]bool) bool {
	if m == nil || seen[m] {
		return false
	}
	seen[m] = true
	return m == target || slices.ContainsFunc(m.Symbols, func(s *types.Symbol) bool {
		return s.Kind == syntax.KindImport && u.leadsTo(u.atPathOf(s.Decl.Name.Name), target, seen)
	})
}

// placement checks a module's name against its path and against the other modules.
func (u *Unit) placement(m *types.Module) []diag.Diagnostic {
	header := m.Header()
	if header == nil || header.Decl.Damage != syntax.Intact {
		return nil
	}
	problem := func(code diag.Code, format string, args ...any) []diag.Diagnostic {
		return []diag.Diagnostic{{Location: header.Location(), Code: code, Severity: diag.Error, Message: fmt.Sprintf(format, args...)}}
	}
	expected, _ := u.ModuleNameOf(m.Path())
	// Loose files clash only if an import loads them both.
	if first := u.find(m, m.Name); first != nil && first != m && first.Name == m.Name &&
		(!u.Loose() || u.Program.Imported(expected) && u.Program.Imported(m.Name)) {
		found := problem(diag.DuplicateProjectModule, "another file declares the module `%s` too; a module is one file", m.Name)
		found[0].Related = []diag.Note{{Location: first.Header().Location(), Message: "it is also declared here"}}
		if expected != m.Name && canonical(expected) {
			found[0].Cause = &types.UnknownName{Name: m.Name, Suggestion: expected}
		}
		return found
	}
	switch {
	case u.Loose() || m.Package != nil && expected == m.Name:
		return nil
	case m.Package != nil:
		return problem(diag.PackageNameConflict,
			"this file of package `%s` must declare the module `%s`, as its path says", m.Package.Name, expected)
	case !strings.Contains(expected, "."):
		return problem(diag.ModulePathNotCanonical,
			"a project's module has at least two parts to its name; move this file into a folder under `src`")
	case !canonical(expected):
		return problem(diag.ModulePathNotCanonical,
			"this file's path under `src` gives no valid module name; name its folders and itself with lowercase letters, digits and `_`, and no digit first")
	case expected != m.Name:
		found := problem(diag.ModulePathMismatch,
			"this file's path makes it the module `%s`, not `%s`; change this line, or move the file", expected, m.Name)
		found[0].Cause = &types.UnknownName{Name: m.Name, Suggestion: expected}
		return found
	}
	return nil
}

// explainSearch tells, on an import that was not found, where Touba looked.
func (u *Unit) explainSearch(d *diag.Diagnostic) {
	unknown, ok := d.Cause.(*types.UnknownName)
	if !ok || unknown.Import == nil {
		return
	}
	relative := strings.ReplaceAll(unknown.Name, ".", "/") + source.Extension
	switch other := u.misnamed(unknown.Name); {
	case other != nil:
		d.Related = []diag.Note{{Location: other.Header().Location(), Message: fmt.Sprintf("`%s` declares `%s` instead", relative, other.Name)}}
	case !u.Loose():
		d.Help = []string{fmt.Sprintf("it would be `src/%s`, here or in a registered package", relative)}
	case len(u.searched) == 0:
		d.Help = []string{"save this file first: imports are found from its folder"}
	default:
		d.Help = []string{fmt.Sprintf("outside a project it must be `%s`, from this file's folder or from the nearest one named `src`",
			relative)}
	}
}

// misnamed returns the file that lies where a missing module should, or nil.
func (u *Unit) misnamed(name string) *types.Module {
	for _, dir := range u.searched {
		if m := u.modules[modulePath(dir, name)]; m != nil && m.Name != "" {
			return m
		}
	}
	return nil
}

// canonical reports whether a name is fit for a project's module.
func canonical(name string) bool {
	return strings.Contains(name, ".") && name == strings.ToLower(name) && syntax.IsModuleName(name)
}
