package syntax

import "touba-ls/checker/source"

// Expr is an expression. Its ID is unique in its declaration, so that facts
// about expressions live in slices.
type Expr interface {
	Node
	ID() int
}

type expr struct {
	source.Span
	id int
}

// ID returns the expression's number in its declaration.
func (e *expr) ID() int { return e.id }

// LiteralKind is the sort of a Literal.
type LiteralKind uint8

// The sorts of literal.
const (
	IntLiteral LiteralKind = iota
	FloatLiteral
	BooleanLiteral
	StringLiteral
)

// Expressions.
type (
	// Literal is a number, a Boolean, a string, or a run of text in a Template.
	// The empty `f""` is a string literal too. Value is a string's decoded text,
	// and the spelling of anything else.
	Literal struct {
		expr
		Kind  LiteralKind
		Value string
	}
	// Template is a non-empty f-string. Its parts are *Literal and *Hole.
	Template struct {
		expr
		Parts []Expr
	}
	// Hole is `{X}` in a Template.
	Hole struct {
		expr
		X Expr
	}
	// Name is a local or, capitalised, a constant or an enum.
	Name struct {
		id int
		Ident
	}
	// Paren is `(X)`.
	Paren struct {
		expr
		X Expr
	}
	// List is `[a, b]`. No item is nil.
	List struct {
		expr
		Items []Expr
	}
	// Comprehension is `[Item for Name in Collection if Filter]`.
	Comprehension struct {
		expr
		Item               Expr
		Name               Ident
		Collection, Filter Expr
	}
	// Record is `record Type {…}`.
	Record struct {
		expr
		Type   Ident
		Fields []*FieldValue
	}
	// Copy is `copy Base {…}`.
	Copy struct {
		expr
		Base   Expr
		Fields []*FieldValue
	}
	// FieldValue is `label as value` in a Record or a Copy.
	FieldValue struct {
		source.Span
		Label Ident
		Value Expr
	}
	// Builtin is `text`, `date`, `some`, `sum`, `sort`, `concat` or `join` with its
	// arguments. None is nil; on a broken line their number may be wrong.
	Builtin struct {
		expr
		Func Ident
		Args []Expr
	}
	// None is `none(Type)`.
	None struct {
		expr
		Type *Type
	}
	// Binary is `X Op Y`.
	Binary struct {
		expr
		Op   Ident
		X, Y Expr
	}
	// Not is `not X`.
	Not struct {
		expr
		X Expr
	}
	// Select is `X.Name`: a field, or a member of an enum.
	Select struct {
		expr
		X    Expr
		Name Ident
	}
	// BadExpr is a form that Touba refuses, such as `-1` or `'a'`.
	BadExpr struct{ expr }
)

// ID returns the expression's number in its declaration.
func (n *Name) ID() int { return n.id }

// Unparen strips the parentheses around an expression.
func Unparen(e Expr) Expr {
	for {
		paren, ok := e.(*Paren)
		if !ok {
			return e
		}
		e = paren.X
	}
}
