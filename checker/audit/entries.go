package audit

import (
	"cmp"
	"slices"

	"touba-ls/checker/project"
	"touba-ls/checker/project/config"
	"touba-ls/checker/reach"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

var entryKinds = []syntax.Kind{syntax.KindTrigger, syntax.KindStrategy, syntax.KindAgent}

func isEntry(s *types.Symbol) bool { return s.Name != "" && slices.Contains(entryKinds, s.Kind) }

// Entries returns the triggers, then the strategies, then the agents of the user's
// modules, with those that they import from packages and those that the project starts.
func Entries(u *project.Unit, modules []*types.Module) []*types.Symbol {
	found := map[*types.Symbol]bool{}
	for _, m := range own(modules) {
		for _, s := range m.Symbols {
			if isEntry(s) {
				found[s] = true
			}
		}
		for _, imported := range reach.PackageImports(m) {
			if isEntry(imported.Symbol) {
				found[imported.Symbol] = true
			}
		}
	}
	if u.Project != nil && !u.Loose() {
		for _, reference := range append(slices.Clip(u.Project.Entrypoints), u.Project.Entry) {
			if s := lookUp(u.Program, reference); s != nil && (s.Module.Package != nil || slices.Contains(modules, s.Module)) {
				found[s] = true
			}
		}
	}
	rank := func(s *types.Symbol) uint { return uint(slices.Index(entryKinds, s.Kind)) }
	entries := sortedSymbols(found)
	slices.SortStableFunc(entries, func(a, b *types.Symbol) int { return cmp.Compare(rank(a), rank(b)) })
	return entries
}

// lookUp returns the callable that a reference names, or nil.
func lookUp(p *types.Program, reference string) *types.Symbol {
	_, module, name := config.SplitReference(reference)
	for _, m := range p.Named(module) {
		if s := m.Declared(name); s != nil && s.Kind.Callable() && s.Reference() == reference {
			return s
		}
	}
	return nil
}

func answersTo(s *types.Symbol, name string) bool {
	return name == s.Name || name == s.Reference() || name == s.Module.Name+"."+s.Name || name == s.Module.Name+"/"+s.Name
}

// EntryAt returns the entry whose text holds an offset; else one that reaches the
// declaration there, best from the same module; else the module's first; else nil.
func EntryAt(entries []*types.Symbol, m *types.Module, offset int) *types.Symbol {
	target, _ := m.SymbolAt(offset)
	if slices.Contains(entries, target) {
		return target
	}
	index := reach.New(reach.Linked, func(s *types.Symbol) bool { return s == target })
	var elsewhere, first *types.Symbol
	for _, entry := range entries {
		for range index.From(entry) {
			if entry.Module == m {
				return entry
			}
			elsewhere = cmp.Or(elsewhere, entry)
		}
		if entry.Module == m {
			first = cmp.Or(first, entry)
		}
	}
	return cmp.Or(elsewhere, first)
}
