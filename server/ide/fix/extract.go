package fix

import (
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// extraction is a run of whole statements of one block.
type extraction struct {
	fixer
	statements []syntax.Node
	// lines spans them with the comments above the first and after the last.
	lines source.Span
}

// Extract offers to move the statements in a span of m's file into a new function,
// or into a skill if they have effects.
func Extract(w *project.Workspace, m *types.Module, span source.Span) []Action {
	text := m.File.Source.Text
	span.Start = span.End - len(strings.TrimLeft(span.In(text), " \t\r\n"))
	span.End = span.Start + len(strings.TrimRight(span.In(text), " \t\r\n"))
	s, start := m.SymbolAt(span.Start)
	if s == nil || span.Start == span.End {
		return nil
	}
	e := extraction{fixer: fixer{workspace: w, module: m, symbol: s}}
	e.statements = selectedStatements(s.Decl, span.Shift(start-span.Start))
	if e.statements == nil || s.HasErrorIn(source.Span{End: len(s.Decl.Text)}) {
		return nil
	}
	first, last := e.statements[0].Range(), e.statements[len(e.statements)-1].Range()
	e.lines = source.Span{Start: edit.LeadStart(s.Decl.Text, first.Start), End: source.LineEnd(s.Decl.Text, last.End)}
	e.extract()
	return e.actions
}

// selectedStatements returns nil unless the selection holds whole statements of one block, and no other code.
func selectedStatements(decl *syntax.Decl, selection source.Span) (statements []syntax.Node) {
	if selection.End > len(decl.Text) {
		return nil
	}
	var parent syntax.Node = decl
	for {
		var touched []syntax.Node
		syntax.Inspect(parent, func(node syntax.Node) bool {
			if at := node.Range(); node != parent && at.Start < selection.End && selection.Start < at.End {
				touched = append(touched, node)
			}
			return node == parent
		})
		if len(touched) == 1 && touched[0].Range().Start < selection.Start {
			parent = touched[0]
			continue
		}
		partial := func(node syntax.Node) bool { return !isStatement(node) || !selection.Covers(node.Range()) }
		if parent == syntax.Node(decl) || slices.ContainsFunc(touched, partial) {
			return nil
		}
		return touched
	}
}

func isStatement(node syntax.Node) bool {
	switch node.(type) {
	case *syntax.Bind, *syntax.Give, *syntax.Stop, *syntax.Call, *syntax.Parallel, *syntax.Interaction, *syntax.Approval,
		*syntax.If, *syntax.Match, *syntax.For, *syntax.While:
		return true
	}
	return false
}

func (e *extraction) extract() {
	inputs, outputs := e.freeVars(e.statements...), e.outputs()
	d := declaration{kind: syntax.KindFunction, name: edit.FreshDeclaration(e.module, "Extracted"), takes: paramsFor(inputs)}
	gives, movable := e.survey(&d)
	indent := edit.IndentAt(e.symbol.Decl.Text, e.statements[0].Range().Start)
	d.body = []string{dedent(e.textOf(e.lines), indent)}
	var change edit.Change
	call, after, result := argumentsFor(inputs), "", edit.NamesIn(e.symbol).Fresh("result")
	switch {
	case !movable || gives && !alwaysGives(e.statements):
		return
	case gives:
		d.gives, call, after = e.symbol.Signature().Result, append(call, "into "+result), "\ngive "+result
	case len(outputs) == 0:
		// Touba has no callable without a result.
		d.gives, d.body = types.Boolean, append(d.body, "give true")
	case len(outputs) == 1:
		d.gives, d.body, call = outputs[0].Type, append(d.body, "give "+outputs[0].Name), append(call, "into "+outputs[0].Name)
	default:
		call, after = append(call, "into "+result), e.giveAsRecord(&change, &d, outputs, result)
	}
	change.Replace(e.symbol, e.lines, edit.Indent(edit.Block(d.name, call...)+after, indent))
	if d.kind == syntax.KindSkill {
		e.handOver(&change, d, e.lines)
	}
	if e.declare(&change, d) {
		e.offer("Extract into a "+d.kind.String(), &change)
	}
}

// giveAsRecord has d give several values in a new record, and writes the lines that take it apart.
func (e *extraction) giveAsRecord(change *edit.Change, d *declaration, outputs []*types.Var, result string) (unpacking string) {
	var fields []string
	for _, v := range outputs {
		fields = append(fields, edit.FieldValue(v.Name, v.Name))
		unpacking += fmt.Sprintf("\nbind %s as %s = %s.%[1]s", v.Name, v.Type, result)
	}
	e.giveNewRecord(change, d, paramsFor(outputs))
	d.body = append(d.body, "give "+edit.Record(d.givesNew, fields))
	return unpacking
}

// survey sets the kind and the callees of d. The statements cannot move if they
// stop, or call an agent, which admits no skill.
func (e *extraction) survey(d *declaration) (gives, movable bool) {
	movable = true
	for _, statement := range e.statements {
		for _, line := range nodesIn[syntax.Line](statement) {
			switch line.(type) {
			case *syntax.Give:
				gives = true
			case *syntax.Stop:
				movable = false
			case *syntax.Parallel, *syntax.Interaction, *syntax.Approval:
				d.kind = syntax.KindSkill
			}
		}
	}
	for _, name := range e.symbol.Decl.Mentions {
		if callee := e.module.Lookup(name.Name); callee != nil && name.Role == syntax.AsCallee && e.lines.Covers(name.Span) {
			d.callees, movable = appendNew(d.callees, callee), movable && callee.Kind != syntax.KindAgent
			if callee.Kind != syntax.KindFunction {
				d.kind = syntax.KindSkill
			}
		}
	}
	return gives, movable
}

// outputs returns the names that the statements introduce and later ones read.
func (e *extraction) outputs() (outputs []*types.Var) {
	for _, ref := range e.symbol.Info().Refs {
		if v, ok := ref.Target.(*types.Var); ok && v.Owner == e.symbol && e.lines.Covers(v.Span) && !e.lines.Covers(ref.Span) {
			outputs = appendNew(outputs, v)
		}
	}
	return outputs
}

// alwaysGives reports whether every path through a block without errors ends in `give`.
func alwaysGives[N syntax.Node](block []N) bool {
	switch last := syntax.Node(block[len(block)-1]).(type) {
	case *syntax.Give:
		return true
	case *syntax.If:
		return last.Branches[len(last.Branches)-1].Else && allGive(last.Branches)
	case *syntax.Match:
		return allGive(last.Block)
	}
	return false
}

func allGive[N syntax.Node](arms []N) bool {
	return !slices.ContainsFunc(arms, func(arm N) bool { return !alwaysGives(syntax.BlockOf(arm)) })
}

// dedent takes indent off each line, or what a comment has of it.
func dedent(lines, indent string) string {
	var result strings.Builder
	for line := range strings.Lines(lines) {
		result.WriteString(line[min(len(indent), len(edit.IndentAt(line, 0))):])
	}
	return result.String()
}
