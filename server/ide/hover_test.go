package ide

import (
	"testing"

	"touba-ls/server/ide/markertest"
)

func TestHover(t *testing.T) {
	markertest.Run(t, "hover", markertest.Kinds{
		"hover": func(m *markertest.Marker) string {
			doc, _ := Hover(m.Workspace, m.Module, m.Offset)
			return doc.Plain()
		},
		"markdown": func(m *markertest.Marker) string {
			doc, _ := Hover(m.Workspace, m.Module, m.Offset)
			return doc.Markdown()
		},
	})
}
