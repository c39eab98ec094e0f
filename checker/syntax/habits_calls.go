package syntax

import (
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/grammar"
)

const callForm = "a call is a statement: the name alone, then a `with label as value` line under it for each argument"

// inlineArguments knows `F(x)`, `show "hi"` and a header with a list of parameters.
func (l *lowerer) inlineArguments(b breach) bool {
	if b.expected != "" || b.rest == "" {
		return false
	}
	under := l.newline() + l.line.indent + strings.Repeat(" ", IndentWidth)
	tail := span(l.line.token.End, b.at+len(b.rest))
	switch kind := l.line.kind; {
	case kind == grammar.CallableDeclaration && b.rest[0] == '(':
		l.refuse(b.span(1), "parameters go on a line under the header, as in `takes name as Text`", nil)
	case kind == grammar.CallStatement && b.rest[0] == '(':
		l.refuse(b.span(len(b.rest)), callForm, argumentLines(tail, b.rest, under))
		l.continueTo(l.closingLine(b.at))
	case kind == grammar.CallStatement && (FirstWord(b.rest) == "with" || FirstWord(b.rest) == "into"):
		l.refuse(b.span(len("with")), callForm, nil)
	case kind == grammar.InteractionStatement:
		label := "message"
		if b.previous == "ask" {
			label = "prompt"
		}
		var fix *Fix
		if literalType(b.rest) == "Text" {
			fix = replacement("Move the text to a `with` line", span(tail.Start, b.at), under+"with "+label+" as ")
			fix.Guess = true
		}
		l.refuse(b.span(len(b.rest)), "`"+b.previous+"` takes its text on a line under it: `with "+label+" as …`", fix)
	default:
		return false
	}
	return true
}

// argumentLines rewrites `(a, b = 1)` as `with` lines, taking a bare name for its own label.
func argumentLines(where source.Span, list, under string) *Fix {
	inside, closed := strings.CutSuffix(list[1:], ")")
	if !closed {
		return nil
	}
	var lines strings.Builder
	for _, argument := range splitItems(inside) {
		label, value := cutWord(argument)
		switch {
		case !IsLowerName(label) || strings.HasPrefix(value, "=="):
			return nil
		case value == "":
			value = label
		case value[0] == '=' || value[0] == ':':
			value = value[1:]
		case FirstWord(value) == "as":
			value = value[len("as"):]
		default:
			return nil
		}
		lines.WriteString(under + "with " + label + " as " + strings.TrimSpace(value))
	}
	fix := replacement("Pass the arguments on `with` lines", where, lines.String())
	fix.Guess = true
	return fix
}

// splitItems cuts text at the commas that are in no bracket or string.
func splitItems(text string) (items []string) {
	start, depth := 0, 0
	for i := range outsideStrings(text, 0) {
		if depth += bracketStep(text[i]); depth == 0 && text[i] == ',' {
			items, start = append(items, strings.TrimSpace(text[start:i])), i+1
		}
	}
	return slices.DeleteFunc(append(items, strings.TrimSpace(text[start:])), func(item string) bool { return item == "" })
}

// refuseCall explains `word(…)` in an expression, where word is no built-in.
func (l *lowerer) refuseCall(callee Ident) {
	builtins := slices.Values([]string{"text", "date", "some", "none", "sum", "sort", "concat", "join"})
	near := diag.Nearest(callee.Name, builtins)
	if callee.Name == "str" || callee.Name == "string" {
		near = "text"
	}
	switch {
	case callee.Name == "not" || callee.Name == "copy":
		l.refuse(callee.Span, "put a space after "+quote(callee.Name), replacement("Add the space", span(callee.End, callee.End), " "))
	case near != "" && (!callee.Capitalised() || strings.EqualFold(near, callee.Name)):
		fix := respelling(callee.Span, near)
		fix.Guess = true
		l.refuse(callee.Span, quote(callee.Name)+" is not a built-in"+diag.DidYouMean(near), fix)
	case callee.Capitalised():
		l.refuse(callee.Span, quote(callee.Name)+" cannot be called in an expression; call it on a line of its own, with `with` and `into` lines under it", nil)
	default:
		l.refuse(callee.Span,
			quote(callee.Name)+" is not a built-in; Touba has `text`, `date`, `some`, `none`, `sum`, `sort`, `concat` and `join`", nil)
	}
}
