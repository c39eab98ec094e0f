package flow

import (
	"fmt"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

type oversightKind uint8

const (
	uncheckedCall oversightKind = iota
	fallbackMismatch
	promptDisplayed
)

// oversight is a mistake within one body that the compiler lets through.
type oversight struct {
	kind   oversightKind
	at     syntax.Node
	callee *types.Symbol
}

func (e *evaluator) checkBareCall(s *syntax.Call) {
	callee := e.callee(s.Callee)
	if len(s.Block) > 0 || callee == nil || e.decl.Damage != syntax.Intact {
		return
	}
	if target := callee.symbol; target.Kind != syntax.KindAgent && target.Kind != syntax.KindStrategy && len(target.Signature().Members) > 0 {
		e.oversights = append(e.oversights, oversight{uncheckedCall, s, target})
	}
}

func (e *evaluator) checkFallback(step *syntax.Fallback, target *types.Symbol) {
	e.oversights = append(e.oversights, oversight{fallbackMismatch, step, target})
}

func (e *evaluator) checkShown(message syntax.Expr, v *value) {
	o := oversight{kind: promptDisplayed, at: message}
	if v.isPrompt() {
		e.oversights = append(e.oversights, o)
	} else {
		e.addSink(shownText, sink{span: message.Range(), strands: v.all(), oversight: new(o)})
	}
}

// stands compares a fallback's type only now, since a body is kept when that changes.
func (o oversight) stands(in *types.Symbol) bool {
	return o.kind != fallbackMismatch || !o.callee.Signature().Result.Fits(in.Signature().Result)
}

func (o oversight) warning(in *types.Symbol) diag.Diagnostic {
	d := diag.Diagnostic{Location: in.At(o.at), Severity: diag.Warning}
	if o.callee != nil {
		d.Related = []diag.Note{{Location: o.callee.Location(), Message: fmt.Sprintf("`%s` is declared here", o.callee.Name)}}
	}
	switch o.kind {
	case uncheckedCall:
		d.Code, d.Cause = diag.UncheckedCall, &types.MissingMembers{Node: o.at, Members: o.callee.Signature().Members}
		d.Message = fmt.Sprintf("`%s` has parameters, but this call passes none, and the compiler checks nothing on a bare call", o.callee.Name)
		d.Help = []string{"add a `with` line for each parameter"}
	case fallbackMismatch:
		d.Code = diag.FallbackTypeMismatch
		got, want := types.Contrast(o.callee.Signature().Result, in.Signature().Result)
		d.Message = fmt.Sprintf("the fallback `%s` gives %s, but `%s` gives %s; the compiler does not compare them",
			o.callee.Name, got, in.Name, want)
		d.Help = []string{"fall back to something that gives " + want}
	case promptDisplayed:
		d.Code, d.Message = diag.PromptDisplayed, "this shows the text of an instruction to the user"
		d.Detail = "Whoever reads it learns how the model is steered, and so how to talk around it."
	}
	return d
}
