package syntax

import (
	"strings"

	"touba-ls/grammar"
)

// topLevel lowers the item, and any stray lines after it.
func (l *lowerer) topLevel() {
	if !l.at(grammar.End) {
		l.declaration()
	}
	for !l.at(grammar.End) {
		l.strayLine()
	}
}

func (l *lowerer) declaration() {
	d, node := l.decl, *l.node()
	l.beginLine()
	if !node.Kind.IsDeclaration() {
		l.unknownDeclaration(node)
		return
	}
	l.checkIndent()
	d.Kind = KindOf(l.take().Name)
	l.depth = 1
	switch d.Kind {
	case KindModule:
		d.Name = l.path(lowerCase, "the module's name")
	case KindImport:
		l.importLine()
	case KindLimits:
		l.oneOf("`run`", "run")
	default:
		d.Name = l.word(upperCase, nameOf[d.Kind])
	}
	if d.Kind == KindDefine {
		d.Type, d.Value = l.typedValue()
	}
	l.endLine()
	if d.Kind.hasBlock() {
		d.Block = l.requiredBlock(1<<d.Kind, 1)
	}
	d.Span = l.from(int(node.Start))
}

// nameOf gives what messages call the name of each kind of item.
var nameOf = func() (phrases [len(kindWords)]string) {
	for kind := range phrases {
		phrases[kind] = "the name of " + Kind(kind).WithArticle()
	}
	return phrases
}()

func (l *lowerer) importLine() {
	d := l.decl
	d.ImportKind = l.word(lowerCase, "the kind of what is imported")
	if d.ImportKind.Missing() || d.ImportKind.Capitalised() {
		l.decl.Errors[len(l.decl.Errors)-1].Message = importForm
	}
	for more := true; more; more = l.comma() {
		if name := l.word(upperCase, "a name to import"); !name.Missing() {
			d.Imported = append(d.Imported, name)
		}
	}
	l.expect("from")
	d.Name = l.path(lowerCase, "the module's name")
}

// path reads a dotted name, whose last word has its own shape. The result is
// spelt without any stray blanks.
func (l *lowerer) path(last shape, what string) Ident {
	end := int(l.node().Next)
	if !l.enter(grammar.Path) {
		return l.word(last, what)
	}
	start := l.start()
	for more := true; more; more = l.dot() {
		if l.pos+1 < end {
			l.word(lowerCase, "each part of a module's name")
		} else {
			l.word(last, what)
		}
	}
	whole := span(start, l.line.token.End)
	return Ident{Span: whole, Name: strings.Join(strings.Fields(whole.In(l.text)), "")}
}

// typedValue reads `as Type = value`.
func (l *lowerer) typedValue() (*Type, Expr) {
	l.expect("as")
	written := l.typeName()
	l.expect("=")
	return written, l.value()
}

// typeName reads a type.
func (l *lowerer) typeName() *Type {
	l.decl.nodes++
	return l.nestedType(l.depth + 2)
}

func (l *lowerer) nestedType(depth int) *Type {
	if l.exceeds(depth) {
		return nil
	}
	generic := l.enter(grammar.GenericType)
	if !l.at(grammar.Word) {
		l.fail("a type")
		return nil
	}
	t := &Type{Name: l.word(upperCase, "a type's name")}
	container := t.Name.Name == "List" || t.Name.Name == "Optional"
	switch {
	case container:
		l.expect("of")
		t.Elem = l.nestedType(depth + 2)
	case generic && l.peekToken() == "of":
		l.refuse(t.Name.Span, "only `List` and `Optional` take `of`, and "+quote(t.Name.Name)+" does not", nil)
		l.skipLine()
	default:
		l.mention(&t.Name, AsType)
	}
	t.Span = l.from(t.Name.Start)
	return t
}

func (l *lowerer) field() *Field {
	field := &Field{Name: l.word(lowerCase, "a field's name")}
	if !l.accept("are") {
		l.expect("is")
	}
	field.Type = l.typeName()
	for l.enter(grammar.Constraint) && l.peekToken() != "" {
		field.Constraints = append(field.Constraints, l.constraint())
	}
	if l.accept("default") {
		field.Default = l.value()
	}
	field.Span = l.endLine()
	return field
}

func (l *lowerer) constraint() *Constraint {
	c := &Constraint{Keyword: l.take()}
	switch {
	case c.Keyword.Name == "format":
		c.Value = l.plainString()
	case c.Keyword.Name == "length":
		c.Value = l.integer()
		if l.acceptBetween(glued, "..", glued) {
			c.Upper = l.integer()
		}
	case l.at(grammar.Float):
		c.Value = l.number(FloatLiteral)
	case l.at(grammar.Integer):
		c.Value = l.number(IntLiteral)
	default:
		l.fail("a number")
	}
	c.Span = l.from(c.Keyword.Start)
	return c
}

func (l *lowerer) member() *Member {
	member := &Member{Ident: l.word(lowerCase, "an enum's member")}
	l.endLine()
	return member
}

func (l *lowerer) limit() *Limit {
	limit := &Limit{Name: l.word(lowerCase, "a limit's name")}
	l.expect("as")
	limit.Value = l.value()
	limit.Span = l.endLine()
	return limit
}
