package complete

import (
	"slices"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide"
	"touba-ls/server/ide/edit"
)

// typedName completes `keyword name as Type = value`.
func (c *completer) typedName(where site) {
	name, value, found := c.head[1:].cut("=")
	if !found {
		c.nameAndType(name)
	} else if len(name) > 2 {
		c.expression(value, slot{want: c.typeWritten(name[2:]), site: where})
	}
}

func (c *completer) nameAndType(written tokens) {
	if len(written) == 1 {
		c.words("as")
	} else if written.at(1) == "as" {
		c.typeExpression(written[2:])
	}
}

// typeExpression completes a type of which these tokens are written, and reports whether it needs more.
func (c *completer) typeExpression(written tokens) bool {
	switch written.at(-1) {
	case "List", "Optional":
		c.words("of")
	case "", "of":
		c.typeNames()
	default:
		return false
	}
	return true
}

func (c *completer) typeNames() {
	for _, t := range types.Builtins {
		if name := t.String(); c.typeNamed(name) == t {
			c.add(good, Item{Label: name, Kind: Record, meaning: ide.BuiltinTypeMeaning(name)})
		}
	}
	for _, name := range []string{"List", "Optional"} {
		c.add(good, Item{Label: name, Kind: Record, text: name + " of ", meaning: ide.BuiltinTypeMeaning(name)})
	}
	c.names(good, types.OfKind(syntax.KindType, syntax.KindEnum))
}

func (c *cursor) typeNamed(name string) *types.Type {
	if s := c.module.Lookup(name); s != nil && s.Type() != nil {
		return s.Type()
	}
	return types.Builtin(name)
}

// typeWritten returns the type with which the tokens start, or nil.
func (c *cursor) typeWritten(written tokens) *types.Type {
	switch {
	case written.at(1) != "of":
		return c.typeNamed(written.at(0))
	case written[0] == "List":
		return types.ListOf(c.typeWritten(written[2:]))
	}
	return types.OptionalOf(c.typeWritten(written[2:]))
}

// addSpelling offers an item whose text names a type, with the import that this needs.
func (c *completer) addSpelling(r rank, item Item, t *types.Type) {
	if change := new(edit.Change); c.wants(item.Label) && change.ImportType(c.module, t) {
		c.addWith(r, item, change)
	}
}

// field completes `name is Type constraint… default value`.
func (c *completer) field() {
	if len(c.head) == 1 {
		c.words("is", "are")
	}
	if len(c.head) < 2 || c.typeExpression(c.head[2:]) {
		return
	}
	written := c.head[2:]
	t := c.typeWritten(written)
	if _, value, found := written.cut("default"); found {
		c.expression(value, slot{want: t, site: inDefault})
		return
	}
	var constraints []string
	switch {
	case t == types.Text:
		constraints = []string{"format", "length"}
	case t.Is(types.List):
		constraints = []string{"length"}
	case t == types.Int || t == types.Float:
		constraints = []string{"min", "max"}
	}
	switch last := written.at(-1); {
	case last == "format":
		c.strings("digits")
	case last != "." && !slices.Contains(constraints, last):
		c.continuations(slices.DeleteFunc(append(constraints, "default"), func(word string) bool { return slices.Contains(written, word) })...)
	}
}

// strings offers the only string literals that a place takes.
func (c *completer) strings(texts ...string) {
	for _, text := range texts {
		c.add(best, Item{Label: `"` + text + `"`, Kind: Value})
	}
}
