package server

import (
	"go.lsp.dev/protocol"

	"touba-ls/checker/diag"
	"touba-ls/checker/types"
	"touba-ls/server/ide"
)

func init() {
	onRequest(protocol.MethodTextDocumentDefinition, jumpTo(ide.Definition))
	onRequest(protocol.MethodTextDocumentTypeDefinition, jumpTo(ide.TypeDefinition))
	onRequest(protocol.MethodTextDocumentImplementation, (*server).implementation)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.DefinitionProvider = protocol.Boolean(true)
		offered.TypeDefinitionProvider = protocol.Boolean(true)
		offered.ImplementationProvider = protocol.Boolean(true)
	})
}

func jumpTo(find func(*types.Module, int) (diag.Location, bool)) func(*server, *protocol.TextDocumentPositionParams) (protocol.LocationSlice, error) {
	return func(s *server, at *protocol.TextDocumentPositionParams) (protocol.LocationSlice, error) {
		if module, offset := s.moduleAt(*at); module != nil {
			if place, found := find(module, offset); found {
				return protocol.LocationSlice{s.location(place)}, nil
			}
		}
		return protocol.LocationSlice{}, nil
	}
}

func (s *server) implementation(at *protocol.TextDocumentPositionParams) (protocol.LocationSlice, error) {
	handlers := protocol.LocationSlice{}
	if module, offset := s.moduleAt(*at); module != nil {
		for _, path := range ide.Implementations(s.workspace, module, offset) {
			handlers = append(handlers, protocol.Location{URI: s.uriOf(path)})
		}
	}
	return handlers, nil
}
