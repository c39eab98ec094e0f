package server

import "go.lsp.dev/protocol"

// views are what a client draws from our answers and asks for again only when
// the file itself is edited: inlay hints, semantic tokens and code lenses.
type views struct {
	// methods are the requests to refresh those that both sides support.
	methods              []string
	outdated, refreshing bool
}

func refreshMethods(client *protocol.ClientCapabilities, offered *protocol.ServerCapabilities) (methods []string) {
	if offered.InlayHintProvider != nil && orZero(orZero(client.Workspace.InlayHint).RefreshSupport) {
		methods = append(methods, protocol.MethodWorkspaceInlayHintRefresh)
	}
	if offered.SemanticTokensProvider != nil && orZero(orZero(client.Workspace.SemanticTokens).RefreshSupport) {
		methods = append(methods, protocol.MethodWorkspaceSemanticTokensRefresh)
	}
	if offered.CodeLensProvider != nil && orZero(orZero(client.Workspace.CodeLens).RefreshSupport) {
		methods = append(methods, protocol.MethodWorkspaceCodeLensRefresh)
	}
	return methods
}

// refreshViews tells the client that a change elsewhere may show in an open
// file. Calls made while the client has yet to answer become one.
func (s *server) refreshViews() {
	if len(s.views.methods) == 0 || len(s.buffers) == 0 {
		return
	}
	s.views.outdated = true
	if !s.views.refreshing {
		s.views.refreshing = true
		go s.sendRefreshes()
	}
}

func (s *server) sendRefreshes() {
	for {
		var methods []string
		s.locked(func() {
			if s.views.refreshing = s.views.outdated; s.views.refreshing {
				methods, s.views.outdated = s.views.methods, false
			}
		})
		if methods == nil {
			return
		}
		for _, method := range methods {
			s.ask(method, nil)
		}
	}
}
