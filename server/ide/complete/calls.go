package complete

import (
	"slices"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide"
	"touba-ls/server/ide/edit"
)

// mayCall reports whether the declaration could call target, given the clauses and imports.
func (c *completer) mayCall(target *types.Symbol) bool {
	switch {
	case !target.Kind.Callable() || c.symbol.Kind == syntax.KindFunction:
		return target.Kind == syntax.KindFunction
	case target.Kind == syntax.KindAgent:
		return target.Signature().Admits(c.symbol)
	}
	return target.Kind != syntax.KindStrategy || target.Signature().HasGives()
}

// callees offers what may be called, first that which is on a `uses` line.
func (c *completer) callees(keep filter, text func(callee *types.Symbol) string) {
	offer := func(r rank, callees []*types.Symbol) {
		for _, callee := range callees {
			if change := new(edit.Change); change.AllowCall(c.symbol, callee) {
				item := c.symbolItem(callee)
				item.text, item.endsLine = text(callee), true
				c.addWith(r, item, change)
			}
		}
	}
	var used []*types.Symbol
	for _, use := range c.symbol.Signature().Uses {
		if !slices.Contains(used, use.Target) {
			used = append(used, use.Target)
		}
	}
	offer(best, c.bestOf(slices.Values(used), mostNamed, keep))
	offer(plain, c.named(func(s *types.Symbol) bool { return keep(s) && !slices.Contains(used, s) }))
	offer(distant, c.unnamed(keep))
}

func (c *completer) callText(callee *types.Symbol) string {
	into := ""
	if callee.Signature().HasGives() {
		into = hole(c.resultName(callee, false))
	}
	return edit.Call(callee, c.proposal, into)
}

func (c *completer) parallelText(callee *types.Symbol) string {
	item := c.freshName("item")
	lines := []string{"each " + hole(item) + " in " + hole("")}
	for i, param := range callee.Signature().Members {
		value := c.proposal(param)
		if i == 0 {
			value = hole(item)
		}
		lines = append(lines, edit.With(param.Name, value))
	}
	lines = append(lines, "max_concurrency "+hole("4"), "max_items "+hole("100"), "into "+hole(c.resultName(callee, true)))
	return edit.Block(callee.Name, lines...)
}

// proposal returns a hole with the local that has a member's name and type, or else the only one of its type.
func (c *completer) proposal(member *types.Var) string {
	name, count := "", 0
	for _, local := range c.visible() {
		if local.Type != nil && local.Type == member.Type {
			if name, count = local.Name, count+1; name == member.Name {
				return hole(name)
			}
		}
	}
	if count != 1 {
		name = ""
	}
	return hole(name)
}

func (c *completer) resultName(callee *types.Symbol, parallel bool) string {
	result, fallback := callee.Signature().Result, "result"
	if parallel {
		result, fallback = types.ListOf(result), "results"
	}
	if base := result.Base(); base != nil && base.Symbol != nil {
		return c.freshName(edit.NameFor(result), fallback)
	}
	return c.freshName(fallback)
}

// freshName leaves the name free for the next item, since only one is chosen.
func (c *completer) freshName(stems ...string) string {
	if c.taken == nil {
		c.taken = edit.NamesIn(c.symbol)
	}
	name := c.taken.Fresh(stems...)
	delete(c.taken, name)
	return name
}

// receiver is what takes the `with` lines of a block.
type receiver struct {
	name   string
	inputs []input
	// callee is nil for `show`, `ask` and an approval.
	callee   *types.Symbol
	parallel bool
}

type input struct {
	label, typeName, meaning string
	// param is nil for a label that the language defines.
	param *types.Var
}

func (c *cursor) receiverOf(owner syntax.Node) (receiver, bool) {
	switch owner := owner.(type) {
	case *syntax.Interaction:
		return fixedReceiver(owner.Keyword, types.InteractionLabel(owner)), true
	case *syntax.Approval:
		if c.symbol.Kind == syntax.KindTool {
			return fixedReceiver(owner.Keyword, types.ApprovalLabels[1:]...), true
		}
		return fixedReceiver(owner.Keyword, types.ApprovalLabels...), true
	}
	name := syntax.ReceiverOf(owner).Name
	callee := c.module.Lookup(name)
	if callee == nil || !callee.Kind.Callable() {
		return receiver{}, false
	}
	r := receiver{name: name, callee: callee}
	_, r.parallel = owner.(*syntax.Parallel)
	for _, param := range callee.Signature().Members {
		r.inputs = append(r.inputs, input{label: param.Name, typeName: param.Type.String(), param: param})
	}
	return r, true
}

func fixedReceiver(keyword syntax.Ident, labels ...string) receiver {
	r := receiver{name: keyword.Name}
	for _, label := range labels {
		typeName, meaning := ide.LabelMeaning(label)
		r.inputs = append(r.inputs, input{label: label, typeName: typeName, meaning: meaning})
	}
	return r
}

// index returns the place of a label among the inputs, or -1.
func (r receiver) index(label string) int {
	return slices.IndexFunc(r.inputs, func(in input) bool { return in.label == label })
}

// labels offers those that have no line yet, each after prefix.
func (c *completer) labels(prefix string) {
	r, known := c.receiverOf(c.owner())
	if !known && prefix != "" {
		c.keyword("with")
	}
	for _, in := range r.inputs {
		if !c.given(c.owner(), "with "+in.label) {
			item := Item{Label: prefix + in.label, Kind: Label, Detail: in.typeName, meaning: in.meaning, endsLine: true}
			if item.text = item.Label + " as "; in.param != nil {
				item.object = in.param
			}
			c.add(best, item)
		}
	}
}

// argument completes what follows `with`.
func (c *completer) argument(rest tokens) {
	switch {
	case len(rest) == 0:
		c.labels("")
	case len(rest) == 1:
		c.words("as")
	case rest[1] == "as":
		c.argumentValue(rest[0], rest[2:])
	}
}

func (c *completer) argumentValue(label string, value tokens) {
	place := slot{name: label}
	if c.symbol.Kind == syntax.KindTrigger {
		place.site = inTrigger
	}
	r, _ := c.receiverOf(c.owner())
	_, inApproval := c.owner().(*syntax.Approval)
	switch i := r.index(label); {
	case i < 0:
	case r.inputs[i].param != nil:
		place.want = r.inputs[i].param.Type
	case inApproval && (r.inputs[i].typeName == types.Text.String() || c.symbol.Kind == syntax.KindTool):
		// An approval's policy is made of literals.
		if label == "distinct_from" && len(value) == 0 {
			c.strings(types.Distinctions...)
		}
		return
	default:
		place.want = types.Builtin(r.inputs[i].typeName)
	}
	c.expression(value, place)
}
