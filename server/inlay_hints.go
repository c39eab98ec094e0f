package server

import (
	"go.lsp.dev/protocol"

	"touba-ls/server/ide"
)

func init() {
	onRequest(protocol.MethodTextDocumentInlayHint, (*server).inlayHints)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.InlayHintProvider = protocol.Boolean(true)
	})
}

func (s *server) inlayHints(params *protocol.InlayHintParams) ([]protocol.InlayHint, error) {
	module := s.module(params.TextDocument)
	if module == nil {
		return nil, nil
	}
	in := s.positions.in(module.File.Source)
	found := ide.Hints(s.workspace, module, in.spanOf(params.Range))
	hints := make([]protocol.InlayHint, len(found))
	for i, hint := range found {
		hints[i] = protocol.InlayHint{Position: in.position(hint.Offset), Label: protocol.String(hint.Label), Kind: protocol.InlayHintKindType}
	}
	return hints, nil
}
