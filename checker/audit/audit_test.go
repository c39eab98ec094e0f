package audit_test

import (
	"slices"
	"strings"
	"testing"

	"touba-ls/checker/audit"
	"touba-ls/checker/checkertest"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
)

// The reports themselves are compared with testdata/audit by the command's tests.

// requireWholeMaps checks what a drawing relies on.
func requireWholeMaps(t *testing.T, w *project.Workspace, path string) {
	t.Helper()
	m := w.Module(path)
	for _, e := range audit.Of(w.UnitOf(m), m.Program.Modules(), "").Entries {
		has := func(id string) bool {
			return slices.ContainsFunc(e.Nodes, func(n *audit.Node) bool { return n.ID == id && len(n.Roles) > 0 })
		}
		for _, edge := range e.Edges {
			if !has(edge.From) || !has(edge.To) || edge.Approved != has(edge.Approval) || edge.Approved && len(edge.Warnings) > 0 {
				t.Fatalf("%s, under %s: %+v\n%s", path, e.Name, edge, m.File.Source.Text)
			}
		}
	}
}

func TestMapsOfAllPrograms(t *testing.T) {
	for _, path := range checkertest.Programs(t) {
		w := project.NewWorkspace()
		w.SetText(source.NewFile(path, checkertest.Read(t, path)))
		requireWholeMaps(t, w, path)
	}
}

func TestMapsWhileTyping(t *testing.T) {
	for _, dir := range []string{"audit/flows", "rules/flow/grants", "helpdesk"} {
		for _, path := range checkertest.Sources(t, checkertest.RepositoryPath("testdata", dir)) {
			w, text := project.NewWorkspace(), checkertest.Read(t, path)
			for cut := 0; cut < len(text); cut += 3 {
				_, rest, _ := strings.Cut(text[cut:], "\n")
				w.SetText(source.NewFile(path, text[:cut]+"\n"+rest))
				requireWholeMaps(t, w, path)
			}
		}
	}
}
