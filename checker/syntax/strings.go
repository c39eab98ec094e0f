package syntax

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/grammar"
)

func (l *lowerer) plainString() *Literal {
	if !l.at(grammar.String) {
		l.fail(aString)
		return nil
	}
	token := l.take()
	value := l.decode(span(token.Start+1, token.End-1))
	literal := &Literal{Kind: StringLiteral, Value: value, expr: l.exprFrom(token.Start)}
	l.decl.Texts = append(l.decl.Texts, literal)
	return literal
}

const aString = "a string in double quotes"

func (l *lowerer) template(start, depth int) Expr {
	l.take()
	var parts []Expr
	for l.at(grammar.TemplateText) || l.at(grammar.Hole) {
		l.line.gap = glued
		partStart := l.start()
		if !l.enter(grammar.Hole) {
			parts = append(parts, l.templateText())
			continue
		}
		l.open(glued, "{", glued)
		x := l.inner(depth + 1)
		l.close(glued, "}")
		parts = append(parts, &Hole{X: x, expr: l.exprFrom(partStart)})
	}
	if !l.acceptBetween(glued, `"`, spaced) {
		l.refuseTemplateEnd(start)
	}
	if len(parts) == 0 {
		return &Literal{Kind: StringLiteral, expr: l.exprFrom(start)}
	}
	template := &Template{Parts: parts, expr: l.exprFrom(start)}
	l.decl.Texts = append(l.decl.Texts, template)
	return template
}

func (l *lowerer) refuseTemplateEnd(start int) {
	if at := l.start(); l.at(grammar.Junk) && l.text[at] == '}' {
		l.refuse(span(at, at+1), "a `}` in the text of an f-string is written `}}`", replacement("Double the brace", span(at, at), "}"))
	} else {
		l.refuse(span(start, start+len(`f"`)), unclosedString, nil)
	}
}

const unclosedString = "this string has no closing `\"` on its line; for a line break, write `\\n`"

func (l *lowerer) templateText() Expr {
	// The text of an unclosed f-string would include the CR of the line ending.
	run := l.takeSpan(span(l.start(), min(int(l.node().End), l.line.End)))
	if hash := skipSpaces(l.text, run.Start); hash < run.End && l.text[hash] == '#' && l.at(grammar.Hole) {
		where := span(hash, hash+1)
		l.report(where, "Touba takes a `#` that starts a piece of text before a hole for a comment; write it as `\\u0023`",
			replacement("Escape the `#`", where, `\u0023`))
	}
	var value string
	if strings.ContainsAny(run.Name, "{}") {
		value = l.decodeEscapes(run.Span, "{}")
	} else {
		value = l.decode(run.Span)
	}
	return &Literal{Kind: StringLiteral, Value: value, expr: l.exprFrom(run.Start)}
}

func skipSpaces(text string, at int) int { return len(text) - len(strings.TrimLeft(text[at:], " ")) }

// decode returns the text that the inside of a string stands for.
func (l *lowerer) decode(within source.Span) string {
	for i := within.Start; i < within.End; i++ {
		if c := l.text[i]; c < ' ' || c == '\\' || c >= utf8.RuneSelf {
			return l.decodeEscapes(within, "")
		}
	}
	return within.In(l.text)
}

// decodeEscapes is decode for text that needs work. The doubled characters stand for one each.
func (l *lowerer) decodeEscapes(within source.Span, doubled string) string {
	l.checkDirection(within, "Write the character as an escape", source.Escape)
	var value strings.Builder
	var fault *Error
	// In a Windows path such as C:\new\dir, the valid escapes are as little meant as the others.
	isPath := strings.Index(within.In(l.text), `:\`) == 1
	var separators []source.Edit
	for at := within.Start; at < within.End; {
		r, size, problem := nextCharacter(l.text[at:within.End])
		switch c := l.text[at]; {
		case problem != "":
			fault = l.badCharacter(fault, span(at, at+size), problem)
		case strings.IndexByte(doubled, c) >= 0:
			size = 2
		case isPath && c == '\\' && size == 2 && r < ' ':
			separators = append(separators, source.Edit{Span: span(at, at+1), Text: `\\`})
		}
		value.WriteRune(r)
		at += size
	}
	if fault != nil {
		if fault.Fix != nil && l.text[fault.Start] == '\\' {
			fault.Fix.Edits = append(fault.Fix.Edits, separators...)
			slices.SortFunc(fault.Fix.Edits, func(a, b source.Edit) int { return a.Start - b.Start })
		}
		l.decl.Errors = append(l.decl.Errors, *fault)
	}
	return value.String()
}

// badCharacter gives a string one error, whose fix mends all its faults.
func (l *lowerer) badCharacter(fault *Error, where source.Span, problem string) *Error {
	if fault == nil {
		fault = &Error{Span: where, Code: diag.InvalidTextLiteral, Message: problem, Fix: &Fix{Title: "Escape it", Guess: true}}
	}
	c := l.text[where.Start]
	if c == 0 {
		fault.Code = diag.AstError
	}
	edit := source.Edit{Span: span(where.Start, where.Start+1), Text: source.Escape(rune(c))}
	if text := where.In(l.text); text == `\{` || text == `\}` || text == `\'` || len(text) == source.UnicodeEscapeLength {
		// Doubling this backslash would not give what the author meant.
		fault.Fix = nil
	}
	if fault.Fix != nil {
		fault.Fix.Edits = append(fault.Fix.Edits, edit)
	}
	return fault
}

// nextCharacter decodes the first character or escape of a string's text.
func nextCharacter(text string) (r rune, size int, problem string) {
	r, size = utf8.DecodeRuneInString(text)
	switch {
	case r < ' ':
		return r, size, fmt.Sprintf("a string cannot hold the raw control character %U; write `%s`", r, source.Escape(r))
	case r != '\\' || len(text) == 1:
		return r, size, ""
	}
	switch r, size = source.Unescape(text); {
	case utf16.IsSurrogate(r):
		return utf8.RuneError, size, quote(text[:size]) + " is half of a surrogate pair, without its other half"
	case size > 0:
		return r, size, ""
	case text[1] == 'u':
		return 'u', 2, "`\\u` needs four hexadecimal digits"
	}
	r, size = utf8.DecodeRuneInString(text[1:])
	if r < ' ' {
		return '\\', 1, "a backslash cannot escape a control character"
	}
	return r, size + 1, quote(text[:size+1]) + " is not an escape; Touba has `\\\"`, `\\\\`, `\\/`, `\\b`, `\\f`, `\\n`, `\\r`, `\\t` and `\\uXXXX`"
}

// outsideStrings yields the offsets from at that lie in no quotes, single or
// double. It serves for text that the grammar could not read.
func outsideStrings(text string, at int) iter.Seq[int] {
	return func(yield func(int) bool) {
		var open byte
		for i := at; i < len(text); i++ {
			switch c := text[i]; {
			case open == 0 && (c == '"' || c == '\''):
				open = c
			case open == 0 || c == '\n':
				if open = 0; !yield(i) {
					return
				}
			case c == '\\':
				i++
			case c == open:
				open = 0
			}
		}
	}
}
