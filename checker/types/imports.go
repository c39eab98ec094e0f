package types

import (
	"fmt"
	"maps"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// ImportKinds are the words that may follow `import`.
var ImportKinds = []string{"type", "define", "function", "tool", "skill", "agent", "strategy", "memory"}

// Import is an import line.
type Import struct {
	*Symbol
	from *Module
}

// ModuleName returns the name after `from`.
func (i *Import) ModuleName() string { return i.Decl.Name.Name }

// From returns the module that the line imports from, or nil if there is none.
func (i *Import) From() *Module {
	i.Module.Imports()
	return i.from
}

// Imports returns the module's import lines, in order.
func (m *Module) Imports() []*Import {
	if p := m.Program; m.resolvedAt != p.graph {
		m.resolvedAt = p.graph
		for _, line := range m.imports {
			switch name := line.ModuleName(); name {
			case "":
				line.from = nil
			case m.Name:
				line.from = m
			default:
				line.from = p.find(m, name)
			}
		}
	}
	return m.imports
}

// ImportedNames returns the module names on the import lines. With callers set, it
// adds those in the agents' `callable_by` clauses.
func (m *Module) ImportedNames(callers bool) (names []string) {
	for _, line := range m.imports {
		names = append(names, line.ModuleName())
	}
	for i := 0; callers && i < len(m.agents); i++ {
		for clause := range syntax.All[*syntax.CallableBy](m.agents[i].Decl.Block) {
			names = append(names, clause.Module.Name)
		}
	}
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" || name == m.Name })
}

// ImportOf returns the first line that imports a name, or nil.
func (m *Module) ImportOf(name string) *Import { return m.imported[name] }

func (m *Module) indexImports() {
	var lines []*Import
	for _, s := range m.Symbols {
		if s.Kind == syntax.KindImport {
			lines = append(lines, &Import{Symbol: s})
		}
	}
	if slices.EqualFunc(lines, m.imports, func(a, b *Import) bool { return a.Symbol == b.Symbol }) {
		return
	}
	p := m.Program
	for _, line := range m.imports {
		removeFrom(p.importers, line.ModuleName(), m)
	}
	m.imports, m.imported = lines, map[string]*Import{}
	for _, line := range lines {
		name := line.ModuleName()
		if others := p.importers[name]; name != "" && (len(others) == 0 || others[len(others)-1] != m) {
			p.importers[name] = append(others, m)
		}
		for _, imported := range line.Decl.Imported {
			if m.imported[imported.Name] == nil {
				m.imported[imported.Name] = line
			}
		}
	}
	p.graphChanged()
}

func (c *checker) importLine() {
	c.info.allNames = true
	decl, lines := c.decl, c.module.Imports()
	line := lines[slices.IndexFunc(lines, func(i *Import) bool { return i.Symbol == c.symbol })]

	kind := decl.ImportKind
	supported := slices.Contains(ImportKinds, kind.Name)
	if !supported {
		d := c.errorf(diag.ImportKindUnsupported, kind, "`%s` is not a kind of import", kind.Name)
		switch kind.Name {
		case "enum":
			d.Message += "; an enum is imported with `import type`"
			d.Cause = &UnknownName{Name: kind.Name, Suggestion: "type"}
		case "trigger":
			d.Message += "; a trigger cannot be imported"
		default:
			suggest(d, kind.Name, slices.Values(ImportKinds))
			d.Help = []string{"the kinds are " + quotedList(ImportKinds, "and")}
		}
	}
	if line.from == nil {
		d := c.errorf(diag.ImportModuleNotFound, decl.Name, "no module `%s` was found", decl.Name.Name)
		p := c.module.Program
		known := p.advice.on(nil, decl.Name.Name, "a module", func() advice {
			return advice{nearest: diag.Nearest(decl.Name.Name, maps.Keys(p.named))}
		})
		suggest(d, decl.Name.Name, slices.Values(without([]string{known.nearest}, c.module.Name)))
		d.Cause.(*UnknownName).Import = line
		return
	}
	for i, name := range decl.Imported {
		target := line.from.declared[name.Name]
		if target != nil {
			c.refer(name, target)
		}
		if len(line.from.File.Errors) > 0 && target == nil || line.from.own(name.Name) == unresolved {
			c.info.volatile = true
			continue
		}
		c.importedName(line, i, target, supported)
	}
}

func (c *checker) importedName(line *Import, position int, target *Symbol, kindSupported bool) {
	name, kind, from := c.decl.Imported[position], c.decl.ImportKind, line.from
	local, first := c.module.declared[name.Name], c.module.imported[name.Name]
	repeated := first != line || slices.ContainsFunc(c.decl.Imported[:position], func(earlier syntax.Ident) bool {
		return earlier.Name == name.Name
	})
	switch {
	case target == nil:
		d := c.errorf(diag.ImportDeclarationNotFound, name, "module `%s` does not declare `%s`", line.ModuleName(), name.Name)
		if via := from.imported[name.Name]; via != nil && via != line {
			d.Message += fmt.Sprintf("; it only imports it, so import it from `%s`", via.ModuleName())
		} else {
			suggest(d, name.Name, symbolNames(slices.Values(from.Symbols), func(s *Symbol) bool { return s.ImportKind() == kind.Name }))
		}
	case local == nil && kindSupported && target.ImportKind() != kind.Name:
		d := c.errorf(diag.ImportKindMismatch, name,
			"`%s` is %s, so `import %s` cannot bring it in", name.Name, kindPhrase(target.Kind), kind.Name)
		if target.Kind != syntax.KindTrigger {
			d.Message += fmt.Sprintf("; write `import %s %s`", target.ImportKind(), name.Name)
		}
		d.Related, d.Cause = declaredHere(target), target
	case local != nil:
		d := c.errorf(diag.ImportNameCollision, name,
			"`%s` is imported, but this module declares that name too; rename or remove one of the two", name.Name)
		d.Related = declaredHere(local)
	case repeated && kindSupported && first.Decl.ImportKind.Name != kind.Name:
		d := c.errorf(diag.ImportKindMismatch, name,
			"`%s` is already imported as another kind; a module has one name space for all kinds", name.Name)
		d.Related = []diag.Note{note(first.At(first.Decl), "`%s` is first imported here", name.Name)}
	case repeated:
		d := c.errorf(diag.DuplicateImport, name, "`%s` is already imported; remove this one", name.Name)
		d.Related = []diag.Note{note(first.At(first.Decl), "`%s` is first imported here", name.Name)}
	case !target.VisibleFrom(c.module):
		d := c.errorf(diag.PackageExportMissing, name, "package `%s` does not export `%s`", from.Package.Name, name.Name)
		d.Help = []string{fmt.Sprintf("only what its touba.package.json lists under `exports` can be imported, and `%s` is not there",
			target.Reference())}
		d.Related = declaredHere(target)
	}
}

func (m *Module) unusedImports() []diag.Diagnostic { return m.unused.get(m.shape, m.findUnusedImports) }

// findUnusedImports keeps quiet beside a syntax error, which may hide a use.
func (m *Module) findUnusedImports() []diag.Diagnostic {
	if len(m.imports) == 0 {
		return nil
	}
	unused := maps.Clone(m.imported)
	for _, s := range m.Symbols {
		if s.Decl.Damage != syntax.Intact || len(unused) == 0 {
			return nil
		}
		for _, mention := range s.Decl.Mentions {
			delete(unused, mention.Name)
		}
		for clause := range syntax.All[*syntax.CallableBy](s.Decl.Block) {
			if clause.Module.Missing() {
				delete(unused, clause.Name.Name)
			}
		}
	}
	var hints []diag.Diagnostic
	for _, line := range m.imports {
		for _, name := range line.Decl.Imported {
			if unused[name.Name] == line {
				hint := newError(diag.UnusedImport, line.At(name), "`%s` is imported but never used", name.Name)
				hint.Severity = diag.Hint
				hints = append(hints, hint)
			}
		}
	}
	return hints
}
