package flow

import (
	"maps"
	"slices"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

func (e *evaluator) executable() {
	e.parameters()
	if do := syntax.First[*syntax.Do](e.decl.Block); do != nil && !e.block(do.Body) {
		e.finish(nil)
	}
	handler := syntax.First[*syntax.OnFailure](e.decl.Block)
	if handler == nil {
		return
	}
	e.approvals = approvals{version: e.version + 1} // The failure may come before any of them.
	for step := range syntax.All[*syntax.Fallback](handler.Block) {
		if callee := e.callee(step.Name); callee != nil {
			e.checkFallback(step, callee.symbol)
			e.finish(e.invoke(step.Name, callee, nil, nil))
		}
	}
}

// finish ends a path that returns to the caller.
func (e *evaluator) finish(result *value) {
	result = e.stamp(result, e.self.symbol.Signature().Result)
	// An error, or a recursive call that is not yet solved, can make a path seem to give nothing.
	if e.gives && !e.self.recursive && !e.self.symbol.HasErrorIn(e.decl.Range()) {
		e.result, result = e.result.partialUnlessIn(union(result, e.tested)), result.partialUnlessIn(union(e.result, e.tested))
	}
	e.result = union(e.result, result)
	if e.asks != nil || !e.gives {
		e.asks, e.gives = e.asked, true
	}
}

// block reports whether the statements terminate.
func (e *evaluator) block(lines syntax.Block) bool {
	for _, line := range lines {
		if e.statement(line) {
			return true
		}
	}
	return false
}

func (e *evaluator) statement(line syntax.Line) (terminates bool) {
	switch s := line.(type) {
	case *syntax.Bind:
		e.name(s.Name, e.expr(s.Value))
	case *syntax.Give:
		e.finish(e.expr(s.Value))
		return true
	case *syntax.Stop:
		return true
	case *syntax.Call:
		e.checkBareCall(s)
		e.call(s.Callee, s.Block)
	case *syntax.Parallel:
		if each := syntax.First[*syntax.Each](s.Block); each != nil {
			e.name(each.Name, e.expr(each.Collection)) // The result is made from every item.
		}
		// With no item there is no call, and so no approval by it.
		e.branch(func() { e.call(s.Callee, s.Block) })
	case *syntax.Interaction:
		for with := range syntax.All[*syntax.With](s.Block) {
			if v := e.expr(with.Value); v != nil && s.Keyword.Name == "show" {
				e.checkShown(with.Value, v)
			}
		}
	case *syntax.Approval:
		e.approval(s)
	case *syntax.If:
		return e.branches(s)
	case *syntax.Match:
		e.test(s.Subject)
		var bodies []syntax.Block
		for arm := range syntax.All[*syntax.Case](s.Block) {
			bodies = append(bodies, arm.Body)
		}
		return e.oneOf(bodies)
	case *syntax.For:
		e.name(s.Name, e.item(s.Collection))
		e.branch(func() { e.block(s.Body) })
	case *syntax.While:
		e.expr(s.Condition)
		e.branch(func() { e.block(s.Body) })
	}
	return false
}

// name gives a value a local name, which its trails then pass.
func (e *evaluator) name(name syntax.Ident, v *value) {
	mark := e.place(name, name.Name, nil)
	e.bind(name, v.through(effect{}, same, func(t *trail) *trail { return e.step(t, mark, Named, nil) }))
}

// item is one item of a collection. Approving the list approves it, but not the reverse.
func (e *evaluator) item(collection syntax.Expr) *value {
	return e.expr(collection).transform(strand.part)
}

func (e *evaluator) branches(s *syntax.If) bool {
	var bodies []syntax.Block
	exhaustive := false
	for _, branch := range s.Branches {
		if condition := e.test(branch.Condition); branch.Present {
			e.name(branch.Name, condition)
		}
		bodies, exhaustive = append(bodies, branch.Body), branch.Else
	}
	if !exhaustive {
		bodies = append(bodies, nil)
	}
	return e.oneOf(bodies)
}

// test returns the value of a condition, and notes what it reads.
func (e *evaluator) test(condition syntax.Expr) *value {
	v := e.expr(condition)
	for _, s := range v.all() {
		if s.param != fromSource {
			e.tested = union(e.tested, e.memory.only(strand{class: class{param: s.param, path: s.path}}))
		}
	}
	return v
}

// oneOf runs blocks of which exactly one is taken, and reports whether all terminate.
func (e *evaluator) oneOf(bodies []syntax.Block) bool {
	var outcomes []outcome
	for _, body := range bodies {
		terminates := false
		if result := e.branch(func() { terminates = e.block(body) }); !terminates {
			outcomes = append(outcomes, result)
		}
	}
	e.join(outcomes)
	return len(outcomes) == 0 && len(bodies) > 0
}

func (e *evaluator) approval(s *syntax.Approval) {
	var context *value
	for with := range syntax.All[*syntax.With](s.Block) {
		if v := e.expr(with.Value); with.Label.Name == "context" {
			if context = v; e.self.symbol.HasErrorIn(with.Range()) {
				context = e.everything() // Any of it may be what is meant.
			}
		}
	}
	for outcome := range syntax.All[*syntax.Outcome](s.Block) {
		e.branch(func() { e.block(outcome.Body) })
	}
	e.asked = e.gateAt(s)
	for _, shown := range context.all() {
		e.see(shown.token, e.asked)
	}
}

// everything returns a value that holds all the parameters and locals so far.
func (e *evaluator) everything() (all *value) {
	for _, start := range slices.Sorted(maps.Keys(e.locals)) {
		all = union(all, e.locals[start].whole())
	}
	return all
}

func (e *evaluator) callee(name syntax.Ident) *node {
	if s := e.self.symbol.Module.Lookup(name.Name); s != nil && s.Kind.Callable() {
		return e.node(s)
	}
	return nil
}

func (e *evaluator) call(name syntax.Ident, block syntax.Block) {
	callee := e.callee(name)
	if callee == nil {
		return
	}
	result := e.invoke(name, callee, block, func(with *syntax.With, param *types.Var) *value {
		v := e.expr(with.Value)
		if !e.info.TypeOf(with.Value).Fits(param.Type) {
			return nil // The compiler stops this one.
		}
		return v
	})
	if into := syntax.First[*syntax.Into](block); into != nil {
		e.name(into.Name, result)
	}
}
