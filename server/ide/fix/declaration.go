package fix

import (
	"cmp"
	"slices"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// declaration is a new tool, skill or function.
type declaration struct {
	kind              syntax.Kind
	name, description string
	takes             []param
	gives             *types.Type
	// givesNew names a type that the same change declares, in the place of gives.
	givesNew string
	// callees are what the body calls, and clauses what it needs besides.
	callees       []*types.Symbol
	clauses, body []string
}

type param struct {
	name string
	typ  *types.Type
}

func paramsFor(vars []*types.Var) []param {
	params := make([]param, len(vars))
	for i, v := range vars {
		params[i] = param{v.Name, v.Type}
	}
	return params
}

// argumentsFor passes each local under its own name.
func argumentsFor(vars []*types.Var) []string {
	lines := make([]string, len(vars))
	for i, v := range vars {
		lines[i] = edit.With(v.Name, v.Name)
	}
	return lines
}

// declare puts a declaration above the one that needs it, with the imports of all
// that it names, and reports whether those are legal.
func (f *fixer) declare(change *edit.Change, d declaration) bool {
	var lines, scopes []string
	if d.description != "" {
		lines = append(lines, `description "`+d.description+`"`)
	}
	legal := d.givesNew != "" || change.ImportType(f.module, d.gives)
	for _, p := range d.takes {
		lines, legal = append(lines, "takes "+p.name+" as "+p.typ.String()), legal && change.ImportType(f.module, p.typ)
	}
	lines = append(append(lines, "gives "+cmp.Or(d.givesNew, d.gives.String())), d.clauses...)
	for _, callee := range d.callees {
		if legal = legal && change.Import(f.module, callee); callee.Kind != syntax.KindFunction {
			lines = appendNew(lines, "uses "+callee.Name)
		}
		for _, access := range directAccesses(callee) {
			scopes, legal = appendNew(scopes, edit.ScopeLine(access)), legal && change.Import(f.module, access.Memory)
		}
	}
	if lines = append(lines, scopes...); d.body != nil {
		lines = append(lines, edit.Block("do", d.body...))
	}
	change.DeclareBefore(f.symbol, edit.Block(d.kind.String()+" "+d.name, lines...))
	return legal
}

// giveNewRecord declares a record for d to give.
func (f *fixer) giveNewRecord(change *edit.Change, d *declaration, fields []param) {
	d.givesNew = edit.FreshDeclaration(f.module, d.name+"Result")
	f.declareRecord(change, d.givesNew, fields)
}

// declareRecord makes a field Text if its type is unknown or cannot be named.
func (f *fixer) declareRecord(change *edit.Change, name string, fields []param) {
	lines := make([]string, len(fields))
	for i, field := range fields {
		if !change.ImportType(f.module, field.typ) {
			field.typ = types.Text
		}
		lines[i] = field.name + " is " + field.typ.String()
	}
	change.DeclareBefore(f.symbol, edit.Block("type "+name, lines...))
}

// directAccesses returns the scopes that a body needs to call target.
func directAccesses(target *types.Symbol) []types.Access {
	if target.Kind != syntax.KindTool {
		return nil
	}
	return target.Signature().Memories
}

// handOver has the symbol use a new skill, which takes over the calls in a span,
// and drops the `uses` and scopes that only those calls needed.
func (f *fixer) handOver(change *edit.Change, skill declaration, moved source.Span) {
	var staying []*types.Symbol
	for _, name := range f.symbol.Decl.Mentions {
		if target := f.module.Lookup(name.Name); target != nil && name.Role == syntax.AsCallee && !moved.Covers(name.Span) {
			staying = append(staying, target)
		}
	}
	listed := false
	for _, use := range f.symbol.Signature().Uses {
		switch {
		case !slices.Contains(skill.callees, use.Target) || slices.Contains(staying, use.Target):
		case listed:
			change.RemoveLines(f.symbol, use)
		default:
			change.Replace(f.symbol, use, skill.name)
			listed = true
		}
	}
	if !listed {
		change.AddClause(f.symbol, "uses "+skill.name)
	}
	for _, scope := range f.symbol.Signature().Memories {
		needs := func(callee *types.Symbol) bool {
			return callee.Kind == syntax.KindTool && callee.Signature().Holds(scope)
		}
		if slices.ContainsFunc(skill.callees, needs) && !slices.ContainsFunc(staying, needs) {
			change.RemoveLines(f.symbol, scope)
		}
	}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
