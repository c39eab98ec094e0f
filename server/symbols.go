package server

import (
	"go.lsp.dev/protocol"

	"touba-ls/server/ide"
)

func init() {
	onRequest(protocol.MethodTextDocumentDocumentSymbol, (*server).documentSymbols)
	onProjectRequest(protocol.MethodWorkspaceSymbol, (*server).workspaceSymbols)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.DocumentSymbolProvider = protocol.Boolean(true)
		offered.WorkspaceSymbolProvider = protocol.Boolean(true)
	})
}

// symbolKind keeps to the kinds of the first LSP, unless the client lists those that it knows.
func symbolKind(category ide.Category, listed *protocol.ClientSymbolKindOptions) protocol.SymbolKind {
	kinds := [...][2]protocol.SymbolKind{
		ide.RecordName:    {protocol.SymbolKindClass, protocol.SymbolKindStruct},
		ide.EnumName:      {protocol.SymbolKindEnum, protocol.SymbolKindEnum},
		ide.ConstantName:  {protocol.SymbolKindConstant, protocol.SymbolKindConstant},
		ide.MemoryName:    {protocol.SymbolKindVariable, protocol.SymbolKindVariable},
		ide.CallableName:  {protocol.SymbolKindFunction, protocol.SymbolKindFunction},
		ide.AgentName:     {protocol.SymbolKindClass, protocol.SymbolKindClass},
		ide.TriggerName:   {protocol.SymbolKindFunction, protocol.SymbolKindEvent},
		ide.ParameterName: {protocol.SymbolKindVariable, protocol.SymbolKindVariable},
		ide.FieldName:     {protocol.SymbolKindField, protocol.SymbolKindField},
		ide.MemberName:    {protocol.SymbolKindConstant, protocol.SymbolKindEnumMember},
	}
	if orZero(listed).ValueSet == nil {
		return kinds[category][0]
	}
	return kinds[category][1]
}

func (s *server) documentSymbols(params *protocol.DocumentSymbolParams) (protocol.DocumentSymbolResult, error) {
	module := s.module(params.TextDocument)
	if module == nil {
		return protocol.DocumentSymbolSlice{}, nil
	}
	client, in := orZero(s.client.TextDocument.DocumentSymbol), s.positions.in(module.File.Source)
	if orZero(client.HierarchicalDocumentSymbolSupport) {
		return nestedSymbols(ide.Outline(module), in, client.SymbolKind), nil
	}
	flat, address := protocol.SymbolInformationSlice{}, s.uriOf(module.Path())
	add := func(heading ide.Heading, container string) {
		at := protocol.Location{URI: address, Range: in.rangeOf(heading.Span)}
		flat = append(flat, symbolInformation(heading, container, client.SymbolKind, at))
	}
	for _, heading := range ide.Outline(module) {
		add(heading, module.Name)
		for _, child := range heading.Children {
			add(child, heading.Name)
		}
	}
	return flat, nil
}

func nestedSymbols(headings []ide.Heading, in *mapper, kinds *protocol.ClientSymbolKindOptions) protocol.DocumentSymbolSlice {
	symbols := make(protocol.DocumentSymbolSlice, len(headings))
	for i, heading := range headings {
		symbols[i] = protocol.DocumentSymbol{
			Name: heading.Name, Detail: &headings[i].Detail, Kind: symbolKind(heading.Category, kinds),
			SelectionRange: in.rangeOf(heading.NameSpan), Range: in.rangeOf(heading.Span),
		}
		if heading.Children != nil {
			symbols[i].Children = nestedSymbols(heading.Children, in, kinds)
		}
	}
	return symbols
}

func symbolInformation(heading ide.Heading, container string, kinds *protocol.ClientSymbolKindOptions, at protocol.Location) protocol.SymbolInformation {
	return protocol.SymbolInformation{
		BaseSymbolInformation: protocol.BaseSymbolInformation{
			Name: heading.Name, Kind: symbolKind(heading.Category, kinds), ContainerName: &container,
		},
		Location: at,
	}
}

func (s *server) workspaceSymbols(params *protocol.WorkspaceSymbolParams) (protocol.SymbolInformationSlice, error) {
	found, kinds := protocol.SymbolInformationSlice{}, orZero(s.client.Workspace.Symbol).SymbolKind
	for _, symbol := range ide.Search(s.workspace, params.Query) {
		found = append(found, symbolInformation(ide.HeadingOf(symbol), symbol.Module.Name, kinds, s.location(symbol.Location())))
	}
	return found, nil
}
