package types

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

func (c *checker) callable() {
	block, kind := c.decl.Block, c.decl.Kind
	single[*syntax.Description](c, block, diag.DuplicateDeclarationClause, "`description`", nil)
	for clause := range syntax.All[*syntax.Takes](block) {
		for _, param := range clause.Params {
			c.declareMember(param.Name)
			c.writtenType(param.Type)
		}
	}
	single(c, block, diag.DuplicateDeclarationClause, "`gives`", func(clause *syntax.Gives) { c.writtenType(clause.Type) })
	if !c.own.HasGives() && canBeBoundary(kind) {
		c.errorf(diag.MissingSignatureOutput, c.decl.Name, "%s `%s` must say what it gives; add a `gives` line", kind, c.symbol.Name)
	}
	for clause := range syntax.All[*syntax.Uses](block) {
		if found := c.resolve(clause.Name); found == nil {
			c.wrongName(diag.UnknownReference, clause.Name, nil, "something to call", isCallable)
		}
	}
	switch kind {
	case syntax.KindTool:
		c.tool()
	case syntax.KindAgent:
		c.memoryClauses(nil)
		c.agent()
	default:
		c.memoryClauses(nil)
		c.executable()
	}
}

// executable checks what a function, a skill or a strategy does.
func (c *checker) executable() {
	block := c.decl.Block
	if single(c, block, diag.DuplicateDeclarationClause, "`do`", c.body) == nil {
		c.errorf(diag.AstError, c.decl.Name, "%s `%s` has no body; add `do` with its statements", c.decl.Kind, c.symbol.Name)
		return
	}
	single(c, block, diag.DuplicateDeclarationClause, "`on failure`", func(handler *syntax.OnFailure) {
		if c.calls {
			c.failureHandler(handler)
		} else {
			// Touba does not look at the handler of a body that calls nothing.
			c.quietly(func() { c.failureHandler(handler) })
		}
	})
	c.unusedUses()
}

func (c *checker) body(do *syntax.Do) {
	for _, param := range c.own.Members {
		c.push(param, true)
	}
	faults := c.faults
	terminates := c.block(do.Body)
	c.leave(0)
	if c.decl.Kind == syntax.KindFunction && !terminates && c.faults == faults && c.own.HasGives() {
		c.errorf(diag.MissingFunctionReturn, c.keyword(do), "`%s` can reach the end of its body without a `give`", c.symbol.Name).
			Help = []string{"end each path with `give` or `stop`; a loop, or an `if` with no `else`, does not count"}
	}
}

func (c *checker) failureHandler(handler *syntax.OnFailure) {
	for step := range syntax.All[*syntax.Fallback](handler.Block) {
		if found := c.resolve(step.Name); found == nil {
			c.wrongName(diag.UnknownReference, step.Name, nil, "something to call", isCallable)
		} else {
			c.requireUses(step.Name, found)
		}
	}
}

// NeedsUses reports whether a body of s may call target only with a `uses` line for it.
func (s *Symbol) NeedsUses(target *Symbol) bool {
	return (s.Kind == syntax.KindSkill || s.Kind == syntax.KindStrategy) && target.Kind.Callable() && target.Kind != syntax.KindFunction
}

func (c *checker) requireUses(name syntax.Ident, target *Symbol) {
	if !c.symbol.NeedsUses(target) || c.own.Lists(target) || c.suggested(target.Name) ||
		c.alreadySaid(diag.CapabilityNotDeclaredInUses, name.Name, name) {
		return
	}
	d := c.errorf(diag.CapabilityNotDeclaredInUses, name, "`%s` calls `%s` without declaring it; add `uses %[2]s`", c.symbol.Name, name.Name)
	d.Related, d.Cause = []diag.Note{note(c.symbol.Location(), "`uses` lines go under this declaration")}, target
}

// suggested reports whether an earlier error holds name to be what the author meant to write.
func (c *checker) suggested(name string) bool {
	return slices.ContainsFunc(c.info.Diagnostics, func(d diag.Diagnostic) bool {
		unknown, ok := d.Cause.(*UnknownName)
		return ok && unknown.Suggestion == name
	})
}

func (c *checker) unusedUses() {
	for i, use := range c.own.Uses {
		name := use.Target.Name
		called := func(m syntax.Mention) bool { return m.Role == syntax.AsCallee && m.Name == name }
		if slices.ContainsFunc(c.own.Uses[:i], func(earlier Use) bool { return earlier.Target == use.Target }) {
			c.remark(diag.Hint, diag.UnusedUses, use, "`%s` is already listed", name)
		} else if !slices.ContainsFunc(c.decl.Mentions, called) && !c.suggested(name) {
			c.remark(diag.Hint, diag.UnusedUses, use, "`%s` never calls `%s`", c.symbol.Name, name)
		}
	}
}
