package edit

import (
	"slices"
	"strings"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

type clause struct {
	in   *types.Symbol
	text string
}

// clauseOrder is the customary order of clauses, by their first word.
var clauseOrder = [...]string{
	"description", "responsibility", "takes", "gives", "requires", "secrets", "callable_by", "uses", "memory", "human.approve",
}

// rankOf returns a clause's place in clauseOrder, from 1, and 0 for one that has none.
func rankOf(text string) int {
	if end := strings.IndexAny(text, " \t\r\n#"); end >= 0 {
		text = text[:end]
	}
	return slices.Index(clauseOrder[:], text) + 1
}

// AddClause adds a clause to a callable, once, after those of its sort.
func (c *Change) AddClause(s *types.Symbol, text string) {
	if slices.Contains(c.clauses, clause{s, text}) {
		return
	}
	c.clauses = append(c.clauses, clause{s, text})
	var above syntax.Line
	rank, aboveRank := rankOf(text), 0
	for _, line := range s.Decl.Block {
		if other := rankOf(line.Range().In(s.Decl.Text)); other != 0 && other <= rank && aboveRank != rank || other == rank {
			above, aboveRank = line, other
		}
	}
	if above == nil {
		c.InsertUnder(s, s.Decl, text)
	} else {
		c.InsertAfter(s, above, text)
	}
	c.edits[len(c.edits)-1].rank = rank
}

// ScopeLine writes the clause that gives a skill, an agent or a strategy an access.
func ScopeLine(access types.Access) string { return "memory " + access.Memory.Name + " " + access.Mode }

// AddScope gives s a memory scope, with its import, and reports whether that is legal.
func (c *Change) AddScope(s *types.Symbol, access types.Access) bool {
	if s.Signature().Holds(access) {
		return true
	}
	if !c.Import(s.Module, access.Memory) {
		return false
	}
	c.AddClause(s, ScopeLine(access))
	return true
}

// AllowCall adds what the body of s needs to call target: the import, the `uses`
// and a tool's memory scopes. It reports whether all of that is legal.
func (c *Change) AllowCall(s, target *types.Symbol) bool {
	if s.Kind == syntax.KindFunction && target.Kind != syntax.KindFunction || !c.Import(s.Module, target) {
		return false
	}
	if s.NeedsUses(target) && !s.Signature().Lists(target) && !namesInUses(s.Decl, target.Name) {
		c.AddClause(s, "uses "+target.Name)
	}
	return target.Kind != syntax.KindTool || !slices.ContainsFunc(target.Signature().Memories, func(access types.Access) bool {
		return !c.AddScope(s, access)
	})
}

// namesInUses also sees a line whose name is not imported yet.
func namesInUses(decl *syntax.Decl, name string) bool {
	return slices.ContainsFunc(decl.Mentions, func(m syntax.Mention) bool { return m.Role == syntax.AsUses && m.Name == name })
}
