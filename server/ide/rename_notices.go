package ide

import (
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// renameNotices tells what a rename leaves behind outside the sources. We edit none
// of that: a manifest is the host's to write, and a handler is not Touba.
func renameNotices(w *project.Workspace, twins []types.Object, name string) (notices []string) {
	for _, twin := range twins {
		switch twin := twin.(type) {
		case *types.Symbol:
			notices = append(notices, declarationNotices(w, twin, name)...)
		case *types.Var:
			notices = append(notices, memberNotices(w, twin, name)...)
		}
	}
	slices.Sort(notices)
	return slices.Compact(notices)
}

func declarationNotices(w *project.Workspace, s *types.Symbol, name string) (notices []string) {
	unit, old := w.UnitOf(s.Module), s.Reference()
	if files := unit.FilesNaming(`"` + old + `"`); len(files) > 0 {
		notices = append(notices, fmt.Sprintf("Update %s by hand: `%s` is now `%s`.",
			fileList(unit, files), old, strings.TrimSuffix(old, s.Name)+name))
	}
	if files := handlerFiles(w, s); len(files) > 0 {
		notices = append(notices, fmt.Sprintf("The handler of `%s` keeps its old name: %s.", name, fileList(unit, files)))
	}
	if types.IsInstruction(s.Type()) && !s.Marked("instruction") && !types.NamedLikeInstruction(name) {
		notices = append(notices, fmt.Sprintf("`%s` no longer counts as an instruction type; to keep its warnings, write `# touba-ls: instruction` above it.", name))
	}
	return notices
}

// memberNotices names the handlers that exchange a parameter, a field or a member by its name.
func memberNotices(w *project.Workspace, v *types.Var, name string) []string {
	if isLocal(v) {
		return nil
	}
	files := handlerFiles(w, v.Owner)
	if v.Owner.Type() != nil {
		for _, found := range appendSymbolOccurrences(nil, v.Owner, v.Owner.Module.Program.Modules()) {
			if found.In.Kind == syntax.KindTool {
				files = append(files, handlerFiles(w, found.In)...)
			}
		}
	}
	if len(files) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Check %s: `%s` is now `%s`.", fileList(w.UnitOf(v.Owner.Module), files), v.Name, name)}
}

// fileList names files from a program's root.
func fileList(unit *project.Unit, paths []string) string {
	const mostNamed = 6
	var names []string
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		names = append(names, source.ShortPath(unit.Root, path))
	}
	if len(names) > mostNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:mostNamed], ", "), len(names)-mostNamed)
	}
	return strings.Join(names, ", ")
}
