package types

import (
	"iter"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/parallel"
	"touba-ls/checker/syntax"
)

// Module is one source file in a program.
type Module struct {
	Program *Program
	File    *syntax.File
	// Name is what the `module` line declares; it is empty without one.
	Name string
	// Package is nil for the user's own sources.
	Package *Package
	// Symbols holds an item for each of File.Decls.
	Symbols []*Symbol

	entry    bool
	declared map[string]*Symbol
	// ambiguous holds the names that are declared with several kinds.
	ambiguous map[string]bool
	agents    []*Symbol
	// outline holds the errors in the order and the names of the items.
	outline []diag.Diagnostic

	imports    []*Import
	imported   map[string]*Import
	resolvedAt int

	shape int
	// faulty holds the items that had a diagnostic in this epoch, or were edited in it.
	faulty     cached[[]*Symbol]
	unused     cached[[]diag.Diagnostic]
	recursive  cached[bool]
	nearMemory cached[bool]
}

// cached is a value that is good until a clock moves. Clocks start at 1.
type cached[T any] struct {
	value T
	at    int
}

func (c *cached[T]) get(now int, compute func() T) T {
	if c.at != now {
		c.value, c.at = compute(), now
	}
	return c.value
}

// Path returns the path of the module's file.
func (m *Module) Path() string { return m.File.Source.Path }

// Version changes with the module's items, and with the names that they mention.
func (m *Module) Version() int { return m.shape }

// Entry reports whether the module is compiled in its own right, and not only
// because another imports it.
func (m *Module) Entry() bool { return m.entry }

// SetEntry sets what Entry reports.
func (m *Module) SetEntry(entry bool) {
	if m.entry != entry {
		m.entry = entry
		m.Program.graphChanged()
	}
}

// SymbolAt returns the item whose text holds a file offset, and the offset within
// that text. The item is nil in an empty or unreadable file.
func (m *Module) SymbolAt(offset int) (*Symbol, int) {
	i := m.File.DeclAt(offset)
	if i < 0 {
		return nil, 0
	}
	return m.Symbols[i], offset - m.File.Starts[i]
}

// Header returns the `module` line, or nil.
func (m *Module) Header() *Symbol {
	if i := headerIndex(m.File); i >= 0 {
		return m.Symbols[i]
	}
	return nil
}

func headerIndex(file *syntax.File) int {
	return slices.IndexFunc(file.Decls, func(d *syntax.Decl) bool { return d.Kind == syntax.KindModule })
}

// Declared returns the module's own declaration of a name, or nil.
func (m *Module) Declared(name string) *Symbol { return m.declared[name] }

// Lookup returns the declaration that a name means in the module, or nil.
func (m *Module) Lookup(name string) *Symbol {
	if s := m.lookup(name); s != unresolved {
		return s
	}
	return nil
}

func (m *Module) lookup(name string) *Symbol {
	if s := m.own(name); s != nil {
		return s
	}
	line := m.imported[name]
	if line == nil {
		return nil
	}
	if from := line.From(); from != nil {
		if s := from.own(name); s != nil {
			return s
		}
	}
	return unresolved
}

func (m *Module) own(name string) *Symbol {
	s := m.declared[name]
	if s != nil && (s.Kind == syntax.KindInvalid || m.ambiguous[name]) {
		return unresolved
	}
	return s
}

// Scope yields the declarations that the module can name: its own, then its imports.
func (m *Module) Scope() iter.Seq[*Symbol] {
	return func(yield func(*Symbol) bool) {
		for _, s := range m.Symbols {
			if s.Name != "" && m.own(s.Name) == s && !yield(s) {
				return
			}
		}
		for _, line := range m.imports {
			for _, name := range line.Decl.Imported {
				s := m.Lookup(name.Name)
				if s != nil && s.Module != m && m.imported[name.Name] == line && !yield(s) {
					return
				}
			}
		}
	}
}

// Check fills the caches that Diagnostics reads of this module alone, a long one in parallel.
func (m *Module) Check() {
	parallel.Runs(len(m.Symbols), func(i int) { m.Symbols[i].Info() })
	m.faulty.get(m.Program.epoch, m.findFaulty)
	m.unusedImports()
	m.isNearMemory()
}

// Diagnostics returns the module's syntax errors, broken rules and hints, unsorted.
func (m *Module) Diagnostics() []diag.Diagnostic {
	var all []diag.Diagnostic
	all = appendSyntaxErrors(all, m.File.Source, m.File.Errors)
	all = append(all, m.missingHeader()...)
	all = append(all, m.outline...)
	for _, s := range m.faulty.get(m.Program.epoch, m.findFaulty) {
		all = appendSyntaxErrors(all, s, s.Decl.Errors)
		all = append(all, s.Info().Diagnostics...)
	}
	all = append(all, m.unusedImports()...)
	return m.appendLinkErrors(all)
}

func (m *Module) findFaulty() (faulty []*Symbol) {
	for _, s := range m.Symbols {
		if len(s.Decl.Errors)+len(s.Info().Diagnostics) > 0 {
			faulty = append(faulty, s)
		}
	}
	return faulty
}

// appendSyntaxErrors gives each error that has a fix a *syntax.Fix as its cause.
func appendSyntaxErrors(all []diag.Diagnostic, anchor diag.Anchor, errors []syntax.Error) []diag.Diagnostic {
	for _, e := range errors {
		d := diag.Diagnostic{
			Location: diag.Location{Anchor: anchor, Span: e.Span},
			Code:     e.Code, Severity: diag.Error, Message: e.Message,
		}
		if e.Fix != nil {
			d.Cause = e.Fix
		}
		all = append(all, d)
	}
	return all
}
