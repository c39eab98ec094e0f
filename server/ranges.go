package server

import (
	"go.lsp.dev/protocol"

	"touba-ls/server/ide"
)

func init() {
	onRequest(protocol.MethodTextDocumentFoldingRange, (*server).foldingRanges)
	onRequest(protocol.MethodTextDocumentSelectionRange, (*server).selectionRanges)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.FoldingRangeProvider = protocol.Boolean(true)
		offered.SelectionRangeProvider = protocol.Boolean(true)
	})
}

func (s *server) foldingRanges(params *protocol.FoldingRangeParams) ([]protocol.FoldingRange, error) {
	module := s.module(params.TextDocument)
	if module == nil {
		return nil, nil
	}
	kinds := [...]protocol.FoldingRangeKind{ide.FoldComments: protocol.FoldingRangeKindComment, ide.FoldImports: protocol.FoldingRangeKindImports}
	folds, in := ide.Folds(module), s.positions.in(module.File.Source)
	ranges := make([]protocol.FoldingRange, len(folds))
	for i, fold := range folds {
		lines := in.rangeOf(fold.Span)
		ranges[i] = protocol.FoldingRange{StartLine: lines.Start.Line, EndLine: lines.End.Line, Kind: kinds[fold.Kind]}
	}
	return ranges, nil
}

func (s *server) selectionRanges(params *protocol.SelectionRangeParams) ([]*protocol.SelectionRange, error) {
	module := s.module(params.TextDocument)
	if module == nil {
		return nil, nil
	}
	in := s.positions.in(module.File.Source)
	innermost := make([]*protocol.SelectionRange, len(params.Positions))
	for i, position := range params.Positions {
		for _, span := range ide.Selections(module, in.offsetOf(position)) {
			innermost[i] = &protocol.SelectionRange{Range: in.rangeOf(span), Parent: innermost[i]}
		}
	}
	return innermost, nil
}
