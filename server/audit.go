package server

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"go.lsp.dev/protocol"

	"touba-ls/checker/audit"
	"touba-ls/checker/diag"
	"touba-ls/checker/types"
)

func init() { onProjectRequest("touba/audit", (*server).audit) }

type auditParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
	// Position may be left out, and is then the start of the document.
	Position protocol.Position `json:"position"`
}

// audit returns an audit.Report on the document's program: its project or, for a
// loose file, the file with what it imports.
func (s *server) audit(params *auditParams) (jsontext.Value, error) {
	var report audit.Report
	m, offset := s.moduleAt(protocol.TextDocumentPositionParams{TextDocument: params.TextDocument, Position: params.Position})
	if m != nil {
		u, modules := s.workspace.UnitOf(m), m.Program.Modules()
		if u.Loose() {
			modules = slices.DeleteFunc(slices.Clone(modules), func(other *types.Module) bool { return other != m && !m.DependsOn(other) })
		}
		report.Programs = append(report.Programs, audit.Of(u, modules, ""))
		if entry := audit.EntryAt(audit.Entries(u, modules), m, offset); entry != nil {
			report.Selected = entry.Reference()
		}
	}
	locations := json.MarshalToFunc(func(to *jsontext.Encoder, at diag.Location) error {
		return json.MarshalEncode(to, s.location(at))
	})
	return json.Marshal(report, jsontext.AllowInvalidUTF8(true), json.WithMarshalers(locations))
}
