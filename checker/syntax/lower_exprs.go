package syntax

import (
	"fmt"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/grammar"
)

// value reads the expression of a line.
func (l *lowerer) value() Expr {
	start, ids, mentions := l.start(), l.decl.Exprs, len(l.mentions)
	value := l.inner(l.depth)
	if l.line.abandoned && start < l.line.End {
		l.decl.Exprs, l.mentions = ids, l.mentions[:mentions]
		return &BadExpr{l.exprFrom(start)}
	}
	return value
}

// inner reads a whole expression within a node of this depth. Touba's tree wraps it in one more.
func (l *lowerer) inner(depth int) Expr {
	l.decl.nodes++
	return l.operand(depth + 2)
}

// exprFrom numbers an expression that has been read.
func (l *lowerer) exprFrom(start int) expr { return expr{l.from(start), l.nextID()} }

func (l *lowerer) nextID() int {
	l.line.valueEnd = l.last
	l.decl.Exprs++
	return l.decl.Exprs - 1
}

// operand reads an expression. It returns nil if none has been typed.
func (l *lowerer) operand(depth int) Expr {
	kind, start := l.node().Kind, l.start()
	if !kind.IsExpression() {
		return l.missingOperand()
	}
	if l.exceeds(depth) {
		return nil
	}
	switch kind {
	case grammar.Word:
		return l.name()
	case grammar.Integer:
		return l.number(IntLiteral)
	case grammar.Float:
		return l.number(FloatLiteral)
	case grammar.Boolean:
		return &Literal{Kind: BooleanLiteral, Value: l.take().Name, expr: l.exprFrom(start)}
	case grammar.String:
		return l.plainString()
	}
	l.pos++
	return l.compound(kind, start, depth)
}

func (l *lowerer) missingOperand() Expr {
	l.fail("a value")
	start := l.start()
	if !l.at(grammar.Junk) || strings.ContainsRune(")]},", rune(l.text[start])) {
		return nil
	}
	l.skipLine()
	return &BadExpr{l.exprFrom(start)}
}

func (l *lowerer) compound(kind grammar.Kind, start, depth int) Expr {
	switch kind {
	case grammar.BinaryExpression:
		return l.binary(start, depth)
	case grammar.SelectExpression:
		x := l.operand(depth + 1)
		l.dot()
		return &Select{X: x, Name: l.word(lowerCase, "a field or member"), expr: l.exprFrom(start)}
	case grammar.NotExpression:
		l.takeWord()
		return &Not{X: l.operand(depth + 1), expr: l.exprFrom(start)}
	case grammar.ParenthesizedExpression:
		l.open(l.line.gap, "(", glued)
		x := l.inner(depth)
		l.close(glued, ")")
		return &Paren{X: x, expr: l.exprFrom(start)}
	case grammar.List:
		l.open(l.line.gap, "[", tight)
		return &List{Items: l.items(depth, tight, "]"), expr: l.exprFrom(start)}
	case grammar.Comprehension:
		return l.comprehension(start, depth)
	case grammar.Template:
		return l.template(start, depth)
	case grammar.CallExpression:
		return l.builtin(start, depth)
	}
	keyword := l.takeWord()
	if (l.at(grammar.Junk) || l.start() >= l.line.End) && l.declares(keyword.Name) {
		// The rest of the line was meant to follow a local of this name.
		l.reserved.read = append(l.reserved.read, keyword)
		l.line.failed = true
		l.damage(BrokenLine)
		return &Name{l.nextID(), keyword}
	}
	return l.keywordForm(kind, start, depth)
}

// keywordForm reads what follows `record`, `copy` or `none`.
func (l *lowerer) keywordForm(kind grammar.Kind, start, depth int) Expr {
	switch kind {
	case grammar.RecordExpression:
		record := new(Record)
		l.reference(&record.Type, AsType, "a type's name")
		record.Fields = l.fieldValues(loose, depth)
		record.expr = l.exprFrom(start)
		return record
	case grammar.CopyExpression:
		changed := &Copy{Base: l.inner(depth), Fields: l.fieldValues(spaced, depth), expr: l.exprFrom(start)}
		if len(changed.Fields) == 0 {
			l.refuse(l.line.token, "`copy` must change at least one field", nil)
		}
		return changed
	default:
		l.open(tight, "(", glued)
		payload := l.nestedType(depth + 1)
		l.close(glued, ")")
		return &None{Type: payload, expr: l.exprFrom(start)}
	}
}

