package fix

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/markertest"
)

// census is what an action must keep or improve in a whole program.
type census struct {
	problems tally
	errors   []string
}

func takeCensus(w *project.Workspace, program *types.Program) census {
	c := census{problems: tally{}}
	for _, m := range slices.Clone(program.Modules()) {
		for _, d := range w.Diagnostics(m.Path()) {
			if c.problems[problemKind{d.Code, d.Severity}]++; d.Severity == diag.Error {
				c.errors = append(c.errors, d.Message)
			}
		}
	}
	return c
}

func commentsOf(file *source.File) (comments []string) {
	for _, decl := range syntax.Parse(file).Decls {
		for _, comment := range decl.Comments {
			comments = append(comments, strings.TrimSpace(comment.In(decl.Text)))
		}
	}
	slices.Sort(comments)
	return comments
}

// verify applies an action, checks the program again, and takes the action back.
// It returns what the program was like in between.
func verify(t *testing.T, w *project.Workspace, m *types.Module, action Action) census {
	t.Helper()
	before, texts := takeCensus(w, m.Program), ""
	for file, edits := range action.Edits {
		for i := 1; i < len(edits); i++ {
			if edits[i].Start < edits[i-1].End {
				t.Fatalf("%s: %q has edits that overlap", m.Path(), action.Title)
			}
		}
		text := source.Apply(file.Text, edits)
		if pure := func(text string) bool { return strings.Count(text, file.Newline()) == strings.Count(text, "\n") }; pure(file.Text) && !pure(text) {
			t.Errorf("%s: %q mixes line endings", m.Path(), action.Title)
		}
		edited := source.NewFile(file.Path, text)
		// The parser's remedies may mend a comment, or make one of another language's.
		if _, remedy := cmp.Or(action.Fixes, &diag.Diagnostic{}).Cause.(*syntax.Fix); !remedy && !slices.Equal(commentsOf(file), commentsOf(edited)) {
			t.Errorf("%s: %q changes the comments\n%s", m.Path(), action.Title, text)
		}
		w.SetText(edited)
		texts += text
	}
	after := takeCensus(w, m.Program)
	for file := range action.Edits {
		w.SetText(file)
	}
	fail := func(what string) {
		t.Helper()
		t.Errorf("%s: %q %s\nerrors before: %q\nafter: %q\n%s", m.Path(), action.Title, what, before.errors, after.errors, texts)
	}
	if d := action.Fixes; d != nil {
		if kind := (problemKind{d.Code, d.Severity}); after.problems[kind] >= before.problems[kind] {
			fail("leaves its problem")
		}
	}
	for kind, count := range after.problems {
		if kind.severity == diag.Error && count > before.problems[kind] {
			fail("adds " + string(kind.code))
		}
	}
	return after
}

// verifyEach returns the number of actions.
func verifyEach(t *testing.T, w *project.Workspace, m *types.Module, actions []Action) int {
	t.Helper()
	for _, action := range actions {
		verify(t, w, m, action)
	}
	return len(actions)
}

func TestEveryFixMendsItsProgram(t *testing.T) {
	count := 0
	for _, path := range checkertest.Programs(t) {
		selection, err := project.NewWorkspace().Load([]string{path}, nil)
		if err != nil {
			t.Fatal(err)
		}
		w := selection.Workspace
		if m := w.Module(path); m != nil {
			count += verifyEach(t, w, m, append(QuickFixes(w, m, source.Span{End: len(m.File.Source.Text)}), OrganizeImports(w, m)...))
		}
	}
	if t.Log(count, "actions"); count < 100 {
		t.Errorf("only %d actions were offered", count)
	}
}

func TestEveryFixMendsAPlantedFault(t *testing.T) {
	count := 0
	for seed := range uint64(8) {
		program := checkertest.Generate(seed)
		root := checkertest.Write(t, program.Files)
		w := markertest.Load(root)
		for i, fault := range program.Faults {
			if i%max(1, len(program.Faults)/30) != 0 {
				continue
			}
			path := filepath.Join(root, fault.Path)
			w.SetText(source.NewFile(path, program.With(fault)[fault.Path]))
			for _, d := range w.Diagnostics(path) {
				if d.Severity == diag.Error {
					_, span := d.Resolve()
					count += verifyEach(t, w, w.Module(path), QuickFixes(w, w.Module(path), span))
				}
			}
			w.SetText(source.NewFile(path, program.Files[fault.Path]))
		}
	}
	if t.Log(count, "actions"); count < 50 {
		t.Errorf("only %d actions were offered", count)
	}
}

func TestEveryExtractionChecks(t *testing.T) {
	count := 0
	for seed := range uint64(2) {
		program := checkertest.Generate(seed)
		root := checkertest.Write(t, program.Files)
		w := markertest.Load(root)
		for _, name := range slices.Sorted(maps.Keys(program.Files)) {
			m := w.Module(filepath.Join(root, name))
			for _, span := range statementRuns(m) {
				count += verifyEach(t, w, m, Extract(w, m, span))
			}
		}
	}
	if t.Log(count, "extractions"); count < 50 {
		t.Errorf("only %d extractions were offered", count)
	}
}

// statementRuns spans each statement, and each with all that follow it in its block.
func statementRuns(m *types.Module) (spans []source.Span) {
	if m == nil {
		return nil
	}
	for i, decl := range m.File.Decls {
		for _, node := range nodesIn[syntax.Node](decl) {
			block := syntax.BlockOf(node)
			for _, line := range block {
				if at := line.Range(); isStatement(line) {
					rest := source.Span{Start: at.Start, End: block[len(block)-1].Range().End}
					spans = appendNew(append(spans, at.Shift(m.File.Starts[i])), rest.Shift(m.File.Starts[i]))
				}
			}
		}
	}
	return spans
}

func TestTheFirstFixClearsTheRefusedExample(t *testing.T) {
	path := filepath.Join(checkertest.Corpus(t), "upstream", "data-instruction", "refused.tb")
	w := project.NewWorkspace()
	w.SetText(source.NewFile(path, checkertest.Read(t, path)))
	_, span := w.Diagnostics(path)[0].Resolve()
	actions := QuickFixes(w, w.Module(path), span)
	if len(actions) != 3 {
		t.Fatalf("got %d fixes, want 3", len(actions))
	}
	if after := verify(t, w, w.Module(path), actions[0]); len(after.problems) > 0 {
		t.Errorf("the first fix leaves %v", after.problems)
	}
}

func TestNoActionFailsInATruncatedFile(t *testing.T) {
	count := 0
	for _, name := range []string{"boundary", "places", "lists", "members", "names", "warnings"} {
		files := checkertest.Archive(checkertest.Read(t, checkertest.RepositoryPath("testdata", "editor", "fixes", name+".txtar")))
		text, w := files["main.tb"], project.NewWorkspace()
		if text == "" {
			t.Fatalf("%s has no main.tb", name)
		}
		for end := 0; end <= len(text); end += 3 {
			path := fmt.Sprint("untitled:", name)
			w.SetText(source.NewFile(path, text[:end]))
			m, tail := w.Module(path), source.Span{Start: max(0, end-60), End: end}
			for _, action := range slices.Concat(QuickFixes(w, m, tail), Extract(w, m, tail), OrganizeImports(w, m)) {
				// Apply panics on edits that overlap, or lie past the end.
				if source.Apply(text[:end], action.Edits[m.File.Source]) == text[:end] {
					t.Errorf("%s, cut at %d: %q changes nothing", name, end, action.Title)
				}
				count++
			}
		}
	}
	if t.Log(count, "actions"); count < 100 {
		t.Errorf("only %d actions were offered", count)
	}
}
