package format

import (
	"strings"

	"touba-ls/checker/parallel"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// line is a line of code or a comment, without the white space around it.
type line struct {
	text, ending string
	// level is the depth of code, and for a comment the depth at which it was written.
	level   int
	comment bool
	// blankBefore is set if an empty line is to come first.
	blankBefore bool
}

// layOut formats a file that has no syntax error.
func layOut(file *syntax.File) string {
	perDecl := make([][]line, len(file.Decls))
	parallel.For(len(perDecl), func(i int) { perDecl[i] = linesOf(file.Decls[i], file.Layout(i)) })

	var lines []line
	previous, endsBlank := syntax.KindBlank, false
	for i, decl := range file.Decls {
		own := perDecl[i]
		if len(own) > 0 && own[0].text != "" {
			own[0].blankBefore = endsBlank || previous != syntax.KindBlank && !listed(previous, decl.Kind)
		}
		if endsBlank = len(own) > 0 && own[len(own)-1].text == ""; endsBlank {
			own = own[:len(own)-1]
		}
		lines, previous = append(lines, own...), decl.Kind
	}
	indentComments(lines)

	var out strings.Builder
	out.Grow(len(file.Source.Text))
	if strings.HasPrefix(file.Source.Text, source.BOM) {
		out.WriteString(source.BOM)
	}
	ending := file.Source.Newline()
	for i, l := range lines {
		// Touba tolerates a NUL in a comment, unless that is the first line.
		if l.blankBefore && i > 0 || i == 0 && strings.Contains(l.text, "\x00") {
			out.WriteString(ending)
		}
		if l.ending != "" {
			ending = l.ending
		}
		out.WriteString(strings.Repeat(" ", l.level*syntax.IndentWidth))
		out.WriteString(l.text)
		out.WriteString(ending)
	}
	return out.String()
}

// listed reports whether two items may stand on adjacent lines.
func listed(above, below syntax.Kind) bool {
	return above == below && (below == syntax.KindImport || below == syntax.KindDefine || below == syntax.KindMemory)
}

// linesOf returns a declaration's lines. If blank lines end it, an empty one stands for them.
func linesOf(decl *syntax.Decl, layout syntax.Layout) (lines []line) {
	lines = make([]line, 0, len(layout.Lines)+1)
	offset, blank := 0, false
	for raw := range strings.Lines(decl.Text) {
		end := offset + len(raw)
		content := strings.TrimRight(raw, "\r\n")
		l := line{ending: raw[len(content):], blankBefore: blank}
		if len(layout.Lines) > 0 && layout.Lines[0].Start < end {
			code := layout.Lines[0]
			l.level, l.text = code.Level, respace(decl.Text, code.Span, &layout.Gaps)
			if comment := strings.Trim(decl.Text[code.End:offset+len(content)], " \t"); comment != "" {
				l.text += spaceAt(decl.Text, code.End) + comment
			}
			layout.Lines = layout.Lines[1:]
		} else if hash := strings.IndexByte(content, '#'); hash >= 0 {
			width := syntax.Width(strings.TrimPrefix(content[:hash], source.BOM))
			l.text, l.comment = strings.TrimRight(content[hash:], " \t"), true
			l.level = (width + syntax.IndentWidth/2) / syntax.IndentWidth
		}
		if blank = l.text == ""; !blank {
			lines = append(lines, l)
		}
		offset = end
	}
	if blank {
		lines = append(lines, line{})
	}
	return lines
}

// respace returns a line of code with its gaps in style, and takes those gaps from the list.
func respace(text string, code source.Span, gaps *[]syntax.Gap) string {
	var out strings.Builder
	out.Grow(code.End - code.Start)
	done := code.Start
	for ; len(*gaps) > 0 && (*gaps)[0].End <= code.End; *gaps = (*gaps)[1:] {
		gap := (*gaps)[0]
		out.WriteString(text[done:gap.Start])
		if done = gap.End; gap.Spaced {
			out.WriteString(spaceAt(text, gap.Start))
		}
	}
	out.WriteString(text[done:code.End])
	return out.String()
}

// spaceAt returns the space to put at an offset. A local named `not` gets none
// after it, which would make it the operator.
func spaceAt(text string, offset int) string {
	if syntax.LastWord(text[:offset]) == "not" && text[offset] != ' ' && text[offset] != '\t' {
		return ""
	}
	return " "
}

// indentComments puts a comment at the depth of the code below it, unless it was
// written as the end of a block that closes there.
func indentComments(lines []line) {
	above := 0
	for start := 0; start < len(lines); start++ {
		end := start
		for end < len(lines) && lines[end].comment {
			end++
		}
		below := 0
		if end < len(lines) {
			below = lines[end].level
		}
		for i := start; i < end; i++ {
			lines[i].level = max(below, min(lines[i].level, above))
			above = lines[i].level
		}
		start, above = end, below
	}
}
