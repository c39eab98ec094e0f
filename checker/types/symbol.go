package types

import (
	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// Object is what a name can mean: a *Symbol or a *Var.
type Object interface {
	// Location is that of the name where it is declared.
	Location() diag.Location
}

// Symbol is a top-level item. It keeps its identity through edits for as long as
// its module, kind and name stay the same, and anchors the spans of its Decl.
type Symbol struct {
	Module *Module
	Decl   *syntax.Decl
	Kind   syntax.Kind
	// Name is empty unless the item declares one.
	Name string

	index     int
	typ       *Type
	signature *Signature
	info      *Info
	// removedFrom is the last file that held the item, once it is gone.
	removedFrom *syntax.File
}

// unresolved is the meaning of a name whose declaration or import has its own
// error. Nothing more is said about its uses.
var unresolved = &Symbol{Kind: syntax.KindInvalid}

func newSymbol(m *Module, decl *syntax.Decl) *Symbol {
	s := &Symbol{Module: m, Decl: decl, Kind: decl.Kind, Name: declaredName(decl)}
	switch s.Kind {
	case syntax.KindType:
		s.typ = &Type{Kind: Record, Symbol: s}
	case syntax.KindEnum:
		s.typ = &Type{Kind: Enum, Symbol: s}
	}
	return s
}

func declaredName(decl *syntax.Decl) string {
	if decl.Kind.Declares() {
		return decl.Name.Name
	}
	return ""
}

// Origin returns the file and the offset of the item's text.
func (s *Symbol) Origin() (*source.File, int) {
	file := s.Module.File
	if s.Removed() {
		file = s.removedFrom
	}
	return file.Source, file.Starts[s.index]
}

// Removed reports whether an edit has taken the item out of its module.
func (s *Symbol) Removed() bool { return s.removedFrom != nil }

// At returns the location of a node of the item's Decl.
func (s *Symbol) At(node syntax.Node) diag.Location {
	return diag.Location{Anchor: s, Span: node.Range()}
}

// Location is that of the declared name.
func (s *Symbol) Location() diag.Location { return s.At(s.Decl.Name) }

// Type returns the type that a `type` or an `enum` declares, and otherwise nil.
func (s *Symbol) Type() *Type { return s.typ }

// ImportKind returns the word with which the declaration is imported.
func (s *Symbol) ImportKind() string {
	if s.Kind == syntax.KindEnum {
		return syntax.KindType.String()
	}
	return s.Kind.String()
}

// Reference returns the name that manifests, packages and traces use, such as
// `tool:shop.billing/Charge`.
func (s *Symbol) Reference() string {
	kind := s.ImportKind()
	if s.Kind == syntax.KindDefine {
		kind = "constant"
	}
	return kind + ":" + s.Module.Name + "/" + s.Name
}

// VisibleFrom reports whether package borders let m import the declaration.
func (s *Symbol) VisibleFrom(m *Module) bool {
	pkg := s.Module.Package
	return pkg == nil || pkg == m.Package || pkg.Exports(s.Reference())
}

// VarKind says what introduces a Var.
type VarKind uint8

// The kinds of Var.
const (
	Parameter VarKind = iota
	Field
	EnumMember
	// Binding comes from `bind`.
	Binding
	// Result comes from `into`.
	Result
	// Item comes from `for`, `each` or a comprehension.
	Item
	// Payload comes from `if present`.
	Payload
)

// Var is a lowercase name: a parameter, a field, a member of an enum or a local.
type Var struct {
	syntax.Ident
	Kind VarKind
	// Owner is nil for a field of the built-in Approval, which has no Location.
	Owner *Symbol
	Type  *Type
	// HasDefault is set on a field that `record` may leave out.
	HasDefault bool
	// Scope is where a local can be read.
	Scope source.Span

	contract *contract
}

// Location is that of the name where it is introduced.
func (v *Var) Location() diag.Location { return v.Owner.At(v.Ident) }
