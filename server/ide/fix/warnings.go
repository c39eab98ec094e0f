package fix

import (
	"touba-ls/checker/flow"
	"touba-ls/checker/syntax"
	"touba-ls/server/ide/edit"
)

// nameBoundary moves the making of an instruction into a declaration that gives it.
func (f *fixer) nameBoundary(conversion *flow.Conversion) {
	info := f.symbol.Info()
	if conversion.Record == nil {
		if s, made := f.slotOf(conversion.Value), info.TypeOf(conversion.Value); s != nil && made != nil {
			s.throughNewTool("Check", made, made, route{})
		}
		return
	}
	s, built := f.slotOf(conversion.Record), info.TypeOf(conversion.Record)
	if s == nil || built == nil {
		return
	}
	inputs := f.freeVars(s.value)
	function := declaration{
		kind: syntax.KindFunction, name: edit.FreshDeclaration(f.module, "Build"+typeWord(built)),
		takes: paramsFor(inputs), gives: built, body: []string{"give " + f.textOf(s.value)},
	}
	r := route{steps: []step{{kind: function.kind, name: function.name, gives: built}}, arguments: argumentsFor(inputs)}
	var change edit.Change
	if f.declare(&change, function) && s.reroute(&change, r) {
		f.offer("Move the conversion into a named boundary "+quote(function.name), &change)
	}
}

// gate puts a person before a sensitive tool: at this call, or at all of them.
func (f *fixer) gate(ungated *flow.Ungated) {
	if s := f.slotOf(ungated.Value); s != nil {
		var change edit.Change
		s.precede(&change, s.approval("human.approve", "approval", edit.NamesIn(f.symbol)))
		f.offer("Insert `human.approve` before the call", &change)
	}
	var change edit.Change
	change.AddClause(ungated.Tool, "human.approve")
	f.offerUntried("Put `human.approve` on the tool "+quote(ungated.Tool.Name), &change)
}
