package ide

import (
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/types"
)

// BoundaryLens sums up a named boundary, above its name.
type BoundaryLens struct {
	source.Span
	Title     string
	Crossings []diag.Location
}

// BoundaryLenses says what each named boundary of a module converts, and where it is crossed.
func BoundaryLenses(w *project.Workspace, m *types.Module) (lenses []BoundaryLens) {
	analysis := w.UnitOf(m).Flow
	for _, s := range m.Symbols {
		if s.Name == "" || !s.IsBoundary() {
			continue
		}
		lens := BoundaryLens{Span: inFile(s, s.Decl.Name)}
		for _, step := range analysis.Crossings(s) {
			lens.Crossings = append(lens.Crossings, step.Location)
		}
		lens.Title = "boundary: " + conversion(s.Signature()) + " · " + crossed(len(lens.Crossings))
		lenses = append(lenses, lens)
	}
	return lenses
}

func conversion(sig *types.Signature) string {
	var from []string
	for _, param := range sig.Members {
		if name := param.Type.String(); !slices.Contains(from, name) {
			from = append(from, name)
		}
	}
	if from == nil {
		return "gives " + sig.Result.String()
	}
	return strings.Join(from, ", ") + " → " + sig.Result.String()
}

func crossed(times int) string {
	switch times {
	case 0:
		return "never crossed"
	case 1:
		return "crossed once"
	}
	return fmt.Sprintf("crossed %d times", times)
}
