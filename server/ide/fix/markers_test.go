package fix

import (
	"strings"
	"testing"

	"touba-ls/server/ide/markertest"
)

func TestFixes(t *testing.T) {
	markertest.Run(t, "fixes", markertest.Kinds{
		"fix":      func(m *markertest.Marker) string { return show(m, QuickFixes(m.Workspace, m.Module, m.Span)) },
		"organize": func(m *markertest.Marker) string { return show(m, OrganizeImports(m.Workspace, m.Module)) },
		"extract":  func(m *markertest.Marker) string { return show(m, Extract(m.Workspace, m.Module, m.Span)) },
	})
}

// show verifies and lists the actions. It has the edits of the first, or of all if the marker says `all`.
func show(m *markertest.Marker, actions []Action) string {
	var text strings.Builder
	for i, action := range actions {
		if text.WriteString("* " + action.Title + "\n"); i == 0 || len(m.Args) > 0 {
			text.WriteString(m.Diff(action.Edits))
		}
	}
	verifyEach(m.T, m.Workspace, m.Module, actions)
	return text.String()
}
