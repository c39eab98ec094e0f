package fix

import (
	"cmp"
	"slices"

	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// values writes well-typed expressions for one place, and gathers their imports.
type values struct {
	module *types.Module
	change edit.Change
	// visible holds the locals that are not passed yet, the latest first.
	visible []*types.Var
	// records counts those written, which ends a type that holds itself.
	records int
}

func (f *fixer) valuesAt(offset int) *values {
	return &values{module: f.module, visible: edit.Visible(f.symbol, offset)}
}

// forMembers writes each member with a value, or gives nil if one can have none.
func (v *values) forMembers(members []*types.Var, write func(label, value string) string) []string {
	chosen := make([]string, len(members))
	for i, member := range members {
		chosen[i] = v.take(func(local *types.Var) bool { return local.Name == member.Name && local.Type.Fits(member.Type) })
	}
	for i, member := range members {
		if chosen[i] == "" {
			sameType := func(local *types.Var) bool { return local.Type == member.Type && local.Name[0] != '_' }
			chosen[i] = cmp.Or(v.take(sameType), member.LeastLiteral())
		}
		if chosen[i] == "" {
			chosen[i] = v.neutral(member.Type)
		}
		if chosen[i] == "" {
			return nil
		}
		chosen[i] = write(member.Name, chosen[i])
	}
	return chosen
}

func (v *values) take(fits func(*types.Var) bool) string {
	i := slices.IndexFunc(v.visible, fits)
	if i < 0 {
		return ""
	}
	name := v.visible[i].Name
	v.visible = slices.Delete(v.visible, i, i+1)
	return name
}

// neutral writes the emptiest value of a type, or gives "" if there is none.
func (v *values) neutral(t *types.Type) string {
	switch {
	case t == types.Text:
		return `""`
	case t == types.Int:
		return "0"
	case t == types.Float:
		return "0.0"
	case t == types.Boolean:
		return "false"
	case t == types.Date:
		return `date("1970-01-01")`
	case t.Is(types.List):
		return "[]"
	case t == types.Approval || !v.change.ImportType(v.module, t):
		return ""
	case t.Is(types.Optional):
		return "none(" + t.Elem.String() + ")"
	case t.Is(types.Record):
		return v.neutralRecord(t)
	case len(t.Members()) > 0:
		return t.String() + "." + t.Members()[0].Name
	}
	return ""
}

// neutralRecord takes no local: wrapping one in another type would cross a boundary unseen.
func (v *values) neutralRecord(t *types.Type) string {
	const mostRecords = 32
	if v.records++; v.records > mostRecords {
		return ""
	}
	needed := slices.DeleteFunc(slices.Clone(t.Members()), func(field *types.Var) bool { return field.HasDefault })
	if len(needed) == 0 {
		return edit.Record(t.String(), nil)
	}
	visible := v.visible
	v.visible = nil
	fields := v.forMembers(needed, edit.FieldValue)
	if v.visible = visible; fields == nil {
		return ""
	}
	return edit.Record(t.String(), fields)
}
