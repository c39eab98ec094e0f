package types

import (
	"maps"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

// scope holds the visible locals, innermost last.
type scope struct {
	stack []scoped
	// visible maps a name to its position in stack, plus one.
	visible map[string]int
}

type scoped struct {
	*Var
	// hides is what visible held for the name before.
	hides int
	// needed is set once the name is read, and from the start if the language demands a name.
	needed bool
}

func (s *scope) push(v *Var, needed bool) {
	s.stack = append(s.stack, scoped{v, s.visible[v.Name], needed})
	s.visible[v.Name] = len(s.stack)
}

// leave ends the locals that came after the stack had this depth.
func (c *checker) leave(depth int) {
	for _, local := range slices.Backward(c.stack[depth:]) {
		if local.hides == 0 {
			delete(c.visible, local.Name)
		} else {
			c.visible[local.Name] = local.hides
		}
		if !local.needed && local.hides == 0 && !strings.HasPrefix(local.Name, "_") {
			c.remark(diag.Hint, diag.UnusedLocal, local.Ident, "`%s` is never read", local.Name).Cause = local.Var
		}
	}
	c.stack = c.stack[:depth]
}

// introduce makes a name visible from here on, hiding any other of that spelling.
func (c *checker) introduce(kind VarKind, name syntax.Ident, t *Type, within source.Span) *Var {
	if name.Missing() {
		return nil
	}
	v := &Var{Ident: name, Kind: kind, Owner: c.symbol, Type: t, Scope: within}
	c.info.Locals = append(c.info.Locals, v)
	c.refer(name, v)
	c.push(v, true)
	return v
}

// declare introduces a name that must be new.
func (c *checker) declare(kind VarKind, name syntax.Ident, t *Type, within source.Span) *Var {
	if position := c.visible[name.Name]; position > 0 {
		earlier := &c.stack[position-1]
		earlier.needed = true
		code := diag.DuplicateResultBinding
		if kind == Binding || kind == Payload {
			code = diag.DuplicateLocalBinding
		}
		d := c.errorf(code, name, "`%s` already has a value, and a name cannot be given another; choose a new name", name.Name)
		d.Related = []diag.Note{note(earlier.Location(), "`%s` gets its value here", name.Name)}
		if earlier.Type != t {
			t = nil // A later use may mean either.
		}
	}
	return c.introduce(kind, name, t, within)
}

// declareOptional declares a name that the author could do without, and so should read.
func (c *checker) declareOptional(kind VarKind, name syntax.Ident, t *Type, within source.Span) {
	if c.declare(kind, name, t, within) != nil {
		c.stack[len(c.stack)-1].needed = false
	}
}

// local types a lowercase name. Touba's code for an unknown one depends on where it stands.
func (c *checker) local(name *syntax.Name, unknown diag.Code) *Type {
	if position := c.visible[name.Name]; position > 0 {
		local := &c.stack[position-1]
		local.needed = true
		c.info.facts[name.ID()].local = local.Var
		c.refer(name.Ident, local.Var)
		return local.Type
	}
	if c.alreadySaid("", name.Name, name) {
		return nil
	}
	const unheardOf = "there is no value named `%s` here"
	if c.faults > mostAdvised {
		c.errorf(unknown, name, unheardOf, name.Name)
		return nil
	}
	for _, ended := range slices.Backward(c.info.Locals) {
		if ended.Name == name.Name {
			d := c.errorf(unknown, name, "`%s` is not visible here: a name ends with the block that introduces it", name.Name)
			d.Related = []diag.Note{note(ended.Location(), "`%s` is introduced here", name.Name)}
			return nil
		}
	}
	d := c.errorf(unknown, name, unheardOf, name.Name)
	if nearest := suggest(d, name.Name, maps.Keys(c.visible)); nearest != "" {
		c.stack[c.visible[nearest]-1].needed = true
	} else {
		d.Help = []string{"a value gets its name from `takes`, from `bind`, or from the `into` of an earlier call"}
	}
	return nil
}
