package syntax

import (
	"iter"

	"touba-ls/checker/source"
)

// Line is an item of a block. Its span runs from its first word to the last
// token of the block that it owns, without a trailing comment.
type Line interface {
	Node
	line()
}

type isLine struct{}

func (isLine) line() {}

// Block is the lines under a header, in source order and with any repeats. A
// block holds only the lines that are legal in it, and *BadLine.
type Block []Line

// First returns the block's first line of type L, or nil.
func First[L Line](block Block) (first L) {
	for line := range All[L](block) {
		return line
	}
	return first
}

// All yields the block's lines of type L.
func All[L Line](block Block) iter.Seq[L] {
	return func(yield func(L) bool) {
		for _, line := range block {
			if match, ok := line.(L); ok && !yield(match) {
				return
			}
		}
	}
}

// BadLine is a line that means nothing where it stands, with the lines under it.
type BadLine struct {
	isLine
	source.Span
}

// Lines of a `type`, an `enum` or a block of limits.
type (
	// Field is `name is Type constraint… default value`.
	Field struct {
		isLine
		source.Span
		Name        Ident
		Type        *Type
		Constraints []*Constraint
		Default     Expr
	}
	// Constraint is `format`, `length`, `min` or `max` with its value. Upper follows `..`.
	Constraint struct {
		source.Span
		Keyword      Ident
		Value, Upper *Literal
	}
	// Member is a member of an enum.
	Member struct {
		isLine
		Ident
	}
	// Limit is `name as value`.
	Limit struct {
		isLine
		source.Span
		Name  Ident
		Value Expr
	}
)

// Clauses of callables and triggers. A tool may also hold an *Approval, and a trigger *With.
type (
	// Description is `description "…"`.
	Description struct {
		isLine
		source.Span
		Text *Literal
	}
	// Responsibility is `responsibility "…"`.
	Responsibility struct {
		isLine
		source.Span
		Text *Literal
	}
	// Takes is `takes name as Type,…`.
	Takes struct {
		isLine
		source.Span
		Params []*Param
	}
	// Param is `name as Type`.
	Param struct {
		source.Span
		Name Ident
		Type *Type
	}
	// Gives is `gives Type`.
	Gives struct {
		isLine
		source.Span
		Type *Type
	}
	// Do is `do` with its statements.
	Do struct {
		isLine
		source.Span
		Body Block
	}
	// Uses is `uses Name`.
	Uses struct {
		isLine
		source.Span
		Name Ident
	}
	// MemoryAccess is `uses memory Name access` in a tool, and `memory Name access` elsewhere.
	MemoryAccess struct {
		isLine
		source.Span
		Name, Access Ident
	}
	// Requires is `requires capability,…`.
	Requires struct {
		isLine
		source.Span
		Names []Ident
	}
	// Secrets is `secrets HANDLE,…`.
	Secrets struct {
		isLine
		source.Span
		Names []Ident
	}
	// CallableBy is `callable_by kind path.Name`. Module is the path, and may be missing.
	CallableBy struct {
		isLine
		source.Span
		Kind, Module, Name Ident
	}
	// OnFailure is `on failure family` over *Fallback and *Stop.
	OnFailure struct {
		isLine
		source.Span
		Family Ident
		Block  Block
	}
	// Fallback is `fallback Name`.
	Fallback struct {
		isLine
		source.Span
		Name Ident
	}
	// Event is a trigger's `on kind method "…"`. Method may be missing.
	Event struct {
		isLine
		source.Span
		Kind, Method Ident
		Text         *Literal
	}
	// Runs is `runs kind Name`.
	Runs struct {
		isLine
		source.Span
		Kind, Name Ident
	}
	// Limits is a trigger's `limits` over *Limit.
	Limits struct {
		isLine
		source.Span
		Block Block
	}
)

// Statements.
type (
	// Bind is `bind name as Type = value`.
	Bind struct {
		isLine
		source.Span
		Name  Ident
		Type  *Type
		Value Expr
	}
	// Give is `give`, with or without a value.
	Give struct {
		isLine
		source.Span
		Value Expr
	}
	// Stop is `stop`.
	Stop struct {
		isLine
		source.Span
	}
	// Call is a callee's name over *With and *Into.
	Call struct {
		isLine
		source.Span
		Callee Ident
		Block  Block
	}
	// Parallel is `parallel Name` over *Each, *With, *Bound and *Into.
	Parallel struct {
		isLine
		source.Span
		Callee Ident
		Block  Block
	}
	// Interaction is `show` or `ask` over *With and *Into.
	Interaction struct {
		isLine
		source.Span
		Keyword Ident
		Block   Block
	}
	// Approval is `human.approve` or `human.review` over *With, *Into and *Outcome.
	Approval struct {
		isLine
		source.Span
		Keyword Ident
		Block   Block
	}
	// If is a whole chain of `if`, `else if` and `else`.
	If struct {
		isLine
		source.Span
		Branches []*Branch
	}
	// Branch is one arm of an If. A final `else` has Else set and no Condition.
	// In `if present Condition as Name`, Present is set.
	Branch struct {
		source.Span
		Else, Present bool
		Condition     Expr
		Name          Ident
		Body          Block
	}
	// Match is `match subject` over *Case.
	Match struct {
		isLine
		source.Span
		Subject Expr
		Block   Block
	}
	// For is `for name in collection`.
	For struct {
		isLine
		source.Span
		Name       Ident
		Collection Expr
		Body       Block
	}
	// While is `while condition`.
	While struct {
		isLine
		source.Span
		Condition Expr
		Body      Block
	}
)

// Lines under a statement.
type (
	// With is `with label as value`.
	With struct {
		isLine
		source.Span
		Label Ident
		Value Expr
	}
	// Into is `into name`.
	Into struct {
		isLine
		source.Span
		Name Ident
	}
	// Each is `each name in collection`.
	Each struct {
		isLine
		source.Span
		Name       Ident
		Collection Expr
	}
	// Bound is `max_concurrency n` or `max_items n`.
	Bound struct {
		isLine
		source.Span
		Keyword Ident
		Value   *Literal
	}
	// Outcome is `on expired` or `on rejected`; Event is the second word.
	Outcome struct {
		isLine
		source.Span
		Event Ident
		Body  Block
	}
	// Case is `case Enum.member`.
	Case struct {
		isLine
		source.Span
		Enum, Member Ident
		Body         Block
	}
)
