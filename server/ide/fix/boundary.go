package fix

import (
	"fmt"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// mostBoundaries keeps the menu readable where many chains fit.
const mostBoundaries = 16

// mismatch offers the ways from a value's type to the one that its place needs.
func (f *fixer) mismatch(m *types.Mismatch) {
	f.wrap(m)
	wrapped := f.actions != nil
	s := f.slotOf(m.Value)
	if s == nil || f.problem.Code == diag.InvalidExpressionOperandType || !slices.ContainsFunc(s.path, passesValue) {
		return
	}
	s.throughExisting(m.Got, m.Want, route{})
	want, r := m.Want, route{}
	if want.Is(types.Optional) && !m.Got.Is(types.Optional) {
		want, r.optional = want.Elem, true
		s.throughExisting(m.Got, want, r)
	}
	nominal := m.Got.Base() != want.Base() && (m.Got.Base().Symbol != nil || want.Base().Symbol != nil)
	if wrapped || !nominal {
		return
	}
	got := m.Got
	if got.Is(types.List) && want.Is(types.List) && s.loop == nil {
		got, want, r.parallel = got.Elem, want.Elem, true
	}
	s.throughNewTool("Build", got, want, r)
}

func passesValue(node syntax.Node) bool {
	switch node.(type) {
	case *syntax.With, *syntax.Give, *syntax.Bind, *syntax.FieldValue:
		return true
	}
	return false
}

// wrap offers the built-in that gives the type, if one does.
func (f *fixer) wrap(m *types.Mismatch) {
	value := f.textOf(syntax.Unparen(m.Value))
	literal, _ := m.Value.(*syntax.Literal)
	switch {
	case m.Want.ElemOf(types.Optional) == m.Got:
		f.replace("Wrap in `some(…)`", m.Value, "some("+value+")")
	case m.Want == types.Text && m.Got.Renders():
		f.replace("Wrap in `text(…)`", m.Value, "text("+value+")")
	case m.Want == types.OptionalOf(types.Text) && m.Got.Renders():
		f.replace("Wrap in `some(text(…))`", m.Value, "some(text("+value+"))")
	case m.Want == types.Date && m.Got == types.Text:
		f.replace("Wrap in `date(…)`", m.Value, "date("+value+")")
	case m.Want.Is(types.Enum) && literal != nil && m.Want.Symbol.Signature().Member(literal.Value) != nil:
		var change edit.Change
		member := m.Want.String() + "." + literal.Value
		if change.Replace(f.symbol, literal, member); change.ImportType(f.module, m.Want) {
			f.offer("Change to "+quote(member), &change)
		}
	}
}

func (s *slot) throughExisting(got, want *types.Type, r route) {
	if got == want {
		return
	}
	conversions := s.symbol.Conversions(got, want)
	for _, conversion := range conversions[:min(len(conversions), mostBoundaries)] {
		r.steps, r.parallel = nil, conversion.Parallel
		title := "Convert through "
		if r.parallel || s.loop != nil {
			title = "Convert each item through "
		}
		for i, boundary := range conversion.Steps {
			if r.steps = append(r.steps, stepThrough(boundary)); i > 0 {
				title += ", then "
			}
			if title += quote(boundary.Name); s.module.Lookup(boundary.Name) != boundary {
				title += " from " + quote(boundary.Module.Name)
			}
		}
		var change edit.Change
		if !slices.ContainsFunc(conversion.Steps, s.recurses) && s.reroute(&change, r) {
			s.offer(title, &change)
		}
	}
}

// recurses reports whether a call to boundary would come back here, or would draw
// recursion into a module that others import.
func (s *slot) recurses(boundary *types.Symbol) bool {
	needed, recursive := boundary.Needs()
	return slices.Contains(needed, s.symbol) || recursive && len(s.module.Program.Importers(s.module)) > 0
}

// throughNewTool offers a tool whose handler is the boundary, without and with a review.
func (s *slot) throughNewTool(verb string, got, want *types.Type, r route) {
	if s.symbol.Kind == syntax.KindFunction {
		return
	}
	tool := declaration{
		kind: syntax.KindTool, name: edit.FreshDeclaration(s.module, verb+typeWord(want)),
		description: fmt.Sprintf("Turn %s into %s.", got, want),
		takes:       []param{{s.parameterName(got, r), got}}, gives: want,
	}
	if got == want {
		tool.description = fmt.Sprintf("Decide what of this %s may steer a model.", got)
	}
	r.steps = []step{{kind: tool.kind, name: tool.name, label: tool.takes[0].name, gives: want}}
	for _, r.reviewed = range []bool{false, true} {
		title := "Insert a new boundary tool " + quote(tool.name)
		if r.reviewed {
			title += ", with a human review first"
		}
		var change edit.Change
		if s.declare(&change, tool) && s.reroute(&change, r) {
			s.offer(title+" (needs a handler)", &change)
		}
	}
}

// parameterName calls the value what its author does, if it has a name.
func (s *slot) parameterName(got *types.Type, r route) string {
	given := ""
	switch value := syntax.Unparen(s.value).(type) {
	case *syntax.Name:
		given = edit.SnakeCase(value.Name)
	case *syntax.Select:
		given = value.Name.Name
	}
	if r.parallel {
		given = ""
	}
	return edit.Names{}.Fresh(given, edit.NameFor(got), "value")
}
