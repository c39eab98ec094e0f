package types

import (
	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

func (c *checker) builtin(e *syntax.Builtin, hint *Type, at place) *Type {
	var args [2]syntax.Expr
	for _, surplus := range e.Args[copy(args[:], e.Args):] {
		c.expect(surplus, nil, elsewhere)
	}
	if name := e.Func.Name; name != "join" && name != "concat" {
		c.expect(args[1], nil, elsewhere)
	}
	switch e.Func.Name {
	case "text":
		if got := c.value(args[0], elsewhere); got != nil && !got.Renders() {
			c.errorf(diag.InvalidExpressionOperandType, args[0],
				"`text` takes Text, a number, a Boolean, a Date or an enum, but %s is %s", Describe(args[0]), got)
		}
		return Text
	case "date":
		c.expect(args[0], Text, at.within("`date`"))
		if day := stringLiteral(args[0]); day != nil && !validDate(day.Value) {
			c.errorf(diag.InvalidExpressionOperandType, day, invalidDate)
		}
		return Date
	case "join":
		c.expect(args[0], ListOf(Text), at.within("`join`"))
		c.expect(args[1], Text, at.within("the separator of `join`"))
		return Text
	case "some":
		// `some` has the type of its payload, so a misfit in it is one of the whole value.
		return OptionalOf(c.part(args[0], hint, Optional, at))
	case "sum":
		return c.sum(args[0], hint)
	case "sort":
		got := c.passedOn(args[0], hint, at)
		if elem := got.ElemOf(List); got != nil && !elem.numeric() && elem != Text {
			c.errorf(diag.InvalidExpressionOperandType, args[0],
				"`sort` takes a list of Int, Float or Text, but %s is %s", Describe(args[0]), got)
			return nil
		}
		return got
	case "concat":
		return c.concat(e, args[0], args[1], hint, at)
	}
	return nil
}

// passedOn types an argument that has the type of the whole, and so meets its expectation.
func (c *checker) passedOn(arg syntax.Expr, hint *Type, at place) *Type {
	if hint == nil {
		return c.value(arg, elsewhere)
	}
	return c.expect(arg, hint, at.inner(elsewhere.unknown))
}

func (c *checker) sum(arg syntax.Expr, hint *Type) *Type {
	want := hint
	if hint != anything {
		want = ListOf(hint)
	}
	at := elsewhere
	if hint == Float {
		at.by = "`sum`, which does not widen Int where Float is expected of it,"
	} else if hint != nil && hint != anything {
		at.by = "`sum`, to give " + hint.String() + ","
	}
	got := c.passedOn(arg, want, at)
	if got != nil && !got.ElemOf(List).numeric() {
		c.errorf(diag.InvalidExpressionOperandType, arg, "`sum` takes a list of Int or Float, but %s is %s", Describe(arg), got)
		return nil
	}
	return got.ElemOf(List)
}

func (c *checker) concat(e *syntax.Builtin, first, second syntax.Expr, hint *Type, at place) *Type {
	if empty, ok := syntax.Unparen(first).(*syntax.List); ok && len(empty.Items) == 0 && hint == nil {
		first, second = second, first
	}
	got := c.passedOn(first, hint, at)
	switch {
	case got != nil && got.Kind != List:
		c.expect(second, nil, elsewhere)
		c.errorf(diag.InvalidExpressionOperandType, e, "`concat` takes two lists, but %s is %s; text is joined with `++`", Describe(first), got)
		return nil
	case hint == nil || got == nil:
		c.expect(second, got, elsewhere.within("`concat`, going by its other list,"))
	default:
		c.passedOn(second, hint, at)
	}
	return got
}
