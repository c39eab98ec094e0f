package ide

import (
	"strconv"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// ReachLens says what an agent or a strategy can reach, above its name.
type ReachLens struct {
	source.Span
	Title string
}

// ReachLenses returns a lens for each agent and strategy of a module.
func ReachLenses(w *project.Workspace, m *types.Module) (lenses []ReachLens) {
	u := w.UnitOf(m)
	for _, s := range m.Symbols {
		if s.Name != "" && (s.Kind == syntax.KindAgent || s.Kind == syntax.KindStrategy) {
			lenses = append(lenses, ReachLens{inFile(s, s.Decl.Name), reachTitle(u.Tally(s))})
		}
	}
	return lenses
}

func reachTitle(t *project.Tally) string {
	var title strings.Builder

	group := func(label string, g project.Group) {
		if g.Count > 0 {
			title.WriteString(label + strings.Join(g.First, ", "))
		}
		if more := g.Count - len(g.First); more > 0 {
			title.WriteString(" and " + strconv.Itoa(more) + " more")
		}
	}
	title.WriteString("reaches " + diag.Count(t.Tools, "tool"))
	if t.Agents > 0 {
		title.WriteString(" and " + diag.Count(t.Agents, "agent"))
	}
	group(" · sensitive: ", t.Sensitive)
	group(" · source: ", t.Sources)
	group(" · model: ", t.Models)
	group(" · other: ", t.Others)
	return title.String()
}
