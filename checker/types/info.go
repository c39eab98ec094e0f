package types

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// Info is what the check of one declaration found. It is the same pointer for as
// long as the declaration and all that it read stay the same.
type Info struct {
	Diagnostics []diag.Diagnostic
	// Refs holds every name that means something, declarations too, in no particular order.
	Refs []Ref
	// Locals holds the names that the body introduces; the parameters are in the Signature.
	Locals []*Var

	facts []fact
	reads
}

// Ref is one occurrence of a name.
type Ref struct {
	source.Span
	Target Object
}

type fact struct {
	got, want *Type
	local     *Var
}

// Info checks the item, unless the last check still holds.
func (s *Symbol) Info() *Info {
	if s.info == nil || !s.info.current(s.Module) {
		s.info = check(s)
	}
	return s.info
}

// HasErrorIn reports whether a syntax or type error starts in a span of the item's text.
func (s *Symbol) HasErrorIn(span source.Span) bool {
	return slices.ContainsFunc(s.Decl.Errors, func(e syntax.Error) bool { return span.Touches(e.Start) }) ||
		slices.ContainsFunc(s.Info().Diagnostics, func(d diag.Diagnostic) bool { return d.Severity == diag.Error && span.Touches(d.Span.Start) })
}

// TypeOf returns an expression's type, or nil.
func (i *Info) TypeOf(e syntax.Expr) *Type { return i.fact(e).got }

// Expected returns the type that an expression's place asks for, or nil.
func (i *Info) Expected(e syntax.Expr) *Type { return i.fact(e).want }

// VarOf returns the local or parameter that a name reads, or nil.
func (i *Info) VarOf(name *syntax.Name) *Var { return i.fact(name).local }

func (i *Info) fact(e syntax.Expr) fact {
	if e == nil {
		return fact{}
	}
	return i.facts[e.ID()]
}

// RefAt returns the name that a cursor at offset, in the declaration's text, touches.
func (i *Info) RefAt(offset int) (Ref, bool) {
	for _, ref := range i.Refs {
		if ref.Touches(offset) {
			return ref, true
		}
	}
	return Ref{}, false
}
