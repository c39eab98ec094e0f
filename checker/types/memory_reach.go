package types

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// memoryCall is a call, in some body, to a tool with a memory access.
type memoryCall struct {
	call   mention
	tool   *Symbol
	access Access
}

// unscopedReach is a memory access that an agent reaches through a `uses` line,
// and has no scope for.
type unscopedReach struct {
	memoryCall
	agent *Symbol
	use   Use
}

// shownAt is the call, unless that is in a package, which the user cannot change.
func (r unscopedReach) shownAt() (*Module, diag.Location) {
	if r.call.in.Module.Package != nil && r.agent.Module.Package == nil {
		return r.agent.Module, r.agent.At(r.use)
	}
	return r.call.in.Module, r.call.location()
}

func (m *Module) appendUnscopedReaches(all []diag.Diagnostic) []diag.Diagnostic {
	p := m.Program
	if !m.isNearMemory() {
		return all
	}
	for _, reach := range p.links.agentScopes.get(p.shape, p.findUnscopedReaches)[m] {
		_, at := reach.shownAt()
		d := missingScope(at, reach.agent, reach.tool, reach.access)
		d.Message += ", as it reaches this tool through `" + reach.use.Target.Name + "`"
		d.Detail = "An agent needs a scope for every tool that it can reach. A skill's own scope does not cover it."
		d.Related = append(d.Related, note(reach.agent.At(reach.use), "`%s` uses `%s` here", reach.agent.Name, reach.use.Target.Name))
		all = append(all, d)
	}
	return all
}

func (m *Module) isNearMemory() bool {
	return m.nearMemory.get(m.Program.epoch, func() bool { return slices.ContainsFunc(m.Symbols, mayShowUnscopedReach) })
}

func mayShowUnscopedReach(s *Symbol) bool {
	return (s.Kind == syntax.KindAgent || hasEffects(s)) && slices.ContainsFunc(s.Signature().Uses, func(use Use) bool {
		if s.Kind == syntax.KindAgent {
			return hasEffects(use.Target) && use.Target.Module != s.Module
		}
		return use.Target.Kind == syntax.KindTool && len(use.Target.Signature().Memories) > 0
	})
}

// hasEffects reports whether the item has a body that can call tools.
func hasEffects(s *Symbol) bool { return s.Kind == syntax.KindSkill || s.Kind == syntax.KindStrategy }

func (p *Program) findUnscopedReaches() map[*Module][]unscopedReach {
	found := map[*Module][]unscopedReach{}
	reach := memoryReach{known: map[*Symbol][]memoryCall{}}
	for _, m := range p.Modules() {
		for _, agent := range m.Symbols {
			if agent.Kind != syntax.KindAgent {
				continue
			}
			for _, missing := range reach.unscoped(agent) {
				if m.entry || p.pulledIn().by[agent] != nil {
					shownIn, _ := missing.shownAt()
					found[shownIn] = append(found[shownIn], missing)
				}
			}
		}
	}
	return found
}

// memoryReach finds the accesses under each skill and strategy, one call for each.
type memoryReach struct {
	known map[*Symbol][]memoryCall
	// open holds the bodies that the current search has entered, and looped is set
	// once it meets one again: from then on only the answer for its root is whole.
	open   map[*Symbol]bool
	looped bool
}

func (r *memoryReach) unscoped(agent *Symbol) (missing []unscopedReach) {
	sig := agent.Signature()
	if sig.Damaged || sig.faultyMemories {
		return nil
	}
	// An access of a tool that the agent lists has its error on that line.
	covered := slices.Clone(sig.Memories)
	for _, use := range sig.Uses {
		if use.Target.Kind == syntax.KindTool {
			covered = append(covered, use.Target.Signature().Memories...)
		}
	}
	for _, use := range sig.Uses {
		if !hasEffects(use.Target) {
			continue
		}
		r.open, r.looped = map[*Symbol]bool{}, false
		r.known[use.Target] = r.under(use.Target)
		for _, call := range r.known[use.Target] {
			if !slices.ContainsFunc(covered, call.access.same) {
				covered = append(covered, call.access)
				missing = append(missing, unscopedReach{call, agent, use})
			}
		}
	}
	return missing
}

func (r *memoryReach) under(s *Symbol) []memoryCall {
	calls, known := r.known[s]
	if known || r.open[s] {
		r.looped = r.looped || !known
		return calls
	}
	r.open[s] = true
	add := func(call memoryCall) {
		if !slices.ContainsFunc(calls, func(other memoryCall) bool { return other.access.same(call.access) }) {
			calls = append(calls, call)
		}
	}
	for i, name := range s.Decl.Mentions {
		if name.Role != syntax.AsCallee {
			continue
		}
		switch target := s.Module.Lookup(name.Name); {
		case target == nil || !s.Signature().Lists(target):
		case target.Kind == syntax.KindTool:
			for _, access := range target.Signature().Memories {
				add(memoryCall{mention{s, i}, target, access})
			}
		case hasEffects(target):
			for _, call := range r.under(target) {
				add(call)
			}
		}
	}
	if !r.looped {
		r.known[s] = calls
	}
	return calls
}
