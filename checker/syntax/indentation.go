package syntax

import (
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// IndentWidth is the number of spaces that each block adds.
const IndentWidth = 4

// indentState gathers what is wrong with a declaration's layout. One slip puts many
// lines out of place, so it all makes one error.
type indentState struct {
	where   source.Span
	message string
	edits   []source.Edit
	// moved gives the new indentation of each block that has the wrong one, for its comments to follow.
	moved map[string]string
	// ambiguous is set if a line could belong to another block than the one it was given.
	ambiguous bool
	// misplaced is set if a line is in a block that cannot hold it, which no edit here mends.
	misplaced bool
	// continued is the end of the lines that only continue a broken one above them.
	continued int
	// unbalanced is set once a bracket is known never to close.
	unbalanced bool
	// wideColumns holds, for each open level, the column of its last statement where a tab
	// is wideTab columns. It is kept only in a declaration that has a tab.
	wideColumns []int
}

// wideTab is the width of a tab in Vim, Emacs and terminals.
const wideTab = 8

// Width returns the column that some indentation reaches, a tab counting as one level.
func Width(indent string) int { return widthWithTabsOf(IndentWidth, indent) }

func widthWithTabsOf(tab int, indent string) (width int) {
	for _, r := range indent {
		if r == '\t' {
			width += tab - width%tab
		} else {
			width++
		}
	}
	return width
}

// checkIndent compares the current line's indentation with the level of its block.
func (l *lowerer) checkIndent() {
	indent := span(source.LineStart(l.text, l.line.Start), l.line.Start)
	text, want := indent.In(l.text), l.block.level*IndentWidth
	width, exact := want, len(text) == want && strings.Count(text, " ") == want
	if !exact {
		width = Width(text)
	}
	if l.block.follow(width) && width != want {
		l.indents.ambiguous = true
	}
	if l.tabbed && l.indents.alignsElsewhere(l.block, widthWithTabsOf(wideTab, text)) {
		l.indents.ambiguous = true
	}
	l.line.indent, l.line.afterBody, l.block.afterBody = text, l.block.afterBody, false
	if exact {
		return
	}
	message := oddSpaceIn(text)
	switch {
	case message != "":
	case strings.Contains(text, "\t"):
		message = tabMessage
	case want == 0:
		message = "a top-level item starts in the first column; remove this indentation"
	case width == l.block.level*2 && l.block.width == width:
		message = "Touba indents each block by 4 spaces, not 2"
	default:
		message = fmt.Sprintf("this line is indented by %s, but its block needs %d", diag.Count(width, "space"), want)
	}
	spaces := strings.Repeat(" ", want)
	l.misindented(indent, message, spaces)
	if width > 0 && width == l.block.width {
		if l.indents.moved == nil {
			l.indents.moved = map[string]string{}
		}
		l.indents.moved[text] = spaces
	}
}

// alignsElsewhere notes the column of a block's next line, and reports whether it
// is that of the statements of another open block. Only tabs among spaces can do that.
func (s *indentState) alignsElsewhere(b blockState, column int) bool {
	if b.place != inBody {
		column = -1
	}
	level := slices.Index(s.wideColumns, column)
	s.wideColumns = append(s.wideColumns[:min(b.level, len(s.wideColumns))], column)
	return b.place == inBody && level >= 0 && level != len(s.wideColumns)-1
}

// checkStep notes a block that starts two steps deeper than its header, at this
// level. The header may then be the line that slipped, out of the block above it.
func (l *lowerer) checkStep(level int) {
	if !l.line.afterBody || level == 0 {
		return
	}
	header := Width(l.line.indent)
	if Width(l.text[source.LineStart(l.text, l.start()):l.start()]) >= header+2*header/level {
		l.indents.ambiguous = true
	}
}

const tabMessage = "Touba indents with 4 spaces for each block, never with tabs"

// follow notes the width of a block's next line, and reports whether a statement
// of that width could as well belong to the block outside or to the one just closed.
func (b *blockState) follow(width int) (ambiguous bool) {
	if b.width == 0 {
		b.width = width
	}
	return b.place == inBody && (width < b.width && b.nested || width > b.width && b.afterBody)
}

func (l *lowerer) checkCommentIndent(indent source.Span) {
	text := indent.In(l.text)
	if spaces, moved := l.indents.moved[text]; moved {
		l.indents.edits = append(l.indents.edits, source.Edit{Span: indent, Text: spaces})
		return
	}
	message := oddSpaceIn(text)
	if message == "" && strings.Contains(text, "\t") {
		message = tabMessage
	}
	if message != "" {
		l.misindented(indent, message, strings.Repeat(" ", Width(text)))
	}
}

func (l *lowerer) misindented(indent source.Span, message, want string) {
	state := &l.indents
	if state.message == "" || !state.misplaced && indent.Start < state.where.Start {
		state.where, state.message = indent, message
	}
	state.edits = append(state.edits, source.Edit{Span: indent, Text: want})
}

// misplace reports that a line, or the lack of one, shows the blocks to be out of shape.
func (l *lowerer) misplace(where source.Span, message string) {
	l.damage(BrokenLayout)
	if !l.indents.misplaced && l.indents.message == "" {
		l.indents.where, l.indents.message = where, message
	}
	l.indents.misplaced = true
}

func (l *lowerer) reportIndentation() {
	state := &l.indents
	if state.message == "" {
		return
	}
	var fix *Fix
	if !state.misplaced {
		fix = &Fix{Title: "Indent by 4 spaces for each block", Edits: state.edits, Spacing: !state.ambiguous}
	}
	if state.ambiguous {
		l.damage(BrokenLayout)
	}
	if state.where.Start == state.where.End {
		state.where = wordAt(l.text, state.where.Start)
	}
	l.report(state.where, state.message, fix)
}
