package ide

import (
	"errors"
	"fmt"
	"path/filepath"

	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Renaming is the edits that change a name, and what the user must change by hand.
type Renaming struct {
	Edits   map[*source.File][]source.Edit
	Notices []string
}

func (r *Renaming) replace(occurrences []Occurrence, name string) {
	if r.Edits == nil {
		r.Edits = map[*source.File][]source.Edit{}
	}
	for _, found := range occurrences {
		r.Edits[found.File()] = append(r.Edits[found.File()], source.Edit{Span: found.Span, Text: name})
	}
}

// PrepareRename returns the span of the name at an offset, which is empty if there
// is none, or the reason why that name cannot be changed.
func PrepareRename(w *project.Workspace, m *types.Module, offset int) (source.Span, error) {
	object, span := objectAt(m, offset)
	if object == nil {
		return source.Span{}, whyNoObject(m, offset)
	}
	owner, name := ownerOf(object), span.In(m.File.Source.Text)
	switch {
	case owner == nil:
		return span, fmt.Errorf("`%s` is a field of the built-in type Approval", name)
	case owner.Kind == syntax.KindInvalid:
		return span, fmt.Errorf("the declaration of `%s` has a syntax error (%s); mend that first", name, placeOf(owner, owner.Decl))
	case w.ReadOnly(owner.Module.Path()):
		return span, fmt.Errorf("`%s` is declared in an installed package, and any edit under packages/ would break the project", name)
	}
	return span, nil
}

func whyNoObject(m *types.Module, offset int) error {
	if named, _ := moduleNamedAt(m, offset); named != nil {
		return errors.New("a module is named after its path; rename or move its file, and its `module` line and its importers will follow")
	}
	if s, at := m.SymbolAt(offset); s != nil {
		if t, _, ok := innermost[*syntax.Type](s.Decl.PathTo(at)); ok && t.Name.Touches(at) && BuiltinTypeMeaning(t.Name.Name) != "" {
			return fmt.Errorf("`%s` is a built-in type", t.Name.Name)
		}
	}
	return nil
}

// Rename changes the name at an offset wherever it means the same. It refuses,
// with the reason, if any name would bind differently or a use could be missed.
func Rename(w *project.Workspace, m *types.Module, offset int, name string) (Renaming, error) {
	span, err := PrepareRename(w, m, offset)
	old := span.In(m.File.Source.Text)
	if err != nil || old == "" || old == name {
		return Renaming{}, err
	}
	object, _ := objectAt(m, offset)
	if err := checkShape(object, name); err != nil {
		return Renaming{}, err
	}
	twins := twinsOf(w, object)
	for _, twin := range twins {
		if err := checkBindings(twin, name); err != nil {
			return Renaming{}, err
		}
	}
	occurrences := occurrencesOf(w, object)
	if err := checkWritable(w, occurrences, old); err != nil {
		return Renaming{}, err
	}
	renaming := Renaming{Notices: renameNotices(w, twins, name)}
	renaming.replace(occurrences, name)
	return renaming, nil
}

func checkShape(object types.Object, name string) error {
	shown := source.Printable(name)
	if _, ok := object.(*types.Symbol); ok {
		switch {
		case !syntax.IsUpperName(name):
			return fmt.Errorf("`%s` cannot name a declaration: start with a capital from A to Z, and go on with ASCII letters, digits and `_`", shown)
		case BuiltinTypeMeaning(name) != "":
			return fmt.Errorf("`%s` is the name of a built-in type, which a declaration must not hide; choose another name", name)
		}
		return nil
	}
	v := object.(*types.Var)
	switch {
	case !syntax.IsLowerName(name):
		return fmt.Errorf("`%s` cannot name a value or a member: start with a letter from a to z or `_`, and go on with ASCII letters, digits and `_`", shown)
	case inBody(v) && !syntax.Readable(name):
		return fmt.Errorf("`%s` is a keyword where a value starts, so Touba could not read this name back", name)
	}
	return nil
}

// inBody reports whether statements can read v by its bare name.
func inBody(v *types.Var) bool {
	return isLocal(v) || v.Kind == types.Parameter && v.Owner.Kind != syntax.KindTool && v.Owner.Kind != syntax.KindAgent
}

func checkWritable(w *project.Workspace, occurrences []Occurrence, name string) error {
	var checked *types.Module
	for _, found := range occurrences {
		if m := found.In.Module; m != checked && w.ReadOnly(m.Path()) {
			return fmt.Errorf("an installed package uses `%s` (%s), and any edit under packages/ would break the project",
				name, filepath.Base(m.Path()))
		}
		checked = found.In.Module
	}
	return nil
}

// placeOf names the line of a node, for a message.
func placeOf(s *types.Symbol, node syntax.Node) string {
	file := s.Module.File.Source
	return fmt.Sprintf("%s:%d", source.Printable(filepath.Base(file.Path)), file.LineOf(inFile(s, node).Start)+1)
}
