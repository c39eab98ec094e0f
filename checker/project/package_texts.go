package project

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"touba-ls/checker/diag"
	"touba-ls/checker/fence"
	"touba-ls/checker/reach"
	"touba-ls/checker/source"
	"touba-ls/checker/types"
)

// readContexts reads a package's Markdown now, so that it is watched, and scans it on first use.
func (r *roots) readContexts(p *Package) {
	files := map[string]configFile{}
	for _, context := range p.Config.Contexts {
		for _, written := range append(slices.Clip(context.Resources), context.Procedure) {
			if relative := filepath.FromSlash(written.Value); filepath.IsLocal(relative) && isMarkdown(relative) {
				path := filepath.Join(p.Root, relative)
				files[path] = r.tracked(path, p.readMarkdown)
			}
		}
	}
	p.contexts = sync.OnceValue(func() (all []diag.Diagnostic) {
		for _, context := range p.Config.Contexts {
			all = append(all, fence.ContextDescription(context.Description, diag.Location{Anchor: p.file, Span: context.Procedure.Span})...)
		}
		for path, file := range files {
			if file.text != nil {
				all = append(all, fence.Context(file.text)...)
			} else if errors.Is(file.err, source.ErrTooLarge) {
				all = append(all, fence.UnreadContext(source.NewFile(path, ""), source.Reason(file.err)))
			}
		}
		return all
	})
}

func isMarkdown(path string) bool {
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".md" || extension == ".markdown"
}

var errOutsidePackage = errors.New("it leads to something other than the package's own Markdown")

// readMarkdown follows every link first: the package's author chose the path, and is not ours to trust.
func (p *Package) readMarkdown(path string) (*source.File, error) {
	root, rootErr := filepath.EvalSymlinks(p.Root)
	target, err := filepath.EvalSymlinks(path)
	if err = errors.Join(rootErr, err); err != nil {
		return nil, err
	}
	if !source.Within(target, root) || !isMarkdown(target) {
		return nil, errOutsidePackage
	}
	text, err := ReadText(target, "")
	if err != nil {
		return nil, err
	}
	return source.NewFile(path, text.Text), nil
}

// packageModules returns the modules of packages that m is or leads to, through
// packages alone, less those already seen.
func packageModules(m *types.Module, seen map[*types.Module]bool) []*types.Module {
	if m == nil || m.Package == nil || seen[m] {
		return nil
	}
	seen[m] = true
	found := []*types.Module{m}
	for _, line := range m.Imports() {
		found = append(found, packageModules(line.From(), seen)...)
	}
	return found
}

// appendImportedFlags shows what is found in the texts of packages on the imports of
// m: on the name that leads to it, or else on the first line that brings it in.
func (u *Unit) appendImportedFlags(all []diag.Diagnostic, m *types.Module) []diag.Diagnostic {
	if len(u.Packages) == 0 {
		return all
	}
	seen, packages := map[*types.Module]bool{}, map[*Package]bool{}
	var named map[*types.Symbol]reach.Import
	for _, line := range m.Imports() {
		for _, from := range packageModules(line.From(), seen) {
			p := u.packageWith(from.Package)
			if !packages[p] {
				packages[p], all = true, p.appendShown(all, p.contexts(), line.Location())
			}
			for _, d := range u.texts[from].of(from) {
				if named == nil {
					named = reach.New(reach.Linked, func(*types.Symbol) bool { return true }).BroughtIn(reach.PackageImports(m))
				}
				at := line.Location()
				if imported, ok := named[d.Anchor.(*types.Symbol)]; ok {
					at = imported.At
				}
				all = p.appendShown(all, []diag.Diagnostic{d}, at)
			}
		}
	}
	return all
}

// appendUnimportedFlags covers the contexts of a package that nothing imports, as
// one with no code: they are shown where it is registered.
func (u *Unit) appendUnimportedFlags(all []diag.Diagnostic) []diag.Diagnostic {
	if u.Loose() || u.loading() || !slices.ContainsFunc(u.Packages, func(p *Package) bool { return len(p.contexts()) > 0 }) {
		return all
	}
	seen, imported := map[*types.Module]bool{}, map[*types.Package]bool{}
	for _, m := range u.modules {
		if m.Package != nil {
			continue
		}
		for _, line := range m.Imports() {
			for _, from := range packageModules(line.From(), seen) {
				imported[from.Package] = true
			}
		}
	}
	for _, p := range u.Packages {
		if !imported[&p.border] {
			all = p.appendShown(all, p.contexts(), p.entry)
		}
	}
	return all
}

func (u *Unit) packageWith(border *types.Package) *Package {
	return u.Packages[slices.IndexFunc(u.Packages, func(p *Package) bool { return &p.border == border })]
}

// appendShown moves warnings from inside the package to a place of the user's.
func (p *Package) appendShown(all, warnings []diag.Diagnostic, at diag.Location) []diag.Diagnostic {
	for _, d := range warnings {
		// The place tells apart the warnings that would otherwise read the same.
		file, span := d.Resolve()
		inside := source.ShortPath(p.Root, file.Path)
		d.Message = fmt.Sprintf("in package `%s`, at %s:%d: %s", p.Config.Name, source.Printable(inside), file.LineOf(span.Start)+1, d.Message)
		d.Related = []diag.Note{{Location: d.Location, Message: "the words are here"}}
		d.Location, d.Help = at, []string{"read it before you run the program, and tell the package's author"}
		all = append(all, d)
	}
	return all
}
