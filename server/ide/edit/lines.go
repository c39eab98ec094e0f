package edit

import (
	"strings"

	"touba-ls/checker/source"
	"touba-ls/checker/types"
)

// Step is one level of indentation.
const Step = "    "

// LeadStart returns where the comment lines directly above a line start, or else
// the line itself. They may be directives, which nothing may part from their line.
func LeadStart(text string, offset int) int {
	start := source.LineStart(text, offset)
	for start > 0 && text[start-1] == '\n' {
		above := source.LineStart(text, start-1)
		if !strings.HasPrefix(strings.TrimLeft(text[above:start], " \t"), "#") {
			break
		}
		start = above
	}
	return start
}

// IndentAt returns the indentation of the line that holds offset.
func IndentAt(text string, offset int) string {
	line := text[source.LineStart(text, offset):]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// Indent puts indent before each line that is not blank.
func Indent(lines, indent string) string {
	var result strings.Builder
	for line := range strings.Lines(lines) {
		if strings.TrimSpace(line) != "" {
			result.WriteString(indent)
		}
		result.WriteString(line)
	}
	return result.String()
}

// Block writes a header over its items, each of which may have several lines.
func Block(header string, items ...string) string {
	for _, item := range items {
		header += "\n" + Indent(item, Step)
	}
	return header
}

// With writes an argument's line.
func With(label, value string) string { return "with " + label + " as " + value }

// FieldValue writes one field of a record.
func FieldValue(label, value string) string { return label + " as " + value }

// Record writes a record with these fields.
func Record(name string, fields []string) string {
	if len(fields) == 0 {
		return "record " + name + " {}"
	}
	return "record " + name + " { " + strings.Join(fields, ", ") + " }"
}

// Call writes a call that passes value for each parameter. It has no `into` if into is empty.
func Call(callee *types.Symbol, value func(param *types.Var) string, into string) string {
	var items []string
	for _, param := range callee.Signature().Members {
		items = append(items, With(param.Name, value(param)))
	}
	if into != "" {
		items = append(items, "into "+into)
	}
	return Block(callee.Name, items...)
}
