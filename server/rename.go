package server

import (
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"touba-ls/checker/source"
	"touba-ls/server/ide"
)

func init() {
	onRequest(protocol.MethodTextDocumentPrepareRename, (*server).prepareRename)
	onProjectRequest(protocol.MethodTextDocumentRename, (*server).rename)
	onProjectRequest(protocol.MethodWorkspaceWillRenameFiles, (*server).willRenameFiles)
	offer(func(s *server, offered *protocol.ServerCapabilities) {
		offered.RenameProvider = protocol.Boolean(true)
		if orZero(orZero(s.client.TextDocument.Rename).PrepareSupport) {
			offered.RenameProvider = &protocol.RenameOptions{PrepareProvider: new(true)}
		}
		offered.Workspace = new(orZero(offered.Workspace))
		offered.Workspace.FileOperations = new(orZero(offered.Workspace.FileOperations))
		offered.Workspace.FileOperations.WillRename.Filters = []protocol.FileOperationFilter{
			{Pattern: protocol.FileOperationPattern{Glob: "**/*" + source.Extension, Matches: protocol.FileOperationPatternKindFile}},
			{Pattern: protocol.FileOperationPattern{Glob: "**/*", Matches: protocol.FileOperationPatternKindFolder}},
		}
	})
}

func (s *server) prepareRename(at *protocol.TextDocumentPositionParams) (*protocol.PrepareRenamePlaceholder, error) {
	module, offset := s.moduleAt(*at)
	if module == nil {
		return nil, nil
	}
	span, err := ide.PrepareRename(s.workspace, module, offset)
	if err != nil {
		return nil, requestFailed(err)
	}
	if span.Start == span.End {
		return nil, nil
	}
	file := module.File.Source
	return &protocol.PrepareRenamePlaceholder{Range: s.positions.in(file).rangeOf(span), Placeholder: span.In(file.Text)}, nil
}

func (s *server) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	module, offset := s.moduleAt(params.TextDocumentPositionParams)
	if module == nil {
		return nil, nil
	}
	renaming, err := ide.Rename(s.workspace, module, offset, params.NewName)
	if err != nil {
		return nil, requestFailed(err)
	}
	return s.carryOut(renaming), nil
}

func (s *server) willRenameFiles(params *protocol.RenameFilesParams) (*protocol.WorkspaceEdit, error) {
	var moves []ide.Move
	for _, file := range params.Files {
		from, fromErr := uri.Parse(file.OldURI)
		to, toErr := uri.Parse(file.NewURI)
		if fromErr == nil && toErr == nil && from.IsFile() && to.IsFile() {
			moves = append(moves, ide.Move{From: s.pathOf(from), To: s.pathOf(to)})
		}
	}
	return s.carryOut(ide.MoveFiles(s.workspace, moves)), nil
}

// carryOut tells the user what is left to do by hand, and returns the edits, if there are any.
func (s *server) carryOut(renaming ide.Renaming) *protocol.WorkspaceEdit {
	for _, notice := range renaming.Notices {
		s.showMessage(protocol.MessageTypeWarning, notice)
	}
	if len(renaming.Edits) == 0 {
		return nil
	}
	return s.workspaceEdit(renaming.Edits)
}
