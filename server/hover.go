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

// markup renders a doc in the first of the client's formats that we know, or else as plain text.
func markup(doc ide.Doc, formats []protocol.MarkupKind) *protocol.MarkupContent {
	if i := slices.Index(formats, protocol.MarkupKindMarkdown); i >= 0 && !slices.Contains(formats[:i], protocol.MarkupKindPlainText) {
		return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: doc.Markdown()}
	}
	return &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: doc.Plain()}
}

// documentation is nil for an empty doc, and a bare string for a client that names no format.
func documentation(doc ide.Doc, formats []protocol.MarkupKind) protocol.InlayHintTooltip {
	content := markup(doc, formats)
	switch {
	case content.Value == "":
		return nil
	case len(formats) == 0:
		return protocol.String(content.Value)
	}
	return content
}
