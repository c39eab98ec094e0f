package fix

import (
	"slices"
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// slot is an expression that statements can be put in front of. Calls are
// statements in Touba, so a value goes through one before the statement that holds it.
type slot struct {
	*fixer
	value syntax.Expr
	// path leads from the declaration to the value, through statement.
	path      []syntax.Node
	statement syntax.Line
	// loop is set if the value differs for each item of a list.
	loop *loop
}

// loop is an `each` line or a comprehension.
type loop struct {
	item *types.Var
	// header runs from the item's name to the end of the collection or the filter.
	header             source.Span
	collection, filter syntax.Expr
	// whole is the comprehension, or nil.
	whole *syntax.Comprehension
}

// slotOf returns nil if the value cannot be computed before its statement.
func (f *fixer) slotOf(value syntax.Expr) *slot {
	if value == nil {
		return nil
	}
	s := &slot{fixer: f, value: value, path: pathTo(f.symbol.Decl, value)}
	for _, node := range s.path {
		if isStatement(node) {
			s.statement = node.(syntax.Line)
		}
	}
	if s.statement == nil || f.symbol.Kind == syntax.KindTool {
		return nil
	}
	switch items := s.itemsRead(value); {
	case items == nil:
		return s
	case len(items) > 1 || f.symbol.Kind == syntax.KindFunction:
		return nil
	default:
		s.loop = s.loopOver(items[0])
	}
	if s.loop == nil || s.itemsRead(s.loop.collection) != nil || len(without(s.itemsRead(s.loop.filter), s.loop.item)) > 0 {
		return nil
	}
	return s
}

// itemsRead returns the names that e reads and that do not exist before the statement.
func (s *slot) itemsRead(e syntax.Expr) (items []*types.Var) {
	for _, v := range s.freeVars(e) {
		if v.Kind != types.Parameter && v.Start >= s.statement.Range().Start {
			items = append(items, v)
		}
	}
	return items
}

// freeVars returns the names that nodes read and do not introduce, in order.
func (f *fixer) freeVars(nodes ...syntax.Node) (free []*types.Var) {
	for _, node := range nodes {
		for _, name := range nodesIn[*syntax.Name](node) {
			v := f.symbol.Info().VarOf(name)
			introduces := func(n syntax.Node) bool { return n.Range().Covers(v.Span) }
			if v != nil && !slices.Contains(free, v) && !slices.ContainsFunc(nodes, introduces) {
				free = append(free, v)
			}
		}
	}
	return free
}

func (s *slot) loopOver(item *types.Var) *loop {
	for _, node := range s.path {
		switch node := node.(type) {
		case *syntax.Parallel:
			if each := syntax.First[*syntax.Each](node.Block); each != nil && each.Name == item.Ident && each.Collection != nil {
				return &loop{item: item, header: source.Span{Start: item.Start, End: each.End}, collection: each.Collection}
			}
		case *syntax.Comprehension:
			if node.Name == item.Ident && node.Collection != nil {
				return &loop{item, source.Span{Start: item.Start, End: node.End - len("]")}, node.Collection, node.Filter, node}
			}
		}
	}
	return nil
}

// needsItem reports whether the loop would still read its item without the value.
// Touba cannot pair the items of two lists, so the loop cannot then run over another.
func (s *slot) needsItem() bool {
	if s.loop.filter != nil && s.loop.filter.Range().Covers(s.value.Range()) {
		return true
	}
	return slices.ContainsFunc(s.symbol.Info().Refs, func(ref types.Ref) bool {
		return ref.Target == s.loop.item && !s.value.Range().Covers(ref.Span) && !s.loop.header.Covers(ref.Span)
	})
}

// items writes the list that the loop runs over, less what it filters out.
func (s *slot) items() string {
	if s.loop.filter == nil {
		return s.textOf(s.loop.collection)
	}
	return "[" + s.loop.item.Name + " for " + s.textOf(s.loop.header) + "]"
}

// approval writes statements that show the value to a person. One that differs for
// each item does not exist yet, so they show the external content that it is made of.
func (s *slot) approval(keyword, stem string, names edit.Names) string {
	shown := []string{s.textOf(s.value)}
	if s.loop != nil {
		shown[0] = s.textOf(s.loop.collection)
		for _, v := range without(s.freeVars(s.value), s.loop.item) {
			if s.workspace.UnitOf(s.module).Flow.OfVar(v).External() {
				shown = appendNew(shown, v.Name)
			}
		}
	}
	for i, context := range shown {
		shown[i] = edit.Block(keyword, edit.With("context", context), "into "+names.Fresh(stem))
	}
	return strings.Join(shown, "\n")
}

// precede puts lines where they run just before the value is needed. Locals never
// change, so once before a `while` is as good as before each test.
func (s *slot) precede(change *edit.Change, lines string) {
	chain, _ := s.statement.(*syntax.If)
	if chain == nil || chain.Branches[0].Covers(s.value.Range()) {
		change.InsertBefore(s.symbol, s.statement, lines)
		return
	}
	// An `else if` becomes an `if` under `else`, so that the earlier branches skip the lines.
	text := s.symbol.Decl.Text
	start := source.LineStart(text, s.value.Range().Start)
	indent := edit.IndentAt(text, start)
	afterElse := start + len(indent) + len("else")
	gap := source.Span{Start: afterElse, End: afterElse + len(edit.IndentAt(text[afterElse:], 0))}
	change.Replace(s.symbol, gap, "\n"+edit.Indent(lines, indent+edit.Step)+"\n"+indent+edit.Step)
	for line := source.NextLine(text, start); line < chain.End; line = source.NextLine(text, line) {
		if source.LineEnd(text, line) > line {
			change.Insert(s.symbol, line, edit.Step)
		}
	}
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
