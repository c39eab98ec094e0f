package types

import (
	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

var asArgument = place{unknown: diag.UnresolvedCallArgumentValue}

func (c *checker) call(s *syntax.Call, after source.Span) {
	into := single[*syntax.Into](c, s.Block, diag.AstError, "`into`", nil)
	enriched := into != nil || syntax.First[*syntax.With](s.Block) != nil
	target := c.resolve(s.Callee)
	var result *Type
	switch {
	case target == nil || !target.Kind.Callable():
		c.wrongName(diag.UnknownReference, s.Callee, target, "something to call", isCallable)
		c.looseArguments(s.Block)
	case target.Kind == syntax.KindStrategy && !c.signature(target).HasGives():
		c.withoutResult(diag.StrategyInterfaceRequired, s.Callee, target, "so it cannot be called; add one")
		c.quietly(func() { c.arguments(s, s.Callee, s.Block, target) })
	case target.Kind == syntax.KindAgent && enriched && !c.signature(target).HasGives():
		c.withoutResult(diag.EnrichedAgentCallBlocked, s.Callee, target, "so it can only be called bare, without `with` or `into`")
		c.quietly(func() { c.arguments(s, s.Callee, s.Block, target) })
	default:
		if c.decl.Kind != syntax.KindFunction || target.Kind == syntax.KindAgent {
			c.authorise(s.Callee, target)
		} else if target.Kind != syntax.KindFunction {
			c.impure(diag.FunctionNotPure, s.Callee, "call the "+target.Kind.String()+" `"+target.Name+"`")
		}
		// Touba checks no argument of a bare call to a function, a tool or a skill.
		if enriched || !canBeBoundary(target.Kind) {
			c.arguments(s, s.Callee, s.Block, target)
		}
		result = c.signature(target).Result
	}
	if into != nil {
		c.declareOptional(Result, into.Name, result, after)
	}
	c.extraResults(s.Block, into, after)
}

// extraResults introduces the names of repeated `into` lines, so that their uses get no error.
func (c *checker) extraResults(block syntax.Block, first *syntax.Into, after source.Span) {
	for into := range syntax.All[*syntax.Into](block) {
		if into != first && c.visible[into.Name.Name] == 0 {
			c.introduce(Result, into.Name, nil, after)
		}
	}
}

// withoutResult reports a callee that has no `gives`, unless that is an error of its own.
func (c *checker) withoutResult(code diag.Code, at syntax.Ident, target *Symbol, consequence string) {
	sig := c.signature(target)
	if sig.Damaged || canBeBoundary(target.Kind) || target.Kind == syntax.KindAgent && len(sig.Members) > 0 {
		return
	}
	c.errorf(code, at, "%s `%s` has no `gives`, %s", target.Kind, target.Name, consequence).Related = declaredHere(target)
}

func (c *checker) impure(code diag.Code, at syntax.Node, action string) {
	d := c.errorf(code, at, "`%s` is a function, so it cannot %s; make it a skill, or do this in its caller", c.symbol.Name, action)
	d.Related = []diag.Note{note(c.symbol.Location(), "`%s` is declared as a function here", c.symbol.Name)}
}

// authorise checks that the declaration has all that a call to target asks of it.
func (c *checker) authorise(at syntax.Ident, target *Symbol) {
	c.calls = c.calls || c.muted == 0
	if target.Kind == syntax.KindAgent && !c.requireAdmission(at, target) {
		return
	}
	c.requireUses(at, target)
	c.requireScopes(at, target)
}

func (c *checker) arguments(statement syntax.Node, callee syntax.Ident, block syntax.Block, target *Symbol) {
	labels := labelled{
		sig: c.signature(target), owner: target, name: target.Name, noun: "parameter",
		unknown: diag.UnknownCallArgument, repeated: diag.DuplicateCallArgument,
	}
	for with := range syntax.All[*syntax.With](block) {
		if param := labels.match(c, with.Label); param != nil {
			c.expect(with.Value, param.Type, place{unknown: asArgument.unknown, member: param})
		} else {
			c.expect(with.Value, nil, asArgument)
		}
	}
	if missing := labels.finish(c); missing != nil {
		c.reportMissing(diag.MissingExplicitCallArgument, callee, statement, missing,
			"this call to `%s` needs a `with` line for %s", target.Name)
	}
}

// looseArguments types the arguments of a callee that is not known.
func (c *checker) looseArguments(block syntax.Block) {
	var labels []syntax.Ident
	for with := range syntax.All[*syntax.With](block) {
		c.distinct(diag.DuplicateCallArgument, with.Label, labels)
		labels = append(labels, with.Label)
		c.expect(with.Value, nil, asArgument)
	}
}
