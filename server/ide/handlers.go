package ide

import (
	"path/filepath"
	"slices"
	"strings"

	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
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

// handlerFiles returns those that exist of the files in which a tool's handler may be.
func handlerFiles(w *project.Workspace, tool *types.Symbol) []string {
	unit := w.UnitOf(tool.Module)
	if tool.Kind != syntax.KindTool || unit.Root == "" {
		return nil
	}
	stem := filepath.Join(unit.Root, "handlers", strings.ReplaceAll(tool.Module.Name, ".", "/"), edit.SnakeCase(tool.Name))
	paths := []string{stem + ".handler.mjs", stem + ".handler.py"}
	root, own := unit.Root, unit.Package
	if p := unit.PackageOf(tool.Module.Path()); p != nil {
		root, own = p.Root, p.Config
	}
	if own != nil {
		// A package may point only at its own files.
		if path := own.Handlers[tool.Reference()].Path; filepath.IsLocal(path) && !slices.Contains(paths, filepath.Join(root, path)) {
			paths = append(paths, filepath.Join(root, path))
		}
	}
	return slices.DeleteFunc(paths, func(path string) bool {
		_, err := source.Vet(path, source.MaxFileSize)
		return err != nil
	})
}
