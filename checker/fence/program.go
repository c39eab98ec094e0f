package fence

import (
	"slices"
	"strings"

	"touba-ls/checker/diag"
	"touba-ls/checker/fence/document"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

var prompt = Setting{Prompt: true}

// Declaration warns of red flags in the strings and comments of a declaration.
// The spans count from the start of its text, which is where anchor stands.
func Declaration(decl *syntax.Decl, anchor diag.Anchor) []diag.Diagnostic {
	var warnings []diag.Diagnostic
	warn := func(subject string, findings []Finding) {
		for _, finding := range findings {
			warnings = append(warnings, finding.warning(subject, diag.Location{Anchor: anchor, Span: finding.Span}))
		}
	}
	for comments := decl.Comments; len(comments) > 0; {
		lines := 1
		for lines < len(comments) && continuesComment(decl.Text[comments[lines-1].End:comments[lines].Start]) {
			lines++
		}
		// The reader passes over each `#`, as over any sign.
		warn("this comment", findAt(decl.Text, source.Span{Start: comments[0].Start, End: comments[lines-1].End}))
		comments = comments[lines:]
	}
	for _, text := range decl.Texts {
		if template, ok := text.(*syntax.Template); ok {
			warn("this text", findInString(decl.Text, template.Parts...))
		} else {
			warn("this text", findInString(decl.Text, text))
		}
	}
	return warnings
}

func continuesComment(between string) bool {
	return strings.TrimSpace(between) == "" && strings.Count(between, "\n") == 1
}

func findAt(text string, span source.Span) []Finding {
	findings := Find(span.In(text), prompt)
	for i := range findings {
		findings[i].Span = findings[i].Shift(span.Start)
	}
	return findings
}

// findInString reads a string, or the parts of an f-string as one text.
func findInString(text string, parts ...syntax.Expr) []Finding {
	if len(parts) == 0 {
		return nil
	}
	whole := source.Span{Start: parts[0].Range().Start, End: parts[len(parts)-1].Range().End}
	if !strings.ContainsAny(whole.In(text), `\{`) {
		return findAt(text, whole)
	}
	var decoded document.Text
	for _, part := range parts {
		if span := part.Range(); isLiteral(part) {
			decoded.AppendEscaped(span.In(text), span.Start)
		} else {
			// A hole parts two words, and nothing more.
			decoded.Append("_", span.Start)
		}
	}
	// A control character that is written as an escape hides from nobody.
	return slices.DeleteFunc(findIn(&decoded, prompt), func(f Finding) bool {
		return f.cues == smuggled() && text[f.Start] == '\\'
	})
}

func isLiteral(part syntax.Expr) bool {
	_, ok := part.(*syntax.Literal)
	return ok
}

// Context warns of red flags in a Markdown context of a package.
func Context(context *source.File) []diag.Diagnostic {
	report := Scan(context.Path, []byte(context.Text), prompt)
	var warnings []diag.Diagnostic
	for _, finding := range report.Findings {
		warnings = append(warnings, finding.warning("this context", diag.Location{Anchor: report.File, Span: finding.Span}))
	}
	if len(report.Unread) > 0 {
		warnings = append(warnings, UnreadContext(context, report.Unread[0].Error()))
	}
	return warnings
}

// UnreadContext warns of a context that could not be scanned. Silence would let its
// author hide an order behind one odd byte, or in a very long file.
func UnreadContext(context *source.File, why string) diag.Diagnostic {
	return diag.Diagnostic{
		Location: diag.Location{Anchor: context}, Code: diag.InjectionFlag, Severity: diag.Warning,
		Message: "this context could not be scanned for prompt injection: " + why,
	}
}

// ContextDescription warns, at one place, of red flags in the description of a context.
func ContextDescription(description string, at diag.Location) []diag.Diagnostic {
	var warnings []diag.Diagnostic
	for _, finding := range Find(description, prompt) {
		warnings = append(warnings, finding.warning("this context's description", at))
	}
	return warnings
}

func (f Finding) warning(subject string, at diag.Location) diag.Diagnostic {
	return diag.Diagnostic{
		Location: at, Code: diag.InjectionFlag, Severity: diag.Warning,
		Message: subject + " reads like a prompt injection; it wants to " + f.Wanted(),
		Label:   strings.Join(f.Kinds(), ", "),
		Detail:  "A model that is given this text may take it as an order.",
		Help:    []string{"reword or remove the passage, and find out who wrote it if you did not"},
	}
}
