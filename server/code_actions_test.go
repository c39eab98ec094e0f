package server_test

import (
	"slices"
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server/servertest"
)

func mismatchedProject(t *testing.T) *servertest.Client {
	c := servertest.InFolder(t, checkertest.Files{
		"touba.project.json": checkertest.ProjectFile,
		"src/app/data.tb":    "module app.data\ntype Page\n    content is Text\ntype Prompt\n    content is Text\n",
		"src/app/gate.tb":    "module app.gate\nimport type Page, Prompt from app.data\ntool Screen\n    takes page as Page\n    gives Prompt\n",
		"src/app/main.tb": "module app.main\r\nimport type Prompt, Page from app.data\r\nskill Answer # 🙂\r\n    takes page as Page\r\n" +
			"    gives Prompt\r\n    do\r\n        bind copied as Page = page\r\n        give copied",
	})
	c.Open("src/app/main.tb")
	return c
}

func actionsAt(c *servertest.Client, needle string, only ...protocol.CodeActionKind) []protocol.CodeAction {
	return servertest.Call[[]protocol.CodeAction](c, protocol.MethodTextDocumentCodeAction, &protocol.CodeActionParams{
		TextDocument: c.Document("src/app/main.tb"), Range: c.Find("src/app/main.tb", needle),
		Context: protocol.CodeActionContext{Only: only},
	})
}

func TestTheFirstFixCrossesABoundaryInAClosedFile(t *testing.T) {
	c := mismatchedProject(t)
	actions := actionsAt(c, "give copied", protocol.CodeActionKindQuickFix)
	if len(actions) != 3 || actions[0].Title != "Convert through `Screen` from `app.gate`" {
		t.Fatalf("got %+v", actions)
	}
	for i, action := range actions {
		if preferred := action.IsPreferred != nil; preferred != (i == 0) || len(action.Diagnostics) != 1 {
			t.Errorf("%q is preferred: %v, and has %d diagnostics", action.Title, preferred, len(action.Diagnostics))
		}
	}
	c.Apply(actions[0].Edit)
	c.AwaitCodes("src/app/main.tb")
}

func TestCodeActionsKeepToTheKindsAskedFor(t *testing.T) {
	c := mismatchedProject(t)
	c.Replace("src/app/main.tb", "    do", "    uses Answer\r\n    do")
	for _, test := range []struct {
		at         string
		only, want []protocol.CodeActionKind
	}{
		{"skill", nil, nil},
		{"give copied", []protocol.CodeActionKind{"source.fixAll"}, nil},
		{"give copied", []protocol.CodeActionKind{"source"}, []protocol.CodeActionKind{"source.organizeImports"}},
		{"import", nil, []protocol.CodeActionKind{"source.organizeImports"}},
		{"uses Answer", nil, []protocol.CodeActionKind{"quickfix"}},
	} {
		var got []protocol.CodeActionKind
		for _, action := range actionsAt(c, test.at, test.only...) {
			got = append(got, *action.Kind)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("at %q, for %v: got %v, want %v", test.at, test.only, got, test.want)
		}
	}
}

func TestExtractInAFileWithNoDiagnostic(t *testing.T) {
	c := mismatchedProject(t)
	c.Replace("src/app/main.tb", "give copied", "give record Prompt { content as copied.content }")
	actions := actionsAt(c, "bind copied as Page = page", protocol.CodeActionKindRefactor)
	if len(actions) != 1 {
		t.Fatalf("got %+v", actions)
	}
	c.Apply(actions[0].Edit)
	c.Find("src/app/main.tb", "function Extracted\r\n")
	c.AwaitCodes("src/app/main.tb")
}
