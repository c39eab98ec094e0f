package complete

import (
	"slices"
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// cursor is a place on a line, with the blocks around it. Its offsets count from origin.
type cursor struct {
	module *types.Module
	// symbol is nil in an empty file.
	symbol                *types.Symbol
	text                  string
	origin, lineStart, at int

	// The line is indent, head, typed, the cursor and rest, without a comment at its end.
	indent      string
	head        tokens
	typed, rest string
	within      region
	// owners are the declaration and the lines whose blocks hold the line. A top-level line has none.
	owners []syntax.Node
}

func cursorAt(m *types.Module, offset int) cursor {
	c := cursor{module: m, text: m.File.Source.Text, at: offset}
	if s, at := m.SymbolAt(offset); s != nil {
		c.symbol, c.text, c.origin, c.at = s, s.Decl.Text, offset-at, at
	}
	c.lineStart = source.LineStart(c.text, c.at)
	before := c.text[c.lineStart:c.at]
	c.indent, c.typed = before[:len(before)-len(strings.TrimLeft(before, " \t"))], syntax.LastWord(before)
	c.head, c.within = scan(strings.TrimSuffix(before, c.typed))
	c.rest, _, _ = strings.Cut(c.text[c.at:source.LineEnd(c.text, c.at)], "#")
	c.rest = strings.TrimRight(c.rest, " \t")
	if c.symbol != nil && c.symbol.Kind != syntax.KindBlank {
		for owner := syntax.Node(c.symbol.Decl); owner != nil && c.isUnder(owner); owner = c.lineAbove(owner) {
			c.owners = append(c.owners, owner)
		}
	}
	return c
}

func (c *cursor) isUnder(header syntax.Node) bool {
	start := header.Range().Start
	return start < c.lineStart && syntax.Width(edit.IndentAt(c.text, start)) < syntax.Width(c.indent)
}

// above returns the lines of an owner's block that start above the cursor's line.
func (c *cursor) above(owner syntax.Node) syntax.Block {
	block := syntax.BlockOf(owner)
	count, _ := slices.BinarySearchFunc(block, c.lineStart, func(line syntax.Line, start int) int { return line.Range().Start - start })
	return block[:count]
}

// lineAbove returns the last of those lines or, of an `if`, its last branch above the cursor.
func (c *cursor) lineAbove(owner syntax.Node) syntax.Node {
	lines := c.above(owner)
	if len(lines) == 0 {
		return nil
	}
	if chain, ok := lines[len(lines)-1].(*syntax.If); ok {
		for _, branch := range slices.Backward(chain.Branches) {
			if branch.Start < c.lineStart {
				return branch
			}
		}
	}
	return lines[len(lines)-1]
}

func (c *cursor) owner() syntax.Node { return c.owners[len(c.owners)-1] }

func (c *cursor) onLine(node syntax.Node) bool {
	start := node.Range().Start
	return c.lineStart <= start && start <= c.at+len(c.rest)
}

// hasBlock reports whether the next line of code lies deeper than the cursor's.
func (c *cursor) hasBlock() bool {
	for line := range strings.Lines(c.text[source.NextLine(c.text, c.at):]) {
		if code := strings.TrimSpace(line); code != "" && code[0] != '#' {
			return c.typed != "" && syntax.Width(edit.IndentAt(line, 0)) > syntax.Width(c.indent)
		}
	}
	return false
}

// given reports whether another line in an owner's block starts with these words.
func (c *cursor) given(owner syntax.Node, words string) bool {
	first, second, _ := strings.Cut(words, " ")
	return slices.ContainsFunc(syntax.BlockOf(owner), func(line syntax.Line) bool {
		rest, found := strings.CutPrefix(c.text[line.Range().Start:], first)
		return found && syntax.FirstWord(rest) == "" && !c.onLine(line) &&
			(second == "" || syntax.FirstWord(strings.TrimLeft(rest, " \t")) == second)
	})
}

// typePath makes the typed word take in the dotted names before it.
func (c *cursor) typePath() {
	for c.head.at(-1) == "." && len(c.head) > 1 {
		longer := c.head.at(-2) + "." + c.typed
		if !strings.HasSuffix(c.text[:c.at], longer) {
			return
		}
		c.typed, c.head = longer, c.head[:len(c.head)-2]
	}
}

// locals returns what can be read on the line, the latest first. The checker's
// scopes end with the last line of their block, so they cannot tell for a new one.
func (c *cursor) locals() []*types.Var {
	if len(c.owners) < 2 || !c.symbol.Kind.Callable() {
		return nil
	}
	introduced := map[int]bool{}
	for depth, owner := range c.owners {
		lines := c.above(owner)
		var inner syntax.Node
		if depth+1 < len(c.owners) {
			inner, lines = c.owners[depth+1], lines[:len(lines)-1]
		}
		for _, line := range lines {
			introduced[nameAfter(line).Start] = true
		}
		introduced[c.nameUnder(owner, inner).Start] = true
	}
	return edit.VisibleWhere(c.symbol, func(v *types.Var) bool {
		inComprehension := v.Kind == types.Item && c.lineStart <= v.Scope.Start && v.Scope.Start < v.Start && v.Scope.Touches(c.at)
		return introduced[v.Start] || inComprehension
	})
}

// nameAfter returns the name that a statement gives to the rest of its block.
func nameAfter(statement syntax.Node) syntax.Ident {
	if bind, ok := statement.(*syntax.Bind); ok {
		return bind.Name
	}
	if into := syntax.First[*syntax.Into](syntax.BlockOf(statement)); into != nil {
		return into.Name
	}
	return syntax.Ident{}
}

// nameUnder returns the name that a header gives to its own block, in which inner may own the next.
func (c *cursor) nameUnder(owner, inner syntax.Node) syntax.Ident {
	switch owner := owner.(type) {
	case *syntax.For:
		return owner.Name
	case *syntax.Branch:
		return owner.Name
	case *syntax.Parallel:
		if each := syntax.First[*syntax.Each](owner.Block); each != nil && !c.onLine(each) {
			return each.Name
		}
	case *syntax.Approval:
		if inner != nil {
			return nameAfter(owner)
		}
	}
	return syntax.Ident{}
}
