package complete

import (
	"slices"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide"
)

// clause completes what follows the keyword of a declaration's clause.
func (c *completer) clause(keyword string, rest tokens) {
	sig := c.symbol.Signature()
	switch keyword {
	case "takes":
		for slices.Contains(rest, ",") {
			_, rest, _ = rest.cut(",")
		}
		c.nameAndType(rest)
	case "gives":
		c.typeExpression(rest)
	case "uses":
		if c.symbol.Kind == syntax.KindTool {
			if rest.at(0) == "memory" {
				c.memoryAccess(rest[1:])
			}
		} else if len(rest) == 0 {
			c.names(good, c.mayUse)
		}
	case "memory":
		c.memoryAccess(rest)
	case "requires":
		for _, word := range types.Capabilities {
			if (len(rest) == 0 || rest.at(-1) == ",") && (!sig.Requires(word) || word == c.typed+syntax.FirstWord(c.rest)) {
				c.add(good, Item{Label: word, Kind: Value, meaning: ide.CapabilityMeaning(word)})
			}
		}
	case "callable_by":
		c.caller()
	case "runs":
		if len(rest) == 0 {
			c.words(syntax.KindStrategy.String())
		} else if len(rest) == 1 {
			c.names(good, types.OfKind(syntax.KindStrategy))
		}
	case "on":
		c.event(rest)
	}
}

// mayUse reports whether a `uses` line for target would be legal, and of some use.
func (c *completer) mayUse(target *types.Symbol) bool {
	useful := c.symbol.NeedsUses(target) || c.symbol.Kind == syntax.KindAgent && target.Kind.Callable()
	return useful && target != c.symbol && !c.given(c.symbol.Decl, "uses "+target.Name) &&
		(target.Kind != syntax.KindAgent || target.Signature().Admits(c.symbol))
}

func (c *completer) memoryAccess(rest tokens) {
	if len(rest) == 0 {
		c.names(good, types.OfKind(syntax.KindMemory))
	}
	for _, mode := range types.AccessModes {
		if len(rest) == 1 && (mode == c.typed || !c.symbol.Signature().Holds(types.Access{Memory: c.module.Lookup(rest[0]), Mode: mode})) {
			c.words(mode)
		}
	}
}

func (c *completer) event(rest tokens) {
	inTrigger := c.symbol.Kind == syntax.KindTrigger
	switch {
	case inTrigger && len(rest) == 0:
		c.words(types.EventKinds...)
	case len(rest) != 1:
	case inTrigger && rest[0] == "request":
		for _, method := range types.RequestMethods {
			c.add(good, Item{Label: method, Kind: Keyword, text: method + ` "/‹›"`, endsLine: true})
		}
	case rest[0] == "failure":
		c.words(syntax.FailureFamilies()...)
	}
}

// caller completes `callable_by kind path.Name`. A caller in another module goes
// by its dotted name: it imports the agent, so an import of it would close a cycle.
func (c *completer) caller() {
	if c.typePath(); len(c.head) == 1 {
		c.words(types.CallerKinds...)
	}
	if len(c.head) != 2 || !slices.Contains(types.CallerKinds, c.head[1]) {
		return
	}
	kind := syntax.KindOf(c.head[1])
	keep := func(s *types.Symbol) bool {
		return s.Kind == kind && s.Name != "" && s != c.symbol && (s.Name == c.typed || !c.symbol.Signature().Admits(s))
	}
	for _, s := range c.named(keep) {
		c.add(good, c.symbolItem(s))
	}
	for s := range c.elsewhere {
		if len(c.list.Items) > MostItems {
			break
		}
		if !keep(s) || c.module.Lookup(s.Name) == s {
			continue
		}
		if dotted := s.Module.Name + "." + s.Name; c.wants(dotted) {
			item := c.symbolItem(s)
			item.Label, item.From = dotted, ""
			c.add(plain, item)
		}
	}
}
