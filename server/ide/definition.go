package ide

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// objectAt returns what the name at an offset means, or nil, and the name's span in the file.
func objectAt(m *types.Module, offset int) (types.Object, source.Span) {
	s, at := m.SymbolAt(offset)
	if s == nil {
		return nil, source.Span{}
	}
	ref, _ := s.Info().RefAt(at)
	return ref.Target, inFile(s, ref)
}

// moduleNamedAt returns the module whose name is written at an offset, or nil, and
// that name's span in the file.
func moduleNamedAt(m *types.Module, offset int) (*types.Module, source.Span) {
	s, at := m.SymbolAt(offset)
	if s == nil {
		return nil, source.Span{}
	}
	name := s.Decl.Name
	switch {
	case s.Kind == syntax.KindModule && name.Touches(at) && !name.Missing():
		return m, inFile(s, name)
	case s.Kind == syntax.KindImport && name.Touches(at):
		return importedFrom(s), inFile(s, name)
	}
	for _, clause := range callerClauses(s) {
		if named := m.Program.Named(clause.Module.Name); len(named) > 0 && clause.Module.Touches(at) {
			return named[0], inFile(s, clause.Module)
		}
	}
	return nil, source.Span{}
}

// importedFrom returns the module that an import line names, or nil.
func importedFrom(s *types.Symbol) *types.Module {
	lines := s.Module.Imports()
	return lines[slices.IndexFunc(lines, func(line *types.Import) bool { return line.Symbol == s })].From()
}

// Definition returns where the name at an offset is declared.
func Definition(m *types.Module, offset int) (diag.Location, bool) {
	if object, _ := objectAt(m, offset); object != nil && ownerOf(object) != nil {
		return object.Location(), true
	}
	named, _ := moduleNamedAt(m, offset)
	switch {
	case named == nil:
		return diag.Location{}, false
	case named.Header() == nil:
		return diag.Location{Anchor: named.File.Source}, true
	}
	return named.Header().Location(), true
}

// ownerOf returns the declaration that is or holds an object, or nil for a built-in one.
func ownerOf(object types.Object) *types.Symbol {
	if v, ok := object.(*types.Var); ok {
		return v.Owner
	}
	return object.(*types.Symbol)
}

// TypeDefinition returns where the type of the name or value at an offset is
// declared. It looks inside lists and optionals, and takes a callable's result.
func TypeDefinition(m *types.Module, offset int) (diag.Location, bool) {
	var t *types.Type
	object, _ := objectAt(m, offset)
	switch object := object.(type) {
	case *types.Var:
		t = object.Type
	case *types.Symbol:
		if t = object.Type(); t == nil {
			t = object.Signature().Result
		}
	default:
		if s, at := m.SymbolAt(offset); s != nil {
			e, _, _ := innermost[syntax.Expr](s.Decl.PathTo(at))
			t = s.Info().TypeOf(e)
		}
	}
	if t = t.Base(); t == nil || t.Symbol == nil {
		return diag.Location{}, false
	}
	return t.Symbol.Location(), true
}
