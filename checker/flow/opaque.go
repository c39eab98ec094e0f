package flow

import (
	"cmp"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// opaque sets the result of a callable whose workings are unknown: anything that
// goes in may come out, in any words.
func (e *evaluator) opaque(params []*value, made facts, source *reach) {
	change, f := effect{set: freeText | made}, derived
	if made&modelOutput != 0 || source != nil {
		change.clear, f = approved, severed
	} else if e.traits.Approves {
		change.set |= approved
	}
	for _, param := range params {
		e.result = union(e.result, param.through(change, f, nil))
	}
	if source != nil {
		e.result = union(e.result, e.memory.only(sourceStrand(freeText|made, source.trail)))
	}
	e.result = narrowed(e.result, e.self.symbol.Signature().Result)
}

func (e *evaluator) tool() {
	if e.traits.Source != "" {
		e.source = &reach{tool: e.self}
	}
	if e.traits.Sensitive != "" && !e.traits.Approves {
		e.exposed = &reach{tool: e.self}
	}
	var made facts
	if e.traits.Model {
		made = modelOutput
	}
	e.opaque(e.parameters(), made, e.source)
}

// reaching records what a callee, set going at a mark, can reach in its turn.
func (e *evaluator) reaching(callee *node, mark int32) (exposed *reach) {
	if inner := callee.summary.source; inner != nil && e.source == nil {
		e.source = &reach{inner.tool, e.step(nil, mark, Returned, inner.trail)}
	}
	if inner := callee.summary.exposed; inner != nil && e.asked == nil {
		exposed = &reach{inner.tool, e.step(nil, mark, Passed, inner.trail)}
		e.exposed = cmp.Or(e.exposed, exposed)
	}
	return exposed
}

func (e *evaluator) agent() {
	params := e.parameters()
	for _, use := range e.self.symbol.Signature().Uses {
		if !use.Target.Kind.Callable() {
			continue
		}
		callee := e.node(use.Target)
		site := call{callee: callee, mark: e.place(use, use.Target.Name, callee), exposed: callee.summary.exposed != nil}
		e.calls = append(e.calls, site)
		if exposed := e.reaching(callee, site.mark); exposed != nil {
			e.sinks = append(e.sinks, sink{
				kind: exposedAgent, span: use.Span, tool: exposed.tool, subject: use.Target.Name, onward: exposed.trail,
			})
		}
	}
	var content *value
	if e.source != nil {
		content = e.memory.only(sourceStrand(freeText, e.source.trail))
	}
	for _, param := range params {
		content = union(content, param)
	}
	for i := range e.sinks {
		e.sinks[i].strands = content.all()
	}
	// The agent may pass anything that it has read, to any parameter.
	passed := content.through(effect{}, derived, nil)
	for i, site := range e.calls {
		for _, param := range site.callee.symbol.Signature().Members {
			e.calls[i].args = append(e.calls[i].args, narrowed(passed, param.Type))
		}
	}
	e.opaque(params, modelOutput|agentMade, e.source)
}

func (e *evaluator) trigger() {
	block := e.decl.Block
	runs := syntax.First[*syntax.Runs](block)
	if runs == nil || len(e.self.callees) == 0 {
		return
	}
	e.invoke(runs.Name, e.self.callees[0], block, func(with *syntax.With, param *types.Var) *value {
		if !types.IsPayloadPath(with.Value) {
			return nil
		}
		v := e.entering(with.Value, syntax.Unparen(with.Value).Range().In(e.decl.Text), param.Type)
		e.probe.saw(with.Value, e, v)
		e.sinks = append(e.sinks, sink{
			kind: payloadInstruction, span: with.Value.Range(), strands: v.all(), typ: param.Type, subject: param.Name,
		})
		return v
	})
}

// sourceRole says what makes a tool a source.
func (n *node) sourceRole() string {
	if n.traits.Boundary {
		return n.traits.Source + ", boundary"
	}
	return n.traits.Source
}
