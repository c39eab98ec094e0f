package ide

import (
	"touba-ls/checker/project"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// Implementations returns the paths of the handlers of the tool named at an offset.
func Implementations(w *project.Workspace, m *types.Module, offset int) []string {
	object, _ := objectAt(m, offset)
	if tool, ok := object.(*types.Symbol); ok {
		return handlerFiles(w, tool)
	}
	return nil
}

func handlerFiles(w *project.Workspace, tool *types.Symbol) []string {
	return w.UnitOf(tool.Module).Handlers(tool, edit.SnakeCase(tool.Name))
}
