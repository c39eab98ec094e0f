package audit

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/flow"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// drawMap fills in an entry's nodes, edges and warnings.
func (a *auditor) drawMap(e *Entry, entry *types.Symbol) {
	nodes := map[string]*Node{}
	add := func(n *Node) string {
		nodes[n.ID] = n
		return n.ID
	}
	flows := a.survey.Edges(entry)
	for _, f := range flows {
		edge := Edge{
			From: add(a.node(f.From)), To: add(a.node(f.To)), Location: f.At,
			Input: f.Param, Instruction: f.Instruction, Chosen: f.Chosen,
		}
		if f.Approval.Anchor != nil {
			edge.Approved, edge.Approval = true, add(approvalNode(f.Approval))
		}
		e.Edges = append(e.Edges, edge)
	}
	unapproved := a.unapproved(flows)
	hasSource := false
	for s := range a.landmarks.From(entry) {
		if n := a.node(s); n != nil {
			nodes[n.ID], hasSource = n, hasSource || slices.Contains(n.Roles, Source)
		}
	}
	for s := range a.landmarks.From(entry) {
		for _, d := range a.flowWarnings[s] {
			under := unapproved.under(d)
			for _, i := range under {
				e.Edges[i].Warnings = append(e.Edges[i].Warnings, brief(d))
			}
			// On no edge, an effect's warning in a shared callee is about another entry's content.
			if len(under) > 0 || s == entry || d.Code == diag.UnnamedBoundary && hasSource {
				e.Warnings = append(e.Warnings, brief(d))
			}
		}
	}
	e.Nodes = slices.SortedFunc(maps.Values(nodes), func(a, b *Node) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(e.Warnings, byWarning)
	for _, edge := range e.Edges {
		slices.SortFunc(edge.Warnings, byWarning)
	}
	slices.SortFunc(e.Edges, byEdge)
}

func byEdge(a, b Edge) int {
	if order := cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To), cmp.Compare(a.Approval, b.Approval)); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.Input, b.Input), byLocation(a.Location, b.Location))
}

// node returns nil for a declaration that plays no part on a map.
func (a *auditor) node(s *types.Symbol) *Node {
	n, known := a.nodes[s]
	if !known {
		n = newNode(s, a.Flow.Traits(s))
		a.nodes[s] = n
	}
	return n
}

func newNode(s *types.Symbol, t flow.Traits) *Node {
	if !t.Landmark() && !flow.TakesExternal(s) {
		return nil
	}
	n := &Node{ID: s.Reference(), Name: s.Name, Location: s.Location()}
	var details []string
	plays := func(role Role, why string) {
		n.Roles, details = append(n.Roles, role), append(details, strings.TrimSuffix(string(role)+": "+why, ": "))
	}
	if t.Sensitive != "" {
		plays(Sensitive, t.Sensitive)
	}
	if s.Kind == syntax.KindAgent {
		plays(Model, "agent")
	} else if t.Model {
		plays(Model, "")
	}
	if t.Boundary {
		plays(Boundary, s.Signature().Result.String())
	}
	switch {
	case t.Source != "":
		plays(Source, t.Source)
	case s.Kind == syntax.KindTrigger:
		plays(Source, "payload")
	case flow.TakesExternal(s):
		plays(Source, "marked parameter")
	}
	n.Detail = strings.Join(details, ", ")
	return n
}

// approvalNode names an approval by its rank in its declaration, which outlasts a line number.
func approvalNode(at diag.Location) *Node {
	owner := at.Anchor.(*types.Symbol)
	rank := 0
	syntax.Inspect(owner.Decl, func(n syntax.Node) bool {
		if approval, ok := n.(*syntax.Approval); ok && approval.Start <= at.Span.Start {
			rank++
		}
		return n.Range().Start <= at.Span.Start
	})
	name := at.Span.In(owner.Decl.Text)
	switch {
	case owner.Kind == syntax.KindTool:
		name += " on "
	case rank > 1:
		name += fmt.Sprintf(" no. %d in ", rank)
	default:
		name += " in "
	}
	return &Node{
		ID: fmt.Sprint(owner.Reference(), "#", rank), Name: name + owner.Name,
		Roles: []Role{Approval}, Detail: string(Approval), Location: at,
	}
}

// unapprovedEdges finds the edges that a warning lies on, by their index.
type unapprovedEdges struct {
	*flow.Analysis
	flows []flow.Edge
	in    map[diag.Anchor][]int
	// unnamed are those that reach an instruction with no boundary just before.
	unnamed []int
}

func (a *auditor) unapproved(flows []flow.Edge) unapprovedEdges {
	u := unapprovedEdges{Analysis: a.Flow, flows: flows, in: map[diag.Anchor][]int{}}
	for i, f := range flows {
		if f.Approval.Anchor == nil {
			u.in[f.At.Anchor] = append(u.in[f.At.Anchor], i)
			if f.Instruction && !f.From.IsBoundary() {
				u.unnamed = append(u.unnamed, i)
			}
		}
	}
	return u
}

func (u unapprovedEdges) under(d diag.Diagnostic) []int {
	// A warning that arises in a package is shown on the user's call, and points inside.
	at := d.Location
	if len(d.Related) > 0 {
		at = d.Related[len(d.Related)-1].Location
	}
	where := func(list []int, test func(flow.Edge) bool) []int {
		return slices.DeleteFunc(slices.Clone(list), func(i int) bool { return !test(u.flows[i]) })
	}
	call, label := argumentAround(at)
	here := u.in[at.Anchor]
	argument := where(here, func(f flow.Edge) bool { return f.At.Span == call && f.Param == label })
	if d.Code != diag.UnnamedBoundary {
		// An agent may also reach the tool through another agent.
		return where(argument, func(f flow.Edge) bool {
			return u.Traits(f.To).Sensitive != "" || f.From == at.Anchor && f.To.Kind == syntax.KindAgent
		})
	}
	if direct := where(argument, func(f flow.Edge) bool { return f.Instruction }); len(direct) > 0 {
		return direct
	}
	// The instruction is built here and passed on later: in this body, or else in another.
	later := where(here, func(f flow.Edge) bool {
		return f.At.Span.Start > at.Span.Start && f.Instruction && !f.From.IsBoundary()
	})
	if len(later) > 0 {
		return later
	}
	return u.unnamed
}

// argumentAround returns the span of the callee's name and the label, for the
// argument at a place. Anywhere else, as on a `uses` line, the span is the place's own.
func argumentAround(at diag.Location) (callee source.Span, label string) {
	callee = at.Span
	for _, n := range at.Anchor.(*types.Symbol).Decl.PathTo(at.Span.Start) {
		switch n := n.(type) {
		case *syntax.Decl, *syntax.Call, *syntax.Parallel:
			if name := syntax.ReceiverOf(n); !name.Missing() {
				callee = name.Span
			}
		case *syntax.With:
			label = n.Label.Name
		}
	}
	return callee, label
}
