package complete

import (
	"slices"

	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
	"touba-ls/server/ide"
)

// Signature is what the call around the cursor takes.
type Signature struct {
	// Label is ASCII, and Inputs are its parts that show one input each.
	Label  string
	Inputs []source.Span
	// Active is the index of the input that is being written or comes next, or -1.
	Active int
	Doc    ide.Doc
}

// SignatureAt returns the signature of the call, `parallel`, trigger, `show`,
// `ask` or approval on whose first line or in whose block an offset is.
func SignatureAt(m *types.Module, offset int) (Signature, bool) {
	c := cursorAt(m, offset)
	if len(c.owners) == 0 {
		return Signature{}, false
	}
	owner := c.owner()
	r, found := c.receiverOf(owner)
	if block, above := syntax.BlockOf(owner), len(c.above(owner)); !found && above < len(block) && c.onLine(block[above]) {
		owner = block[above]
		r, found = c.receiverOf(owner)
	}
	if !found {
		return Signature{}, false
	}
	sig := Signature{Label: r.name, Active: c.activeInput(r, owner)}
	separator := " takes "
	for _, in := range r.inputs {
		start := len(sig.Label) + len(separator)
		sig.Label += separator + in.label + " as " + in.typeName
		sig.Inputs, separator = append(sig.Inputs, source.Span{Start: start, End: len(sig.Label)}), ", "
	}
	if r.callee == nil {
		if sig.Active >= 0 {
			sig.Doc.Prose = []string{r.inputs[sig.Active].meaning}
		}
		return sig, true
	}
	declared := r.callee.Signature()
	if declared.HasGives() {
		sig.Label += " gives " + declared.Result.String()
	}
	sig.Doc.Prose = []string{declared.Description, declared.Responsibility}
	return sig, true
}

func (c *cursor) activeInput(r receiver, owner syntax.Node) int {
	line, _ := scan(c.text[c.lineStart : c.at+len(c.rest)])
	if i := r.index(line.at(1)); line.at(0) == "with" && i >= 0 {
		return i
	}
	if len(line) > 1 && line[0] != "with" && !c.onLine(owner) {
		return -1
	}
	missing := func(in input) bool { return !c.given(owner, "with "+in.label) }
	typed := func(in input) bool { return missing(in) && matchOf(in.label, line.at(1)) <= prefixMatch }
	if i := slices.IndexFunc(r.inputs, typed); i >= 0 && line.at(0) == "with" {
		return i
	}
	return slices.IndexFunc(r.inputs, missing)
}
