package server

import (
	"context"
	"reflect"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.uber.org/zap"
)

// A handler serves one method. Its context belongs to the library, which reuses
// it: it is good for jsonrpc2.Async alone.
type handler func(s *server, pooled context.Context, message *jsonrpc2.Request) (any, error)

// The methods that are served, filled in by each file's init.
var (
	requests      = map[string]handler{}
	notifications = map[string]handler{}
)

// onRequest serves a request, standard or our own, on the read loop. Where there
// is nothing to offer, serve returns an empty result: an error becomes a pop-up.
// The protocol's own types, by pointer, encode much faster than plain slices.
func onRequest[P, R any](method string, serve func(*server, *P) (R, error)) {
	decode := decoder[P]()
	requests[method] = func(s *server, _ context.Context, message *jsonrpc2.Request) (any, error) {
		params, err := decode(message)
		if err != nil {
			return nil, err
		}
		return serve(s, params)
	}
}

// onProjectRequest serves a request whose answer needs every file. While the
// project loads, it waits and lets other messages pass.
func onProjectRequest[P, R any](method string, serve func(*server, *P) (R, error)) {
	decode := decoder[P]()
	requests[method] = func(s *server, pooled context.Context, message *jsonrpc2.Request) (any, error) {
		params, err := decode(message)
		if err == nil {
			err = s.awaitProject(pooled, message)
		}
		if err != nil {
			return nil, err
		}
		return serve(s, params)
	}
}

// onNotification serves a notification on the read loop.
func onNotification[P any](method string, serve func(*server, *P)) {
	decode := decoder[P]()
	notifications[method] = func(s *server, _ context.Context, message *jsonrpc2.Request) (any, error) {
		params, err := decode(message)
		if err == nil {
			serve(s, params)
		}
		return nil, err
	}
}

// noParams is the parameter type of a method that takes none.
type noParams struct{}

// decoder returns the function that reads a message's parameters.
func decoder[P any]() func(*jsonrpc2.Request) (*P, error) {
	documentField := sync.OnceValue(func() []int {
		field, _ := reflect.TypeFor[P]().FieldByName("TextDocument")
		return field.Index
	})
	return func(message *jsonrpc2.Request) (*P, error) {
		params := new(P)
		if _, ignored := any(params).(*noParams); ignored {
			return params, nil
		}
		if message.Params() == nil {
			return nil, invalidParams(message, "they are missing")
		}
		if err := protocol.Unmarshal(message.Params(), params); err != nil {
			return nil, invalidParams(message, err.Error())
		}
		// The library leaves a missing field zero, even a required one.
		if index := documentField(); index != nil && reflect.ValueOf(params).Elem().FieldByIndex(index).IsZero() {
			return nil, invalidParams(message, "textDocument is missing")
		}
		return params, nil
	}
}

func invalidParams(message *jsonrpc2.Request, reason string) error {
	return jsonrpc2.Errorf(jsonrpc2.InvalidParams, "invalid parameters of %s: %s", message.Method(), reason)
}

// requestFailed refuses a valid request, with a reason that the editor shows.
func requestFailed(reason error) error {
	return jsonrpc2.NewError(jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed), reason.Error())
}

// handle receives every message, in order, on the read loop.
func (s *server) handle(pooled context.Context, message *jsonrpc2.Request) (any, error) {
	method := message.Method()
	if entry := s.log.Check(zap.DebugLevel, "received"); entry != nil {
		entry.Write(zap.String("method", method))
	}
	result, err := s.dispatch(pooled, message)
	if message.IsCall() {
		return result, err
	}
	// The library would close the connection on a notification's error.
	if err != nil {
		s.log.Warn("notification failed", zap.String("method", method), zap.Error(err))
	}
	return nil, nil
}

func (s *server) dispatch(pooled context.Context, message *jsonrpc2.Request) (encoded jsonrpc2.RawMessage, err error) {
	method := message.Method()
	if method == protocol.MethodExit && !message.IsCall() {
		s.stop()
		return nil, nil
	}
	s.mu.Lock()
	defer s.unlock()
	defer s.survive(method, &err)
	if err := s.phase.admit(method); err != nil {
		return nil, err
	}
	if !message.IsCall() {
		if serve := notifications[method]; serve != nil {
			_, err = serve(s, pooled, message)
		}
		return nil, err
	}
	serve := requests[method]
	if serve == nil {
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "touba-ls has no method %q", method)
	}
	result, err := serve(s, pooled, message)
	if err != nil {
		return nil, err
	}
	return encode(result), nil
}
