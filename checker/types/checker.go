package types

import (
	"slices"
	"strings"
	"sync"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// checker is the state of the check of one declaration.
type checker struct {
	symbol *Symbol
	decl   *syntax.Decl
	module *Module
	own    *Signature
	info   *Info

	// faults counts the errors met, also those that went unsaid.
	faults int
	// muted is above 0 in code that Touba does not examine. It is still typed, for the editor.
	muted int
	// said maps a mistake that can recur to the diagnostic of its first occurrence.
	said map[mistake]int
	// calls is set once the body has a call that can be reached.
	calls bool

	scope
	// Scratch space, copied out at its final size.
	refs  []Ref
	reads reads
}

type mistake struct {
	code diag.Code
	name string
}

var checkers = sync.Pool{New: func() any { return &checker{scope: scope{visible: map[string]int{}}} }}

func check(s *Symbol) *Info {
	c := checkers.Get().(*checker)
	info := &Info{facts: make([]fact, s.Decl.Exprs)}
	c.symbol, c.decl, c.module, c.info = s, s.Decl, s.Module, info
	c.own = c.signature(s)
	c.declaration()
	if c.decl.Damage != syntax.Intact {
		info.Diagnostics = slices.DeleteFunc(info.Diagnostics, c.mayFollowFromDamage)
	} else if len(c.decl.Errors) > 0 {
		info.Diagnostics = slices.DeleteFunc(info.Diagnostics, c.judgesBadText)
	}

	p := s.Module.Program
	if !p.Batch {
		info.Refs = slices.Clone(c.refs)
		info.names, info.signatures = slices.Clone(c.reads.names), slices.Clone(c.reads.signatures)
	}
	info.verifiedAt = p.epoch
	info.volatile = info.volatile || c.faults > 0 || p.Batch
	*c = checker{
		scope: c.scope, refs: c.refs[:0],
		reads: reads{names: c.reads.names[:0], signatures: c.reads.signatures[:0]},
	}
	checkers.Put(c)
	return info
}

func (c *checker) declaration() {
	if c.symbol.Name != "" {
		c.refer(c.decl.Name, c.symbol)
	}
	switch kind := c.decl.Kind; {
	case kind == syntax.KindImport:
		c.importLine()
	case kind == syntax.KindLimits:
		c.runLimits()
	case kind == syntax.KindDefine:
		c.constant()
	case kind == syntax.KindType:
		c.record()
	case kind == syntax.KindEnum:
		c.enum()
	case kind == syntax.KindTrigger:
		c.trigger()
	case kind.Callable():
		c.callable()
	}
}

// mayFollowFromDamage keeps, beside a syntax error, only the errors about what is
// written on other lines. What seems to be missing may be on the broken one.
func (c *checker) mayFollowFromDamage(d diag.Diagnostic) bool {
	if c.decl.Damage == syntax.BrokenLayout {
		return true
	}
	switch d.Code {
	case diag.IncompatibleExpressionType, diag.RecordFieldTypeMismatch, diag.InvalidExpressionOperandType,
		diag.UnknownExpressionField, diag.UnknownTypeReference, diag.UnknownEnumVariant, diag.UnknownCallArgument,
		diag.UnknownRecordField, diag.UnknownRecordType, diag.UnknownReference, diag.UnknownToolCapability,
		diag.StaticExpressionDivisionByZero, diag.InvalidNumericLiteral, diag.FunctionNotPure, diag.AgentCallerNotAllowed:
		return slices.ContainsFunc(c.decl.Errors, func(e syntax.Error) bool {
			between := source.Span{Start: min(e.Start, d.Span.Start), End: max(e.Start, d.Span.Start)}
			return !strings.Contains(between.In(c.decl.Text), "\n")
		})
	}
	return true
}

// judgesBadText reports whether d is about a string with a bad character, whose value is a guess.
func (c *checker) judgesBadText(d diag.Diagnostic) bool {
	return slices.ContainsFunc(c.decl.Errors, func(e syntax.Error) bool {
		return e.Code == diag.InvalidTextLiteral && d.Span.Start <= e.Start && e.End <= d.Span.End
	})
}

func (c *checker) lookup(name string) (found *Symbol) {
	c.reads.names, found = c.reads.names.lookup(c.module, name)
	return found
}

func (c *checker) signature(s *Symbol) *Signature { return c.reads.signature(s) }

// members returns the signature that holds the fields or members of a record or an enum.
func (c *checker) members(t *Type) *Signature {
	if t == Approval {
		return approvalSignature
	}
	return c.signature(t.Symbol)
}

// resolve looks a capitalised name up and records the reference. A missing name
// is unresolved: it has its syntax error.
func (c *checker) resolve(name syntax.Ident) *Symbol {
	if name.Missing() {
		return unresolved
	}
	found := c.lookup(name.Name)
	if found != nil && found != unresolved {
		c.refer(name, found)
	}
	return found
}

func (c *checker) refer(name syntax.Ident, target Object) {
	c.refs = append(c.refs, Ref{name.Span, target})
}

// declareMember records where a parameter, a field or a member of an enum is declared.
func (c *checker) declareMember(name syntax.Ident) {
	if member := c.own.Member(name.Name); member != nil {
		c.refer(name, member)
	}
}

// quietly runs a check for its types and references alone.
func (c *checker) quietly(run func()) {
	c.muted++
	run()
	c.muted--
}

// single checks the lines of type L in a block: the first with visit, and each
// repeat as an error. It returns the first, or nil.
func single[L syntax.Line](c *checker, block syntax.Block, code diag.Code, what string, visit func(L)) (first L) {
	found := false
	for line := range syntax.All[L](block) {
		if !found {
			first, found = line, true
			if visit != nil {
				visit(line)
			}
			continue
		}
		c.repeated(code, c.header(line), c.header(first), what)
		if visit != nil {
			c.quietly(func() { visit(line) })
		}
	}
	return first
}
