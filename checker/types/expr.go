package types

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// anything is the hint where a type is expected, but has an error of its own.
var anything = &Type{}

// place is where an expression stands.
type place struct {
	// unknown is the code for an unknown lowercase name there.
	unknown diag.Code
	// A mismatch is put down to member if there is one, and otherwise to the words in by.
	member *Var
	by     string
	// declared is the clause or type in this declaration that sets the expectation.
	declared syntax.Node
	// part is set inside a list, whose element is what is expected.
	part bool
}

var (
	elsewhere   = place{unknown: diag.InvalidGiveValue}
	asCondition = place{unknown: diag.InvalidBranchCondition, by: "a condition"}
	asLooped    = place{unknown: diag.InvalidLoopCollection}
)

// within is the place of an argument of a built-in, or of an item among others.
func (p place) within(by string) place { return place{unknown: p.unknown, by: by, part: true} }

func (p place) inner(unknown diag.Code) place {
	p.unknown, p.part = unknown, true
	return p
}

// value types an expression of which nothing is expected.
func (c *checker) value(e syntax.Expr, at place) *Type { return c.infer(e, nil, at) }

// expect checks an expression against want. It returns the expression's type, or
// nil after a mismatch, so that what holds the expression says nothing more.
func (c *checker) expect(e syntax.Expr, want *Type, at place) *Type {
	if want == nil || want == anything {
		return c.infer(e, anything, at)
	}
	got := c.infer(e, want, at)
	if e != nil {
		c.info.facts[e.ID()].want = want
	}
	if !got.Fits(want) {
		c.mismatch(e, got, want, at)
		return nil
	}
	return got
}

// part types an operand that is checked against what hint holds, if hint is of that kind.
func (c *checker) part(e syntax.Expr, hint *Type, kind TypeKind, at place) *Type {
	if hint == anything || hint.Is(kind) {
		return c.expect(e, hint.Elem, at)
	}
	return c.value(e, at)
}

func (c *checker) infer(e syntax.Expr, hint *Type, at place) *Type {
	var t *Type
	switch e := e.(type) {
	case nil:
		return nil
	case *syntax.Literal:
		t = c.literal(e)
	case *syntax.Name:
		t = c.name(e, at)
	case *syntax.Select:
		t = c.selection(e)
	case *syntax.Paren:
		t = c.infer(e.X, hint, at)
	case *syntax.Template:
		t = c.template(e)
	case *syntax.List:
		t = c.list(e, hint, at)
	case *syntax.Comprehension:
		t = c.comprehension(e, hint, at)
	case *syntax.Record:
		t = c.recordValue(e)
	case *syntax.Copy:
		t = c.copyValue(e)
	case *syntax.Builtin:
		t = c.builtin(e, hint, at)
	case *syntax.None:
		t = OptionalOf(c.writtenType(e.Type))
	case *syntax.Binary:
		t = c.binary(e)
	case *syntax.Not:
		t = c.not(e)
	}
	c.info.facts[e.ID()].got = t
	return t
}

func (c *checker) name(e *syntax.Name, at place) *Type {
	if !e.Capitalised() {
		return c.local(e, at.unknown)
	}
	return c.constantName(e, diag.UnsupportedExpression)
}

// constantName types a capitalised name, which is a value only if it is a constant.
func (c *checker) constantName(e *syntax.Name, code diag.Code) *Type {
	found := c.resolve(e.Ident)
	switch {
	case found != nil && found.Kind == syntax.KindDefine:
		return c.signature(found).Result
	case found == unresolved:
	case found == nil && Builtin(e.Name) == nil:
		if meant := habitualConstant(e.Name); meant != "" {
			d := c.errorf(code, e, "Touba has no `%s`; write `%s`", e.Name, meant)
			if e.Name != "None" {
				d.Cause = &UnknownName{Name: e.Name, Suggestion: meant}
			}
			break
		}
		c.wrongName(code, e.Ident, nil, "a value", OfKind(syntax.KindDefine, syntax.KindEnum), varNames(c.visibleVars())...)
	case found == nil:
		c.errorf(code, e, "`%s` is a type, not a value; write a value of that type", e.Name)
	case found.Kind == syntax.KindType:
		c.errorf(code, e, "`%s` is a type, not a value; build one with `record %s { … }`", e.Name, e.Name).Related = declaredHere(found)
	case found.Kind == syntax.KindEnum:
		c.errorf(code, e, "`%s` is an enum, not a value; name one of its members, as `%s.member`", e.Name, e.Name).Related = declaredHere(found)
	case found.Kind.Callable():
		c.errorf(code, e, "`%s` is %s, not a value; call it on a line of its own, and name its result with `into`",
			e.Name, kindPhrase(found.Kind)).Related = declaredHere(found)
	default:
		c.wrongName(code, e.Ident, found, "a value", nil)
	}
	return nil
}

