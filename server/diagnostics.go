package server

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"touba-ls/checker/diag"
	"touba-ls/checker/source"
)

// diagnostic converts one diagnostic, as far as the client can show it.
func (s *server) diagnostic(d *diag.Diagnostic) protocol.Diagnostic {
	file, span := d.Resolve()
	converted := protocol.Diagnostic{
		Range:    s.positions.in(file).rangeOf(span),
		Severity: protocol.DiagnosticSeverity(d.Severity),
		Code:     protocol.String(d.Code),
		Source:   protocol.NewOptional("touba-ls"),
		Message:  protocol.String(fullMessage(d)),
	}
	support := orZero(s.client.TextDocument.PublishDiagnostics)
	if strings.HasPrefix(string(d.Code), "Unused") && slices.Contains(support.TagSupport.ValueSet, protocol.DiagnosticTagUnnecessary) {
		converted.Tags = protocol.NewDiagnosticTags(protocol.DiagnosticTagUnnecessary)
	}
	if !orZero(support.RelatedInformation) {
		return converted
	}
	for _, note := range slices.Concat(d.Path, d.Related) {
		converted.RelatedInformation = append(converted.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: s.location(note.Location),
			Message:  source.Printable(note.Message),
		})
	}
	return converted
}

// fullMessage has the command line's words. Its first line stands alone.
func fullMessage(d *diag.Diagnostic) string {
	message := source.Printable(d.Message)
	if d.Detail != "" {
		message += "\n" + source.Printable(d.Detail)
	}
	for _, help := range d.Help {
		message += "\nhelp: " + source.Printable(help)
	}
	return message
}
