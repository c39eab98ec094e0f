package server

import (
	"go.lsp.dev/protocol"

	"touba-ls/checker/types"
	"touba-ls/server/ide"
)

func init() {
	onRequest(protocol.MethodTextDocumentPrepareCallHierarchy, (*server).prepareCallHierarchy)
	onProjectRequest(protocol.MethodCallHierarchyIncomingCalls, (*server).incomingCalls)
	onRequest(protocol.MethodCallHierarchyOutgoingCalls, (*server).outgoingCalls)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.CallHierarchyProvider = protocol.Boolean(true)
	})
}

func (s *server) prepareCallHierarchy(at *protocol.TextDocumentPositionParams) ([]protocol.CallHierarchyItem, error) {
	if module, offset := s.moduleAt(*at); module != nil {
		if callable := ide.CallableAt(module, offset); callable != nil {
			return []protocol.CallHierarchyItem{s.hierarchyItem(callable)}, nil
		}
	}
	return nil, nil
}

func (s *server) incomingCalls(params *protocol.CallHierarchyIncomingCallsParams) (calls []protocol.CallHierarchyIncomingCall, _ error) {
	if callee := s.hierarchySymbol(params.Item); callee != nil {
		for _, edge := range ide.Incoming(s.workspace, callee) {
			calls = append(calls, protocol.CallHierarchyIncomingCall{From: s.hierarchyItem(edge.Caller), FromRanges: s.callSites(edge)})
		}
	}
	return calls, nil
}

func (s *server) outgoingCalls(params *protocol.CallHierarchyOutgoingCallsParams) (calls []protocol.CallHierarchyOutgoingCall, _ error) {
	if caller := s.hierarchySymbol(params.Item); caller != nil {
		for _, edge := range ide.Outgoing(caller) {
			calls = append(calls, protocol.CallHierarchyOutgoingCall{To: s.hierarchyItem(edge.Callee), FromRanges: s.callSites(edge)})
		}
	}
	return calls, nil
}

// hierarchySymbol goes by the item's name, since edits may have moved its range.
func (s *server) hierarchySymbol(item protocol.CallHierarchyItem) *types.Symbol {
	if module := s.module(protocol.TextDocumentIdentifier{URI: item.URI}); module != nil {
		return module.Declared(item.Name)
	}
	return nil
}

func (s *server) hierarchyItem(symbol *types.Symbol) protocol.CallHierarchyItem {
	heading, in := ide.HeadingOf(symbol), s.positions.in(symbol.Module.File.Source)
	return protocol.CallHierarchyItem{
		Name: heading.Name, Detail: new(symbol.Kind.String() + " in " + symbol.Module.Name),
		Kind: symbolKind(heading.Category, orZero(s.client.TextDocument.DocumentSymbol).SymbolKind),
		URI:  s.uriOf(symbol.Module.Path()), Range: in.rangeOf(heading.Span), SelectionRange: in.rangeOf(heading.NameSpan),
	}
}

func (s *server) callSites(edge ide.Calls) []protocol.Range {
	in := s.positions.in(edge.Caller.Module.File.Source)
	sites := make([]protocol.Range, len(edge.Sites))
	for i, site := range edge.Sites {
		sites[i] = in.rangeOf(site)
	}
	return sites
}
