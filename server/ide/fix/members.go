package fix

import (
	"slices"
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

func (f *fixer) missingMembers(missing *types.MissingMembers) {
	switch node := missing.Node.(type) {
	case *syntax.Record:
		f.fillRecord(node, missing.Members)
	case *syntax.Match:
		f.fillMatch(node, missing.Members)
	case *syntax.Decl:
		f.fillTrigger(missing.Members)
	default:
		f.fillCall(node, missing.Members)
	}
}

func (f *fixer) fillCall(call syntax.Node, params []*types.Var) {
	at := call.Range().Start
	if each := syntax.First[*syntax.Each](syntax.BlockOf(call)); each != nil {
		at = each.Start
	}
	v := f.valuesAt(at)
	f.addArguments(v, call, v.forMembers(params, edit.With))
}

// addArguments puts `with` lines after the others, or after the line that leads to them.
func (f *fixer) addArguments(v *values, call syntax.Node, lines []string) {
	if lines == nil {
		return
	}
	var above syntax.Line
	for _, line := range syntax.BlockOf(call) {
		switch line.(type) {
		case *syntax.With, *syntax.Each, *syntax.Runs:
			above = line
		}
	}
	if above == nil {
		v.change.InsertUnder(f.symbol, call, strings.Join(lines, "\n"))
	} else {
		v.change.InsertAfter(f.symbol, above, strings.Join(lines, "\n"))
	}
	f.offer("Fill in the missing arguments", &v.change)
}

// fillTrigger passes a literal where one can have the type, and else a part of the payload.
func (f *fixer) fillTrigger(params []*types.Var) {
	v := f.valuesAt(0)
	var lines []string
	for _, p := range params {
		value := "payload." + p.Name
		if p.Type.Is(types.Scalar) && p.Type != types.Date {
			value = v.neutral(p.Type)
		}
		lines = append(lines, edit.With(p.Name, value))
	}
	f.addArguments(v, f.symbol.Decl, lines)
}

// addFixedArgument completes `show`, `ask` or an approval.
func (f *fixer) addFixedArgument(label string) {
	statement := enclosing[syntax.Line](f)
	v := f.valuesAt(statement.Range().Start)
	value := v.neutral(types.Text)
	if label == "context" && v.visible != nil {
		value = v.visible[0].Name
	}
	f.addArguments(v, statement, []string{edit.With(label, value)})
}

func (f *fixer) addInto(stem string) {
	statement := enclosing[syntax.Line](f)
	line := "into " + edit.NamesIn(f.symbol).Fresh(stem)
	var change edit.Change
	if withs := slices.Collect(syntax.All[*syntax.With](syntax.BlockOf(statement))); withs != nil {
		change.InsertAfter(f.symbol, withs[len(withs)-1], line)
	} else {
		change.InsertUnder(f.symbol, statement, line)
	}
	f.offer("Add "+quote(line), &change)
}

func (f *fixer) fillRecord(record *syntax.Record, fields []*types.Var) {
	v := f.valuesAt(record.Start)
	given := strings.Join(v.forMembers(fields, edit.FieldValue), ", ")
	switch {
	case given == "":
		return
	case len(record.Fields) > 0:
		v.change.Insert(f.symbol, record.Fields[len(record.Fields)-1].End, ", "+given)
	default:
		v.change.Replace(f.symbol, source.Span{Start: record.Type.End, End: record.End}, " { "+given+" }")
	}
	f.offer("Fill in the missing fields", &v.change)
}

// fillMatch writes cases that stop the run, so that none passes unnoticed. Where
// that would leave the next statement unreachable, they do nothing instead.
func (f *fixer) fillMatch(match *syntax.Match, members []*types.Var) {
	enum := members[0].Type
	idle := "bind " + edit.NamesIn(f.symbol).Fresh("_unhandled") + " as Boolean = true"
	for _, body := range []string{"stop", idle} {
		var cases []string
		for _, member := range members {
			cases = append(cases, edit.Block("case "+enum.String()+"."+member.Name, body))
		}
		var change edit.Change
		if last := len(match.Block) - 1; last >= 0 {
			change.InsertAfter(f.symbol, match.Block[last], strings.Join(cases, "\n"))
		} else {
			change.InsertUnder(f.symbol, match, strings.Join(cases, "\n"))
		}
		if change.ImportType(f.module, enum) && f.offer("Add the missing cases", &change) {
			return
		}
	}
}
