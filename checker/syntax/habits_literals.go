package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"touba-ls/checker/source"
)

// badQuotes knows single, curly and unclosed quotes, and an f-string where only a plain one fits.
func (l *lowerer) badQuotes(b breach) bool {
	opener, size := utf8.DecodeRuneInString(b.rest)
	closers, message := "", ""
	switch opener {
	case '\'', '`':
		closers, message = string(opener), "a string takes double quotes, not single quotes"
	case '“', '”', '„', '‘', '’', '«':
		closers = "“”\""
		if opener == '‘' || opener == '’' || opener == '«' {
			closers = "’»"
		}
		message = fmt.Sprintf("`%c` is a curly quote, as text pasted from a web page often has; a string takes straight double quotes", opener)
	case '"':
		return l.badDoubleQuote(b)
	default:
		if b.expected != aString || !strings.HasPrefix(b.rest, `f"`) && b.previous != "f" {
			return false
		}
		l.refuse(b.span(1), "only a plain string can stand here, not an f-string", nil)
		return true
	}
	where, fix := b.span(size), (*Fix)(nil)
	if edits := requote(l.text[:l.line.End], b.at, opener, closers); edits != nil {
		fix = &Fix{Title: "Use double quotes", Edits: edits}
	}
	l.refuse(where, message, fix)
	return true
}

// requote rewrites each string with this opener on the rest of a line, or returns nil if one is unclosed.
func requote(text string, at int, opener rune, closers string) (edits []source.Edit) {
	var open, plain bool
	for at < len(text) && (open || plain || text[at] != '#') {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case r == '\\' && open && strings.HasPrefix(text[at+1:], "'"):
			edits, size = append(edits, source.Edit{Span: span(at, at+1)}), 2
		case r == '\\':
			size = 2
		case !plain && (open && strings.ContainsRune(closers, r) || !open && r == opener):
			edits, open = append(edits, source.Edit{Span: span(at, at+size), Text: `"`}), !open
		case r == '"' && open:
			edits = append(edits, source.Edit{Span: span(at, at), Text: `\`})
		case r == '"':
			plain = !plain
		}
		at += size
	}
	if open {
		return nil
	}
	return edits
}

func (l *lowerer) badDoubleQuote(b breach) bool {
	if b.previous == `""` {
		l.refuse(span(l.line.token.Start, b.at+1), "Touba has no triple-quoted strings; for a line break, write `\\n`", nil)
		if length := strings.Index(l.text[b.at:], `"""`); length >= 0 {
			l.continueTo(b.at + length)
		}
		return true
	}
	if b.previous == "f" && b.expected == "" && b.at > l.line.token.End {
		blanks := span(l.line.token.End, b.at)
		l.refuse(blanks, "Touba allows no space between `f` and its string", replacement("Remove the space", blanks, ""))
		return true
	}
	if strings.Count(strings.ReplaceAll(strings.ReplaceAll(b.rest, `\\`, ""), `\"`, ""), `"`) > 1 {
		return false
	}
	if l.line.brackets > 0 && b.expected == "`}`" {
		return false
	}
	if curly := strings.LastIndex(b.rest, "”"); curly >= 0 {
		where := span(b.at+curly, b.at+curly+len("”"))
		l.refuse(where, "`”` is a curly quote, which does not close a string", respelling(where, `"`))
		return true
	}
	l.refuse(b.span(1), unclosedString, nil)
	if next := source.NextLine(l.text, b.at); strings.Count(l.text[next:source.LineEnd(l.text, next)], `"`)%2 == 1 {
		l.continueTo(next)
	}
	return true
}

// badNumber knows the unary minus, and the spellings of numbers that Touba lacks.
func (l *lowerer) badNumber(b breach) bool {
	wantsValue := b.expected == "a value" || b.expected == "a number" || b.expected == "a whole number"
	number := b.previous != "" && isDigit(b.previous[0])
	switch {
	case wantsValue && strings.HasPrefix(b.rest, "-") && !strings.HasPrefix(b.rest, "->"):
		l.negative(b)
	case wantsValue && len(b.rest) > 1 && b.rest[0] == '.' && isDigit(b.rest[1]):
		l.refuse(b.span(2), "a number needs a digit before its point, as in `0.5`", replacement("Add the zero", b.span(0), "0"))
	case b.expected == "a whole number" && strings.HasPrefix(b.rest, "as "):
		l.refuse(b.span(2), quote(b.previous)+" takes its number directly, without `as`", replacement("Remove `as`", b.span(3), ""))
	case number && b.at == l.line.token.End && b.rest != "" && IsWordByte(b.rest[0]):
		l.refuse(span(l.line.token.Start, wordAt(l.text, b.at).End), "a number is plain digits, with no exponent, `_`, prefix or unit", nil)
	default:
		return false
	}
	return true
}

func (l *lowerer) negative(b breach) {
	if l.block.place&(inBody|inCall|inApproval|inParallel) == 0 || b.expected != "a value" {
		l.refuse(b.span(1), "Touba has no unary minus, so a negative number cannot be written here", nil)
		return
	}
	end := 1
	for end < len(b.rest) && (IsWordByte(b.rest[end]) || b.rest[end] == '.') {
		end++
	}
	operand, after := b.rest[1:end], strings.TrimSpace(b.rest[end:])
	var fix *Fix
	if operand != "" && !strings.HasPrefix(after, "(") {
		text := "0 - " + operand
		if strings.ContainsAny(b.previous, "+-*/%") || after != "" && strings.ContainsRune("*/%", rune(after[0])) {
			text = "(" + text + ")"
		}
		fix = replacement("Subtract from zero", b.span(end), text)
	}
	l.refuse(b.span(end), "Touba has no unary minus; subtract from zero, as in `0 - 1`", fix)
}
