package flow

import (
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// probe holds the values in a body, with their approvals.
type probe struct {
	exprs []*value
	// names holds the value of each parameter and local, by the offset of its name.
	names map[int]*value
	// shown is set once any of them has been asked for.
	shown bool
}

func newProbe(s *types.Symbol) *probe {
	return &probe{exprs: make([]*value, s.Decl.Exprs), names: map[int]*value{}}
}

func (p *probe) saw(x syntax.Expr, e *evaluator, v *value) {
	if p != nil {
		p.exprs[x.ID()] = e.stamp(v, e.info.TypeOf(x))
	}
}

func (p *probe) named(name syntax.Ident, e *evaluator, v *value) {
	if p != nil {
		p.names[name.Start] = e.stamp(v, nil)
	}
}

// Value is what is known of the origin of an expression or a name.
type Value struct {
	analysis *Analysis
	in       *node
	value    *value
}

// Of returns the value of an expression in the declaration s.
func (a *Analysis) Of(s *types.Symbol, x syntax.Expr) Value {
	if !flows(s) || x == nil {
		return Value{}
	}
	n := a.probed(s)
	return Value{a, n, n.body.values.exprs[x.ID()]}
}

// OfVar returns the value that a parameter or a local is given.
func (a *Analysis) OfVar(v *types.Var) Value {
	if v.Owner == nil || !flows(v.Owner) {
		return Value{}
	}
	n := a.probed(v.Owner)
	return Value{a, n, n.body.values.names[v.Start]}
}

func (a *Analysis) probed(s *types.Symbol) *node {
	n := a.current(s)
	if n.body.values == nil {
		n.body.values = newProbe(s)
		a.evaluate(n, n.body.values)
	}
	n.body.values.shown = true
	return n
}

func (v Value) route(want demand) *route {
	if v.value == nil {
		return nil
	}
	return v.analysis.origin(v.in, v.value.all(), want)
}

// External reports whether content from a source can be in the value.
func (v Value) External() bool { return v.route(demand{}) != nil }

// Origin returns a way by which external content comes into the value, or nil if
// there is none, and whether a person has seen all such content.
func (v Value) Origin() (steps []Step, seen bool) {
	if unseen := v.route(demand{lacks: approved}); unseen != nil {
		return unseen.steps(), false
	}
	if found := v.route(demand{}); found != nil {
		return found.steps(), true
	}
	return nil, false
}
