package credential

import (
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/syntax"
)

// Declaration warns of each string in a declaration that holds a credential. The
// spans count from the start of its text, which is where anchor stands.
func Declaration(decl *syntax.Decl, anchor diag.Anchor) (warnings []diag.Diagnostic) {
	for _, literal := range decl.Texts {
		var text string
		switch literal := literal.(type) {
		case *syntax.Literal:
			text = literal.Value
		case *syntax.Template:
			text = withPlaceholders(literal)
		}
		for match := range Find(text) {
			warnings = append(warnings, diag.Diagnostic{
				Location: diag.Location{Anchor: anchor, Span: literal.Range()}, Code: diag.SecretInText, Severity: diag.Warning,
				Message: "this text holds what looks like " + match.Kind,
				Detail:  "A literal goes wherever the source and its compiled form go.",
				Help:    []string{"name the secret with `secrets` on the tool that needs it; if it is real and was committed, replace it"},
			})
			break
		}
	}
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
