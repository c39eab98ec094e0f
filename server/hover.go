package server

import (
	"slices"

	"go.lsp.dev/protocol"

	"touba-ls/server/ide"
)

func init() {
	onRequest(protocol.MethodTextDocumentHover, (*server).hover)
	offer(func(_ *server, offered *protocol.ServerCapabilities) { offered.HoverProvider = protocol.Boolean(true) })
}

func (s *server) hover(params *protocol.HoverParams) (*protocol.Hover, error) {
	module, offset := s.moduleAt(params.TextDocumentPositionParams)
	if module == nil {
		return nil, nil
	}
	doc, span := ide.Hover(s.workspace, module, offset)
	if span.Start == span.End {
		return nil, nil
	}
	return &protocol.Hover{
		Contents: markup(doc, orZero(s.client.TextDocument.Hover).ContentFormat),
		Range:    new(s.positions.in(module.File.Source).rangeOf(span)),
	}, nil
}

// markup renders a doc as Markdown if that is among the formats that the client shows.
func markup(doc ide.Doc, formats []protocol.MarkupKind) *protocol.MarkupContent {
	if slices.Contains(formats, protocol.MarkupKindMarkdown) {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: doc.Markdown()}
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: doc.Plain()}
}
