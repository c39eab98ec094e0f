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
	// citers gives, for a path, the others whose notes point into it. An edit
	// moves those notes without changing anything for the checker.
	citers map[string]map[string]bool
	// Open files are published before the lock is released, closed ones later.
	staleOpen, staleClosed pathQueue
}

type report struct {
	uri    uri.URI
	digest uint64
	cited  []string
}

var digestSeed = maphash.MakeSeed()

// publishEdited publishes an open file even if nothing has changed for it, as
// the version tells the client that its edit has been checked.
func (s *server) publishEdited(path string) {
	s.publish(path, true)
	s.markCiters(path)
	for _, stale := range s.workspace.Stale() {
		if stale != path {
			s.markStale(stale)
		}
	}
	s.settle()
}

// markStale notes that the text or the diagnostics of a path may have changed.
func (s *server) markStale(path string) {
	if s.buffers[path] != nil {
		s.refreshViews()
	}
	s.queueReport(path)
	s.markCiters(path)
}

func (s *server) markCiters(path string) {
	for citer := range s.reports.citers[path] {
		s.queueReport(citer)
	}
}

func (s *server) queueReport(path string) {
	if s.buffers[path] != nil {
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

// publish sends a path's diagnostics, unless the client has them and need not
// hear them again.
func (s *server) publish(path string, evenUnchanged bool) {
	defer s.survive("checking "+path, nil)
	list := s.workspace.Diagnostics(path)
	for _, more := range diagnosticSources {
		list = append(slices.Clip(list), more(s, path)...)
	}
	old, wasShown := s.reports.shown[path]
	if len(list) == 0 && !wasShown && !evenUnchanged {
		return
	}
	params := &protocol.PublishDiagnosticsParams{URI: s.uriOf(path), Diagnostics: make([]protocol.Diagnostic, len(list))}
	if doc := s.buffers[path]; doc != nil {
		params.Version.Set(doc.version)
	}
	if wasShown && old.uri != params.URI {
		s.notify(protocol.MethodTextDocumentPublishDiagnostics, &protocol.PublishDiagnosticsParams{URI: old.uri})
	}
	for i := range list {
		params.Diagnostics[i] = s.diagnostic(&list[i])
	}
	if len(list) == 0 && old.uri != params.URI && !evenUnchanged {
		s.reports.remove(path)
		return
	}
	encoded := encode(params)
	_, afterVersion, _ := bytes.Cut(encoded, []byte(`"diagnostics":`))
	current := report{uri: params.URI, digest: maphash.Bytes(digestSeed, afterVersion)}
	if evenUnchanged || old.uri != current.uri || old.digest != current.digest {
		s.notifyEncoded(protocol.MethodTextDocumentPublishDiagnostics, encoded)
	}
	s.reports.remove(path)
	if len(list) > 0 {
		current.cited = s.citedPaths(path, list)
		s.reports.add(path, current)
	}
}

func (s *server) citedPaths(path string, list []diag.Diagnostic) []string {
	var cited []string
	for i := range list {
		for _, note := range s.shownNotes(&list[i]) {
			if file, _ := note.Resolve(); file.Path != path {
				cited = append(cited, file.Path)
			}
		}
	}
	slices.Sort(cited)
	return slices.Compact(cited)
}

func (r *reports) add(path string, current report) {
	if r.shown == nil {
		r.shown, r.citers = map[string]report{}, map[string]map[string]bool{}
	}
	r.shown[path] = current
	for _, cited := range current.cited {
		if r.citers[cited] == nil {
			r.citers[cited] = map[string]bool{}
		}
		r.citers[cited][path] = true
	}
}

func (r *reports) remove(path string) {
	for _, cited := range r.shown[path].cited {
		if delete(r.citers[cited], path); len(r.citers[cited]) == 0 {
			delete(r.citers, cited)
		}
	}
	delete(r.shown, path)
}
