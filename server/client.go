package server

import (
	"bytes"
	"cmp"
	"sync/atomic"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"

	"touba-ls/checker/source"
)

// orZero reads what a client may have left out, as in
// orZero(orZero(s.client.Workspace.WorkspaceEdit).DocumentChanges).
func orZero[T any](optional *T) (value T) {
	if optional != nil {
		value = *optional
	}
	return value
}

// withAllSections fills in the top level of capabilities, so that it is never nil.
func withAllSections(client protocol.ClientCapabilities) protocol.ClientCapabilities {
	client.General = new(orZero(client.General))
	client.TextDocument = new(orZero(client.TextDocument))
	client.Window = new(orZero(client.Window))
	client.Workspace = new(orZero(client.Workspace))
	return client
}

// encode panics on failure, which only a mistake in one of our types can cause.
func encode(value any) []byte {
	buffer := cmp.Or(scratch.Swap(nil), new([]byte))
	var err error
	if *buffer, err = protocol.AppendMarshal((*buffer)[:0], value); err != nil {
		panic(err)
	}
	if cap(*buffer) <= mostScratch {
		defer scratch.Store(buffer)
	}
	return bytes.Clone(*buffer)
}

// scratch spares a long answer from growing a new buffer, which leaves five times its size
// in garbage. A sync.Pool would lose it at each collection.
var scratch atomic.Pointer[[]byte]

const mostScratch = 4 << 20

// preEncoded is the library's codec, less its copy of what we have encoded.
type preEncoded struct{ jsonrpc2.JSONCodec }

func (c preEncoded) Marshal(value any) ([]byte, error) {
	if encoded, ok := value.(jsonrpc2.RawMessage); ok {
		return encoded, nil
	}
	return c.JSONCodec.Marshal(value)
}

// notify sends a notification.
func (s *server) notify(method string, params any) { s.notifyEncoded(method, encode(params)) }

func (s *server) notifyEncoded(method string, params jsonrpc2.RawMessage) {
	if err := s.conn.Notify(s.ctx, method, params); err != nil && s.ctx.Err() == nil {
		s.log.Error("cannot write to the client", zap.Error(err))
		s.stop()
	}
}

// ask sends a request and reports whether the client agreed. The answer comes
// through the read loop, so ask needs a goroutine of its own, without the lock.
func (s *server) ask(method string, params any) bool {
	_, err := s.conn.Call(s.ctx, method, jsonrpc2.RawMessage(encode(params)), nil)
	if err != nil && s.ctx.Err() == nil {
		s.log.Debug("the client refused a request", zap.String("method", method), zap.Error(err))
	}
	return err == nil
}

// showMessage tells the user something, which may quote a file's name.
func (s *server) showMessage(kind protocol.MessageType, text string) {
	s.log.Info("told the user", zap.String("message", text))
	s.notify(protocol.MethodWindowShowMessage, &protocol.ShowMessageParams{Type: kind, Message: source.Printable(text)})
}
