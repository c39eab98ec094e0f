package flow

import (
	"cmp"
	"maps"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Survey answers a reviewer's questions, one entry point at a time. Unlike the
// Analysis that it comes from, it tells all sources apart, which costs more.
type Survey struct{ analysis *Analysis }

// Survey returns a survey of the program as it is now.
func (a *Analysis) Survey() *Survey {
	detailed := New(a.program, a.effects)
	detailed.landmarks = true
	return &Survey{detailed}
}

// Edge is external content going from one landmark to the next. A landmark is a
// source, a boundary, a model or a sensitive tool.
type Edge struct {
	// From is the trigger for a payload, and the declaration for a marked parameter.
	From, To *types.Symbol
	// At is the call, or the agent's `uses` line.
	At diag.Location
	// Approval is where a person has seen the content by then. Its Anchor is nil if nobody has.
	Approval diag.Location
	// Param is the parameter of To that takes the content, unless Chosen is set.
	Param string
	// Instruction is set if To takes the content as an instruction type.
	Instruction bool
	// Chosen is set if an agent decides on the call: From or To is that agent.
	Chosen bool
}

// content is external content that a value really holds under one entry point.
type content struct {
	// path is the field that holds it; "" is the whole value.
	path string
	// from is nil for what an agent has chosen to pass, whose edges are the agent's own.
	from *types.Symbol
	// approval is as in an Edge.
	approval diag.Location
}

// arrival is content that a parameter holds.
type arrival struct {
	param int
	content
}

func placeOf(g gate) diag.Location {
	if g == nil {
		return diag.Location{}
	}
	return *g
}

type edgeWalk struct {
	*Analysis
	arrived map[*node]map[arrival]bool
	edges   map[Edge]bool
	queue   []*node
	queued  map[*node]bool
}

// Edges returns the flows under an entry point or an agent, in no particular order.
func (s *Survey) Edges(entry *types.Symbol) []Edge {
	w := edgeWalk{Analysis: s.analysis, arrived: map[*node]map[arrival]bool{}, edges: map[Edge]bool{}, queued: map[*node]bool{}}
	root := w.current(entry)
	w.reach(root)
	// What an agent may do with content does not depend on which caller passes it.
	external := func(param *types.Var) bool { return w.OfVar(param).External() }
	if entry.Kind == syntax.KindAgent && slices.ContainsFunc(entry.Signature().Members, external) {
		w.inform(root)
	}
	for ; len(w.queue) > 0; w.queue = w.queue[1:] {
		n := w.queue[0]
		w.queued[n] = false
		if n.symbol.Kind == syntax.KindAgent {
			w.choices(n)
			continue
		}
		for _, site := range n.body.calls {
			w.pass(n, site)
		}
	}
	return slices.Collect(maps.Keys(w.edges))
}

func (w *edgeWalk) reach(n *node) {
	if w.arrived[n] == nil {
		w.arrived[n] = map[arrival]bool{}
		w.enqueue(n)
	}
}

// inform notes that an agent has read external content that no call of a body passes.
func (w *edgeWalk) inform(agent *node) { w.arrive(agent, arrival{param: fromSource}) }

func (w *edgeWalk) arrive(n *node, a arrival) {
	if n.symbol.Kind != syntax.KindTool && !w.arrived[n][a] {
		w.arrived[n][a] = true
		w.enqueue(n)
	}
}

func (w *edgeWalk) enqueue(n *node) {
	if !w.queued[n] {
		w.queued[n], w.queue = true, append(w.queue, n)
	}
}

func (w *edgeWalk) pass(n *node, site call) {
	callee := site.callee
	w.reach(callee)
	for param, arg := range site.args {
		w.contents(n, arg, "", func(c content) {
			if callee.isLandmark() && c.from != nil {
				w.edges[Edge{
					From: c.from, To: callee.symbol, At: n.symbol.At(n.body.marks[site.mark].span),
					Approval: cmp.Or(placeOf(callee.ownGate()), c.approval),
					Param:    callee.symbol.Signature().Members[param].Name, Instruction: callee.traits.takesInstruction(param),
				}] = true
			}
			w.arrive(callee, arrival{param, c})
		})
	}
}

// contents visits the content that a value of n really holds, with the field that holds it.
func (w *edgeWalk) contents(n *node, v *value, path string, visit func(content)) {
	if v == nil {
		return
	}
	for _, f := range v.fields {
		w.contents(n, f.value, deeper(path, "."+f.name), visit)
	}
	for _, s := range v.strands {
		if s.param == fromSource {
			visit(s.carry(content{path: path, from: s.trail.start().symbol}))
		}
		for a := range w.arrived[n] {
			rest, inside := cutPath(a.path, s.path)
			if _, around := cutPath(s.path, a.path); a.param != s.param || !inside && !around {
				continue
			}
			if !inside || s.form != same {
				rest = ""
			}
			visit(s.carry(content{deeper(path, rest), a.from, a.approval}))
		}
	}
}

// carry returns content as it is at the end of the strand.
func (s strand) carry(c content) content {
	if s.landmark != nil {
		c.from = s.landmark.symbol
	}
	if s.set&approved != 0 {
		c.approval = placeOf(s.gate)
	} else if s.clear&approved != 0 {
		c.approval = diag.Location{}
	}
	return c
}

// choices adds what an agent can read, and what it can set going with what it has read.
func (w *edgeWalk) choices(agent *node) {
	informed := agent.summary.source != nil || len(w.arrived[agent]) > 0
	for _, use := range agent.body.calls {
		place := agent.body.marks[use.mark]
		type visit struct {
			*node
			guarded bool
		}
		seen := map[visit]bool{}
		var descend func(n *node, by gate)
		descend = func(n *node, by gate) {
			v := visit{n, by != nil}
			if seen[v] {
				return
			}
			seen[v] = true
			w.reach(v.node)
			at, t := agent.symbol.At(place.span), v.traits
			if t.Source != "" || v.symbol.Kind == syntax.KindAgent && v.summary.source != nil {
				w.edges[Edge{From: v.symbol, To: agent.symbol, At: at, Chosen: true}] = true
			}
			if informed && v.symbol.Kind == syntax.KindAgent {
				w.inform(n)
			}
			if informed && (t.Sensitive != "" || t.Model || t.Boundary) {
				w.edges[Edge{From: agent.symbol, To: v.symbol, At: at, Approval: placeOf(cmp.Or(n.ownGate(), by)), Chosen: true}] = true
			}
			if v.symbol.Kind == syntax.KindAgent {
				return // Its choices are its own.
			}
			for _, site := range v.body.calls {
				descend(site.callee, cmp.Or(site.guarded, by))
			}
		}
		descend(use.callee, nil)
		for param := 0; informed && param < len(use.args); param++ {
			w.arrive(use.callee, arrival{param: param})
		}
	}
}

// TakesExternal reports whether content enters at the declaration itself, by a
// trigger's payload or by a marked parameter.
func TakesExternal(s *types.Symbol) bool {
	for with := range syntax.All[*syntax.With](s.Decl.Block) {
		if types.IsPayloadPath(with.Value) {
			return true
		}
	}
	return len(markedParams(s)) > 0
}

// start returns the declaration in which a trail begins.
func (t *trail) start() *node {
	for t.previous != nil || t.inside != nil {
		t = cmp.Or(t.previous, t.inside)
	}
	return t.in
}
