package fix

import (
	"cmp"
	"slices"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// declareFromUse declares an unknown name as what its uses show it to be. A type
// that they do not show is Text.
func (f *fixer) declareFromUse(name string) {
	switch s := f.symbol; {
	case f.module.Declared(name) != nil || f.module.ImportOf(name) != nil:
	case mentionsAs(s, name, syntax.AsMemory):
		var change edit.Change
		change.DeclareBefore(s, "memory "+name)
		f.offer("Declare the memory "+quote(name), &change)
	case mentionsAs(s, name, syntax.AsCallee) || mentionsAs(s, name, syntax.AsUses):
		f.declareTool(name)
	default:
		f.declareType(name)
	}
}

func (f *fixer) declareTool(name string) {
	if f.symbol.Kind == syntax.KindFunction {
		return
	}
	tool := declaration{kind: syntax.KindTool, name: name, gives: types.Text}
	var change edit.Change
	if block, inParallel := f.firstCall(name); block != nil {
		for with := range syntax.All[*syntax.With](block) {
			tool.takes = append(tool.takes, param{with.Label.Name, cmp.Or(f.symbol.Info().TypeOf(with.Value), types.Text)})
		}
		if into := syntax.First[*syntax.Into](block); into != nil {
			f.inferResult(&change, &tool, into.Name.Name, inParallel)
		}
	}
	for _, s := range mentioningIn(f.module, name) {
		if mentionsAs(s, name, syntax.AsCallee) && !mentionsAs(s, name, syntax.AsUses) && s.Kind != syntax.KindFunction {
			change.AddClause(s, "uses "+name)
		}
	}
	if f.declare(&change, tool) {
		f.offer("Declare the tool "+quote(name)+" (needs a handler)", &change)
	}
}

func (f *fixer) firstCall(name string) (block syntax.Block, inParallel bool) {
	for _, line := range nodesIn[syntax.Line](f.symbol.Decl) {
		if call, ok := line.(*syntax.Call); ok && call.Callee.Name == name && call.Block != nil {
			return call.Block, false
		}
		if call, ok := line.(*syntax.Parallel); ok && call.Callee.Name == name {
			return call.Block, true
		}
	}
	return nil, false
}

// inferResult has a tool give what is expected of its result, or a new record with the fields that are read.
func (f *fixer) inferResult(change *edit.Change, tool *declaration, result string, inParallel bool) {
	for _, read := range nodesIn[*syntax.Name](f.symbol.Decl) {
		if read.Name != result {
			continue
		}
		want := demandOn(f.symbol, read)
		if inParallel {
			want = want.ElemOf(types.List)
		}
		if want != nil {
			tool.gives = want
			return
		}
	}
	if fields := appendFieldsRead(nil, f.symbol, result); fields != nil {
		f.giveNewRecord(change, tool, fields)
	}
}

func (f *fixer) declareType(name string) {
	var fields []param
	var members []string
	for _, s := range mentioningIn(f.module, name) {
		for _, node := range nodesIn[syntax.Node](s.Decl) {
			switch node := node.(type) {
			case *syntax.Record:
				for _, field := range node.Fields {
					if node.Type.Name == name {
						fields = appendField(fields, field.Label.Name, s.Info().TypeOf(field.Value))
					}
				}
			case *syntax.Param:
				if node.Type != nil && node.Type.Name.Name == name {
					fields = appendFieldsRead(fields, s, node.Name.Name)
				}
			case *syntax.Select:
				if base, ok := node.X.(*syntax.Name); ok && base.Name == name {
					members = appendNew(members, node.Name.Name)
				}
			case *syntax.Case:
				if node.Enum.Name == name {
					members = appendNew(members, node.Member.Name)
				}
			}
		}
	}
	var change edit.Change
	if members != nil {
		change.DeclareBefore(f.symbol, edit.Block("enum "+name, members...))
		f.offer("Declare the enum "+quote(name), &change)
		return
	}
	if fields == nil {
		fields = []param{{name: "value"}}
	}
	f.declareRecord(&change, name, fields)
	f.offer("Declare the type "+quote(name), &change)
}

// appendFieldsRead adds the fields that s reads of a local, each with the type that is expected of it.
func appendFieldsRead(fields []param, s *types.Symbol, local string) []param {
	for _, read := range nodesIn[*syntax.Select](s.Decl) {
		if base, ok := read.X.(*syntax.Name); ok && base.Name == local {
			fields = appendField(fields, read.Name.Name, demandOn(s, read))
		}
	}
	return fields
}

// demandOn returns the type that the place of an expression calls for, or nil.
func demandOn(s *types.Symbol, e syntax.Expr) *types.Type {
	info, path := s.Info(), pathTo(s.Decl, e)
	if want := info.Expected(e); want != nil || len(path) < 2 {
		return want
	}
	switch holder := path[len(path)-2].(type) {
	case *syntax.Binary:
		return cmp.Or(info.TypeOf(holder.X), info.TypeOf(holder.Y))
	case *syntax.Not:
		return types.Boolean
	case *syntax.For, *syntax.Each:
		return types.ListOf(types.Text)
	case *syntax.Branch:
		return types.OptionalOf(types.Text)
	}
	return nil
}

func appendField(fields []param, name string, t *types.Type) []param {
	i := slices.IndexFunc(fields, func(field param) bool { return field.name == name })
	if i < 0 {
		return append(fields, param{name, t})
	}
	fields[i].typ = cmp.Or(fields[i].typ, t)
	return fields
}
