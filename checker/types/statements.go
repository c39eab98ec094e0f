package types

import (
	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// block checks statements, and reports whether they terminate.
func (c *checker) block(lines syntax.Block) bool {
	depth := len(c.stack)
	var terminator syntax.Line
	unreachable := false
	for _, line := range lines {
		if terminator != nil && !unreachable {
			unreachable = true
			d := c.errorf(diag.UnreachableStatement, c.header(line), "this can never run: every path ends before it")
			d.Related = []diag.Note{note(c.symbol.At(c.header(terminator)), "the block ends here")}
			c.muted++
		}
		after := source.Span{Start: line.Range().End, End: lines[len(lines)-1].Range().End}
		if c.statement(line, after) && terminator == nil {
			terminator = line
		}
	}
	c.leave(depth)
	if unreachable {
		c.muted--
	}
	return terminator != nil
}

// statement checks one statement, whose names are visible in after.
func (c *checker) statement(line syntax.Line, after source.Span) (terminates bool) {
	switch s := line.(type) {
	case *syntax.Bind:
		t := c.writtenType(s.Type)
		c.expect(s.Value, t, place{unknown: elsewhere.unknown, by: "`" + s.Name.Name + "`", declared: s.Type})
		c.declareOptional(Binding, s.Name, t, after)
	case *syntax.Give:
		c.give(s)
		return true
	case *syntax.Stop:
		return true
	case *syntax.Call:
		c.call(s, after)
	case *syntax.Parallel:
		c.parallel(s, after)
	case *syntax.Interaction:
		c.interaction(s, after)
	case *syntax.Approval:
		c.approval(s, after)
	case *syntax.If:
		return c.branches(s)
	case *syntax.Match:
		return c.match(s)
	case *syntax.For:
		depth := len(c.stack)
		c.declare(Item, s.Name, c.looped(s.Collection), c.under(s))
		c.block(s.Body)
		c.leave(depth)
	case *syntax.While:
		c.expect(s.Condition, Boolean, asCondition)
		if literal, ok := s.Condition.(*syntax.Literal); ok && literal.Kind == syntax.BooleanLiteral {
			c.errorf(diag.InvariantLoopCondition, literal,
				"Touba refuses `while %s`; loop on a condition that is computed, or over a list with `for`", literal.Value)
		}
		c.block(s.Body)
	}
	return false
}

func (c *checker) give(s *syntax.Give) {
	name, _ := s.Value.(*syntax.Name)
	switch {
	case s.Value == nil && c.own.HasGives():
		c.errorf(diag.MissingGiveValue, s,
			"`give` needs a value, since `%s` has a `gives`; to end with no result, write `stop`", c.symbol.Name).
			Related = []diag.Note{note(c.symbol.At(c.own.Gives), "the result is declared here")}
	case name != nil && name.Capitalised() && !c.isConstant(name):
		c.constantName(name, diag.InvalidGiveValue)
	case c.own.HasGives() || c.decl.Kind != syntax.KindStrategy:
		c.expect(s.Value, c.own.Result, place{unknown: elsewhere.unknown, by: "the result of `" + c.symbol.Name + "`", declared: &c.own.Gives})
	default:
		c.value(s.Value, elsewhere)
	}
}

func (c *checker) isConstant(name *syntax.Name) bool {
	found := c.lookup(name.Name)
	return found != nil && found.Kind == syntax.KindDefine
}

func (c *checker) branches(s *syntax.If) bool {
	all, hasElse := true, false
	for _, branch := range s.Branches {
		depth := len(c.stack)
		switch {
		case branch.Else:
			hasElse = true
		case branch.Present:
			t := c.value(branch.Condition, asCondition)
			if t != nil && t.Kind != Optional {
				c.errorf(diag.InvalidExpressionOperandType, branch.Condition,
					"`if present` takes an optional, but %s is %s and is always there", Describe(branch.Condition), t)
			}
			c.declare(Payload, branch.Name, t.ElemOf(Optional), c.under(branch))
		default:
			c.expect(branch.Condition, Boolean, asCondition)
		}
		all = c.block(branch.Body) && all
		c.leave(depth)
	}
	return all && hasElse
}
