// Package server speaks the Language Server Protocol: it owns the connection,
// the open documents, positions, URIs and file watching. It knows nothing of
// what Touba means; its handlers convert, ask the checker, and convert back.
//
// A feature is one file that registers itself in init, with onRequest or
// onProjectRequest and with offer. Handlers run with the workspace locked.
package server

import (
	"context"
	"errors"
	"io"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"touba-ls/checker/project"
)

// Options say how to serve.
type Options struct {
	// Version is reported to the client.
	Version string
	Log     *zap.Logger
	// ClientProcessID, unless zero, is a process that the server must not outlive.
	ClientProcessID int
	// Rest, unless nil, is called when the server runs out of work. It must return at once.
	Rest func()
}

// ErrNoShutdown means that the client left without asking for a shutdown, which
// the protocol answers with exit status 1.
var ErrNoShutdown = errors.New("the client left without a shutdown request")

type server struct {
	// ctx ends, by stop, when Serve returns.
	ctx     context.Context
	stop    context.CancelFunc
	log     *zap.Logger
	version string
	onRest  func()
	stream  *stream
	conn    jsonrpc2.Conn
	// shutdownAsked is read without the lock, which a stuck handler may hold.
	shutdownAsked atomic.Bool

	// gate stands before mu. The read loop holds it for as long as it has
	// messages, so other work cannot take mu again and again while one waits.
	gate sync.Mutex
	// mu guards all that follows.
	mu        sync.Mutex
	phase     phase
	client    protocol.ClientCapabilities
	workspace *project.Workspace
	folders   []folder
	// documents are the open ones, by their normalised URI.
	documents map[uri.URI]*document
	// buffers gives the document whose text the workspace has for a path.
	buffers map[string]*document
	// addresses keeps the URIs of closed files, of which one answer can name thousands.
	addresses   map[string]uri.URI
	positions   positions
	reports     reports
	background  background
	watching    watching
	views       views
	completions completions
	traces      traces
}

// Serve talks to one client until it leaves. It does not wait for work that is
// under way, nor for a read of in to return.
func Serve(in io.Reader, out io.Writer, options Options) error {
	s := &server{
		log:       options.Log,
		version:   options.Version,
		onRest:    options.Rest,
		workspace: project.NewWorkspace(),
		documents: map[uri.URI]*document{},
		buffers:   map[string]*document{},
		addresses: map[string]uri.URI{},
		reports:   reports{shown: map[string]report{}},
		watching:  watching{started: time.Now()},
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	defer s.stop()
	s.stream = newStream(s, in, out)
	s.conn = jsonrpc2.NewConn(s.stream, jsonrpc2.WithCodec(preEncoded{}))
	s.followProcess(options.ClientProcessID)

	s.gate.Lock() // for the read loop
	s.conn.Go(s.ctx, s.handle)
	<-s.ctx.Done()
	if !s.shutdownAsked.Load() {
		return ErrNoShutdown
	}
	return nil
}

// lock takes the workspace for any goroutine but the read loop, once that has
// no message left to handle.
func (s *server) lock() {
	s.gate.Lock()
	s.mu.Lock()
	s.gate.Unlock()
}

func (s *server) unlock() {
	s.positions.forget()
	s.mu.Unlock()
}

// locked runs work with the workspace locked, unless the server has been shut
// down. It is the way in for every goroutine that is not handling a message.
func (s *server) locked(work func()) {
	s.lock()
	defer s.unlock()
	defer s.survive("background work", nil)
	if s.phase == serving && s.ctx.Err() == nil {
		work()
	}
}

// survive, when deferred, logs a panic and makes it the error, if err is given.
func (s *server) survive(task string, err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	s.log.Error("internal error", zap.String("in", task), zap.Any("panic", cause), zap.ByteString("stack", debug.Stack()))
	if err != nil {
		*err = jsonrpc2.Errorf(jsonrpc2.InternalError, "touba-ls failed in %s; its log has the details", task)
	}
}