func habitualConstant(name string) string {
	switch name {
	case "True":
		return "true"
	case "False":
		return "false"
	case "None":
		return "none(Type)"
	}
	return ""
}

func (c *checker) visibleVars() []*Var {
	vars := make([]*Var, len(c.stack))
	for i, local := range c.stack {
		vars[i] = local.Var
	}
	return vars
}

// enumOf returns the enum if e has the form `Enum.member`.
func (c *checker) enumOf(e *syntax.Select) *Symbol {
	if name, ok := e.X.(*syntax.Name); ok && name.Capitalised() {
		if found := c.lookup(name.Name); found != nil && found.Kind == syntax.KindEnum {
			return found
		}
	}
	return nil
}

func (c *checker) selection(e *syntax.Select) *Type {
	if enum := c.enumOf(e); enum != nil {
		c.refer(e.X.(*syntax.Name).Ident, enum)
		c.member(enum.typ, e.Name)
		return enum.typ
	}
	base := c.value(e.X, elsewhere)
	switch {
	case base == nil || e.Name.Missing():
	case base.Kind == Record:
		if field := c.member(base, e.Name); field != nil {
			return field.Type
		}
	case base.Kind == Optional:
		c.errorf(diag.InvalidExpressionOperandType, e,
			"%s is %s and may be absent, so `.%s` cannot be read; open it with `if present … as name`",
			Describe(e.X), base, e.Name.Name)
	default:
		c.errorf(diag.InvalidExpressionOperandType, e,
			"%s is %s, which has no fields, so `.%s` cannot be read", Describe(e.X), base, e.Name.Name)
	}
	return nil
}

// member resolves a field of a record or a member of an enum.
func (c *checker) member(t *Type, name syntax.Ident) *Var {
	sig := c.members(t)
	if found := sig.Member(name.Name); found != nil {
		c.refer(name, found)
		return found
	}
	if sig.Damaged || name.Missing() {
		c.faults++ // The syntax error stands for this one.
		return nil
	}
	code, noun := diag.UnknownExpressionField, "field"
	if t.Kind == Enum {
		code, noun = diag.UnknownEnumVariant, "member"
	}
	d := c.errorf(code, name, "%s has no %s `%s`", t, noun, name.Name)
	if names := varNames(sig.Members); suggest(d, name.Name, slices.Values(names)) == "" {
		d.Help = []string{"it has " + quotedList(names, "and")}
	}
	if t.Symbol != nil {
		d.Related = declaredHere(t.Symbol)
	}
	return nil
}

func (c *checker) template(e *syntax.Template) *Type {
	for _, part := range e.Parts {
		c.info.facts[part.ID()].got = Text
		hole, ok := part.(*syntax.Hole)
		if !ok {
			continue
		}
		got := c.value(hole.X, elsewhere)
		if got == nil || got == Text {
			continue
		}
		d := c.errorf(diag.InvalidExpressionOperandType, hole.X, "%s is %s, but an f-string hole takes only Text", Describe(hole.X), got)
		if got.Renders() {
			d.Message += "; wrap it in `text(…)`"
		}
		d.Cause = &Mismatch{Value: hole.X, Got: got, Want: Text}
	}
	return Text
}

func (c *checker) list(e *syntax.List, hint *Type, at place) *Type {
	if hint == anything || hint.Is(List) {
		for _, item := range e.Items {
			c.expect(item, hint.Elem, at.inner(at.unknown))
		}
		return ListOf(hint.Elem)
	}
	if len(e.Items) == 0 {
		c.errorf(diag.InvalidExpressionOperandType, e, "`[]` needs a place that expects a list, to know what it is a list of").
			Help = []string{"give it a type first, as in `bind empty as List of Text = []`"}
	}
	var elem *Type
	faults := c.faults
	for _, item := range e.Items {
		if elem == nil {
			elem = c.value(item, at)
		} else {
			c.expect(item, elem, at.within("this list, going by its first item,"))
		}
	}
	if c.faults > faults {
		return nil // Any of the items may be the odd one.
	}
	return ListOf(elem)
}

func (c *checker) comprehension(e *syntax.Comprehension, hint *Type, at place) *Type {
	depth := len(c.stack)
	c.introduce(Item, e.Name, c.looped(e.Collection), e.Span)
	c.expect(e.Filter, Boolean, asCondition)
	elem := c.part(e.Item, hint, List, at.inner(elsewhere.unknown))
	c.leave(depth)
	return ListOf(elem)
}

// looped returns the type of the items of a collection.
func (c *checker) looped(collection syntax.Expr) *Type {
	t := c.value(collection, asLooped)
	if t != nil && t.Kind != List {
		c.errorf(diag.InvalidLoopCollection, collection, "%s is %s, but only a list can be looped over", Describe(collection), t)
	}
	return t.ElemOf(List)
}
