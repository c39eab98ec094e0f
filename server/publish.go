package server

import (
	"bytes"
	"hash/maphash"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"touba-ls/checker/diag"
)

// diagnosticSources add to what the checker says of a path. A file adds its own
// in init, and calls markStale and then settle when its answer has changed.
var diagnosticSources []func(s *server, path string) []diag.Diagnostic

// reports tracks what the client shows, and what may be out of date.
type reports struct {
	// shown has the paths for which the client shows something.
	shown map[string]report
	// Open files are published before the lock is released, closed ones later.
	staleOpen, staleClosed pathQueue
}

type report struct {
	uri    uri.URI
	digest uint64
}

var digestSeed = maphash.MakeSeed()

// publishEdited publishes an open file even if nothing has changed for it, as
// the version tells the client that its edit has been checked.
func (s *server) publishEdited(path string) {
	s.publish(path, true)
	for _, stale := range s.workspace.Stale() {
		if stale != path {
			s.markStale(stale)
		}
	}
	s.settle()
}

// markStale notes that the diagnostics of a path may have changed.
func (s *server) markStale(path string) {
	if s.buffers[path] != nil {
		s.refreshViews()
		s.reports.staleOpen.push(path)
	} else {
		s.reports.staleClosed.push(path)
	}
}

// settle ends every change to the workspace. It brings the open files up to
// date, and leaves the rest to the background.
func (s *server) settle() {
	for {
		for _, path := range s.workspace.Stale() {
			s.markStale(path)
		}
		path, found := s.reports.staleOpen.pop()
		if !found {
			break
		}
		s.publish(path, false)
	}
	for _, notice := range s.workspace.Notices() {
		s.showMessage(protocol.MessageTypeWarning, notice)
	}
	s.wakeBackground()
}

func (s *server) publishNextClosed() {
	path, found := s.reports.staleClosed.pop()
	if !found {
		path, found = s.workspace.NextSwept()
	}
	if found {
		s.publish(path, false)
	}
}

// publish sends a path's diagnostics, unless the client has them and need not
// hear them again.
func (s *server) publish(path string, evenUnchanged bool) {
	defer s.survive("checking "+path, nil)
	list := s.workspace.Diagnostics(path)
	for _, more := range diagnosticSources {
		list = append(slices.Clip(list), more(s, path)...)
	}
	address := s.uriOf(path)
	old, wasShown := s.reports.shown[path]
	delete(s.reports.shown, path)
	if wasShown && old.uri != address {
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: old.uri})
	}
	if len(list) == 0 && old.uri != address && !evenUnchanged {
		return
	}
	params := &protocol.PublishDiagnosticsParams{URI: address, Diagnostics: make([]protocol.Diagnostic, len(list))}
	if doc := s.buffers[path]; doc != nil {
		params.Version.Set(doc.version)
	}
	for i := range list {
		params.Diagnostics[i] = s.diagnostic(&list[i])
	}
	encoded := encode(params)
	_, afterVersion, _ := bytes.Cut(encoded, []byte(`"diagnostics":`))
	current := report{address, maphash.Bytes(digestSeed, afterVersion)}
	if evenUnchanged || current != old {
		s.notifyEncoded(protocol.MethodTextDocumentPublishDiagnostics, encoded)
	}
	if len(list) > 0 {
		s.reports.shown[path] = current
	}
}