func (l *lowerer) name() Expr {
	name := &Name{Ident: l.take(), id: l.nextID()}
	l.mention(&name.Ident, AsValue)
	if isReserved(name.Name) {
		l.reserved.read = append(l.reserved.read, name.Ident)
	}
	return name
}

func isComparison(operator string) bool {
	return operator != "" && strings.ContainsRune("=!<>", rune(operator[0]))
}

func (l *lowerer) binary(start, depth int) Expr {
	x := l.operand(depth + 1)
	operator := l.peekToken()
	if operator == "" {
		l.fail("")
		l.skipLine()
		return x
	}
	around := loose
	if IsWordByte(operator[0]) {
		around = spaced
	}
	l.acceptBetween(around, operator, around)
	binary := &Binary{X: x, Op: Ident{l.line.token, operator}}
	if operator == "//" && l.line.slashes == 0 && l.line.brackets == 0 {
		l.line.slashes = binary.Op.Start
	}
	if left, ok := x.(*Binary); ok && isComparison(operator) && isComparison(left.Op.Name) {
		l.refuse(binary.Op.Span, "comparisons do not chain: write `a < b and b < c`", nil)
	}
	binary.Y = l.operand(depth + 1)
	binary.expr = l.exprFrom(start)
	return binary
}

// open reads an opening bracket.
func (l *lowerer) open(before gap, bracket string, inside gap) {
	if l.acceptBetween(before, bracket, inside) {
		l.line.brackets++
	} else {
		l.fail("`" + bracket + "`")
	}
}

// close reads a closing bracket.
func (l *lowerer) close(inside gap, bracket string) {
	if l.acceptBetween(inside, bracket, spaced) {
		l.line.brackets--
	} else {
		l.fail("`" + bracket + "`")
	}
}

// items reads expressions between commas, and the bracket after them.
func (l *lowerer) items(depth int, inside gap, closer string) (items []Expr) {
	for more := l.peekToken() != closer; more; more = l.comma() {
		if item := l.inner(depth); item != nil {
			items = append(items, item)
		}
	}
	l.close(inside, closer)
	return items
}

func (l *lowerer) comprehension(start, depth int) Expr {
	l.open(l.line.gap, "[", tight)
	list := &Comprehension{Item: l.inner(depth)}
	l.expect("for")
	list.Name = l.local("the name of each item")
	l.expect("in")
	list.Collection = l.inner(depth)
	if l.accept("if") {
		list.Filter = l.inner(depth)
	}
	l.close(tight, "]")
	list.expr = l.exprFrom(start)
	return list
}

func (l *lowerer) fieldValues(before gap, depth int) (fields []*FieldValue) {
	l.open(before, "{", loose)
	if l.peekToken() == "}" {
		l.close(tight, "}")
		return nil
	}
	for more := true; more; more = l.comma() {
		l.enter(grammar.FieldValue)
		field := &FieldValue{Label: l.word(lowerCase, "a field's name")}
		if field.Label.Missing() {
			break
		}
		l.expect("as")
		field.Value = l.inner(depth + 1)
		field.Span = l.from(field.Label.Start)
		fields = append(fields, field)
	}
	l.close(loose, "}")
	return fields
}

func (l *lowerer) builtin(start, depth int) Expr {
	callee := l.take()
	arity := BuiltinArity(callee.Name)
	if arity == 0 {
		l.refuseCall(callee)
		l.skipLine()
		return &BadExpr{l.exprFrom(start)}
	}
	l.open(tight, "(", glued)
	call := &Builtin{Func: callee, Args: l.items(depth, glued, ")"), expr: l.exprFrom(start)}
	if len(call.Args) != arity {
		l.refuse(callee.Span, fmt.Sprintf("`%s` takes %s, not %d", callee.Name, diag.Count(arity, "value"), len(call.Args)), nil)
	}
	return call
}

func (l *lowerer) integer() *Literal {
	if !l.at(grammar.Integer) {
		l.fail("a whole number")
		return nil
	}
	return l.number(IntLiteral)
}

func (l *lowerer) number(kind LiteralKind) *Literal {
	token := l.take()
	zeros := 0
	for zeros+1 < len(token.Name) && token.Name[zeros] == '0' && isDigit(token.Name[zeros+1]) {
		zeros++
	}
	if zeros > 0 {
		padding := span(token.Start, token.Start+zeros)
		l.report(token.Span, "a number cannot start with a needless `0`", replacement("Remove the leading zero", padding, ""))
	}
	return &Literal{Kind: kind, Value: token.Name, expr: l.exprFrom(token.Start)}
}
