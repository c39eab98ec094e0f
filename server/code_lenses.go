package server

import (
	"go.lsp.dev/protocol"

	"touba-ls/checker/types"
	"touba-ls/server/ide"
)

// showReferences is a command of our editor extensions. It takes a URI, a position and the locations to list.
const showReferences = "touba.showReferences"

// showMap is another. It takes a URI and a position, and draws the boundary map of the entry there.
const showMap = "touba.showMap"

func init() {
	onProjectRequest(protocol.MethodTextDocumentCodeLens, (*server).codeLenses)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.CodeLensProvider = &protocol.CodeLensOptions{}
	})
}

func (s *server) codeLenses(params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	module := s.module(params.TextDocument)
	if module == nil {
		return nil, nil
	}
	return append(s.boundaryLenses(module), s.reachLenses(module)...), nil
}

func (s *server) boundaryLenses(module *types.Module) (lenses []protocol.CodeLens) {
	address, in := s.uriOf(module.Path()), s.positions.in(module.File.Source)
	for _, lens := range ide.BoundaryLenses(s.workspace, module) {
		crossings := make(protocol.LocationSlice, len(lens.Crossings))
		for i, crossing := range lens.Crossings {
			crossings[i] = s.location(crossing)
		}
		name := in.rangeOf(lens.Span)
		lenses = append(lenses, protocol.CodeLens{Range: name, Command: protocol.Command{
			Title: lens.Title, Command: showReferences,
			Arguments: []protocol.LSPAny{encode(address), encode(&name.Start), encode(crossings)},
		}})
	}
	return lenses
}

func (s *server) reachLenses(module *types.Module) (lenses []protocol.CodeLens) {
	address, in := encode(s.uriOf(module.Path())), s.positions.in(module.File.Source)
	for _, lens := range ide.ReachLenses(s.workspace, module) {
		name := in.rangeOf(lens.Span)
		lenses = append(lenses, protocol.CodeLens{Range: name, Command: protocol.Command{
			Title: lens.Title, Command: showMap, Arguments: []protocol.LSPAny{address, encode(&name.Start)},
		}})
	}
	return lenses
}
