package ide

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

var renamesPerFile = flag.Int("renames", 8, "how many names of each program to rename")

// verdict lists the codes of the errors in a module's program.
func verdict(m *types.Module) (codes []diag.Code) {
	for _, module := range m.Program.Modules() {
		for _, d := range module.Diagnostics() {
			if d.Severity == diag.Error {
				codes = append(codes, d.Code)
			}
		}
	}
	slices.Sort(codes)
	return codes
}

func applyRenaming(w *project.Workspace, renaming Renaming) {
	for file, edits := range renaming.Edits {
		w.SetText(source.NewFile(file.Path, source.Apply(file.Text, edits)))
	}
}

func TestRenamingKeepsTheVerdictAndCanBeUndone(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 23))
	renamed := 0
	for _, path := range checkertest.Programs(t) {
		selection, err := project.NewWorkspace().Load([]string{path}, nil)
		if err != nil {
			t.Fatal(err)
		}
		w := selection.Workspace
		var names []source.Span
		Tokens(w, w.Module(path), source.Span{End: source.MaxFileSize}, func(token Token) { names = append(names, token.Span) })
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		for _, span := range names[:min(len(names), *renamesPerFile)] {
			text := w.Module(path).File.Source.Text
			fresh := "fresh_name"
			if syntax.IsUpperName(span.In(text)) {
				fresh = "FreshName"
			}
			// Another name of the file is the likeliest to clash or to capture.
			for _, name := range []string{fresh, names[random.IntN(len(names))].In(text)} {
				if renameAndBack(t, w, path, span, name, name == fresh) {
					renamed++
				}
			}
		}
	}
	if renamed == 0 {
		t.Error("nothing was renamed")
	}
	t.Logf("renamed %d names", renamed)
}

func renameAndBack(t *testing.T, w *project.Workspace, path string, span source.Span, name string, fresh bool) bool {
	m := w.Module(path)
	old, before := span.In(m.File.Source.Text), verdict(m)
	line, _ := m.File.Source.Position(span.Start)
	fail := func(format string, args ...any) {
		t.Errorf("%s:%d: %s to %s: "+format, append([]any{filepath.ToSlash(path), line, old, name}, args...)...)
	}
	object, _ := objectAt(m, span.Start)
	if _, err := PrepareRename(w, m, span.Start); err != nil || object == nil || old == name || checkShape(object, old) != nil {
		return false // It has no name of ours, or one to which we would not go back.
	}
	there, err := Rename(w, m, span.Start, name)
	if err != nil {
		if fresh && before == nil {
			fail("refused in a program with no error: %v", err)
		}
		return false
	}
	offset := span.Start
	for _, edit := range there.Edits[m.File.Source] {
		if edit.Start < span.Start {
			offset += len(name) - len(old)
		}
	}
	applyRenaming(w, there)
	// A package's list of exports is left to the user, with a notice.
	byHand := len(there.Notices) > 0 && ownerOf(object).Module.Package != nil
	if after := verdict(w.Module(path)); !byHand && !slices.Equal(after, before) {
		fail("the errors were %v, and are %v", before, after)
	}
	back, err := Rename(w, w.Module(path), offset, old)
	if err != nil {
		fail("no way back: %v", err)
	}
	applyRenaming(w, back)
	for file := range there.Edits {
		if w.Module(file.Path).File.Source.Text != file.Text {
			fail("%s was not restored", file.Path)
			w.SetText(file)
		}
	}
	return true
}
