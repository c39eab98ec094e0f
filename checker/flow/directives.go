package flow

import (
	"fmt"
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
	"touba-ls/checker/types"
)

// DirectiveWords are the words that may follow `# touba-ls:`.
var DirectiveWords = []string{"allow", "instruction", "source", "internal", "model", "sensitive"}

// Allowable lists the warnings that `allow` can silence.
var Allowable = []diag.Code{
	diag.UnnamedBoundary, diag.UngatedEffect, diag.ExposedAgent, diag.UncheckedCall, diag.FallbackTypeMismatch,
	diag.SecretInText, diag.PromptDisplayed, diag.InjectionFlag, diag.AgentCapabilityDescriptionRequired,
	diag.ManifestBindingMissing, diag.ManifestGrantMissing, diag.ManifestSecretMissing, diag.ManifestMemoryAccessMissing,
	diag.ManifestAgentSecretScopeMissing, diag.ManifestAgentSecretScopeSecretMissing,
}

// Allowed is a warning that a directive silences.
type Allowed struct {
	diag.Diagnostic
	Reason string
}

// ApplyDirectives takes the warnings that are allowed out of a module's
// diagnostics, and adds one for each directive that is invalid. An `allow` that silences
// nothing is left alone if obscured says that an error may be hiding its warning.
func ApplyDirectives(m *types.Module, all []diag.Diagnostic, obscured func() bool) (kept []diag.Diagnostic, allowed []Allowed) {
	if m.Package != nil {
		return all, nil
	}
	for _, s := range m.Symbols {
		if len(s.Decl.Comments) == 0 {
			continue
		}
		// The innermost directive comes last, and gets the warning.
		for _, directive := range slices.Backward(types.Directives(s.Decl)) {
			problem := ""
			if directive.Word == "allow" {
				all, allowed, problem = allow(s, directive, all, allowed, obscured)
			} else {
				problem = markProblem(s.Decl, directive)
			}
			if problem != "" && s.Decl.Damage == syntax.Intact {
				all = append(all,
					diag.Diagnostic{Location: s.At(directive), Code: diag.InvalidDirective, Severity: diag.Warning, Message: problem})
			}
		}
	}
	return all, allowed
}

func allow(
	s *types.Symbol, directive types.Directive, all []diag.Diagnostic, allowed []Allowed, obscured func() bool,
) ([]diag.Diagnostic, []Allowed, string) {
	words := append(strings.Fields(directive.Argument), "", "")
	code := diag.Code(words[0])
	_, reason, _ := strings.Cut(directive.Argument, "because")
	reason = strings.TrimSpace(reason)
	scope, placed := scopeAt(s.Decl, directive.Target)
	switch {
	case !slices.Contains(Allowable, code):
		var codes []string
		for _, known := range Allowable {
			codes = append(codes, string(known))
		}
		advice := diag.DidYouMean(diag.Nearest(words[0], slices.Values(codes)))
		return all, allowed, "`allow` must be followed by the code of a warning, and never silences an error" + advice
	case words[1] != "because" || reason == "":
		return all, allowed, fmt.Sprintf("this directive needs its reason: `allow %s because …`", code)
	case !placed:
		return all, allowed, "this directive silences nothing: it must be on a line of its own, directly above a declaration or a statement"
	}
	before := len(allowed)
	all = slices.DeleteFunc(all, func(d diag.Diagnostic) bool {
		silenced := d.Code == code && d.Severity == diag.Warning && d.Anchor == s && scope.Touches(d.Span.Start)
		if silenced {
			allowed = append(allowed, Allowed{d, reason})
		}
		return silenced
	})
	// A manifest is not in every clone, so its warnings come and go.
	if len(allowed) == before && !strings.HasPrefix(words[0], "Manifest") && !obscured() {
		return all, allowed, fmt.Sprintf("this directive silences nothing: there is no %s below it; remove it", code)
	}
	return all, allowed, ""
}

// scopeAt returns the declaration or the line that starts at an offset. It takes in
// the comments around it, since a comment can have a warning too.
func scopeAt(decl *syntax.Decl, offset int) (scope source.Span, ok bool) {
	if offset == decl.Start && decl.Kind != syntax.KindBlank {
		return source.Span{End: len(decl.Text)}, true
	}
	syntax.Inspect(decl, func(n syntax.Node) bool {
		if span := n.Range(); !ok && span.Start == offset {
			scope, ok = span, true
		}
		return !ok && n.Range().Touches(offset)
	})
	for _, comment := range slices.Backward(decl.Comments) {
		if ok && comment.End <= scope.Start && strings.TrimSpace(decl.Text[comment.End:scope.Start]) == "" {
			scope.Start = comment.Start
		}
		if ok && comment.Start >= scope.End && strings.Trim(decl.Text[scope.End:comment.Start], " ") == "" {
			scope.End = comment.End
		}
	}
	return scope, ok
}

// markProblem says what is wrong with a directive other than `allow`, or gives "".
func markProblem(decl *syntax.Decl, directive types.Directive) string {
	above := func(kind syntax.Kind) bool { return decl.Kind == kind && directive.Target == decl.Start }
	placed, place := above(syntax.KindTool), "a tool"
	switch directive.Word {
	case "instruction":
		placed, place = above(syntax.KindType), "a `type`"
	case "source":
		place = "a tool or a `takes` line"
		for takes := range syntax.All[*syntax.Takes](decl.Block) {
			placed = placed || takes.Start == directive.Target
		}
	case "internal", "model", "sensitive":
	default:
		return "this is not a directive of touba-ls" + diag.DidYouMean(diag.Nearest(directive.Word, slices.Values(DirectiveWords)))
	}
	if !placed {
		return fmt.Sprintf("`%s` has no effect here: it must be on a line of its own, directly above %s", directive.Word, place)
	}
	return ""
}
