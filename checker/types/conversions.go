package types

import (
	"cmp"
	"slices"
	"sync"

	"touba-ls/checker/syntax"
)

// Conversion is one callable, or a chain of two, that turns one type into another.
type Conversion struct {
	Steps []*Symbol
	// Parallel is set if the steps convert the items of a list.
	Parallel bool
}

// Conversions returns the ways in which the body of s can turn from into to, best
// first. Chains are offered only where no single step will do.
func (s *Symbol) Conversions(from, to *Type) []Conversion {
	lists := from.Is(List) && to.Is(List) && s.Kind != syntax.KindFunction
	for _, search := range []func(from, to *Type) [][]*Symbol{s.singleSteps, s.doubleSteps} {
		var found []Conversion
		for _, steps := range search(from, to) {
			found = append(found, Conversion{Steps: steps})
		}
		if lists {
			for _, steps := range search(from.Elem, to.Elem) {
				found = append(found, Conversion{Steps: steps, Parallel: true})
			}
		}
		if found != nil {
			slices.SortStableFunc(found, func(a, b Conversion) int { return slices.CompareFunc(a.Steps, b.Steps, s.nearer) })
			return found
		}
	}
	return nil
}

// nearer prefers what the module can already name.
func (s *Symbol) nearer(a, b *Symbol) int {
	distance := func(step *Symbol) int {
		if s.Module.lookup(step.Name) == step {
			return 0
		}
		return 1
	}
	return cmp.Or(distance(a)-distance(b), byPath(a.Module, b.Module), cmp.Compare(a.Name, b.Name))
}

func (s *Symbol) singleSteps(from, to *Type) (found [][]*Symbol) {
	for _, step := range s.Module.Program.convertersTo(to)[from.Base().String()] {
		if sig := step.Signature(); sig.Members[0].Type == from && sig.Result == to && s.canCall(step) {
			found = append(found, []*Symbol{step})
		}
	}
	return found
}

func (s *Symbol) doubleSteps(from, to *Type) (found [][]*Symbol) {
	for _, seconds := range s.Module.Program.convertersTo(to) {
		for _, second := range seconds {
			sig := second.Signature()
			middle := sig.Members[0].Type
			if middle == nil || sig.Result != to {
				continue
			}
			if firsts := s.singleSteps(from, middle); firsts != nil && s.canCall(second) {
				for _, first := range firsts {
					found = append(found, append(first, second))
				}
			}
		}
	}
	return found
}

// canCall reports whether s could call step once it has the import, `uses` and scopes.
func (s *Symbol) canCall(step *Symbol) bool {
	if step == s || s.Kind == syntax.KindFunction && step.Kind != syntax.KindFunction {
		return false
	}
	return s.Module.CanName(step)
}

// CanName reports whether the module names a declaration already, or could import
// it: the name is free, a package exports it, and the import would close no cycle.
func (m *Module) CanName(s *Symbol) bool {
	if found := m.lookup(s.Name); found != nil {
		return found == s
	}
	return s.Module.own(s.Name) == s && s.VisibleFrom(m) && s.Module.Name != m.Name &&
		m.Program.find(m, s.Module.Name) == s.Module && !s.Module.DependsOn(m)
}

// importable returns the declarations of a name that the module could import, in the
// order of their paths.
func (m *Module) importable(name string) (found []*Symbol) {
	for _, other := range m.Program.modules {
		if s := other.declared[name]; s != nil && other != m && s.Kind != syntax.KindTrigger {
			found = append(found, s)
		}
	}
	slices.SortFunc(found, func(a, b *Symbol) int { return byPath(a.Module, b.Module) })
	return slices.DeleteFunc(found, func(s *Symbol) bool { return !m.CanName(s) })
}

// DependsOn reports whether the module imports other, directly or not.
func (m *Module) DependsOn(other *Module) bool {
	if len(m.Program.Importers(other)) == 0 {
		return false
	}
	dependents := m.Program.dependentsOf(other)
	return slices.ContainsFunc(m.Imports(), func(line *Import) bool { return line.from == other || dependents[line.from] })
}

// dependents is kept for one module: the one being edited, which asks about many others.
type dependents struct {
	// Declarations are checked in parallel.
	lock    sync.Mutex
	of      *Module
	graph   int
	modules map[*Module]bool
}

// dependentsOf returns the modules that import m, directly or not.
func (p *Program) dependentsOf(m *Module) map[*Module]bool {
	last := &p.dependents
	last.lock.Lock()
	defer last.lock.Unlock()
	if last.of == m && last.graph == p.graph {
		return last.modules
	}
	found := map[*Module]bool{}
	for pending := []*Module{m}; len(pending) > 0; pending = pending[1:] {
		for _, importer := range p.Importers(pending[0]) {
			if !found[importer] && slices.ContainsFunc(importer.Imports(), func(line *Import) bool { return line.from == pending[0] }) {
				found[importer] = true
				pending = append(pending, importer)
			}
		}
	}
	last.of, last.graph, last.modules = m, p.graph, found
	return found
}

// converterIndex finds the callables with one parameter by the spelling of what they
// give and take. Touba has no aliases, so the spelling needs no name resolved. It
// is built at the first mismatch, and kept up to date from then on.
type converterIndex struct {
	build   sync.Once
	byGives map[string]map[string][]*Symbol
}

func (p *Program) convertersTo(t *Type) map[string][]*Symbol {
	index := &p.converters
	index.build.Do(func() {
		index.byGives = map[string]map[string][]*Symbol{}
		for _, m := range p.modules {
			for _, s := range m.Symbols {
				index.add(s)
			}
		}
	})
	return index.byGives[t.Base().String()]
}

func (x *converterIndex) add(s *Symbol) {
	if takes, gives, ok := x.key(s); ok {
		if x.byGives[gives] == nil {
			x.byGives[gives] = map[string][]*Symbol{}
		}
		x.byGives[gives][takes] = append(x.byGives[gives][takes], s)
	}
}

func (x *converterIndex) remove(s *Symbol) {
	if takes, gives, ok := x.key(s); ok {
		if removeFrom(x.byGives[gives], takes, s); len(x.byGives[gives]) == 0 {
			delete(x.byGives, gives)
		}
	}
}

func (x *converterIndex) key(s *Symbol) (takes, gives string, ok bool) {
	if x.byGives == nil || !canBeBoundary(s.Kind) || s.Name == "" || headDamaged(s.Decl) {
		return "", "", false
	}
	count := 0
	var param *syntax.Param
	for clause := range syntax.All[*syntax.Takes](s.Decl.Block) {
		for _, param = range clause.Params {
			count++
		}
	}
	result := syntax.First[*syntax.Gives](s.Decl.Block)
	if count != 1 || param.Name.Missing() || param.Type == nil || result == nil || result.Type == nil {
		return "", "", false
	}
	return param.Type.Base().Name.Name, result.Type.Base().Name.Name, true
}
