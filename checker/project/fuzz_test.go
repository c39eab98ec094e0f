package project_test

import (
	"slices"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
)

// FuzzCheck edits a buffer. Whatever the text, the diagnostics are well formed,
// and they are those of a workspace that never saw the earlier text.
func FuzzCheck(f *testing.F) {
	for _, path := range checkertest.Sources(f, rulesDir) {
		text := checkertest.Read(f, path)
		f.Add(text, uint(len(text)*2/3), uint8(3), "")
	}
	const path = "untitled:fuzz"
	f.Fuzz(func(t *testing.T, text string, offset uint, removed uint8, inserted string) {
		start := int(offset % uint(len(text)+1))
		before := source.NewFile(path, text)
		after := before.Edited(source.Edit{Span: source.Span{Start: start, End: min(start+int(removed), len(text))}, Text: inserted})

		edited, fresh := project.NewWorkspace(), project.NewWorkspace()
		edited.SetText(before)
		requireWellFormed(t, edited.Diagnostics(path))
		edited.SetText(after)
		fresh.SetText(after)
		got, want := edited.Diagnostics(path), fresh.Diagnostics(path)
		requireWellFormed(t, want)
		if !slices.EqualFunc(got, want, func(a, b diag.Diagnostic) bool { return diag.Compare(a, b) == 0 }) {
			t.Errorf("after the edit:%s\nopened afresh:%s", describeAll(got), describeAll(want))
		}
	})
}

func requireWellFormed(t *testing.T, diagnostics []diag.Diagnostic) {
	t.Helper()
	for _, d := range diagnostics {
		if _, explained := diag.Explain(d.Code); !explained || d.Message == "" || strings.ContainsAny(d.Message, "\r\n") {
			t.Fatalf("%s has no explanation, or its message %q is not one line", d.Code, d.Message)
		}
		for _, note := range slices.Concat([]diag.Note{{Location: d.Location}}, d.Related, d.Path) {
			if file, span := note.Resolve(); span.Start < 0 || span.End < span.Start || span.End > len(file.Text) {
				t.Fatalf("%s points at %v in a text of %d bytes", d.Code, span, len(file.Text))
			}
		}
	}
}
