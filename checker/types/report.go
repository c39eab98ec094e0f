package types

import (
	"fmt"
	"iter"
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// UnknownName is the cause of an error on a name that means nothing fitting.
type UnknownName struct {
	Name string
	// Suggestion is a near name that would fit, if there is one.
	Suggestion string
	// Repeats are the later uses of the name in the declaration, which get no error of their own.
	Repeats []source.Span
	// Import is set if the name is that of the module on this line.
	Import *Import
}

// MissingMembers is the cause of an error on a call, a record, a `match` or a
// trigger that leaves these parameters, fields or members out.
type MissingMembers struct {
	Node    syntax.Node
	Members []*Var
}

// errorf reports an error. The result may be filled in until the next report.
func (c *checker) errorf(code diag.Code, at syntax.Node, format string, args ...any) *diag.Diagnostic {
	c.faults++
	return c.report(newError(code, c.symbol.At(at), format, args...))
}

func (c *checker) remark(severity diag.Severity, code diag.Code, at syntax.Node, format string, args ...any) *diag.Diagnostic {
	d := newError(code, c.symbol.At(at), format, args...)
	d.Severity = severity
	return c.report(d)
}

func (c *checker) report(d diag.Diagnostic) *diag.Diagnostic {
	if c.muted > 0 {
		return &d
	}
	c.info.Diagnostics = append(c.info.Diagnostics, d)
	return &c.info.Diagnostics[len(c.info.Diagnostics)-1]
}

// alreadySaid reports whether the declaration has an error for this mistake, and
// then adds the place to it. Otherwise the caller must report that error next.
func (c *checker) alreadySaid(code diag.Code, name string, at syntax.Node) bool {
	const mostNotes = 8
	first, said := c.said[mistake{code, name}]
	switch {
	case c.muted > 0:
		c.faults++
		return true
	case !said:
		if c.said == nil {
			c.said = map[mistake]int{}
		}
		c.said[mistake{code, name}] = len(c.info.Diagnostics)
		return false
	}
	c.faults++
	d := &c.info.Diagnostics[first]
	if len(d.Related) < mostNotes {
		d.Related = append(d.Related, note(c.symbol.At(at), "the same goes for this use"))
	}
	if unknown, ok := d.Cause.(*UnknownName); ok {
		unknown.Repeats = append(unknown.Repeats, at.Range())
	}
	return true
}

func (c *checker) repeated(code diag.Code, repeat, first syntax.Node, what string) {
	d := c.errorf(code, repeat, "%s is given twice; keep one", what)
	d.Related = []diag.Note{note(c.symbol.At(first), "the first one is here")}
}

// wrongName reports a capitalised name that is undeclared (found is nil) or not
// what its place needs.
func (c *checker) wrongName(code diag.Code, name syntax.Ident, found *Symbol, needed string, fits func(*Symbol) bool, others ...string) {
	if found == unresolved || c.alreadySaid(code, name.Name, name) {
		return
	}
	if found != nil {
		d := c.errorf(code, name, "`%s` is %s, but %s is needed here", name.Name, kindPhrase(found.Kind), needed)
		d.Related = declaredHere(found)
		return
	}
	d := c.errorf(code, name, "`%s` is not declared or imported, and %s is needed here", name.Name, needed)
	known := c.module.Program.advice.on(c.module, name.Name, needed, func() (found advice) {
		if len(c.module.Symbols) <= mostSearched {
			found.nearest = diag.Nearest(name.Name, symbolNames(c.module.Scope(), fits))
		}
		importable := c.module.importable(name.Name)
		if i := slices.IndexFunc(importable, fits); i >= 0 {
			found.importable = importable[i]
		}
		return found
	})
	nearest := suggest(d, name.Name, slices.Values(append(others, known.nearest)))
	if s := known.importable; s != nil {
		d.Help = []string{fmt.Sprintf("to use the one that is declared elsewhere, add `import %s %s from %s`",
			s.ImportKind(), s.Name, s.Module.Name)}
	} else if nearest == "" {
		d.Help = []string{"declare it, or import it from the module that does"}
	}
}

// suggest adds "did you mean" if a candidate is near, and returns that candidate.
func suggest(d *diag.Diagnostic, name string, candidates iter.Seq[string]) string {
	nearest := diag.Nearest(name, candidates)
	d.Message += diag.DidYouMean(nearest)
	d.Cause = &UnknownName{Name: name, Suggestion: nearest}
	return nearest
}

// unknownWord reports a word that is none of a fixed few.
func (c *checker) unknownWord(code diag.Code, word syntax.Ident, what string, choices []string) string {
	d := c.errorf(code, word, "`%s` is not %s", word.Name, what)
	nearest := suggest(d, word.Name, slices.Values(choices))
	if nearest == "" && len(choices) <= 5 {
		d.Message += "; use " + quotedList(choices, "or")
	} else if nearest == "" {
		d.Help = []string{"use " + quotedList(choices, "or")}
	}
	return nearest
}

func declaredHere(s *Symbol) []diag.Note {
	return []diag.Note{note(s.Location(), "`%s` is declared here", s.Name)}
}

func symbolNames(symbols iter.Seq[*Symbol], keep func(*Symbol) bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for s := range symbols {
			if s.Name != "" && keep(s) && !yield(s.Name) {
				return
			}
		}
	}
}

// OfKind returns a test for declarations of these kinds.
func OfKind(kinds ...syntax.Kind) func(*Symbol) bool {
	return func(s *Symbol) bool { return slices.Contains(kinds, s.Kind) }
}

func isCallable(s *Symbol) bool { return s.Kind.Callable() }

func varNames(vars []*Var) []string {
	names := make([]string, len(vars))
	for i, v := range vars {
		names[i] = v.Name
	}
	return names
}

// RootName returns the name at the start of a chain of fields, or nil.
func RootName(e syntax.Expr) *syntax.Name {
	for {
		switch inner := syntax.Unparen(e).(type) {
		case *syntax.Name:
			return inner
		case *syntax.Select:
			e = inner.X
		default:
			return nil
		}
	}
}

func newError(code diag.Code, at diag.Location, format string, args ...any) diag.Diagnostic {
	return diag.Diagnostic{Location: at, Code: code, Severity: diag.Error, Message: fmt.Sprintf(format, args...)}
}

func note(at diag.Location, format string, args ...any) diag.Note {
	return diag.Note{Location: at, Message: fmt.Sprintf(format, args...)}
}

func (c *checker) distinct(code diag.Code, word syntax.Ident, earlier []syntax.Ident) bool {
	i := slices.IndexFunc(earlier, func(other syntax.Ident) bool { return other.Name == word.Name })
	if i >= 0 {
		c.repeated(code, word, earlier[i], "`"+word.Name+"`")
	}
	return i < 0
}
