package types

import (
	"fmt"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// quotedList writes "`a`, `b` and `c`", and cuts a long list short.
func quotedList(names []string, conjunction string) string {
	const most = 12
	var parts []string
	for _, name := range names[:min(len(names), most)] {
		parts = append(parts, "`"+name+"`")
	}
	if len(names) > most {
		parts = append(parts, fmt.Sprintf("%d more", len(names)-most))
	}
	return diag.List(parts, conjunction)
}

// Describe names a value in a message. It never repeats a string, which may hold a secret.
func Describe(e syntax.Expr) string {
	if path := dottedPath(e); path != "" {
		return "`" + path + "`"
	}
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Literal:
		if e.Kind == syntax.StringLiteral {
			return "this string"
		}
		if len(e.Value) <= 24 {
			return "`" + e.Value + "`"
		}
	case *syntax.Template:
		return "this f-string"
	case *syntax.Record, *syntax.Copy:
		return "this record"
	case *syntax.List, *syntax.Comprehension:
		return "this list"
	case *syntax.Builtin:
		return "this `" + e.Func.Name + "(…)`"
	}
	return "this value"
}

// dottedPath spells a name or a chain of fields, and gives "" for anything else.
func dottedPath(e syntax.Expr) string {
	switch e := syntax.Unparen(e).(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Select:
		if base := dottedPath(e.X); base != "" {
			return base + "." + e.Name.Name
		}
	}
	return ""
}

// kindPhrase names a kind with its article.
func kindPhrase(kind syntax.Kind) string {
	if kind == syntax.KindDefine {
		return "a constant"
	}
	return kind.WithArticle()
}
