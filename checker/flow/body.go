package flow

import (
	"slices"
	"strings"
	"sync"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// body is what one pass over a declaration found, in terms of its parameters.
type body struct {
	marks []mark
	calls []call
	sinks []sink
	// oversights need no knowledge of the callers.
	oversights []oversight
	// values holds the value of each expression. Only an editor asks for it.
	values *probe

	// What the pass read.
	decl    *syntax.Decl
	info    *types.Info
	callees []*summary
	nested  []nestedRecord
}

// nestedRecord is the type of a field that holds a record, as the pass judged it.
type nestedRecord struct {
	typ         *types.Type
	carriesText bool
}

func (r nestedRecord) changed() bool { return r.carriesText != carriesText(r.typ) }

// call is a place that hands values to a callee.
type call struct {
	callee *node
	mark   int32
	// args holds a value for each parameter of the callee, with its approvals.
	args []*value
	// guarded is set if an approval lies on every path to the call.
	guarded gate
	// exposed is set on an agent's `uses` line that reaches a sensitive tool with no approval.
	exposed bool
}

// holds reports whether a pass over n would read what this one did.
func (b *body) holds(n *node) bool {
	return b != nil && b.info == n.symbol.Info() && n.summary.traits == n.traits &&
		!slices.ContainsFunc(b.nested, nestedRecord.changed) &&
		slices.EqualFunc(b.callees, n.callees, func(read *summary, callee *node) bool { return read == callee.summary })
}

// passesSame reports whether two versions of a body hand the same to their callees.
func (b *body) passesSame(other *body) bool {
	return slices.EqualFunc(b.calls, other.calls, func(x, y call) bool {
		return x.callee == y.callee && x.mark == y.mark && x.exposed == y.exposed && slices.EqualFunc(x.args, y.args, (*value).equal)
	})
}

// evaluator is the state of one pass.
type evaluator struct {
	*Analysis
	*body
	self *node
	summary
	approvals
	// locals holds the value of each parameter and local, by the offset of its name.
	locals map[int]*value
	probe  *probe
	memory *memory
	// mayApprove is set if the text could spell an approval, which is quicker to tell than whether it does.
	mayApprove bool
	// gives is set once some path has given a result.
	gives bool
	// tested holds the parameters and their fields that conditions have read. A path that
	// does not give one of these may well be that on which it is absent or empty.
	tested *value
}

// scratch is memory that one pass leaves to the next.
type scratch struct {
	locals map[int]*value
	marks  []mark
	calls  []call
	memory memory
}

const mostSpareLocals = 64

var scratches = sync.Pool{New: func() any { return &scratch{locals: map[int]*value{}} }}

// evaluate makes a pass over n, whose callees are settled. If probe is set, it gets each value.
func (a *Analysis) evaluate(n *node, probe *probe) (*body, *summary) {
	s, spare := n.symbol, scratches.Get().(*scratch)
	e := evaluator{
		Analysis: a, self: n, probe: probe, locals: spare.locals,
		body:    &body{marks: spare.marks, calls: spare.calls, decl: s.Decl, info: s.Info(), callees: make([]*summary, len(n.callees))},
		summary: summary{traits: n.traits}, mayApprove: strings.Contains(s.Decl.Text, "human."),
	}
	if probe == nil {
		e.memory = &spare.memory // A probe keeps every value.
	}
	for i, callee := range n.callees {
		e.callees[i] = callee.summary
	}
	switch s.Kind {
	case syntax.KindTool:
		e.tool()
	case syntax.KindAgent:
		e.agent()
	case syntax.KindTrigger:
		e.trigger()
	default:
		e.executable()
	}
	e.keepValues()
	spare.memory.reset()
	spare.marks, e.marks = e.marks[:0], append([]mark(nil), e.marks...)
	spare.calls, e.calls = e.calls[:0], append([]call(nil), e.calls...)
	// A map that has once been large is slow to clear.
	if len(spare.locals) <= mostSpareLocals {
		clear(spare.locals)
		scratches.Put(spare)
	}
	return e.body, new(e.summary)
}

// keepValues takes what the pass found out of its memory.
func (e *evaluator) keepValues() {
	e.result = e.result.kept()
	for _, site := range e.calls {
		for i, arg := range site.args {
			site.args[i] = arg.kept()
		}
	}
	for i := range e.sinks {
		e.sinks[i].strands = keptStrands(e.sinks[i].strands)
	}
}

// place adds a mark, and returns its number.
func (e *evaluator) place(at syntax.Node, name string, callee *node) int32 {
	e.marks = append(e.marks, mark{at.Range(), name, callee})
	return int32(len(e.marks) - 1)
}

func (e *evaluator) step(previous *trail, mark int32, kind StepKind, inside *trail) *trail {
	return &trail{previous: previous, in: e.self, mark: mark, kind: kind, inside: inside}
}

// entering returns content that comes in at this very place.
func (e *evaluator) entering(at syntax.Node, name string, t *types.Type) *value {
	s := sourceStrand(freeText, e.step(nil, e.place(at, name, nil), Entered, nil))
	s.token = e.newToken()
	return narrowed(e.memory.only(s), t)
}

// parameters returns the value of each parameter: whatever a caller may pass.
func (e *evaluator) parameters() []*value {
	s := e.self.symbol
	members := s.Signature().Members
	values := make([]*value, len(members))
	for i, param := range members {
		start := strand{class: class{param: i}, token: e.newToken()}
		if e.traits.takesInstruction(i) {
			start.clear |= agentMade // The call that passed it on has the warning.
		}
		values[i] = narrowed(e.memory.only(start), param.Type)
	}
	if s.Kind != syntax.KindTool {
		for _, param := range markedParams(s) {
			if i := s.Signature().MemberIndex(param.Name.Name); i >= 0 {
				values[i] = union(values[i], e.entering(param.Name, param.Name.Name, members[i].Type))
			}
		}
	}
	for i, param := range members {
		e.bind(param.Ident, values[i])
	}
	return values
}

func (e *evaluator) bind(name syntax.Ident, v *value) {
	if !name.Missing() {
		e.locals[name.Start] = v
		e.probe.named(name, e, v)
	}
}

// narrowed drops the free text that a value of type t cannot carry.
func narrowed(v *value, t *types.Type) *value {
	if v == nil || !wordless(t) {
		return v
	}
	if !v.prompt && v.fields == nil && !slices.ContainsFunc(v.strands, func(s strand) bool { return s.clear&freeText == 0 }) {
		return v
	}
	if v = v.whole().through(effect{clear: freeText}, same, nil); v.prompt {
		return valueOf(v.strands)
	}
	return v
}
