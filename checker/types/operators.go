package types

import (
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

func (c *checker) binary(e *syntax.Binary) *Type {
	x, y := c.value(e.X, elsewhere), c.value(e.Y, elsewhere)
	op := e.Op.Name
	if (op == "/" || op == "//" || op == "%") && isZero(e.Y) {
		c.errorf(diag.StaticExpressionDivisionByZero, e, "this divides by zero")
	}
	if x == nil || y == nil {
		return nil
	}
	result, takes := operate(op, x, y)
	if result != nil || takes == "" {
		return result
	}
	left, right := Contrast(x, y)
	d := c.errorf(diag.InvalidExpressionOperandType, e, "`%s` takes %s, but has %s and %s here", op, takes, left, right)
	switch {
	case x.Kind == Optional || y.Kind == Optional:
		d.Message += "; open an optional with `if present … as name`"
	case op == "+" && (x == Text || y == Text):
		d.Message += "; join text with `++`"
		d.Cause = e
	case (op == "+" || op == "++") && x.Kind == List:
		d.Message += "; join lists with `concat(a, b)`"
	case op == "++" && x == Text && y.Renders():
		d.Message += "; wrap " + Describe(e.Y) + " in `text(…)`"
		d.Cause = &Mismatch{Value: e.Y, Got: y, Want: Text}
	case op == "++" && y == Text && x.Renders():
		d.Message += "; wrap " + Describe(e.X) + " in `text(…)`"
		d.Cause = &Mismatch{Value: e.X, Got: x, Want: Text}
	case op == "//" && y != Float && x != Float:
		d.Message += "; a comment starts with `#`"
	}
	return nil
}

// operate returns the result of an operator, or nil and what it takes.
func operate(op string, x, y *Type) (result *Type, takes string) {
	numbers := x.numeric() && y.numeric()
	fits := false
	switch op {
	case "+", "-", "*", "/":
		fits, result, takes = numbers, Float, "two numbers"
		if x == Int && y == Int && op != "/" {
			result = Int
		}
	case "//", "%":
		fits, result, takes = x == Int && y == Int, Int, "two Int values"
	case "++":
		fits, result, takes = x == Text && y == Text, Text, "two Text values"
	case "==", "!=":
		fits, result, takes = numbers || x == y && x.Kind != Optional, Boolean, "two numbers, or two values of one type that is not optional"
	case "<", "<=", ">", ">=":
		fits, result, takes = numbers || x == Date && y == Date, Boolean, "two numbers or two dates"
	case "and", "or":
		fits, result, takes = x == Boolean && y == Boolean, Boolean, "two Boolean values"
	}
	if !fits {
		return nil, takes
	}
	return result, ""
}

func isZero(e syntax.Expr) bool {
	literal, ok := syntax.Unparen(e).(*syntax.Literal)
	return ok && literal.Kind != syntax.StringLiteral && strings.Trim(literal.Value, "0.") == ""
}

func (c *checker) not(e *syntax.Not) *Type {
	if got := c.value(e.X, elsewhere); got != nil && got != Boolean {
		c.errorf(diag.InvalidExpressionOperandType, e, "`not` takes a Boolean, but %s is %s", Describe(e.X), got).
			Help = []string{"`not` binds tighter than a comparison, so write `not (a == b)`"}
		return nil
	}
	return Boolean
}
