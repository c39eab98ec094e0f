package trace

import (
	"cmp"
	"slices"
)

// The limits of the tree. Calls past them are still followed and counted.
const (
	maxCalls = 10_000
	maxDepth = 100
	// maxNesting bounds the walks from a call to the top.
	maxNesting = 1000
)

// growth is what a Call needs only while the tree is built.
type growth struct {
	parent *Call
	// last is the latest child, even if the tree does not keep it.
	last *Call
	lane lane
	// entered is set once a span stands for the call.
	entered  bool
	omitted  bool
	depth    int
	branches int
}

// tree puts events in their calls.
type tree struct {
	// top is above the run's entry.
	top           *Call
	spans, starts recent[key]
	lanes         recent[lane]
	kept, omitted int
}

// add starts a call under parent.
func (t *tree) add(parent *Call, target Ref) *Call {
	for parent.depth >= maxNesting {
		parent = parent.parent
	}
	call := &Call{Target: target, Status: Unfinished, Count: 1}
	call.parent, call.lane, call.depth = parent, parent.lane, parent.depth+1
	parent.last = call
	if call.omitted = t.kept >= maxCalls || call.depth > maxDepth; call.omitted {
		t.omitted++
	} else {
		t.kept++
		parent.Calls = append(parent.Calls, call)
	}
	return call
}

// entry returns the run's first call, which a resumed segment goes on with.
func (t *tree) entry(target Ref) *Call {
	if last := t.top.last; last != nil && last.Target == target {
		return last
	}
	return t.add(t.top, target)
}

// place returns the call or the branch in which an event happened.
func (t *tree) place(e *event) *Call {
	if e.Payload.Context.Span != "" && e.Payload.Context.Target != "" {
		return t.branch(t.span(e), e.lane())
	}
	if branch := t.lanes.get(e.lane()); branch != nil {
		return branch
	}
	if owner := t.top.running(cmp.Or(e.AIR.Owner, e.Payload.Caller)); owner != nil {
		return t.branch(owner, e.lane())
	}
	return t.top
}

// span returns the call that an event's context stands for. A call that an agent
// chose has no start of its own, and first appears here.
func (t *tree) span(e *event) *Call {
	context, lane := &e.Payload.Context, e.lane()
	started := t.starts.get(context.Call)
	if started != nil && started.Target != context.Target {
		started = nil
	}
	call := t.spans.get(context.Span)
	switch {
	case started != nil && !started.entered && (lane.Branch == "" || lane == started.lane):
		call = started
	case call != nil && agree(call.Target, context.Target):
		call.Target = context.Target
		return call
	case started != nil:
		// One start stands for all the branches of a `parallel`.
		call = t.add(t.branch(started, lane), context.Target)
		call.site = started.site
	case context.Parent == "":
		call = t.entry(context.Target)
	default:
		parent := t.spans.get(context.Parent)
		if parent == nil {
			// A page can start inside a call, whose later events name it.
			parent = t.add(t.top, "")
			t.spans.put(context.Parent, parent)
		}
		call = t.add(t.branch(parent, lane), context.Target)
		call.Chosen = parent.Target.Kind() == "agent"
	}
	call.entered = true
	t.spans.put(context.Span, call)
	return call
}

// branch returns the node of a lane under a call, or the call if it is in that lane.
func (t *tree) branch(call *Call, l lane) *Call {
	if l.Branch == "" || l == call.lane {
		return call
	}
	branch := t.lanes.get(l)
	if branch == nil || !branch.within(call) {
		branch = t.add(call, "")
		call.branches++
		branch.Branch, branch.lane = call.branches, l
		t.lanes.put(l, branch)
	}
	return branch
}

// running returns the innermost unfinished call of target, from c down, or nil.
func (c *Call) running(target Ref) (found *Call) {
	for call := c; call != nil && target != "" && (call == c || call.Status == Unfinished); call = call.last {
		if call.Target == target {
			found = call
		}
	}
	return found
}

// within reports whether c is outer or lies under it.
func (c *Call) within(outer *Call) bool {
	for c.depth > outer.depth {
		c = c.parent
	}
	return c == outer
}

// statement returns the nearest statement that led to c.
func (c *Call) statement() site {
	for c.parent != nil && !c.site.known() {
		c = c.parent
	}
	return c.site
}

// enclosing returns the callable that c is, or that it is a branch of.
func (c *Call) enclosing() Ref {
	for c.parent != nil && c.Target == "" {
		c = c.parent
	}
	return c.Target
}

// fold merges each series of equal calls, as a loop makes them, into its first.
func fold(calls []*Call) []*Call {
	folded := []*Call{}
	for _, call := range calls {
		call.Calls, call.growth = fold(call.Calls), growth{}
		if last := len(folded) - 1; last >= 0 && folded[last].repeatedBy(call) {
			folded[last].Count++
		} else {
			folded = append(folded, call)
		}
	}
	return folded
}

func (c *Call) repeatedBy(next *Call) bool {
	return c.Target == next.Target && c.Branch == next.Branch && c.site == next.site &&
		c.Status == next.Status && c.Code == next.Code && c.Fallback == next.Fallback &&
		slices.EqualFunc(c.Calls, next.Calls, func(a, b *Call) bool { return a.Count == b.Count && a.repeatedBy(b) })
}

// recent finds calls by id in bounded memory: it forgets the ids that were not
// used during the last two generations.
type recent[K comparable] struct{ young, old map[K]*Call }

const generation = 2 * maxCalls

func (r *recent[K]) put(id K, call *Call) {
	var none K
	if id == none {
		return
	}
	if r.young == nil || len(r.young) >= generation {
		r.old, r.young = r.young, map[K]*Call{}
	}
	r.young[id] = call
}

func (r *recent[K]) get(id K) *Call {
	call := r.young[id]
	if call == nil {
		if call = r.old[id]; call != nil {
			r.put(id, call)
		}
	}
	return call
}
