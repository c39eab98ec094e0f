package server

import (
	"cmp"
	"maps"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"touba-ls/checker/source"
)

// textEdits converts edits to one file.
func (s *server) textEdits(file *source.File, edits []source.Edit) []protocol.TextEdit {
	in := s.positions.in(file)
	converted := make([]protocol.TextEdit, len(edits))
	for i, edit := range edits {
		converted[i] = protocol.TextEdit{Range: in.rangeOf(edit.Span), NewText: edit.Text}
	}
	return converted
}

// workspaceEdit converts edits to several files. Where the client allows, each
// open one carries its version, so that an edit is refused once it is out of date.
func (s *server) workspaceEdit(edits map[*source.File][]source.Edit) *protocol.WorkspaceEdit {
	if !orZero(orZero(s.client.Workspace.WorkspaceEdit).DocumentChanges) {
		changes := make(map[uri.URI][]protocol.TextEdit, len(edits))
		for file, list := range edits {
			changes[s.uriOf(file.Path)] = s.textEdits(file, list)
		}
		return &protocol.WorkspaceEdit{Changes: changes}
	}
	changes := make([]protocol.DocumentChange, 0, len(edits))
	byPath := func(a, b *source.File) int { return cmp.Compare(a.Path, b.Path) }
	for _, file := range slices.SortedFunc(maps.Keys(edits), byPath) {
		changes = append(changes, s.documentEdit(file, edits[file]))
	}
	return &protocol.WorkspaceEdit{DocumentChanges: changes}
}

func (s *server) documentEdit(file *source.File, edits []source.Edit) *protocol.TextDocumentEdit {
	change := &protocol.TextDocumentEdit{Edits: make([]protocol.TextDocumentEditElement, len(edits))}
	change.TextDocument.URI = s.uriOf(file.Path)
	if doc := s.buffers[file.Path]; doc != nil {
		change.TextDocument.Version = new(doc.version)
	}
	converted := s.textEdits(file, edits)
	for i := range converted {
		change.Edits[i] = &converted[i]
	}
	return change
}
