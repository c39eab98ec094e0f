package types

import (
	"math"
	"strconv"
	"time"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// maxInt is the largest Int, 2^53 - 1.
const maxInt = 1<<53 - 1

const invalidDate = "this is not a day of the calendar, written as YYYY-MM-DD"

func literalType(e *syntax.Literal) *Type {
	return [...]*Type{syntax.IntLiteral: Int, syntax.FloatLiteral: Float, syntax.BooleanLiteral: Boolean, syntax.StringLiteral: Text}[e.Kind]
}

func (c *checker) literal(e *syntax.Literal) *Type {
	switch {
	case inRange(e):
	case e.Kind == syntax.IntLiteral:
		c.errorf(diag.InvalidNumericLiteral, e, "this number is too large: an Int is at most %d", int64(maxInt))
	default:
		c.errorf(diag.InvalidNumericLiteral, e, "this number is too large for a Float")
	}
	return literalType(e)
}

func inRange(e *syntax.Literal) bool {
	switch e.Kind {
	case syntax.IntLiteral:
		return number(e) <= maxInt
	case syntax.FloatLiteral:
		return !math.IsInf(number(e), 0)
	}
	return true
}

// number is exact up to maxInt, and infinite on overflow.
func number(e *syntax.Literal) float64 {
	value, _ := strconv.ParseFloat(e.Value, 64)
	return value
}

// WholeNumber returns the value of a bare Int literal, and false for anything else.
func WholeNumber(e syntax.Expr) (float64, bool) {
	literal, ok := e.(*syntax.Literal)
	if !ok || literal == nil || literal.Kind != syntax.IntLiteral {
		return 0, false
	}
	return number(literal), true
}

// stringLiteral returns e if it is a bare string, and otherwise nil.
func stringLiteral(e syntax.Expr) *syntax.Literal {
	if literal, ok := e.(*syntax.Literal); ok && literal.Kind == syntax.StringLiteral {
		return literal
	}
	return nil
}

// dateLiteral returns the string of `date("…")`, and nil for anything else.
func dateLiteral(e syntax.Expr) *syntax.Literal {
	if call, ok := e.(*syntax.Builtin); ok && call.Func.Name == "date" && len(call.Args) == 1 {
		return stringLiteral(call.Args[0])
	}
	return nil
}

func validDate(text string) bool {
	day, err := time.Parse(time.DateOnly, text)
	return err == nil && day.Year() >= 1 && day.Format(time.DateOnly) == text
}
