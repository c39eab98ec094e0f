package syntax

import (
	"fmt"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/grammar"
)

// blockState describes the block whose lines are being read.
type blockState struct {
	place place
	level int
	// width is the indentation of the block's first line.
	width int
	// nested is set if a block of statements lies around this one, and afterBody if
	// one lies inside it and ended on the line before.
	nested, afterBody bool
	// afterBad is set if the line before could not be read.
	afterBad bool
}

// optionalBlock reads the block under the current line, if it has one. Its lines
// lie deeper than that line in the tree of Touba's parser.
func (l *lowerer) optionalBlock(where place, deeper int) Block {
	end := int(l.node().Next)
	if !l.enter(grammar.Block) {
		return nil
	}
	outer, mark := l.block, len(l.lineStack)
	l.block = blockState{place: where, level: outer.level + 1, nested: outer.nested || outer.place == inBody}
	l.checkStep(outer.level)
	l.depth += deeper
	if deeper == 1 {
		l.decl.nodes-- // Touba's tree has no node for such a block
	}
	for l.pos < end {
		line := l.blockLine()
		_, l.block.afterBad = line.(*BadLine)
		l.lineStack = append(l.lineStack, line)
	}
	outer.afterBody = where == inBody || l.block.afterBody
	l.block, l.depth = outer, l.depth-deeper

	block := slices.Clone(l.lineStack[mark:])
	clear(l.lineStack[mark:])
	l.lineStack = l.lineStack[:mark]
	return block
}

// requiredBlock reads a block that the current line cannot do without.
func (l *lowerer) requiredBlock(where place, deeper int) Block {
	if l.at(grammar.Block) {
		return l.optionalBlock(where, deeper)
	}
	l.damage(BrokenLine)
	if !l.line.failed {
		keyword := wordAt(l.text, l.line.Start)
		message := quote(keyword.In(l.text)) + " needs " + where.content() + " under it, indented by 4 more spaces"
		if l.at(grammar.End) {
			l.report(keyword, message, nil)
		} else {
			// The lines that follow may be the block, without their indentation.
			l.misplace(keyword, message)
		}
	}
	return nil
}

// body reads the statements under the current line.
func (l *lowerer) body() Block { return l.requiredBlock(inBody, 2) }

// content names the least that a block must hold.
func (p place) content() string {
	switch p {
	case inBody:
		return "a statement"
	case inType:
		return "a field"
	case inEnum:
		return "a member"
	case inLimits:
		return "a limit"
	case inMatch:
		return "a `case`"
	case inParallel:
		return "`each` and its other lines"
	case inFailure:
		return "`fallback` or `stop`"
	}
	return "its clauses"
}

func (l *lowerer) blockLine() Line {
	node := *l.node()
	l.beginLine()
	if node.Kind == grammar.OutcomeClause && l.block.place == inSkill {
		node.Kind = grammar.FailureClause // `on`, before `failure` is typed
	}
	switch {
	case l.line.Start < l.indents.continued:
	case l.block.level > maxLevels:
		l.misplace(wordAt(l.text, l.line.Start), fmt.Sprintf("blocks nest at most %d deep", maxLevels))
	case placesOf[node.Kind]&l.block.place == 0 || node.Kind == grammar.CallStatement && l.capitalisedKeyword():
		l.explainBadLine(node)
	default:
		l.checkIndent()
		return l.legalLine(node.Kind)
	}
	return &BadLine{Span: l.skipNode(node)}
}

// skipNode passes over the current line and the lines under it, and returns their span.
func (l *lowerer) skipNode(node grammar.Node) source.Span {
	for l.skipLine(); l.pos < int(node.Next); l.skipLine() {
		l.line.End = source.LineEnd(l.text, skipBlanks(l.text, l.start()))
		l.pos++
	}
	return l.from(int(node.Start))
}

// exceeds reports whether a node is too deep for Touba. If so it gives up the
// line, so that nothing recurses any further.
func (l *lowerer) exceeds(depth int) bool {
	if depth <= maxDepth {
		return false
	}
	if !l.tooDeep {
		l.tooDeep = true
		l.decl.Errors = append(l.decl.Errors, Error{
			Span: wordAt(l.text, min(l.start(), l.line.End)), Code: diag.SourceComplexityExceeded,
			Message: fmt.Sprintf("this is nested or chained past Touba's depth limit of %d; break it into steps", maxDepth),
		})
	}
	l.damage(BrokenLine)
	l.line.failed, l.line.abandoned = true, true
	l.skipLine()
	return true
}

// legalLine lowers a line that belongs in its block.
func (l *lowerer) legalLine(kind grammar.Kind) Line {
	switch kind {
	case grammar.Field:
		return l.field()
	case grammar.Member:
		return l.member()
	case grammar.Limit:
		return l.limit()
	case grammar.CallStatement:
		return l.call()
	}
	keyword := l.take()
	if kind < grammar.BindStatement {
		return l.clause(kind, keyword)
	}
	if kind < grammar.WithClause {
		return l.statement(kind, keyword)
	}
	return l.statementPart(kind, keyword)
}
