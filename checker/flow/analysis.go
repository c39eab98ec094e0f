// Package flow follows external content through a program: where each value comes
// from, and where it becomes an instruction or reaches a sensitive tool unseen. It
// knows nothing of the disk or of editors, and never calls content safe.
//
// Each callable is summarised once, in terms of its parameters, and a call applies
// the summary. What a parameter really holds is looked up through the callers, and
// only where a warning or a hover depends on it.
package flow

import (
	"cmp"
	"iter"
	"slices"

	"touba-ls/checker/groups"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Analysis holds the results for one program. It is not safe for concurrent use,
// except as Prepare says.
type Analysis struct {
	program *types.Program
	effects Effects
	nodes   map[*types.Symbol]*node
	// landmarks makes strands remember the last tool that they passed.
	landmarks bool

	// epoch advances when an edit may have affected anything.
	epoch, programVersion int
	liveNodes             int
	indexes               map[*types.Module]*moduleIndex
	// edited holds the changed bodies that have yet to be followed.
	edited []*types.Symbol
	// touched holds the modules that edits have affected without a new epoch.
	touched []*types.Module
}

// node is a callable or a trigger.
type node struct {
	symbol   *types.Symbol
	traits   Traits
	traitsAt int
	body     *body
	summary  *summary

	callees    []*node
	recursive  bool
	verifiedAt int
	searched   groups.Mark
	// height is above that of all callees outside the node's group.
	height int

	// arrivals answers questions about the parameters; askedAt is the epoch of the last one.
	arrivals []answer
	askedAt  int

	findings   []finding
	findingsAt int
	lifted     []sink
	liftedAt   int
}

// summary is what a caller needs to know. It stays the same pointer while it stays equal.
type summary struct {
	traits Traits
	result *value
	// source leads to a source that the callable can reach, and exposed to a call of
	// a sensitive tool that no approval precedes.
	source, exposed *reach
	// asks is set if an approval lies on every path to a result.
	asks gate
}

// reach is a chain of calls or `uses` lines that ends at a tool.
type reach struct {
	tool  *node
	trail *trail
}

func (s *summary) equal(other *summary) bool {
	sameReach := func(a, b *reach) bool {
		return a == b || a != nil && b != nil && a.tool == b.tool && a.trail.equal(b.trail)
	}
	return other != nil && s.traits == other.traits && (s.asks == nil) == (other.asks == nil) &&
		s.result.equal(other.result) && sameReach(s.source, other.source) && sameReach(s.exposed, other.exposed)
}

// New returns the analysis of a program. Nothing is computed until it is asked for.
func New(program *types.Program, effects Effects) *Analysis {
	return &Analysis{program: program, effects: effects, nodes: map[*types.Symbol]*node{}, indexes: map[*types.Module]*moduleIndex{}}
}

// Traits returns the part that a callable plays.
func (a *Analysis) Traits(s *types.Symbol) Traits { return traitsOf(s, a.effects) }

func flows(s *types.Symbol) bool {
	return s.Name != "" && (s.Kind.Callable() || s.Kind == syntax.KindTrigger)
}

func (a *Analysis) node(s *types.Symbol) *node {
	n := a.nodes[s]
	if n == nil {
		n = &node{symbol: s}
		a.nodes[s] = n
	}
	return n
}

// current returns a symbol's node, up to date with all that it calls.
func (a *Analysis) current(s *types.Symbol) *node { return a.verified(a.node(s)) }

func (a *Analysis) verified(n *node) *node {
	if n.verifiedAt != a.Version() {
		a.inOrder(a.settle, n)
	}
	return n
}

// settle analyses a group again, unless it would read what it read before.
func (a *Analysis) settle(group []*node) {
	n := group[0]
	recursive := len(group) > 1 || slices.Contains(n.callees, n)
	stale := false
	for _, member := range group {
		if epoch := a.program.Epoch(); member.traitsAt != epoch {
			member.traits, member.traitsAt = a.Traits(member.symbol), epoch
		}
	}
	for _, member := range group {
		stale = stale || member.recursive != recursive || !member.body.holds(member)
		member.recursive = recursive
	}
	if stale && recursive {
		a.solve(group)
	} else if stale {
		a.analyse(n)
	}
}

// Callees yields what a declaration can set going: what a body calls or falls back
// to, what an agent uses, and what a trigger runs. A name can come more than once.
func Callees(s *types.Symbol) iter.Seq[*types.Symbol] {
	return func(yield func(*types.Symbol) bool) {
		for _, name := range s.Decl.Mentions {
			if !Starts(s, name) {
				continue
			}
			if callee := s.Module.Lookup(name.Name); callee != nil && callee.Kind.Callable() && !yield(callee) {
				return
			}
		}
	}
}

// Starts reports whether a mention in s is one by which it can set something going.
func Starts(s *types.Symbol, name syntax.Mention) bool {
	return name.Role == syntax.AsCallee || name.Role == syntax.AsRuns || name.Role == syntax.AsUses && s.Kind == syntax.KindAgent
}

func (a *Analysis) analyse(n *node) {
	// An editor that showed the values of the last version will ask for these too.
	var values *probe
	if n.body != nil && n.body.values != nil && n.body.values.shown {
		values = newProbe(n.symbol)
	}
	body, summary := a.evaluate(n, values)
	if n.body, body.values = body, values; !summary.equal(n.summary) {
		n.summary = summary
	}
	n.findingsAt = 0
}

// solve lets the summaries of a recursive group grow from nothing until they stop.
// The order is fixed, so that the result does not depend on who asked first.
func (a *Analysis) solve(group []*node) {
	// A record that is still growing by then is treated as a whole, so growth ends.
	const roundsWithFields = 4
	slices.SortFunc(group, func(x, y *node) int { return byPlace(x.symbol, y.symbol) })
	for _, n := range group {
		n.summary = &summary{traits: n.traits}
	}
	queued := map[*node]bool{}
	callers := map[*node][]*node{}
	for _, n := range group {
		queued[n] = true
		for _, callee := range n.callees {
			callers[callee] = append(callers[callee], n)
		}
	}
	rounds := map[*node]int{}
	for queue := slices.Clone(group); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		queued[n] = false
		body, next := a.evaluate(n, nil)
		known := n.summary
		n.body, n.findingsAt = body, 0
		next.result = union(known.result, next.result)
		if rounds[n] > roundsWithFields {
			next.result = next.result.whole()
		}
		next.source, next.exposed = cmp.Or(known.source, next.source), cmp.Or(known.exposed, next.exposed)
		if next.equal(known) {
			continue
		}
		n.summary = next
		rounds[n]++
		for _, caller := range callers[n] {
			if !queued[caller] {
				queued[caller], queue = true, append(queue, caller)
			}
		}
	}
}

func byPlace(a, b *types.Symbol) int {
	fileA, startA := a.Origin()
	fileB, startB := b.Origin()
	return cmp.Or(cmp.Compare(fileA.Path, fileB.Path), cmp.Compare(startA, startB))
}
