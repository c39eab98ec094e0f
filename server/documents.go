package server

import (
	"context"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
	"go.uber.org/zap"

	"touba-ls/checker/source"
	"touba-ls/checker/types"
)

// document is a text that the client has open.
type document struct {
	// uri is spelt as the client spelt it, which it is sure to recognise.
	uri     uri.URI
	version int32
	file    *source.File
}

var (
	decodeOpening = decoder[protocol.DidOpenTextDocumentParams]()
	decodeChange  = decoder[protocol.DidChangeTextDocumentParams]()
)

func init() {
	notifications[protocol.MethodTextDocumentDidOpen] = (*server).didOpen
	notifications[protocol.MethodTextDocumentDidChange] = (*server).didChange
	onNotification(protocol.MethodTextDocumentDidSave, (*server).didSave)
	onNotification(protocol.MethodTextDocumentDidClose, (*server).didClose)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.TextDocumentSync = &protocol.TextDocumentSyncOptions{
			OpenClose: new(true),
			Change:    new(protocol.TextDocumentSyncKindIncremental),
			Save:      protocol.Boolean(true),
		}
	})
}

// module returns the module of a document, open or not, or nil.
func (s *server) module(document protocol.TextDocumentIdentifier) *types.Module {
	return s.workspace.Module(s.pathOf(document.URI))
}

// moduleAt returns the module, or nil, and the byte offset that a request is about.
func (s *server) moduleAt(at protocol.TextDocumentPositionParams) (*types.Module, int) {
	module := s.module(at.TextDocument)
	if module == nil {
		return nil, 0
	}
	return module, s.positions.in(module.File.Source).offsetOf(at.Position)
}

// spelledURI returns the URI of a message's document before the library
// normalises it, or "".
func spelledURI(message *jsonrpc2.Request) string {
	spelled, _ := jsontext.AppendUnquote(nil, member(message.Params(), "textDocument", "uri"))
	return string(spelled)
}

func (s *server) didOpen(_ context.Context, message *jsonrpc2.Request) (any, error) {
	params, err := decodeOpening(message)
	if err != nil {
		return nil, err
	}
	item := params.TextDocument
	if item.URI.IsZero() {
		return nil, invalidParams(message, "uri is missing")
	}
	doc := &document{uri.URI(spelledURI(message)), item.Version, source.NewFile(s.pathOf(item.URI), item.Text)}
	s.documents[item.URI] = doc
	s.catchUpWithDisk()
	s.setText(doc)
	s.doubtDisk()
	return nil, nil
}

func (s *server) didChange(_ context.Context, message *jsonrpc2.Request) (any, error) {
	params, err := decodeChange(message)
	if err != nil {
		return nil, err
	}
	doc := s.documents[params.TextDocument.URI]
	if doc == nil {
		s.log.Warn("change to a document that is not open", zap.Stringer("uri", params.TextDocument.URI))
		return nil, nil
	}
	doc.version = params.TextDocument.Version
	rangeless := sync.OnceValue(func() []bool { return rangelessChanges(message) })
	for i, change := range params.ContentChanges {
		switch change := change.(type) {
		case *protocol.TextDocumentContentChangeWholeDocument:
			doc.file = source.NewFile(doc.file.Path, change.Text)
		case *protocol.TextDocumentContentChangePartial:
			if change.Range == (protocol.Range{}) && rangeless()[i] {
				doc.file = source.NewFile(doc.file.Path, change.Text)
			} else {
				doc.file = s.positions.changed(doc.file, change.Range, change.Text)
			}
		}
	}
	s.setText(doc)
	return nil, nil
}

// rangelessChanges tells which changes are a whole new text. The library reads
// their null range as an insertion at the start.
func rangelessChanges(message *jsonrpc2.Request) (rangeless []bool) {
	var changes []jsontext.Value
	_ = protocol.Unmarshal(member(message.Params(), "contentChanges"), &changes) // They have been decoded once.
	for _, change := range changes {
		rangeless = append(rangeless, member(change, "range").Kind() != '{')
	}
	return rangeless
}

// changed returns a file after one change from the client.
func (p *positions) changed(file *source.File, replaced protocol.Range, text string) *source.File {
	return file.Edited(source.Edit{Span: p.newMapper(file).spanOf(replaced), Text: text})
}

// setText hands a document to the workspace, and publishes what follows from it.
func (s *server) setText(doc *document) {
	path := doc.file.Path
	s.buffers[path] = doc
	s.workspace.SetText(doc.file)
	switch s.stream.waitingRequest() {
	case protocol.MethodTextDocumentCompletion, protocol.MethodTextDocumentSignatureHelp,
		protocol.MethodTextDocumentHover, protocol.MethodTextDocumentDefinition:
		// The user is waiting for this answer, which is quick, and not for the diagnostics.
		s.stream.postponed = func() {
			s.mu.Lock()
			defer s.unlock()
			defer s.survive("publishing", nil)
			s.publishEdited(path)
		}
	default:
		s.publishEdited(path)
	}
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	s.diskChanged(s.pathOf(params.TextDocument.URI))
	s.catchUpWithDisk()
	s.doubtDisk()
	s.settle()
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	doc := s.documents[params.TextDocument.URI]
	if doc == nil {
		return
	}
	delete(s.documents, params.TextDocument.URI)
	path := doc.file.Path
	for _, twin := range s.documents {
		if twin.file.Path == path { // also open through a link
			s.setText(twin)
			return
		}
	}
	delete(s.buffers, path)
	s.workspace.Close(path)
	s.watching.outdated = true
	s.markStale(path)
	s.settle()
}
