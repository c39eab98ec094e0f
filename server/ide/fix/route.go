package fix

import (
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// route is the calls that a value goes through before it is used.
type route struct {
	steps []step
	// arguments holds the `with` lines of the first step, if they are not just the value.
	arguments []string
	// parallel is set if the steps convert the items of the value, which is a list.
	parallel bool
	// reviewed has a person see the value first, and optional wraps the result in `some`.
	reviewed, optional bool
}

// step is a callable with one parameter. It has no symbol if the fix declares it.
type step struct {
	symbol      *types.Symbol
	kind        syntax.Kind
	name, label string
	gives       *types.Type
}

func stepThrough(s *types.Symbol) step {
	return step{s, s.Kind, s.Name, s.Signature().Members[0].Name, s.Signature().Result}
}

// reroute sends the value along a route, and reports whether that is legal.
func (s *slot) reroute(change *edit.Change, r route) bool {
	if s.loop != nil && s.needsItem() {
		return s.rerouteInSkill(change, r)
	}
	if s.loop != nil && r.parallel || !s.allowSteps(change, r.steps) {
		return false
	}
	names := edit.NamesIn(s.symbol)
	lines, result := s.calls(r, names)
	s.precede(change, lines)
	switch {
	case s.loop == nil:
		change.Replace(s.symbol, s.value, r.use(result))
	case s.loop.whole != nil && s.loop.whole.Item == s.value && !r.optional:
		change.Replace(s.symbol, s.loop.whole, result)
	default:
		item := names.Fresh(s.label(), edit.NameFor(r.steps[len(r.steps)-1].gives))
		change.Replace(s.symbol, s.loop.header, item+" in "+result)
		change.Replace(s.symbol, s.value, r.use(item))
	}
	return true
}

func (r route) use(result string) string {
	if r.optional {
		return "some(" + result + ")"
	}
	return result
}

func (s *slot) allowSteps(change *edit.Change, steps []step) bool {
	for _, step := range steps {
		if step.symbol != nil && !s.allowCall(change, s.symbol, step.symbol) {
			return false
		}
		if step.symbol == nil && step.kind != syntax.KindFunction {
			change.AddClause(s.symbol, "uses "+step.name)
		}
	}
	return true
}

// calls writes the statements of a route, and returns the name of its result.
func (s *slot) calls(r route, names edit.Names) (lines, result string) {
	if r.reviewed {
		lines = s.approval("human.review", "review", names) + "\n"
	}
	result = s.textOf(s.value)
	for i, step := range r.steps {
		header, gives, label := step.name, step.gives, ""
		var items []string
		switch {
		case s.loop != nil && i == 0:
			items = []string{"each " + s.loop.item.Name + " in " + s.items()}
		case s.loop != nil || r.parallel:
			item := names.Fresh(step.label, "item")
			items, result = []string{"each " + item + " in " + result}, item
		}
		inParallel := items != nil
		if i == 0 && r.arguments != nil {
			items = append(items, r.arguments...)
		} else {
			items = append(items, edit.With(step.label, result))
		}
		if inParallel {
			header, gives, items = "parallel "+header, types.ListOf(gives), append(items, s.bounds()...)
		}
		if i > 0 {
			lines += "\n"
		}
		if i == len(r.steps)-1 && s.loop == nil {
			label = s.label()
		}
		result = names.Fresh(label, edit.NameFor(gives))
		lines += edit.Block(header, append(items, "into "+result)...)
	}
	return lines, result
}

// label returns the label of the `with` line whose whole value this is, or "".
func (s *slot) label() string {
	if with, ok := s.path[len(s.path)-2].(*syntax.With); ok {
		return with.Label.Name
	}
	return ""
}

// bounds returns the limits of a new `parallel`: those of the one that it feeds, if any.
func (s *slot) bounds() (lines []string) {
	if fed, ok := s.statement.(*syntax.Parallel); ok && s.loop != nil && s.loop.whole == nil {
		for bound := range syntax.All[*syntax.Bound](fed.Block) {
			lines = append(lines, s.textOf(bound))
		}
	}
	if len(lines) != 2 {
		return []string{"max_concurrency 4", "max_items 100"}
	}
	return lines
}

// rerouteInSkill serves a `parallel` whose other arguments read the item too. It
// runs a new skill instead, which converts one item and makes the call.
func (s *slot) rerouteInSkill(change *edit.Change, r route) bool {
	loop, _ := s.statement.(*syntax.Parallel)
	if loop == nil || s.loop.whole != nil || s.label() == "" || r.parallel || r.arguments != nil {
		return false
	}
	callee, got := s.module.Lookup(loop.Callee.Name), s.symbol.Info().TypeOf(s.value)
	if callee == nil || !callee.Kind.Callable() || callee.Kind == syntax.KindAgent {
		return false
	}
	skill := declaration{
		kind: syntax.KindSkill, name: edit.FreshDeclaration(s.module, callee.Name+"From"+typeWord(got)),
		gives: callee.Signature().Result,
	}
	names := edit.Names{}
	for _, member := range callee.Signature().Members {
		names[member.Name] = true
		skill.takes = append(skill.takes, param{member.Name, member.Type})
		if member.Name == s.label() {
			skill.takes[len(skill.takes)-1].typ = got
		}
	}
	converted := s.label()
	if r.reviewed {
		skill.body = append(skill.body, edit.Block("human.review", edit.With("context", converted), "into "+names.Fresh("review")))
	}
	for _, step := range r.steps {
		into := names.Fresh(edit.NameFor(step.gives))
		skill.body, converted = append(skill.body, edit.Block(step.name, edit.With(step.label, converted), "into "+into)), into
		if step.symbol == nil {
			skill.clauses = append(skill.clauses, "uses "+step.name)
		} else if skill.callees = append(skill.callees, step.symbol); !s.allowReach(change, s.symbol, step.symbol) {
			return false
		}
	}
	result := names.Fresh("result")
	call := edit.Call(callee, func(p *types.Var) string {
		if p.Name == s.label() {
			return r.use(converted)
		}
		return p.Name
	}, result)
	skill.body, skill.callees = append(skill.body, call, "give "+result), append(skill.callees, callee)
	change.Replace(s.symbol, loop.Callee, skill.name)
	s.handOver(change, skill, loop.Callee.Span)
	return s.declare(change, skill)
}

// typeWord spells a type as part of a name, such as `SourceTextList`.
func typeWord(t *types.Type) string {
	switch {
	case t.Is(types.List):
		return typeWord(t.Elem) + "List"
	case t.Is(types.Optional):
		return "Optional" + typeWord(t.Elem)
	}
	return t.String()
}
