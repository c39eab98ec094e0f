package server

import (
	"maps"
	"slices"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// commands are those of workspace/executeCommand. A file adds its own in init.
var commands = map[string]func(s *server, arguments []protocol.LSPAny) (any, error){}

func init() {
	onRequest(protocol.MethodWorkspaceExecuteCommand, (*server).executeCommand)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.ExecuteCommandProvider.Commands = slices.Sorted(maps.Keys(commands))
	})
}

func (s *server) executeCommand(params *protocol.ExecuteCommandParams) (any, error) {
	run := commands[params.Command]
	if run == nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "touba-ls has no command %q", params.Command)
	}
	return run(s, params.Arguments)
}
