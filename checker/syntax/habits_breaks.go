package syntax

import (
	"strings"

	"touba-ls/checker/source"
	"touba-ls/grammar"
)

func bracketStep(c byte) int {
	switch c {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// closingLine returns the offset at which the brackets that open from an offset
// are all closed on a later line, or 0.
func (l *lowerer) closingLine(from int) int {
	depth := 0
	for start := from; start < len(l.text) && !l.indents.unbalanced; start = source.NextLine(l.text, start) {
		end, _ := splitComment(l.text[:source.LineEnd(l.text, start)], start)
		for i := range outsideStrings(l.text[:end], start) {
			depth += bracketStep(l.text[i])
		}
		if depth <= 0 {
			if start == from {
				return 0
			}
			return end
		}
	}
	// Searching again for each later line would be quadratic.
	l.indents.unbalanced = true
	return 0
}

// continueTo silences the lines up to the one that holds an offset, as they continue the current one.
func (l *lowerer) continueTo(offset int) {
	if offset > l.line.End {
		l.indents.continued, l.indents.misplaced = source.LineEnd(l.text, offset), true
		l.damage(BrokenLayout)
	}
}

// lineBreak knows an expression or a list that goes on over the next lines.
func (l *lowerer) lineBreak(b breach) bool {
	if b.rest != "" && b.rest != `\` {
		return false
	}
	end, message := 0, "Touba allows no line break inside brackets; put the whole expression on one line"
	if l.line.brackets > 0 {
		end = l.closingLine(l.line.Start)
	} else if b.rest != "" || !isWord(b.previous) || b.previous == "and" || b.previous == "or" {
		end, message = l.hangingLines(), "a line cannot go on over the next; join them"
	}
	if end == 0 {
		return false
	}
	l.refuse(l.line.token, message, l.joinLines(end))
	l.continueTo(end)
	return true
}

// hangingLines returns the end of the deeper lines that follow a line which opens no block, or 0.
func (l *lowerer) hangingLines() (end int) {
	switch l.line.kind {
	case grammar.IfStatement, grammar.ElseClause, grammar.WhileStatement, grammar.ForStatement,
		grammar.MatchStatement, grammar.CaseClause:
		return 0
	}
	for start := source.NextLine(l.text, l.line.End); start < len(l.text); start = source.NextLine(l.text, start) {
		code, stop := skipBlanks(l.text, start), source.LineEnd(l.text, start)
		if code >= stop || l.text[code] == '#' || Width(l.text[start:code]) <= Width(l.line.indent) {
			break
		}
		end, _ = splitComment(l.text[:stop], code)
	}
	return end
}

// joinLines puts the code up to end on the current line. It returns nil if a comment
// is in the way, or a line that holds no code.
func (l *lowerer) joinLines(end int) *Fix {
	fix := &Fix{Title: "Join the lines"}
	for at := l.line.token.End; at < end; {
		stop := source.LineEnd(l.text, at)
		code, comment := splitComment(l.text[:stop], at)
		if code >= end {
			break
		}
		if comment < stop {
			return nil
		}
		next := len(l.text) - len(strings.TrimLeft(l.text[stop:], " \t\r\n"))
		before := strings.TrimRight(strings.TrimSuffix(l.text[:code], `\`), " ")
		edit := source.Edit{Span: span(len(before), next), Text: " "}
		if bracketStep(l.text[next]) < 0 && strings.HasSuffix(before, ",") {
			edit.Start--
		}
		if strings.HasSuffix(before, "(") || strings.HasSuffix(before, "[") || strings.ContainsRune(")],.", rune(l.text[next])) {
			edit.Text = ""
		}
		if last := len(fix.Edits) - 1; last >= 0 && edit.Start < fix.Edits[last].End {
			return nil
		}
		fix.Edits, at = append(fix.Edits, edit), next
	}
	return fix
}
