package trace

import (
	"cmp"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Match says how a Place was found.
type Match string

// The matches, best first.
const (
	// AtStatement is the statement, which is still where the run saw it.
	AtStatement Match = "statement"
	// AtDeclaration stands in for a statement that has moved, or that was not recorded.
	AtDeclaration Match = "declaration"
	// AsRecorded repeats the trace, because the source was not found.
	AsRecorded Match = "recorded"
)

// Place is a line of a source.
type Place struct {
	Path  string `json:"path"`
	Line  int    `json:"line"`
	Match Match  `json:"match"`
	// Text is the line up to the name that matters, so it never holds a literal or a comment.
	Text string `json:"text,omitempty"`
}

// spot is the name to underline in a declaration, and the start of its line's text.
type spot struct {
	in    *types.Symbol
	start int
	name  source.Span
	match Match
}

func (s *spot) location() diag.Location { return diag.Location{Anchor: s.in, Span: s.name} }

// statement returns the site's statement, if it still is where it was: in the
// same declaration, on the same line and column, and with the same callee. A
// trace holds no digest of the source, so this is all that can be checked.
func (s site) statement(find Finder) *spot {
	if !s.known() {
		return nil
	}
	owner := find(s.owner)
	if owner == nil {
		return nil
	}
	file, origin := owner.Origin()
	if s.line >= file.LineCount() {
		return nil
	}
	line := file.Line(s.line).Shift(-origin)
	if s.column >= line.End-line.Start {
		return nil
	}
	start := line.Start + s.column
	if start <= owner.Decl.Start || start >= owner.Decl.End {
		return nil
	}
	for _, node := range owner.Decl.PathTo(start) {
		if _, isLine := node.(syntax.Line); isLine && node.Range().Start == start {
			if name := head(node, owner.Decl.Text); s.callee == "" || name.In(owner.Decl.Text) == s.callee.Name() {
				return &spot{owner, start, name, AtStatement}
			}
		}
	}
	return nil
}

// head returns the callee of a statement, or else its first word.
func head(statement syntax.Node, text string) source.Span {
	switch s := statement.(type) {
	case *syntax.Call, *syntax.Parallel:
		return syntax.ReceiverOf(s).Span
	case *syntax.Fallback:
		return s.Name.Span
	}
	span := statement.Range()
	rest := strings.TrimLeft(span.In(text), "abcdefghijklmnopqrstuvwxyz._")
	return source.Span{Start: span.Start, End: span.End - len(rest)}
}

// locate returns the statement, or else the first of the declarations that exists.
func (s site) locate(find Finder, declarations ...Ref) *spot {
	if found := s.statement(find); found != nil {
		return found
	}
	for _, ref := range declarations {
		if ref == "" {
			continue
		}
		if in := find(ref); in != nil {
			return &spot{in, in.Decl.Start, in.Decl.Name.Span, AtDeclaration}
		}
	}
	return nil
}

func (s site) place(find Finder, shown func(path string) string, declarations ...Ref) *Place {
	if found := s.locate(find, declarations...); found != nil {
		file, name := found.location().Resolve()
		text := found.in.Decl.Text[found.start:max(found.start, found.name.End)]
		return &Place{shown(file.Path), file.LineOf(name.Start) + 1, found.match, text}
	}
	if isSourcePath(s.file) && isPlain(s.file) && find(s.owner) == nil {
		return &Place{Path: s.file, Line: s.line + 1, Match: AsRecorded}
	}
	return nil
}

// declarations lists where a fault can be shown when its statement is lost, best first.
// It stays in the statement's module, so that an edit does not send it to another file.
func (f *Fault) declarations() []Ref {
	if f.Target.Module() == f.Module() {
		return []Ref{f.Target, f.site.owner, f.Caller}
	}
	return []Ref{f.site.owner, f.Target, f.Caller}
}

// Module returns the name of the module in which the fault is shown.
func (f *Fault) Module() string { return cmp.Or(f.site.owner, f.Target).Module() }

// Locate fills in all that needs the sources: each Source, and Boundaries.
// It writes the path of a source as shown returns it.
func (r *Run) Locate(find Finder, shown func(path string) string) {
	var visit func([]*Call)
	visit = func(calls []*Call) {
		for _, call := range calls {
			call.Source = call.site.place(find, shown, call.Target)
			visit(call.Calls)
		}
	}
	visit(r.Calls)
	for _, fault := range slices.Concat(r.Refusals, r.Failures) {
		fault.Source, fault.Details = fault.site.place(find, shown, fault.declarations()...), fault.details(find)
	}
	var missing []string
	for _, result := range r.results {
		if in := find(result.Target); in == nil {
			missing = include(missing, result.Target.Module())
		} else if in.IsBoundary() {
			result.Source = result.site.place(find, shown, result.Target)
			r.Boundaries = append(r.Boundaries, result)
		}
	}
	if missing != nil {
		r.note("boundaries may be missing: what the run called was not found in the sources of %s", strings.Join(missing, ", "))
	}
}
