// Package types gives Touba's names and expressions their meaning, and applies
// the compiler's static rules. It knows nothing of the disk or of editors.
//
// Results are computed on demand and kept for each declaration, with a record of
// what they read. An edit inside a body costs that body alone. An edit to
// anything that others can see starts a new epoch, in which a kept result is
// used again once its reads prove unchanged.
//
// A Program is not safe for concurrent use, since even reading may fill a cache.
// Between ResolveAll and the next edit, though, modules can be checked in parallel.
package types

import (
	"cmp"
	"slices"

	"touba-ls/checker/parallel"
	"touba-ls/checker/syntax"
)

// Program is a set of modules that can import each other.
type Program struct {
	// Batch spares what only an editor needs: an Info then has no Refs, and is good for one epoch.
	Batch bool

	find      Finder
	modules   []*Module
	sorted    bool
	named     map[string][]*Module
	importers map[string][]*Module

	// Three clocks, each of which also advances those after it.
	graph int // modules, their names and their import lines
	epoch int // anything that another declaration can see
	shape int // which declarations a body mentions

	// namesChangedAt is the last epoch in which a name may have come to mean something else.
	namesChangedAt int

	advice     adviceCache
	converters converterIndex
	dependents dependents
	links      links
}

// Finder returns the module that an import of name in from means, or nil. Its
// answers may change only when modules are added, removed or renamed.
type Finder func(from *Module, name string) *Module

// Package is a registered package, whose modules show only what it exports.
type Package struct {
	Name string
	// Exports reports whether a reference is exported.
	Exports func(reference string) bool
}

// NewProgram returns an empty program.
func NewProgram(find Finder) *Program {
	return &Program{
		find: find, named: map[string][]*Module{}, importers: map[string][]*Module{},
		graph: 1, epoch: 1, shape: 1,
	}
}

// Add adds a module for each file. It belongs to the package that packageOf gives, unless that is nil.
func (p *Program) Add(files []*syntax.File, packageOf func(path string) *Package) []*Module {
	added := make([]*Module, len(files))
	parallel.Runs(len(files), func(i int) { added[i] = newModule(p, files[i]) })
	for _, m := range added {
		m.Package = packageOf(m.Path())
		m.register()
		for _, s := range m.Symbols {
			p.converters.add(s)
		}
		m.indexImports()
	}
	p.modules, p.sorted = append(p.modules, added...), p.sorted && len(added) == 0
	return added
}

// Remove takes a module out of the program.
func (p *Program) Remove(m *Module) {
	m.Update(&syntax.File{Source: m.File.Source})
	p.modules = without(slices.Clone(p.modules), m)
	p.graphChanged()
}

// Modules returns the modules in the order of their paths.
func (p *Program) Modules() []*Module {
	if !p.sorted {
		p.modules, p.sorted = slices.SortedFunc(slices.Values(p.modules), byPath), true
	}
	return p.modules
}

// Named returns the modules that declare this name, in the order of their paths.
func (p *Program) Named(name string) []*Module { return p.named[name] }

// Importers returns the modules with an import line that spells m's name, in no
// particular order.
func (p *Program) Importers(m *Module) []*Module { return p.importers[m.Name] }

// Imported reports whether any import line spells a module's name.
func (p *Program) Imported(name string) bool { return len(p.importers[name]) > 0 }

// Version changes whenever an edit may have altered another module's errors.
func (p *Program) Version() int { return p.shape }

// Epoch changes with anything that one declaration can see of another.
func (p *Program) Epoch() int { return p.epoch }

// GraphVersion changes whenever the modules or their import lines do.
func (p *Program) GraphVersion() int { return p.graph }

// ResolveAll settles all that the check of one declaration reads of others, so
// that modules can then be checked at the same time.
func (p *Program) ResolveAll() {
	modules := p.Modules()
	parallel.Runs(len(modules), func(i int) { modules[i].Imports() })
	parallel.For(len(modules), func(i int) {
		symbols := modules[i].Symbols
		parallel.Runs(len(symbols), func(i int) { symbols[i].Signature() })
	})
}

// ImportsFirst returns the modules, each after those that it imports, except where
// an import closes a cycle. The map gives their positions.
func (p *Program) ImportsFirst() (ordered []*Module, position map[*Module]int) {
	position = make(map[*Module]int, len(p.modules))
	var visit func(m *Module)
	visit = func(m *Module) {
		if _, seen := position[m]; seen || m == nil {
			return
		}
		position[m] = -1
		for _, line := range m.Imports() {
			visit(line.from)
		}
		position[m], ordered = len(ordered), append(ordered, m)
	}
	for _, m := range p.modules {
		visit(m)
	}
	return ordered, position
}

// NamesVersion changes whenever a name may mean another declaration than before.
func (p *Program) NamesVersion() int { return p.namesChangedAt }

func (p *Program) graphChanged() { p.graph++; p.namesChanged() }

func (p *Program) namesChanged() {
	p.interfaceChanged()
	p.namesChangedAt = p.epoch
}

func (p *Program) interfaceChanged() {
	p.epoch++
	p.shape++
	p.advice = adviceCache{}
}

func byPath(a, b *Module) int { return cmp.Compare(a.Path(), b.Path()) }

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
