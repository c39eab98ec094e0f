// Package fix holds the code actions: quick fixes, organising imports and
// extracting statements. It offers an edit only where that is legal, and never one
// that retypes a value or writes a manifest. It must never know LSP.
package fix

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/flow"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// Action is an edit that the author may choose.
type Action struct {
	Title string
	Edits map[*source.File][]source.Edit
	// Fixes is the problem that a quick fix removes. Its first fix is Preferred.
	Fixes     *diag.Diagnostic
	Preferred bool
}

// mostProblems bounds the work for a selection that takes in a whole file.
const mostProblems = 64

// QuickFixes returns the fixes, best first, for the problems that touch a span of
// m's file or, if those have none, for the others on its lines.
func QuickFixes(w *project.Workspace, m *types.Module, span source.Span) []Action {
	file, problems := m.File.Source, w.Diagnostics(m.Path())
	lines := source.Span{Start: file.Line(file.LineOf(span.Start)).Start, End: file.Line(file.LineOf(span.End)).End}
	var touching, near []*diag.Diagnostic
	for i := range problems {
		if _, at := problems[i].Resolve(); overlap(at, span) {
			touching = append(touching, &problems[i])
		} else if overlap(at, lines) {
			near = append(near, &problems[i])
		}
	}
	if actions := fixesOf(w, m, touching); actions != nil {
		return actions
	}
	return fixesOf(w, m, near)
}

func overlap(a, b source.Span) bool { return a.Start <= b.End && b.Start <= a.End }

func fixesOf(w *project.Workspace, m *types.Module, problems []*diag.Diagnostic) (actions []Action) {
	slices.SortStableFunc(problems, func(a, b *diag.Diagnostic) int { return int(a.Severity) - int(b.Severity) })
	for _, problem := range problems[:min(len(problems), mostProblems)] {
		f := fixer{workspace: w, module: m, problem: problem}
		if f.symbol, _ = problem.Anchor.(*types.Symbol); f.symbol != nil {
			f.module = f.symbol.Module // It may be the file's module in another program.
		}
		f.fix()
		actions = append(actions, f.actions...)
	}
	return actions
}

// fixer gathers the actions for one problem, or for one selection.
type fixer struct {
	workspace *project.Workspace
	module    *types.Module
	// symbol holds the problem, and is nil if that concerns the whole file.
	symbol  *types.Symbol
	problem *diag.Diagnostic
	actions []Action
}

func (f *fixer) fix() {
	switch cause := f.problem.Cause.(type) {
	case *types.Mismatch:
		f.mismatch(cause)
	case *types.UnknownName:
		f.unknownName(cause)
	case *types.MissingMembers:
		f.missingMembers(cause)
	case *types.MissingScope:
		f.addScope(cause)
	case types.MissingCapability:
		f.addCapability(string(cause))
	case *types.ForbiddenCaller:
		f.admitCaller(cause)
	case types.MissingHeader:
		f.addHeader()
	case *syntax.Fix:
		f.mendSyntax(cause)
	case *syntax.Binary:
		f.replace("Join the text with `++`", cause.Op, "++")
	case *flow.Conversion:
		f.nameBoundary(cause)
	case *flow.Ungated:
		f.gate(cause)
	default:
		f.fixByCode()
	}
}

func (f *fixer) fixByCode() {
	target, _ := f.problem.Cause.(*types.Symbol)
	switch f.problem.Code {
	case diag.CapabilityNotDeclaredInUses:
		f.addUses(target)
	case diag.ImportKindMismatch:
		f.correctImportKind(target)
	case diag.UnusedImport, diag.DuplicateImport:
		f.removeImport()
	case diag.UnusedUses:
		f.removeUses()
	case diag.UnusedLocal:
		f.removeLocal(f.problem.Cause.(*types.Var))
	case diag.MissingUserInteractionMessageArgument:
		f.addFixedArgument("message")
	case diag.MissingUserInteractionPromptArgument:
		f.addFixedArgument("prompt")
	case diag.MissingHumanApprovalContextArgument:
		f.addFixedArgument("context")
	case diag.MissingUserInteractionResultBinding:
		f.addInto("answer")
	case diag.MissingHumanApprovalDecisionBinding:
		f.addInto("decision")
	}
}

// replace offers to put text in the place of a node.
func (f *fixer) replace(title string, node syntax.Node, text string) {
	var change edit.Change
	change.Replace(f.symbol, node, text)
	f.offer(title, &change)
}

func (f *fixer) textOf(node syntax.Node) string { return node.Range().In(f.symbol.Decl.Text) }

// enclosing returns the innermost node of type N at the start of the problem, or nil.
func enclosing[N syntax.Node](f *fixer) (found N) {
	for _, node := range f.symbol.Decl.PathTo(f.problem.Span.Start) {
		if match, ok := node.(N); ok {
			found = match
		}
	}
	return found
}

// pathTo returns the nodes from a declaration down to one of its own.
func pathTo(decl *syntax.Decl, node syntax.Node) []syntax.Node {
	path := decl.PathTo(node.Range().Start)
	return path[:slices.Index(path, node)+1]
}

// nodesIn returns the nodes of type N at or below root, in source order.
func nodesIn[N syntax.Node](root syntax.Node) (found []N) {
	syntax.Inspect(root, func(node syntax.Node) bool {
		if match, ok := node.(N); ok {
			found = append(found, match)
		}
		return true
	})
	return found
}

func quote(name string) string { return "`" + name + "`" }
