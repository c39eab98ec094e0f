package types

import (
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// links holds the results of the rules that look across the whole program. Each
// is computed only for a module that a cheap test shows could break it.
type links struct {
	importCycles cached[map[*Import][]*Module]
	pulled       cached[*pulled]
	agentScopes  cached[map[*Module][]unscopedReach]
}

// mention is a place in a declaration that stays valid while its spans change.
type mention struct {
	in    *Symbol
	index int
}

func (m mention) location() diag.Location { return m.in.At(m.in.Decl.Mentions[m.index]) }

// pulled is what entry modules draw in from other modules.
type pulled struct {
	// by maps a declaration to the import line that first draws it in.
	by map[*Symbol]*Import
	// loops holds, for each module, the mentions that close a loop among them.
	loops map[*Module][]mention
}

func (m *Module) appendLinkErrors(all []diag.Diagnostic) []diag.Diagnostic {
	all = m.appendUnscopedReaches(all)
	p := m.Program
	if len(p.Importers(m)) == 0 {
		return all
	}
	for _, line := range m.imports {
		if cycle := p.links.importCycles.get(p.graph, p.findImportCycles)[line]; cycle != nil {
			all = append(all, importCycle(line, cycle))
		}
	}
	if m.recursive.get(m.shape, m.hasRecursion) {
		for _, closing := range p.pulledIn().loops[m] {
			all = append(all, p.importedRecursion(closing))
		}
	}
	for _, s := range m.agents {
		if s.Decl.Damage == syntax.Intact {
			all = s.appendUnknownCallers(all)
		}
	}
	return all
}

// findImportCycles maps each line that closes a cycle to the modules on it.
func (p *Program) findImportCycles() map[*Import][]*Module {
	cycles := map[*Import][]*Module{}
	const done = -1
	position := make(map[*Module]int, len(p.modules))
	var path []*Module
	var visit func(m *Module)
	visit = func(m *Module) {
		path = append(path, m)
		position[m] = len(path)
		var closed []*Module
		for _, line := range m.Imports() {
			switch at := position[line.from]; {
			case line.from == nil || line.from == m || at == done || slices.Contains(closed, line.from):
			case at == 0:
				visit(line.from)
			default:
				cycles[line], closed = slices.Clone(path[at-1:]), append(closed, line.from)
			}
		}
		path, position[m] = path[:len(path)-1], done
	}
	for _, m := range p.Modules() {
		if m.entry && position[m] == 0 {
			visit(m)
		}
	}
	return cycles
}

func importCycle(line *Import, cycle []*Module) diag.Diagnostic {
	const longestShown = 6
	names := []string{line.Module.Name}
	var related []diag.Note
	for i, m := range cycle[:min(len(cycle)-1, longestShown)] {
		names = append(names, m.Name)
		next := m.imports[slices.IndexFunc(m.imports, func(other *Import) bool { return other.from == cycle[i+1] })]
		related = append(related, note(next.At(next.Decl.Name), "`%s` imports `%s` here", m.Name, cycle[i+1].Name))
	}
	if len(cycle)-1 > longestShown {
		names = append(names, "…")
	}
	d := newError(diag.ImportCycleDetected, line.At(line.Decl.Name),
		"this import closes a cycle: %s → %s", strings.Join(names, " → "), line.Module.Name)
	d.Related, d.Help = related, []string{"move what these modules share into one that imports none of them"}
	return d
}

// dependencyWalk is a depth-first walk over what declarations mention.
type dependencyWalk struct {
	// open is true for a declaration on the current path, and false once it is done.
	open map[*Symbol]bool
	// resolve returns what a name in a declaration means, or nil to leave it out.
	resolve func(in *Symbol, name string) *Symbol
	enter   func(*Symbol)
	loop    func(mention)
}

func (w *dependencyWalk) visit(s *Symbol) {
	if _, seen := w.open[s]; seen {
		return
	}
	w.open[s] = true
	w.enter(s)
	var closed []*Symbol
	for i, name := range s.Decl.Mentions {
		switch target := w.resolve(s, name.Name); {
		case target == nil || name.Role == syntax.AsType && target.typ == nil:
		case !w.open[target]:
			w.visit(target)
		case target.Module == s.Module && !slices.Contains(closed, target):
			// A loop through another module is an import cycle, and is reported as one.
			closed = append(closed, target)
			w.loop(mention{s, i})
		}
	}
	w.open[s] = false
}

func (m *Module) hasRecursion() (found bool) {
	walk := dependencyWalk{
		open:    make(map[*Symbol]bool, len(m.Symbols)),
		resolve: func(_ *Symbol, name string) *Symbol { return m.declared[name] },
		enter:   func(*Symbol) {},
		loop:    func(mention) { found = true },
	}
	for _, s := range m.Symbols {
		walk.visit(s)
	}
	return found
}

func (p *Program) pulledIn() *pulled {
	return p.links.pulled.get(p.shape, func() *pulled {
		result := &pulled{by: map[*Symbol]*Import{}, loops: map[*Module][]mention{}}
		var current *Import
		walk := dependencyWalk{
			open:    map[*Symbol]bool{},
			resolve: func(in *Symbol, name string) *Symbol { return in.Module.Lookup(name) },
			enter:   func(s *Symbol) { result.by[s] = current },
			loop:    func(at mention) { result.loops[at.in.Module] = append(result.loops[at.in.Module], at) },
		}
		for _, m := range p.Modules() {
			if !m.entry {
				continue
			}
			for _, current = range m.imports {
				for _, name := range current.Decl.Imported {
					if s := m.Lookup(name.Name); s != nil && s.Module != m {
						walk.visit(s)
					}
				}
			}
		}
		return result
	})
}

func (p *Program) pulledNote(s *Symbol) []diag.Note {
	line := p.pulledIn().by[s]
	return []diag.Note{note(line.At(line.Decl), "`%s` draws `%s` in with this import", line.Module.Name, s.Name)}
}

func (p *Program) importedRecursion(closing mention) diag.Diagnostic {
	name := closing.in.Decl.Mentions[closing.index].Name
	d := newError(diag.ImportCycleDetected, closing.location(),
		"`%s` depends on itself, which Touba allows only while no other module imports it or anything that needs it", name)
	d.Related = p.pulledNote(closing.in)
	d.Help = []string{"remove the recursion, or keep all that needs it in this module"}
	return d
}

// appendUnknownCallers checks an agent's dotted callers, as Touba does once another module draws it in.
func (s *Symbol) appendUnknownCallers(all []diag.Diagnostic) []diag.Diagnostic {
	p := s.Module.Program
	for clause := range syntax.All[*syntax.CallableBy](s.Decl.Block) {
		if clause.Module.Missing() || !slices.Contains(CallerKinds, clause.Kind.Name) ||
			s.Module.dottedCaller(clause) != nil || p.pulledIn().by[s] == nil {
			continue
		}
		d := newError(diag.ImportDeclarationNotFound, s.At(clause.Name),
			"module `%s` declares no %s `%s`", clause.Module.Name, clause.Kind.Name, clause.Name.Name)
		if modules := p.Named(clause.Module.Name); len(modules) > 0 {
			suggest(&d, clause.Name.Name, symbolNames(slices.Values(modules[0].Symbols), OfKind(syntax.KindOf(clause.Kind.Name))))
		} else {
			d = newError(d.Code, s.At(clause.Module),
				"no module `%s` is loaded with this one, so its `%s` cannot be a caller", clause.Module.Name, clause.Name.Name)
		}
		d.Related = p.pulledNote(s)
		all = append(all, d)
	}
	return all
}
