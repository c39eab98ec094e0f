package flow

import (
	"fmt"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Conversion is the cause of an UnnamedBoundary. Record is the `record` or `copy`
// that holds Value, and is nil for a payload and for an agent's result.
type Conversion struct{ Value, Record syntax.Expr }

// Ungated is the cause of an UngatedEffect or, with no Value, of an ExposedAgent.
type Ungated struct {
	Value syntax.Expr
	Tool  *types.Symbol
}

// Warnings returns what the analysis has to say about one of the user's modules.
// What arises inside a package is shown on the user's call or import.
func (a *Analysis) Warnings(m *types.Module) []diag.Diagnostic {
	if m.Package != nil {
		return nil
	}
	var all []diag.Diagnostic
	for _, n := range a.suspectsIn(m) {
		s, first, findings := n.symbol, len(all), a.findingsOf(a.verified(n))
		if len(findings)+len(n.body.oversights) == 0 || s.Decl.Damage == syntax.BrokenLayout {
			continue
		}
		for _, found := range findings {
			d := warning(n.symbol, found)
			// An argument of a process tool can be at fault twice.
			if last := len(all) - 1; last < first || all[last].Span != d.Span || all[last].Code != d.Code {
				all = append(all, d)
			}
		}
		for _, o := range n.body.oversights {
			if o.stands(s) {
				all = append(all, o.warning(s))
			}
		}
		if s.Decl.Damage != syntax.Intact {
			all = all[:first+len(slices.DeleteFunc(all[first:], func(d diag.Diagnostic) bool { return afterDamage(s.Decl, d.Span) }))]
		}
	}
	return a.appendUncalledImports(all, m)
}

// suspectsIn returns the nodes that may have a warning, so that a keystroke need not look at the rest.
func (a *Analysis) suspectsIn(m *types.Module) []*node {
	index := a.indexOf(m)
	if epoch := a.Version(); index.suspectedAt != epoch {
		index.suspects, index.suspectedAt = nil, epoch
		for _, n := range index.nodes {
			if n.symbol.Kind != syntax.KindTool && len(a.findingsOf(a.verified(n)))+len(n.body.oversights) > 0 {
				index.suspects = append(index.suspects, n)
			}
		}
	}
	return index.suspects
}

// afterDamage reports whether a broken line, which may be an approval or an argument, could matter at span.
func afterDamage(decl *syntax.Decl, span source.Span) bool {
	return slices.ContainsFunc(decl.Errors, func(e syntax.Error) bool { return e.Start <= span.End })
}

// appendUncalledImports covers what a module imports from a package and never calls.
func (a *Analysis) appendUncalledImports(all []diag.Diagnostic, m *types.Module) []diag.Diagnostic {
	for _, line := range m.Imports() {
		if from := line.From(); from == nil || from.Package == nil {
			continue
		}
		for _, name := range line.Decl.Imported {
			s := m.Lookup(name.Name)
			if s == nil || !flows(s) || s.Module.Package == nil || len(a.callersIn(m)[s]) > 0 {
				continue
			}
			n := a.current(s)
			for _, inner := range a.withLifted(n) {
				i := slices.IndexFunc(inner.strands, func(c strand) bool { return c.param == fromSource && inner.admits(c) })
				if i >= 0 && inner.applies() {
					lifted := inner.shownAt(name.Span, n)
					all = append(all, warning(line.Symbol, finding{&lifted, &route{trail: inner.strands[i].trail}}))
				}
			}
		}
	}
	return all
}

func warning(in *types.Symbol, f finding) diag.Diagnostic {
	owner := in
	if f.inner != nil {
		owner = f.owner.symbol
	}
	steps, remedy := f.route.steps(), "have a person approve what you pass"
	d := diag.Diagnostic{Severity: diag.Warning, Label: "this is external", Path: notes(steps)}
	if f.oversight == nil {
		f.describe(&d, owner, "`"+steps[0].Name+"`")
	} else {
		d, remedy = f.oversight.warning(owner), "tell the package's author"
		d.Related = append(d.Related, notes(steps)...)
	}
	d.Location = in.At(f.span)
	if f.inner != nil {
		d.Message = fmt.Sprintf("in `%s` of package `%s`: %s", owner.Name, owner.Module.Package.Name, d.Message)
		d.Related = append(d.Related, diag.Note{Location: owner.At(f.inner.span), Message: "it happens here"})
		d.Label, d.Cause = "", nil
		d.Help = []string{remedy + ", or accept it with `# touba-ls: allow " + string(d.Code) + " because …`"}
	}
	return d
}

func (s *sink) describe(d *diag.Diagnostic, owner *types.Symbol, origin string) {
	value := types.Describe(s.value)
	if value == origin {
		origin = "the host"
	}
	switch s.kind {
	case builtInstruction:
		d.Message = fmt.Sprintf("%s is external content from %s, and becomes part of %s outside a named boundary", value, origin, s.subject)
		d.Help = []string{"move the conversion into a function, skill or tool that gives " + s.subject + ", or have a person review the value first"}
	case payloadInstruction:
		d.Message = fmt.Sprintf("%s comes from whoever sends the request, and becomes %s with no named boundary", origin, s.typ)
		d.Help = []string{"take the payload as data, and convert it in a function, skill or tool that gives the instruction"}
	case agentInstruction:
		d.Message = fmt.Sprintf("%s was made by an agent from external content (%s), and is passed on as %s with no named boundary",
			value, origin, s.typ)
		d.Help = []string{"let the agent give data, and convert it in a function, skill or tool that gives " + s.typ.String()}
	case modelEffect:
		d.Message = fmt.Sprintf("%s is a model's output, shaped by external content from %s, and reaches %s with no approval",
			value, origin, s.tool.sensitiveName())
	case processText:
		d.Message = fmt.Sprintf("%s is external text from %s, and reaches %s with no approval", value, origin, s.tool.sensitiveName())
	case exposedAgent:
		d.Code, d.Label, d.Cause = diag.ExposedAgent, "no approval precedes this", &Ungated{Tool: s.tool.symbol}
		d.Message = fmt.Sprintf("agent `%s` reads external content from %s, and can call %s with no approval",
			owner.Name, origin, s.tool.sensitiveName())
		d.Detail = "Whoever wrote that content could talk the agent into the call."
		d.Help = []string{fmt.Sprintf("put `human.approve` on `%s`, or give the reading and the acting to different agents",
			s.tool.symbol.Name)}
		d.Path = append(d.Path, onwardNotes(s.onward)...)
		return
	}
	if s.kind == modelEffect || s.kind == processText {
		d.Code, d.Cause = diag.UngatedEffect, &Ungated{s.value, s.tool.symbol}
		d.Detail = "Whoever wrote that content could decide what the tool does. A valid type is no permission."
		d.Help = []string{fmt.Sprintf("put `human.approve` before the call, with the value as its `context`, or on `%s` itself",
			s.tool.symbol.Name)}
		return
	}
	d.Code, d.Cause = diag.UnnamedBoundary, &Conversion{s.value, s.whole}
	d.Detail = "Whoever wrote that content could give the agent orders."
}

func (n *node) sensitiveName() string { return "`" + n.symbol.Name + "` (" + n.traits.Sensitive + ")" }

// onwardNotes lists the calls that lead from an agent to a tool.
func onwardNotes(t *trail) (list []diag.Note) {
	for ; t != nil && len(list) < mostSteps; t = t.inside {
		place := t.in.body.marks[t.mark]
		list = append(list, diag.Note{Location: t.in.symbol.At(place.span), Message: fmt.Sprintf("`%s` can call `%s`",
			t.in.symbol.Name, place.name)})
	}
	return list
}
