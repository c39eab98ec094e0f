package ide

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Move is a file or a folder that is about to get another path.
type Move struct{ From, To string }

// destination returns where a file will be, and false if no move takes it along.
func destination(path string, moves []Move) (string, bool) {
	for _, move := range moves {
		if source.Within(path, move.From) {
			return move.To + path[len(move.From):], true
		}
	}
	return "", false
}

// MoveFiles gives each moved module the name of its new path, in its `module`
// line, its importers and dotted callers. The edits are to the files as they lie now.
func MoveFiles(w *project.Workspace, moves []Move) Renaming {
	var renaming Renaming
	names := map[string]string{}
	occurrences := map[string][]Occurrence{}
	for _, unit := range w.Units() {
		for _, m := range unit.Program.Modules() {
			to, moved := destination(m.Path(), moves)
			if !moved {
				continue
			}
			name, err := movedName(w, unit, m, to)
			if err == nil && name != m.Name {
				found := appendModuleOccurrences(nil, m)
				if err = checkWritable(w, found, m.Name); err == nil {
					names[m.Path()], occurrences[m.Path()] = name, append(occurrences[m.Path()], found...)
					renaming.Notices = append(renaming.Notices, moveNotices(w, m, name)...)
				}
			}
			if err != nil {
				renaming.Notices = append(renaming.Notices, fmt.Sprintf("The module `%s` keeps its name: %v.", m.Name, err))
			}
		}
	}
	for path, found := range occurrences {
		renaming.replace(inOrder(found), names[path])
	}
	for _, edits := range renaming.Edits {
		slices.SortFunc(edits, func(a, b source.Edit) int { return a.Start - b.Start })
	}
	slices.Sort(renaming.Notices)
	renaming.Notices = slices.Compact(renaming.Notices)
	return renaming
}

// movedName returns the name that a module should have at a new path.
func movedName(w *project.Workspace, unit *project.Unit, m *types.Module, to string) (string, error) {
	before, _ := unit.ModuleNameOf(m.Path())
	name, found := unit.ModuleNameOf(to)
	switch {
	// A loose file may have any name, and then its path says nothing.
	case m.Name == "" || !found || !strings.HasSuffix(to, source.Extension) || unit.Loose() && before != m.Name:
		return m.Name, nil
	case w.ReadOnly(m.Path()) || w.ReadOnly(to):
		return "", errors.New("any change under packages/ breaks the project")
	case !syntax.IsModuleName(name):
		return "", fmt.Errorf("`%s` is no module name; use only lowercase letters, digits and `_` in its path", name)
	}
	return name, nil
}

func moveNotices(w *project.Workspace, m *types.Module, name string) (notices []string) {
	unit := w.UnitOf(m)
	if files := unit.FilesNaming(":" + m.Name + "/"); len(files) > 0 {
		notices = append(notices, fmt.Sprintf("Update %s by hand: the module `%s` is now `%s`.", fileList(unit, files), m.Name, name))
	}
	var handlers []string
	for _, s := range m.Symbols {
		handlers = append(handlers, handlerFiles(w, s)...)
	}
	if len(handlers) > 0 {
		notices = append(notices, fmt.Sprintf("The handlers of `%s` stay where they were: %s.", name, fileList(unit, handlers)))
	}
	return notices
}
