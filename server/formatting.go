package server

import (
	"go.lsp.dev/protocol"

	"touba-ls/checker/format"
)

func init() {
	onRequest(protocol.MethodTextDocumentFormatting, (*server).formatting)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.DocumentFormattingProvider = protocol.Boolean(true)
	})
}

func (s *server) formatting(params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	module := s.module(params.TextDocument)
	if module == nil || s.workspace.ReadOnly(module.Path()) {
		return nil, nil
	}
	return s.textEdits(module.File.Source, format.Edits(module.File)), nil
}
