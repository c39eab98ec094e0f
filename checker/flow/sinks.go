package flow

import (
	"slices"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

type sinkKind uint8

const (
	// builtInstruction is a field of an instruction, in `record` or `copy`.
	builtInstruction sinkKind = iota
	// payloadInstruction is a trigger's payload, which the compiler does not type.
	payloadInstruction
	// agentInstruction is an argument of an instruction type, which an agent may have made.
	agentInstruction
	// modelEffect and processText are arguments of a sensitive tool.
	modelEffect
	processText
	// exposedAgent is an agent's `uses` line that reaches a sensitive tool.
	exposedAgent
	// shownText is the message of a `show`, where a caller decides what it holds.
	shownText
	// packageOversight needs no content: it is a sink so that it is lifted like one.
	packageOversight
)

var demands = [...]demand{
	builtInstruction:   {freeText, approved},
	payloadInstruction: {freeText, approved},
	agentInstruction:   {freeText | agentMade, approved},
	modelEffect:        {modelOutput, approved | charged},
	processText:        {freeText, approved | charged},
	exposedAgent:       {0, approved | charged},
	shownText:          {freeText | promptText, 0},
	packageOversight:   {},
}

// sink is a place that external content of some kind must not reach unseen.
type sink struct {
	kind    sinkKind
	span    source.Span
	strands []strand
	// value is the expression, typ its type, and whole the record that holds it.
	value, whole syntax.Expr
	typ          *types.Type
	tool         *node
	// subject names the instruction type, the parameter or what an agent uses.
	subject string
	// onward leads from an agent to the tool.
	onward *trail
	// oversight, if set, is the warning to give.
	oversight *oversight

	// A sink inside a package is lifted to the user's call. inner is the sink itself,
	// in the declaration owner.
	inner *sink
	owner *node
}

func (e *evaluator) addSink(kind sinkKind, s sink) {
	s.kind = kind
	if slices.ContainsFunc(s.strands, s.admits) {
		e.sinks = append(e.sinks, s)
	}
}

func (s *sink) admits(candidate strand) bool {
	_, ok := demands[s.kind].before(candidate.effect)
	return ok
}

// applies tests what depends on the fields of types, which a body's pass does not read.
func (s *sink) applies() bool {
	switch s.kind {
	case payloadInstruction:
		return holds(s.typ, func(t *types.Type) bool { return types.IsInstruction(t) && carriesText(t) })
	case builtInstruction, agentInstruction, processText:
		return carriesText(s.typ)
	}
	return true
}

// finding is a sink that content does reach.
type finding struct {
	*sink
	route *route
}

func (a *Analysis) findingsOf(n *node) []finding {
	if n.findingsAt == a.epoch {
		return n.findings
	}
	n.findings, n.findingsAt = nil, a.epoch
	sinks := a.withLifted(n)
	for i := range sinks {
		s := &sinks[i]
		if !s.applies() {
			continue
		}
		if found := a.origin(n, s.strands, demands[s.kind]); found != nil {
			n.findings = append(n.findings, finding{s, found})
		}
	}
	return n.findings
}

// withLifted returns the sinks of n, and those that its calls lead to inside packages.
func (a *Analysis) withLifted(n *node) []sink {
	if n.liftedAt == a.epoch && n.symbol.Module.Package != nil {
		return n.lifted
	}
	// A call back into n finds its own sinks only, so recursion ends.
	sinks := slices.Clip(n.body.sinks)
	for _, o := range n.body.oversights {
		if n.symbol.Module.Package != nil && o.stands(n.symbol) {
			sinks = append(sinks, sink{kind: packageOversight, span: o.at.Range(), strands: []strand{sourceStrand(0, nil)}, oversight: new(o)})
		}
	}
	n.lifted, n.liftedAt = sinks, a.epoch
	// A package's own callers cannot tell its calls apart, so there each sink is kept once.
	lift := func(site call) {
		for _, inner := range a.withLifted(site.callee) {
			lifted := a.liftedTo(n, site, inner)
			i := slices.IndexFunc(sinks, func(other sink) bool {
				return other.inner != nil && other.owner == lifted.owner && other.kind == lifted.kind && other.inner.span == lifted.inner.span &&
					(other.span == lifted.span || n.symbol.Module.Package != nil)
			})
			if i >= 0 {
				sinks[i].strands = union(valueOf(sinks[i].strands), valueOf(lifted.strands)).all()
			} else if len(lifted.strands) > 0 {
				sinks = append(sinks, lifted)
			}
		}
	}
	for _, site := range n.body.calls {
		if site.callee.symbol.Module.Package != nil {
			lift(site)
		}
	}
	n.lifted = sinks
	return sinks
}

// shownAt returns a sink of owner, to be reported at a span outside it.
func (s *sink) shownAt(span source.Span, owner *node) sink {
	shown := *s
	if s.inner == nil {
		shown.inner, shown.owner = s, owner
	}
	shown.span, shown.strands = span, nil
	return shown
}

func (a *Analysis) liftedTo(n *node, site call, inner sink) sink {
	lifted := inner.shownAt(n.body.marks[site.mark].span, site.callee)
	isCharged := a.charges(n, site, demands[inner.kind])
	for _, s := range inner.strands {
		if !inner.admits(s) {
			continue
		}
		if s.param == fromSource {
			lifted.strands = add(lifted.strands, s)
			continue
		}
		if isCharged {
			continue
		}
		for _, passed := range site.args[s.param].at(s.path).all() {
			passed.effect = passed.then(s.effect)
			passed.trail = &trail{previous: passed.trail, in: n, mark: site.mark, kind: Passed}
			lifted.strands = add(lifted.strands, passed)
		}
	}
	return lifted
}
