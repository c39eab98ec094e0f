package syntax

import (
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// gap says whether blanks may stand between two tokens, and whether good style has one.
type gap uint8

const (
	spaced gap = iota // required
	loose             // optional, and customary
	tight             // optional, and not customary
	glued             // forbidden
)

// Layout is the white space of a declaration, as a formatter needs it.
type Layout struct {
	// Lines are the lines of code, in order.
	Lines []CodeLine
	// Gaps lie between the tokens of each line, in order, and may be empty.
	Gaps []Gap
}

// CodeLine runs from the first token of a line to its last.
type CodeLine struct {
	source.Span
	// Level is the number of blocks around the line.
	Level int
}

// Gap is the space between two tokens.
type Gap struct {
	source.Span
	// Spaced is set where Touba's style has one space, and clear where it has none.
	Spaced bool
}

// Layout returns the white space of the declaration at an index. It is complete
// only if the declaration is Intact.
func (f *File) Layout(index int) Layout {
	if f.layouts != nil {
		return f.layouts[index]
	}
	l := lowerers.Get().(*lowerer)
	defer lowerers.Put(l)
	var layout Layout
	l.lower(&Decl{Text: f.Decls[index].Text}, &layout)
	return layout
}

// checkGap judges the blanks before a token.
func (l *lowerer) checkGap(token source.Span) {
	blanks, want := span(l.line.token.End, token.Start), l.line.gap
	if l.layout != nil {
		l.layout.Gaps = append(l.layout.Gaps, Gap{blanks, want <= loose})
	}
	empty := blanks.Start == blanks.End
	switch {
	case l.line.failed:
	case empty && want == spaced:
		before, after := l.line.token.In(l.text), token.In(l.text)
		message, culprit := "put a space after "+quote(before), l.line.token
		if after == "=" || after == "{" || !isWord(before) && before != "=" {
			message, culprit = "put a space before "+quote(after), token
		}
		l.badSpacing(culprit, message, source.Edit{Span: blanks, Text: " "})
	case !empty && want == glued:
		l.badSpacing(blanks, forbiddenGap(l.line.token.In(l.text), token.In(l.text)), source.Edit{Span: blanks})
	case !empty && !l.plain:
		if message := oddSpaceIn(blanks.In(l.text)); message != "" {
			l.badSpacing(blanks, message, source.Edit{Span: blanks, Text: " "})
		}
	}
}

func forbiddenGap(before, after string) string {
	switch {
	case after == ",":
		return "Touba allows no space before a comma"
	case before == "(" || after == ")":
		return "Touba allows no space just inside parentheses: write `(a)`, not `( a )`"
	case before == "{" || after == "}":
		return "Touba allows no space just inside the braces of an f-string: write `{a}`, not `{ a }`"
	case before == ".." || after == "..":
		return "Touba allows no space around `..`"
	}
	return "Touba allows no space around `.`"
}

// checkTrailingBlanks judges the blanks between the code and its comment or line ending.
func (l *lowerer) checkTrailingBlanks() {
	if l.layout != nil {
		l.layout.Lines = append(l.layout.Lines, CodeLine{l.from(l.line.Start), l.block.level})
	}
	if l.last == l.line.End {
		return
	}
	blanks := span(l.last, min(skipBlanks(l.text, l.last), l.line.End))
	edit := source.Edit{Span: blanks}
	if blanks.End < l.line.End {
		edit.Text = " "
	}
	if message := oddSpaceIn(blanks.In(l.text)); message != "" {
		l.badSpacing(blanks, message, edit)
	} else if strings.Contains(blanks.In(l.text), "\t") {
		l.badSpacing(blanks, "Touba allows no tab after the code of a line", edit)
	}
}

// badSpacing gives a line one error for all its gaps, with a fix that mends them all.
func (l *lowerer) badSpacing(where source.Span, message string, edit source.Edit) {
	if l.line.spacing == nil {
		l.line.spacing = &Error{
			Span: where, Code: diag.AstError, Message: message,
			Fix: &Fix{Title: "Mend the spacing", Spacing: true},
		}
	}
	l.line.spacing.Fix.Edits = append(l.line.spacing.Fix.Edits, edit)
}
