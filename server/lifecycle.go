package server

import (
	"slices"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"
)

// phase is the place in the protocol's lifecycle.
type phase uint8

const (
	starting phase = iota
	serving
	shutDown
)

// admit says why a method may not be used now.
func (p phase) admit(method string) error {
	switch initialize := method == protocol.MethodInitialize; {
	case p == starting && !initialize:
		return jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the server has not been initialized")
	case p == serving && initialize:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server is already initialized")
	case p == shutDown:
		return jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has been shut down")
	}
	return nil
}

// headStart is how long loading waits for the editor to open its first file.
const headStart = 30 * time.Millisecond

var offers []func(*server, *protocol.ServerCapabilities)

// offer announces a feature. The client's capabilities are known by then.
func offer(announce func(*server, *protocol.ServerCapabilities)) { offers = append(offers, announce) }

func init() {
	onRequest(protocol.MethodInitialize, (*server).initialize)
	onRequest(protocol.MethodShutdown, (*server).shutdown)
}

func (s *server) initialize(params *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	s.phase = serving
	s.client = withAllSections(params.Capabilities)
	s.positions.utf8 = slices.Contains(s.client.General.PositionEncodings, protocol.PositionEncodingKindUTF8)
	s.positions.neovim = params.ClientInfo.Name == "Neovim"
	s.followProcess(int(orZero(params.ProcessID)))
	s.addInitialFolders(params)
	time.AfterFunc(headStart, func() { s.locked(s.wakeBackground) })

	result := &protocol.InitializeResult{
		Capabilities: protocol.ServerCapabilities{PositionEncoding: s.positions.encoding()},
		ServerInfo:   protocol.ServerInfo{Name: "touba-ls", Version: protocol.NewOptional(s.version)},
	}
	for _, announce := range offers {
		announce(s, &result.Capabilities)
	}
	s.views.methods = refreshMethods(&s.client, &result.Capabilities)
	s.log.Debug("initialized", zap.String("client", params.ClientInfo.Name), zap.Int("folders", len(s.folders)))
	return result, nil
}

func (s *server) shutdown(*noParams) (any, error) {
	s.phase = shutDown
	s.shutdownAsked.Store(true)
	s.background.releaseAll(protocol.ErrRequestCancelled)
	return nil, nil
}

// followProcess stops the server when the process ends. One that cannot be seen
// at the start is left alone: the client may be outside our container.
func (s *server) followProcess(id int) {
	if id <= 0 {
		return
	}
	wait, visible := processWaiter(id)
	if !visible {
		s.log.Debug("the client's process is not visible", zap.Int("id", id))
		return
	}
	go func() {
		wait(s.ctx)
		s.stop()
	}()
}
