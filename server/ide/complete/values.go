package complete

import (
	"strings"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide/edit"
)

// rankOf puts first what fits the place, and of that what has its name.
func (s slot) rankOf(v *types.Var) rank {
	switch {
	case !s.takes(v.Type):
		return plain
	case v.Name == s.name:
		return best
	}
	return good
}

// values offers what may start an operand.
func (c *completer) values(place slot) {
	if place.site == inBody {
		c.localValues(place)
	}
	if place.site == inBody || place.site == inTrigger {
		c.constants(place)
	}
	if place.site == inTrigger && c.given(c.symbol.Decl, "on request") {
		c.add(good, Item{Label: "payload", Kind: Local, text: "payload.", meaning: "The body of the request."})
	}
	c.literals(place)
	if place.site == inBody {
		c.builtins(place)
	}
}

// localValues offers the locals, and those of their fields that fit.
func (c *completer) localValues(place slot) {
	for _, local := range c.visible() {
		c.add(place.rankOf(local), varItem(local.Name, local))
	}
	for _, local := range c.visible() {
		if !local.Type.Is(types.Record) {
			continue
		}
		for _, field := range local.Type.Members() {
			if place.takes(field.Type) {
				c.add(place.rankOf(field), varItem(local.Name+"."+field.Name, field))
			}
		}
	}
}

func (c *completer) constants(place slot) {
	fits := func(s *types.Symbol) bool { return s.Kind == syntax.KindDefine && place.takes(s.Signature().Result) }
	for _, s := range c.named(fits) {
		c.add(good, c.symbolItem(s))
	}
	if place.site == inTrigger && place.want != nil {
		return
	}
	c.names(plain, func(s *types.Symbol) bool {
		if s.Kind == syntax.KindEnum {
			return place.site == inBody
		}
		return s.Kind == syntax.KindDefine && (!fits(s) || c.nameIsFree(s.Name))
	})
}

// literals offers the ways to write a value of the expected type, as far as the site takes them.
func (c *completer) literals(place slot) {
	want, body := place.want, place.site == inBody
	switch {
	case want.Is(types.Enum) && (body || place.site == inDefine):
		for _, member := range want.Members() {
			c.addSpelling(good, varItem(want.String()+"."+member.Name, member), want)
		}
	case want.Is(types.Record) && body && want.Symbol != nil:
		item := c.symbolItem(want.Symbol)
		item.Label, item.text = "record "+want.String(), recordText(want)
		c.addSpelling(good, item, want)
	case want.Is(types.Optional) && (body || place.site == inDefault):
		c.addSpelling(good, Item{Label: "none(" + want.Elem.String() + ")", Kind: Value}, want)
	case want.Is(types.List) && (body || place.site == inDefault):
		c.add(good, Item{Label: "[]", Kind: Value})
	case want == types.Date && !body && place.site != inTrigger:
		c.add(good, Item{Label: "date", Kind: Keyword, text: builtinForm("date")})
	case want == types.Boolean:
		c.words("true", "false")
	}
}

// builtins offers the words that start a value, first those whose result could fit.
func (c *completer) builtins(place slot) {
	for _, word := range syntax.OperandWords() {
		item, r := Item{Label: word, Kind: Keyword}, distant
		isBoolean := word == "true" || word == "false"
		switch {
		case isBoolean && place.want == types.Boolean:
			continue
		case word == "some" && place.want.Is(types.Optional), word == "date" && place.want == types.Date,
			word == "text" && place.want == types.Text, word == "not" && place.want == types.Boolean:
			r = good
		}
		if !isBoolean && !strings.HasPrefix(c.rest[len(syntax.FirstWord(c.rest)):], "(") {
			item.text = builtinForm(word)
		}
		c.add(r, item)
	}
}

// recordNames completes what follows `record`.
func (c *completer) recordNames(place slot) {
	offer := func(r rank, s *types.Symbol) {
		item := c.symbolItem(s)
		if !strings.HasPrefix(strings.TrimLeft(c.rest[len(syntax.FirstWord(c.rest)):], " "), "{") {
			item.text = strings.TrimPrefix(recordText(s.Type()), "record ")
		}
		c.addSpelling(r, item, s.Type())
	}
	if place.want.Is(types.Record) && place.want.Symbol != nil {
		offer(best, place.want.Symbol)
	}
	others := func(s *types.Symbol) bool { return s.Kind == syntax.KindType && s.Type() != place.want }
	for _, s := range c.named(others) {
		offer(plain, s)
	}
	for _, s := range c.unnamed(others) {
		offer(distant, s)
	}
}

// recordText proposes no values: moving one into another type may cross a boundary, which is the author's choice.
func recordText(t *types.Type) string {
	var fields []string
	for _, field := range t.Members() {
		if !field.HasDefault {
			fields = append(fields, edit.FieldValue(field.Name, hole("")))
		}
	}
	return edit.Record(t.String(), fields)
}
