package fix

import (
	"slices"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// outcome is what checking an edit shows.
type outcome uint8

const (
	// fails leaves the problem where it was.
	fails outcome = iota
	// uncovers removes the problem, and then another error shows.
	uncovers
	mends
)

// offer adds an action if its change is legal, removes the problem and brings no error.
func (f *fixer) offer(title string, change *edit.Change) bool {
	edits := f.legalEdits(change)
	if edits == nil || f.try(edits) != mends {
		return false
	}
	f.add(title, edits)
	return true
}

// offerUntried is for a change that is right whatever checking then finds.
func (f *fixer) offerUntried(title string, change *edit.Change) {
	if edits := f.legalEdits(change); edits != nil {
		f.add(title, edits)
	}
}

func (f *fixer) add(title string, edits map[*source.File][]source.Edit) {
	f.actions = append(f.actions, Action{title, edits, f.problem, f.problem != nil && f.actions == nil})
}

// legalEdits returns nil for a change that would break a rule of the whole project.
func (f *fixer) legalEdits(change *edit.Change) map[*source.File][]source.Edit {
	for _, target := range change.Imported() {
		if _, recursive := target.Needs(); recursive {
			return nil
		}
	}
	edits := change.Edits()
	for file := range edits {
		if f.workspace.ReadOnly(file.Path) {
			return nil
		}
	}
	return edits
}

// try checks a draft of the module with the edits to its file, in the declarations
// that they change or reach.
func (f *fixer) try(edits map[*source.File][]source.Edit) outcome {
	m := f.module
	old := m.File.Source
	draft := m.Draft(syntax.Reparse(m.File, source.NewFile(old.Path, source.Apply(old.Text, edits[old]))))
	if len(draft.File.Errors) > 0 {
		return fails
	}
	affected := make(map[*syntax.Decl]*types.Symbol, len(m.Symbols))
	for _, s := range m.Symbols {
		affected[s.Decl] = s
	}
	growth, reached := tally{}, f.reachedBy(draft)
	for _, s := range draft.Symbols {
		if same := affected[s.Decl]; same != nil && !reached[same] {
			delete(affected, s.Decl)
		} else {
			growth.add(s, +1)
		}
	}
	// A draft does not show the problems that come from beyond one declaration.
	before := tally{}
	for _, s := range affected {
		before.add(s, +1)
		growth.add(s, -1)
	}
	visible := f.problem != nil && before[f.kindOfProblem()] > 0
	if visible && growth[f.kindOfProblem()] >= 0 {
		return fails
	}
	for kind, count := range growth {
		if kind.severity == diag.Error && count > 0 {
			return uncovers
		}
	}
	return mends
}

// reachedBy returns the declarations that may check otherwise in a draft, even with the same text.
func (f *fixer) reachedBy(draft *types.Module) map[*types.Symbol]bool {
	reached := map[*types.Symbol]bool{f.symbol: true}
	if f.problem == nil {
		return reached
	}
	if _, namesSomething := f.problem.Cause.(*types.UnknownName); !namesSomething {
		return reached
	}
	for _, s := range f.module.Symbols {
		if s != f.symbol && !gainsName(s, draft) {
			continue
		}
		// An unknown type in a signature has let every argument pass.
		if reached[s] = true; f.problem.Code == diag.UnknownTypeReference {
			for _, user := range mentioningIn(f.module, s.Name) {
				reached[user] = true
			}
		}
	}
	return reached
}

func gainsName(s *types.Symbol, draft *types.Module) bool {
	return slices.ContainsFunc(s.Info().Diagnostics, func(d diag.Diagnostic) bool {
		unknown, ok := d.Cause.(*types.UnknownName)
		return ok && s.Module.Lookup(unknown.Name) == nil && draft.Lookup(unknown.Name) != nil
	})
}

type problemKind struct {
	code     diag.Code
	severity diag.Severity
}

func (f *fixer) kindOfProblem() problemKind { return problemKind{f.problem.Code, f.problem.Severity} }

// tally counts problems, since their places and words change with an edit.
type tally map[problemKind]int

func (t tally) add(s *types.Symbol, weight int) {
	for _, e := range s.Decl.Errors {
		t[problemKind{e.Code, diag.Error}] += weight
	}
	for _, d := range s.Info().Diagnostics {
		t[problemKind{d.Code, d.Severity}] += weight
	}
}
