package report

import (
	"path/filepath"
	"strings"
	"unicode/utf8"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// A line of more than longestLine characters is cut to a window around its underline.
const (
	longestLine                             = 120
	windowBefore, windowMarked, windowAfter = 35, 50, 25
)

// excerpt is the first line of a span as it is shown, in three parts.
type excerpt struct{ before, marked, after string }

// excerptAt shows Touba sources only. A JSON file may hold secrets, and a path
// in a project file may lead to any file of the machine.
func (r *Report) excerptAt(location diag.Location) (excerpt, bool) {
	file, span := location.Resolve()
	if filepath.Ext(file.Path) != source.Extension || file.Text == "" {
		return excerpt{}, false
	}
	line := file.Line(file.LineOf(span.Start))
	marked := source.Span{Start: min(span.Start, line.End), End: min(span.End, line.End)}
	window := line
	if firstChars(line.In(file.Text), longestLine) < line.End-line.Start {
		marked.End = marked.Start + firstChars(marked.In(file.Text), windowMarked)
		window.Start = marked.Start - lastChars(file.Text[line.Start:marked.Start], windowBefore)
		window.End = marked.End + firstChars(file.Text[marked.End:line.End], windowAfter)
	}
	if strings.Count(window.In(file.Text), "\x00") > 1 {
		return excerpt{}, false // UTF-16 or a binary file: escapes would tell nobody anything.
	}

	show := func(start, end int) string {
		text := r.secrets.hideIn(file, source.Span{Start: start, End: end})
		return source.Printable(strings.ReplaceAll(text, "\t", "    "))
	}
	e := excerpt{show(window.Start, marked.Start), show(marked.Start, marked.End), show(marked.End, window.End)}
	if window.Start > line.Start {
		e.before = "..." + e.before
	}
	if window.End < line.End {
		e.after += "..."
	}
	return e, true
}

// firstChars returns the size in bytes of the first count characters of text.
func firstChars(text string, count int) int {
	for offset := range text {
		if count--; count < 0 {
			return offset
		}
	}
	return len(text)
}

// lastChars returns the size in bytes of the last count characters of text.
func lastChars(text string, count int) int {
	start := len(text)
	for ; count > 0 && start > 0; count-- {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	return len(text) - start
}
