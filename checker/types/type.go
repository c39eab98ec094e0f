package types

import "sync/atomic"

// TypeKind is the sort of a Type.
type TypeKind uint8

// The sorts of type.
const (
	// Unknown is the kind of the nil *Type.
	Unknown TypeKind = iota
	// Scalar is Text, Boolean, Int, Float or Date.
	Scalar
	// Record is a declared `type`, or Approval.
	Record
	Enum
	List
	Optional
)

// Type is interned, so equal types are equal pointers. The nil *Type is the type
// of what already has an error: it fits everything and causes no further one.
type Type struct {
	Kind TypeKind
	// Symbol declares a record or an enum. It is nil for Approval.
	Symbol *Symbol
	// Elem is what a list or an optional holds.
	Elem *Type

	builtin        string
	list, optional atomic.Pointer[Type]
}

// The built-in types.
var (
	Text     = &Type{Kind: Scalar, builtin: "Text"}
	Boolean  = &Type{Kind: Scalar, builtin: "Boolean"}
	Int      = &Type{Kind: Scalar, builtin: "Int"}
	Float    = &Type{Kind: Scalar, builtin: "Float"}
	Date     = &Type{Kind: Scalar, builtin: "Date"}
	Approval = &Type{Kind: Record, builtin: "Approval"}

	Builtins = []*Type{Text, Int, Boolean, Float, Date, Approval}
)

// Builtin returns the built-in type with this name, or nil.
func Builtin(name string) *Type {
	for _, t := range Builtins {
		if t.builtin == name {
			return t
		}
	}
	return nil
}

var approvalSignature = func() *Signature {
	s := newSignature(false)
	add := func(t *Type, names ...string) {
		for _, name := range names {
			field := &Var{Kind: Field, Type: t}
			field.Name = name
			s.addMember(field)
		}
	}
	add(Text, "decision", "request_id", "run_id", "accepted_at")
	add(OptionalOf(Text), "subject_ref", "comment")
	add(ListOf(Text), "attested_roles")
	return s
}()

// ListOf returns `List of elem`.
func ListOf(elem *Type) *Type { return wrap(List, elem) }

// OptionalOf returns `Optional of elem`.
func OptionalOf(elem *Type) *Type { return wrap(Optional, elem) }

func wrap(kind TypeKind, elem *Type) *Type {
	if elem == nil {
		return nil
	}
	slot := &elem.list
	if kind == Optional {
		slot = &elem.optional
	}
	if slot.Load() == nil {
		slot.CompareAndSwap(nil, &Type{Kind: kind, Elem: elem})
	}
	return slot.Load()
}

// Is reports whether the type is known and of this kind.
func (t *Type) Is(kind TypeKind) bool { return t != nil && t.Kind == kind }

// ElemOf returns what the type holds if it is of this kind, and otherwise nil.
func (t *Type) ElemOf(kind TypeKind) *Type {
	if t.Is(kind) {
		return t.Elem
	}
	return nil
}

// Base returns the type inside all lists and optionals.
func (t *Type) Base() *Type {
	for t != nil && t.Elem != nil {
		t = t.Elem
	}
	return t
}

// Fits reports whether a value of the type may stand where want is needed.
func (t *Type) Fits(want *Type) bool {
	return t == want || t == nil || want == nil || t == Int && want == Float
}

// Renders reports whether `text(…)` accepts the type.
func (t *Type) Renders() bool { return t.Is(Scalar) || t.Is(Enum) }

func (t *Type) numeric() bool { return t == Int || t == Float }

// Members returns a record's fields or an enum's members.
func (t *Type) Members() []*Var {
	switch {
	case t == Approval:
		return approvalSignature.Members
	case t == nil || t.Symbol == nil:
		return nil
	}
	return t.Symbol.Signature().Members
}

// String spells the type as source does.
func (t *Type) String() string { return t.spell(false) }

// Qualified spells the type with the module that declares it.
func (t *Type) Qualified() string { return t.spell(true) }

func (t *Type) spell(qualified bool) string {
	switch {
	case t == nil:
		return "?"
	case t.Kind == List:
		return "List of " + t.Elem.spell(qualified)
	case t.Kind == Optional:
		return "Optional of " + t.Elem.spell(qualified)
	case t.Symbol == nil && qualified:
		return "the built-in " + t.builtin
	case t.Symbol == nil:
		return t.builtin
	case qualified:
		return t.Symbol.Module.Name + "." + t.Symbol.Name
	}
	return t.Symbol.Name
}
