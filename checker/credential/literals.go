package credential

import (
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// Declaration warns of each string in a declaration that holds a credential. The
// spans count from the start of its text, which is where anchor stands.
func Declaration(decl *syntax.Decl, anchor diag.Anchor) (warnings []diag.Diagnostic) {
	if !strings.Contains(decl.Text, `"`) {
		return nil
	}
	judge := func(literal syntax.Node, text string) bool {
		for match := range Find(text) {
			warnings = append(warnings, diag.Diagnostic{
				Location: diag.Location{Anchor: anchor, Span: literal.Range()}, Code: diag.SecretInText, Severity: diag.Warning,
				Message: "this text holds what looks like " + match.Kind,
				Detail:  "A literal goes wherever the source and its compiled form go.",
				Help:    []string{"name the secret with `secrets` on the tool that needs it; if it is real and was committed, replace it"},
			})
			return true
		}
		return false
	}
	var visit func(node syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Literal:
			judge(node, node.Value)
		case *syntax.Template:
			if !judge(node, withPlaceholders(node)) {
				for _, part := range node.Parts {
					if hole, ok := part.(*syntax.Hole); ok {
						syntax.Inspect(hole, visit)
					}
				}
			}
			return false
		}
		return true
	}
	syntax.Inspect(decl, visit)
	return warnings
}

// withPlaceholders returns an f-string's text, with `{}` for each hole.
func withPlaceholders(template *syntax.Template) string {
	var text strings.Builder
	text.Grow(template.Range().End - template.Range().Start)
	for _, part := range template.Parts {
		if run, ok := part.(*syntax.Literal); ok {
			text.WriteString(run.Value)
		} else {
			text.WriteString("{}")
		}
	}
	return text.String()
}
