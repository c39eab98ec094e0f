package server

import (
	"maps"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"touba-ls/checker/parallel"
)

// Requests returns the method of every request that the product answers.
func Requests() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(requests)), func(method string) bool { return strings.HasPrefix(method, "test/") })
}

// Methods that only the tests of this package can call.
const (
	// MethodIdle answers whether the background has nothing left to do.
	MethodIdle = "test/idle"
	// MethodPanic panics: as a request on every processor, and as a notification.
	MethodPanic = "test/panic"
	// MethodLoaded is a project request that answers whether a document has a module.
	MethodLoaded = "test/loaded"
	// MethodHoldBackground keeps the background from starting, and is undone by
	// MethodReleaseBackground. It must come before the background has begun.
	MethodHoldBackground    = "test/holdBackground"
	MethodReleaseBackground = "test/releaseBackground"
	// MethodStall blocks the read loop until the server stops.
	MethodStall = "test/stall"
)

func init() {
	onRequest(MethodIdle, func(s *server, _ *noParams) (bool, error) {
		s.wakeBackground()
		return !s.background.running.Load(), nil
	})
	onRequest(MethodPanic, func(*server, *noParams) (any, error) {
		parallel.For(8, func(int) { panic("on purpose") })
		return nil, nil
	})
	onNotification(MethodPanic, func(*server, *noParams) { panic("on purpose") })
	onProjectRequest(MethodLoaded, func(s *server, params *protocol.DocumentSymbolParams) (bool, error) {
		return s.module(params.TextDocument) != nil, nil
	})
	onNotification(MethodHoldBackground, func(s *server, _ *noParams) { s.background.running.Store(true) })
	onNotification(MethodReleaseBackground, func(s *server, _ *noParams) { go s.runBackground() })
	onNotification(MethodStall, func(s *server, _ *noParams) { <-s.ctx.Done() })
}
