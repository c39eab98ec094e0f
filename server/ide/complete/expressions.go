package complete

import (
	"slices"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// site is where an expression stands. Outside a body, Touba takes only a few forms.
type site uint8

const (
	inBody site = iota
	inDefine
	inDefault
	inTrigger
)

// slot is what a place asks of its value.
type slot struct {
	// want is the expected type. Without one, kind may say which sort is needed.
	want *types.Type
	kind types.TypeKind
	site site
	// name is the label that the value gets, and then a keyword that must follow it.
	name, then string
}

func (s slot) takes(t *types.Type) bool {
	if s.want != nil {
		return t != nil && t.Fits(s.want)
	}
	return t.Is(s.kind)
}

// bracket is the innermost one that is still open, or the expression as a whole.
type bracket struct {
	sign   string
	before tokens
	inside tokens
	// outer is the place of the value that the bracket is a part of.
	outer slot
}

// expression completes a value of which these tokens are written.
func (c *completer) expression(written tokens, place slot) {
	if written.at(-1) == "." {
		c.members(written[:len(written)-1], c.slotAfter(c.innermost(written, place)))
		return
	}
	b := c.innermost(written, place)
	item, last := b.lastItem(), written.at(-1)
	switch {
	case b.sign == "(" && b.before.at(-1) == "none":
		c.typeExpression(b.inside)
	case b.sign == "{" && len(item) == 0:
		c.fieldLabels(b)
	case b.sign == "{" && len(item) == 1:
		c.words("as")
	case last == "record":
		c.recordNames(c.slotAfter(b))
	case b.sign == "[" && last == "for":
	case b.sign == "[" && item.at(-2) == "for":
		c.words("in")
	case startsOperand(written):
		c.values(c.slotAfter(b))
	case place.site != inBody:
	case b.sign == "[" && slices.Contains(item, "for"):
		c.continuations("if", "and", "or")
	case b.sign == "[":
		c.continuations("for", "and", "or")
	case b.sign == "" && place.then != "":
		c.words(place.then)
	default:
		c.continuations("and", "or")
	}
}

func startsOperand(written tokens) bool {
	switch last := written.at(-1); last {
	case ")", "]", "}", stringToken:
		return false
	case "", holeToken, "and", "or", "not", "as", "in", "if", "copy":
		return written.at(-2) != "."
	default:
		return !syntax.IsWordByte(last[0])
	}
}

// nesting says how a token changes the depth of brackets.
func nesting(token string) int {
	switch token {
	case "(", "[", "{", holeToken:
		return 1
	case ")", "]", "}":
		return -1
	}
	return 0
}

func (c *completer) innermost(written tokens, place slot) bracket {
	var open []int
	for i, token := range written {
		if step := nesting(token); step > 0 {
			open = append(open, i)
		} else if step < 0 && len(open) > 0 {
			open = open[:len(open)-1]
		}
	}
	b, start := bracket{outer: place}, 0
	for _, i := range open {
		b.inside = written[start:i]
		b, start = bracket{sign: written[i], before: b.inside, outer: c.slotAfter(b)}, i+1
	}
	b.inside = written[start:]
	return b
}

// items splits the inside at its own commas.
func (b bracket) items() []tokens {
	var items []tokens
	depth, start := 0, 0
	for i, token := range b.inside {
		if depth += nesting(token); depth == 0 && token == "," {
			items, start = append(items, b.inside[start:i]), i+1
		}
	}
	return append(items, b.inside[start:])
}

func (b bracket) lastItem() tokens {
	items := b.items()
	return items[len(items)-1]
}

// slotAfter returns the place of the operand that is being written at the end of a bracket.
func (c *completer) slotAfter(b bracket) slot {
	item := b.lastItem()
	place := c.slotInside(b, item)
	// The start of the operand may be written already.
	for item.at(-1) == "." && len(item) > 1 {
		item = item[:len(item)-2]
	}
	if last := item.at(-1); last == "record" || syntax.BuiltinArity(last) > 0 {
		item = item[:len(item)-1]
	}
	switch item.at(-1) {
	case "and", "or", "not", "if":
		return slot{want: types.Boolean}
	case "++":
		return slot{want: types.Text}
	case "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%":
		return slot{want: c.typeOfPath(item[:len(item)-1].path())}
	case "in":
		return slot{kind: types.List}
	case "copy":
		return slot{kind: types.Record}
	}
	return place
}

func (c *completer) slotInside(b bracket, item tokens) slot {
	inner := slot{site: b.outer.site}
	switch word := b.before.at(-1); {
	case b.sign == holeToken:
		inner.want = types.Text
	case b.sign == "[":
		inner.want = b.outer.want.ElemOf(types.List)
	case b.sign == "{":
		inner.name = item.at(0)
		for _, field := range c.recordBefore(b).Members() {
			if field.Name == inner.name {
				inner.want = field.Type
			}
		}
	case word == "text":
	case word == "some":
		inner.want = b.outer.want.ElemOf(types.Optional)
	case word == "date" || word == "join" && len(b.items()) > 1:
		inner.want = types.Text
	case word == "join":
		inner.want = types.ListOf(types.Text)
	case word == "sum":
		inner.kind = types.List
	case word == "sort" || word == "concat":
		inner.want, inner.kind = b.outer.want, types.List
	default:
		return b.outer
	}
	return inner
}

// recordBefore returns the type whose fields go in the braces of `record` or `copy`.
func (c *completer) recordBefore(b bracket) *types.Type {
	t := c.typeOfPath(b.before.path())
	if b.before.at(-2) == "record" {
		t = c.typeNamed(b.before.at(-1))
	}
	if !t.Is(types.Record) {
		return nil
	}
	return t
}

// typeOfPath returns the type of a local or a constant, or of a field or a member under one.
func (c *completer) typeOfPath(names tokens) *types.Type { return c.typeOfNames(names, true) }

func (c *completer) typeOfNames(names tokens, lookAhead bool) (t *types.Type) {
	if s := c.module.Lookup(names.at(0)); s != nil && s.Kind == syntax.KindEnum {
		return s.Type()
	} else if s != nil && s.Kind == syntax.KindDefine {
		t = s.Signature().Result
	}
	for depth, name := range names {
		members := t.Members()
		if depth == 0 {
			members = c.visible()
		}
		if i := slices.IndexFunc(members, func(v *types.Var) bool { return v.Name == name }); i >= 0 {
			t = members[i].Type
		} else if depth > 0 {
			return nil
		} else if t == nil && lookAhead {
			t = c.typeOfItemAhead(name)
		}
	}
	return t
}

// typeOfItemAhead reads `for name in …` after the cursor. Just after a dot the tree lacks it, as `for` passes for the field.
func (c *completer) typeOfItemAhead(name string) *types.Type {
	after, _ := scan(c.rest)
	for ; len(after) > 3; after = after[1:] {
		if after[0] == "for" && after[1] == name && after[2] == "in" {
			end := 4
			for end+1 < len(after) && after[end] == "." {
				end += 2
			}
			return c.typeOfNames(after[3:end].path(), false).ElemOf(types.List)
		}
	}
	return nil
}

// members offers what may follow the dot after these tokens.
func (c *completer) members(before tokens, place slot) {
	names := before.path()
	t := c.typeOfPath(names)
	if nesting(names.at(0)) < 0 {
		t = c.typeBeforeDot()
	}
	if t.Is(types.Enum) && (len(names) != 1 || c.typeNamed(names[0]) != t) {
		return // A value of an enum has no members.
	}
	for _, member := range t.Members() {
		c.add(place.rankOf(member), varItem(member.Name, member))
	}
}

// typeBeforeDot asks the checker about an operand that is more than names.
func (c *completer) typeBeforeDot() *types.Type {
	for _, node := range slices.Backward(c.symbol.Decl.PathTo(c.at - len(c.typed))) {
		if selection, ok := node.(*syntax.Select); ok {
			return c.symbol.Info().TypeOf(selection.X)
		}
	}
	return nil
}

// fieldLabels offers the fields that the braces do not give, before the cursor or after it.
func (c *completer) fieldLabels(b bracket) {
	after, _ := scan(c.rest[len(syntax.FirstWord(c.rest)):])
	depth := 0
	if end := slices.IndexFunc(after, func(token string) bool { depth += nesting(token); return depth < 0 }); end >= 0 {
		after = after[:end]
	}
	given := bracket{inside: slices.Concat(b.inside, after)}.items()
	for _, field := range c.recordBefore(b).Members() {
		if slices.ContainsFunc(given, func(item tokens) bool { return item.at(0) == field.Name }) {
			continue
		}
		item, r := varItem(field.Name, field), best
		if after.at(0) != "as" {
			item.text = field.Name + " as "
		}
		if field.HasDefault {
			r = good
		}
		c.add(r, item)
	}
}
