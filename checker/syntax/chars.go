package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// longestQuoted is how many characters of the user's text a message repeats.
const longestQuoted = 32

func span(start, end int) source.Span { return source.Span{Start: start, End: end} }

// quote puts the user's text in backticks, safe to print and not too long.
func quote(text string) string {
	if short := fmt.Sprintf("%.*s", longestQuoted, text); len(short) < len(text) {
		text = short + "…"
	}
	return "`" + source.Printable(text) + "`"
}

// wordAt returns the span of the word at an offset, or else of the character there.
func wordAt(text string, at int) source.Span {
	_, size := utf8.DecodeRuneInString(text[at:])
	return span(at, at+max(len(FirstWord(text[at:])), size))
}

// isOddSpace reports whether a character looks like a space without being one.
func isOddSpace(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r) }

// skipBlanks returns the first offset from at that the grammar does not pass over as a blank.
func skipBlanks(text string, at int) int {
	for at < len(text) {
		switch c := text[at]; {
		case c == ' ' || c == '\t' || c == '\r':
			at++
		case c < utf8.RuneSelf:
			return at
		default:
			r, size := utf8.DecodeRuneInString(text[at:])
			if !isOddSpace(r) {
				return at
			}
			at += size
		}
	}
	return at
}

// isPlain reports whether text is all ASCII and without NUL, as most code is.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i]-1 >= utf8.RuneSelf-1 {
			return false
		}
	}
	return true
}

// masked returns a text of the same length that the grammar reads as the author
// meant it. An odd space becomes a space, padded with CRs, which have no width.
// NUL, which ends a token for tree-sitter, becomes another control character. A
// line that starts with `//` becomes a comment.
func masked(text string) string {
	mask := []byte(text)
	for at, r := range text {
		if r == 0 {
			mask[at] = 1
		} else if isOddSpace(r) {
			copy(mask[at:at+utf8.RuneLen(r)], " \r\r")
		}
	}
	for start := 0; start < len(text); start = source.NextLine(text, start) {
		if code := skipBlanks(text, source.LineStart(text, source.LineEnd(text, start))); strings.HasPrefix(text[code:], "//") {
			mask[code] = '#'
		}
	}
	return string(mask)
}

func describeOddSpace(r rune) string {
	if r == '\u00A0' || r == '\u202F' {
		return fmt.Sprintf("a no-break space (%U)", r)
	}
	return fmt.Sprintf("an unusual space (%U)", r)
}

// oddSpaceIn explains the first odd space among some blanks, or returns "".
func oddSpaceIn(blanks string) string {
	for _, r := range blanks {
		if isOddSpace(r) {
			return "this is " + describeOddSpace(r) + ", as text pasted from a web page often has; use a plain space"
		}
	}
	return ""
}

func nulError(at int) Error {
	return Error{
		Span: span(at, at+1), Code: diag.AstError, Message: "a source cannot hold a NUL character",
		Fix: replacement("Remove the character", span(at, at+1), ""),
	}
}

func isBidiControl(r rune) bool {
	return '\u202A' <= r && r <= '\u202E' || '\u2066' <= r && r <= '\u2069'
}

// checkDirection refuses the bidi controls in a string or a comment, and offers
// what respell makes of them.
func (l *lowerer) checkDirection(within source.Span, title string, respell func(rune) string) {
	var edits []source.Edit
	for i, r := range within.In(l.text) {
		if at := within.Start + i; isBidiControl(r) {
			edits = append(edits, source.Edit{Span: span(at, at+utf8.RuneLen(r)), Text: respell(r)})
		}
	}
	if len(edits) > 0 {
		first, _ := utf8.DecodeRuneInString(edits[0].In(l.text))
		l.decl.Errors = append(l.decl.Errors, Error{
			Span: edits[0].Span, Code: diag.SourceTextDirectionInvalid,
			Message: fmt.Sprintf("%U changes the direction of text, which can disguise code, so Touba bans it", first),
			Fix:     &Fix{Title: title, Edits: edits},
		})
	}
}

// checkLoneCR reports the first carriage return that ends no line. It is the
// cause of whatever else is wrong with that line.
func (l *lowerer) checkLoneCR() {
	for at := 0; ; at++ {
		next := strings.IndexByte(l.text[at:], '\r')
		if next < 0 {
			return
		}
		if at += next; !strings.HasPrefix(l.text[at:], "\r\n") {
			line := span(source.LineStart(l.text, at), source.LineEnd(l.text, at))
			l.decl.Errors = slices.DeleteFunc(l.decl.Errors, func(e Error) bool { return line.Touches(e.Start) })
			l.report(span(at, at+1), "a carriage return (CR) stands alone here; Touba's lines end in LF or CRLF", nil)
			return
		}
	}
}

// checkBlankLines refuses odd spaces on lines that hold nothing else.
func (l *lowerer) checkBlankLines() {
	for start := 0; start < len(l.text); {
		line := span(start, source.LineEnd(l.text, start))
		if skipBlanks(l.text, start) >= line.End {
			if message := oddSpaceIn(line.In(l.text)); message != "" {
				l.misindented(line, message, "")
			}
		}
		start = source.NextLine(l.text, line.End)
	}
}

// comments records the comments and checks their characters and indentation.
func (l *lowerer) comments() {
	comments := slices.Grow(l.decl.Comments, len(l.tree.Comments))
	for _, node := range l.tree.Comments {
		if start := int(node.Start); l.text[start] == '#' {
			comments = append(comments, span(start, source.LineEnd(l.text, start)))
		} else {
			slashes := span(start, start+len("//"))
			l.report(slashes, slashMessage, respelling(slashes, "#"))
		}
	}
	slices.SortFunc(comments, func(a, b source.Span) int { return a.Start - b.Start })
	l.decl.Comments = comments

	for _, comment := range comments {
		indent := span(source.LineStart(l.text, comment.Start), comment.Start)
		ownLine := skipBlanks(l.text, indent.Start) == comment.Start
		if ownLine {
			l.checkCommentIndent(indent)
		} else {
			l.decl.nodes++
		}
		if l.plain {
			continue
		}
		l.checkDirection(comment, "Remove the character", func(rune) string { return "" })
		if at := strings.IndexByte(comment.In(l.text), 0); at >= 0 && !ownLine {
			l.decl.Errors = append(l.decl.Errors, nulError(comment.Start+at))
		}
	}
}
