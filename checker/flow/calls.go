package flow

import (
	"cmp"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// invoke hands the `with` values of a block to a callee, and returns its result.
func (e *evaluator) invoke(name syntax.Ident, callee *node, block syntax.Block, argument func(*syntax.With, *types.Var) *value) *value {
	sig := callee.symbol.Signature()
	site := call{callee: callee, mark: e.place(name, name.Name, callee), args: make([]*value, len(sig.Members)), guarded: e.asked}
	before := len(e.sinks)
	for with := range syntax.All[*syntax.With](block) {
		if i := sig.MemberIndex(with.Label.Name); i >= 0 && with.Value != nil {
			site.args[i] = e.stamp(argument(with, sig.Members[i]), sig.Members[i].Type)
			e.argumentSinks(with.Value, callee, i, site.args[i])
		}
	}
	if callee.traits.Approves {
		e.sinks = e.sinks[:before] // A person sees the arguments, and so an instruction built in one.
	}
	e.calls = append(e.calls, site)
	e.reaching(callee, site.mark)
	e.asked = cmp.Or(e.asked, callee.summary.asks)
	return e.apply(callee.summary.result, &site)
}

// apply turns a value in terms of a callee's parameters into one in terms of the caller's.
func (e *evaluator) apply(result *value, site *call) *value {
	if result == nil {
		return nil
	}
	fields := e.memory.fieldsFor(len(result.fields))
	for _, f := range result.fields {
		fields = append(fields, field{f.name, e.apply(f.value, site)})
	}
	applied := e.memory.record(nil, fields, result.prompt)
	for _, s := range result.strands {
		pass := func(t *trail) *trail { return e.step(t, site.mark, Returned, s.trail) }
		var part *value
		if s.param == fromSource {
			own := s
			own.token, own.trail = e.newToken(), pass(nil)
			part = e.memory.only(own)
		} else {
			part = site.args[s.param].at(s.path).through(s.effect, s.form, pass)
			if s.partial {
				part = part.transform(strand.part)
			}
		}
		if e.landmarks {
			part = relabelled(part, site.callee, s)
		}
		applied = union(applied, part)
	}
	return applied
}

// relabelled records the last landmark and approval of content that comes out of a callee.
func relabelled(v *value, callee *node, inner strand) *value {
	if callee.isLandmark() {
		inner.landmark = callee
	}
	return v.transform(func(s strand) strand {
		s.landmark = cmp.Or(inner.landmark, s.landmark)
		if inner.set&approved != 0 {
			s.gate = cmp.Or(inner.gate, callee.ownGate())
		}
		return s
	})
}

func (n *node) isLandmark() bool { return n.traits.Landmark() }

// ownGate returns a tool's own `human.approve`, or nil.
func (n *node) ownGate() gate {
	if clause := syntax.First[*syntax.Approval](n.symbol.Decl.Block); clause != nil && n.traits.Approves {
		return new(n.symbol.At(clause.Keyword))
	}
	return nil
}

func (e *evaluator) argumentSinks(arg syntax.Expr, callee *node, param int, v *value) {
	t := callee.traits
	if v == nil || !t.takesInstruction(param) && t.Sensitive == "" {
		return
	}
	typ := e.info.TypeOf(arg)
	at := sink{span: arg.Range(), value: arg, strands: v.all(), typ: typ, tool: callee}
	calleeConverts := t.Boundary && callee.symbol.Signature().Result.Base() == typ.Base()
	if t.takesInstruction(param) && !calleeConverts && !e.convertsTo(typ.Base()) {
		e.addSink(agentInstruction, at)
	}
	if t.Sensitive != "" {
		e.addSink(modelEffect, at)
		if t.Process {
			e.addSink(processText, at)
		}
	}
}

// convertsTo reports whether this declaration is a named boundary that gives t.
func (e *evaluator) convertsTo(t *types.Type) bool {
	return e.traits.Boundary && e.self.symbol.Signature().Result.Base() == t
}
