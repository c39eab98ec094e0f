package server

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"touba-ls/checker/source"
	"touba-ls/server/ide"
)

func init() {
	onProjectRequest(protocol.MethodTextDocumentReferences, (*server).references)
	onRequest(protocol.MethodTextDocumentDocumentHighlight, (*server).highlights)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.ReferencesProvider = protocol.Boolean(true)
		offered.DocumentHighlightProvider = protocol.Boolean(true)
	})
}

func (s *server) references(params *protocol.ReferenceParams) (protocol.LocationSlice, error) {
	module, offset := s.moduleAt(params.TextDocumentPositionParams)
	if module == nil {
		return protocol.LocationSlice{}, nil
	}
	occurrences := ide.References(s.workspace, module, offset)
	locations := make(protocol.LocationSlice, 0, len(occurrences))
	var (
		file    *source.File
		address uri.URI
		in      *mapper
	)
	for _, found := range occurrences {
		if found.File() != file {
			file = found.File()
			address, in = s.uriOf(file.Path), s.positions.newMapper(file)
		}
		if params.Context.IncludeDeclaration || !found.Declares {
			locations = append(locations, protocol.Location{URI: address, Range: in.rangeOf(found.Span)})
		}
	}
	return locations, nil
}

func (s *server) highlights(at *protocol.TextDocumentPositionParams) (highlights []protocol.DocumentHighlight, _ error) {
	module, offset := s.moduleAt(*at)
	if module == nil {
		return nil, nil
	}
	in := s.positions.in(module.File.Source)
	for _, found := range ide.Highlights(module, offset) {
		kind := protocol.DocumentHighlightKindRead
		if found.Declares {
			kind = protocol.DocumentHighlightKindWrite
		}
		highlights = append(highlights, protocol.DocumentHighlight{Range: in.rangeOf(found.Span), Kind: kind})
	}
	return highlights, nil
}
