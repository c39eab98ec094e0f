package flow

import (
	"slices"
	"strings"
	"unicode"

	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// Effects tells whether a contract marks a tool as an outside write, and whether
// there is a contract for it at all.
type Effects func(tool *types.Symbol) (externalWrite, known bool)

// Traits say what part a callable plays in a flow.
type Traits struct {
	// Source is the capability or the directive that makes a tool a source, or "".
	Source string
	// Sensitive says in the same way what makes a tool sensitive.
	Sensitive       string
	Model, Boundary bool
	// Process is set on a tool that can start a program.
	Process bool
	// Network is set on a tool that reaches outside; EffectKnown, if a contract says what it does there.
	Network, EffectKnown bool
	// Approves is set on a tool with its own `human.approve`.
	Approves bool

	// instructions has a bit for each of the first parameters that is of an instruction type.
	instructions uint64
}

// outsideWrite is the value of Traits.Sensitive for a tool that changes something elsewhere.
const outsideWrite = "outside write"

// Landmark reports whether the callable is a source, a boundary, a model or a sensitive tool.
func (t Traits) Landmark() bool { return t.Boundary || t.Model || t.Source != "" || t.Sensitive != "" }

func (t Traits) role() string {
	switch {
	case t.Boundary:
		return "boundary"
	case t.Model:
		return "model"
	}
	return t.Source
}

func (t Traits) takesInstruction(param int) bool { return t.instructions>>min(param, 63)&1 != 0 }

func traitsOf(s *types.Symbol, effects Effects) Traits {
	sig := s.Signature()
	t := Traits{Boundary: s.IsBoundary(), Model: s.Kind == syntax.KindAgent}
	for i, param := range sig.Members {
		if types.IsInstruction(param.Type.Base()) {
			t.instructions |= 1 << min(i, 63)
		}
	}
	if s.Kind != syntax.KindTool {
		return t
	}
	firstOf := func(capabilities ...string) string {
		if i := slices.IndexFunc(capabilities, sig.Requires); i >= 0 {
			return capabilities[i]
		}
		return ""
	}
	network := firstOf("network", "network_local", "external_api")
	t.Network, t.Process, t.Approves = network != "", sig.Requires("process"), sig.Approves
	t.Model = t.instructions != 0 && !t.Boundary || s.Marked("model")

	var writes bool
	if writes, t.EffectKnown = effects(s); !t.EffectKnown {
		writes = t.Network && startsWithVerbOfChange(s.Name)
	}
	switch t.Sensitive = firstOf("process", "filesystem_write", "memory_write"); {
	case t.Sensitive != "":
	case writes:
		t.Sensitive = outsideWrite
	case s.Marked("sensitive"):
		t.Sensitive = "marked sensitive"
	}
	switch t.Source = firstOf("filesystem_read", "process", "memory_read"); {
	case s.Marked("source") || len(markedParams(s)) > 0:
		t.Source = markedSource
	case s.Marked("internal") && s.Module.Package == nil:
		t.Source = ""
	case t.Source == "" && !t.Model && !writes:
		t.Source = network
	}
	return t
}

const markedSource = "marked as a source"

// markedParams returns the parameters on `takes` lines under a `source` directive.
func markedParams(s *types.Symbol) (params []*syntax.Param) {
	for _, directive := range types.Directives(s.Decl) {
		for takes := range syntax.All[*syntax.Takes](s.Decl.Block) {
			if directive.Word == "source" && directive.Target == takes.Start {
				params = append(params, takes.Params...)
			}
		}
	}
	return params
}

func startsWithVerbOfChange(name string) bool {
	end := strings.IndexFunc(name[1:], func(r rune) bool { return !unicode.IsLower(r) }) + 1
	if end == 0 {
		end = len(name)
	}
	switch name[:end] {
	case "Send", "Post", "Publish", "Pay", "Charge", "Refund", "Transfer", "Issue", "Create", "Update", "Write", "Delete",
		"Add", "Append", "Assign", "Book", "Buy", "Cancel", "Close", "Commit", "Deploy", "Destroy", "Disable", "Drop", "Edit",
		"Enable", "Forward", "Grant", "Insert", "Invite", "Merge", "Modify", "Move", "Notify", "Patch", "Place", "Purchase", "Push",
		"Put", "Register", "Remove", "Rename", "Reply", "Reserve", "Reset", "Revoke", "Save", "Schedule", "Sell", "Set", "Share",
		"Store", "Submit", "Upload", "Upsert", "Withdraw":
		return true
	}
	return false
}

// holds reports whether a type, or any type inside it, passes a test.
func holds(t *types.Type, test func(*types.Type) bool) bool {
	seen := map[*types.Type]bool{}
	var visit func(t *types.Type) bool
	visit = func(t *types.Type) bool {
		if t = t.Base(); t == nil || seen[t] {
			return false
		}
		seen[t] = true
		return test(t) || t.Is(types.Record) && slices.ContainsFunc(t.Members(), func(f *types.Var) bool { return visit(f.Type) })
	}
	return visit(t)
}

func carriesText(t *types.Type) bool {
	return t == types.Text || holds(t, func(inner *types.Type) bool { return inner == types.Text })
}

// wordless reports whether a type plainly has no free text. A record is judged
// only where it matters, so that bodies need not depend on its fields.
func wordless(t *types.Type) bool {
	t = t.Base()
	return t != types.Text && (t.Is(types.Scalar) || t.Is(types.Enum))
}
