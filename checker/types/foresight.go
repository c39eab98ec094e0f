package types

import "touba-ls/checker/syntax"

// Draft returns the module as it would be with another text. The draft imports
// what m would, but nothing sees it, and the program stays as it is.
func (m *Module) Draft(file *syntax.File) *Module {
	apart := NewProgram(func(_ *Module, name string) *Module { return m.Program.find(m, name) })
	return apart.Add([]*syntax.File{file}, func(string) *Package { return m.Package })[0]
}

// Needs returns all that the item depends on, itself included, and whether any of
// that is recursive, which Touba refuses in what another module imports.
func (s *Symbol) Needs() (needed []*Symbol, recursive bool) {
	walk := dependencyWalk{
		open:    map[*Symbol]bool{},
		resolve: func(in *Symbol, name string) *Symbol { return in.Module.Lookup(name) },
		enter:   func(other *Symbol) { needed = append(needed, other) },
		loop:    func(mention) { recursive = true },
	}
	walk.visit(s)
	return needed, recursive
}

// Accesses returns the scopes that an agent must have to reach a callable.
func (s *Symbol) Accesses() (accesses []Access) {
	if s.Kind == syntax.KindTool {
		return s.Signature().Memories
	}
	if hasEffects(s) {
		reach := memoryReach{known: map[*Symbol][]memoryCall{}, open: map[*Symbol]bool{}}
		for _, call := range reach.under(s) {
			accesses = append(accesses, call.access)
		}
	}
	return accesses
}
