package types

import (
	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

func (c *checker) parallel(s *syntax.Parallel, after source.Span) {
	depth := len(c.stack)
	each := single(c, s.Block, diag.DuplicateCallArgument, "`each`", func(each *syntax.Each) {
		c.declare(Item, each.Name, c.looped(each.Collection), c.under(s))
	})
	into := single[*syntax.Into](c, s.Block, diag.DuplicateCallArgument, "`into`", nil)
	c.parallelClauses(s, each != nil, into != nil)

	if each == nil {
		c.muted++ // The arguments would read an item that has no name.
	}
	result := c.parallelCall(s)
	if each == nil {
		c.muted--
	}
	c.leave(depth)
	if into != nil {
		c.declare(Result, into.Name, ListOf(result), after)
	}
	c.extraResults(s.Block, into, after)
}

func (c *checker) parallelCall(s *syntax.Parallel) (result *Type) {
	target := c.resolve(s.Callee)
	switch {
	case target == nil || !target.Kind.Callable():
		code := diag.StrategyInterfaceRequired
		if target != nil && target.Kind == syntax.KindDefine {
			code = diag.UnknownReference
		}
		// A `uses` line with the same unknown name has said it already.
		if _, said := c.said[mistake{diag.UnknownReference, s.Callee.Name}]; said {
			code = diag.UnknownReference
		}
		c.wrongName(code, s.Callee, target, "something to call", isCallable)
		c.looseArguments(s.Block)
		return nil
	case !c.signature(target).HasGives():
		c.withoutResult(diag.StrategyInterfaceRequired, s.Callee, target, "so `parallel` has no results to collect; add one")
		c.quietly(func() { c.arguments(s, s.Callee, s.Block, target) })
		return nil
	case c.decl.Kind == syntax.KindFunction && target.Kind != syntax.KindAgent:
		c.impure(diag.FunctionNotPure, c.header(s), "use `parallel`")
	default:
		c.authorise(s.Callee, target)
	}
	c.arguments(s, s.Callee, s.Block, target)
	return c.signature(target).Result
}

func (c *checker) parallelClauses(s *syntax.Parallel, hasEach, hasInto bool) {
	var missing []string
	if !hasEach {
		missing = append(missing, "each")
	}
	bound := func(word string) *syntax.Bound {
		var first *syntax.Bound
		for clause := range syntax.All[*syntax.Bound](s.Block) {
			if clause.Keyword.Name != word {
				continue
			}
			if first != nil {
				c.repeated(diag.DuplicateCallArgument, clause, first, "`"+word+"`")
			} else {
				first = clause
			}
		}
		if first == nil {
			missing = append(missing, word)
			return nil
		}
		if value, ok := WholeNumber(first.Value); !ok || value < 1 || value > maxInt {
			c.errorf(diag.AstError, first, "`%s` must be from 1 to %d", word, int64(maxInt))
			return nil
		}
		return first
	}
	concurrency, items := bound("max_concurrency"), bound("max_items")
	if !hasInto {
		missing = append(missing, "into")
	}
	if missing != nil {
		c.errorf(diag.AstError, c.header(s), "this `parallel` needs a line for %s", quotedList(missing, "and"))
	} else if concurrency != nil && items != nil && number(concurrency.Value) > number(items.Value) {
		c.errorf(diag.AstError, concurrency, "`max_concurrency` cannot be above `max_items`").
			Related = []diag.Note{note(c.symbol.At(items), "`max_items` is set here")}
	}
}
