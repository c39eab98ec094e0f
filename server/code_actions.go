package server

import (
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"touba-ls/checker/source"
	"touba-ls/server/ide/fix"
)

func init() {
	// The best fix may be in a module that nothing open imports.
	onProjectRequest(protocol.MethodTextDocumentCodeAction, (*server).codeActions)
	offer(func(s *server, offered *protocol.ServerCapabilities) {
		if orZero(s.client.TextDocument.CodeAction).CodeActionLiteralSupport.CodeActionKind.ValueSet == nil {
			offered.CodeActionProvider = protocol.Boolean(true)
			return
		}
		offered.CodeActionProvider = &protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{
			protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactorExtract, protocol.CodeActionKindSourceOrganizeImports,
		}}
	})
}

// codeActions offers no source.fixAll: crossing a boundary and widening a
// permission are the author's decisions, one at a time.
func (s *server) codeActions(params *protocol.CodeActionParams) ([]protocol.CodeAction, error) {
	actions := []protocol.CodeAction{}
	m := s.module(params.TextDocument)
	if m == nil {
		return actions, nil
	}
	span, only := s.positions.in(m.File.Source).spanOf(params.Range), params.Context.Only
	add := func(kind protocol.CodeActionKind, find func() []fix.Action) {
		if len(only) > 0 && !slices.ContainsFunc(only, func(asked protocol.CodeActionKind) bool { return includesKind(asked, kind) }) {
			return
		}
		for _, action := range find() {
			actions = append(actions, s.codeAction(kind, action))
		}
	}
	// An open file's diagnostics are always published, so one with none shown has none.
	if _, shown := s.reports.shown[m.Path()]; shown || s.buffers[m.Path()] == nil {
		add(protocol.CodeActionKindQuickFix, func() []fix.Action { return fix.QuickFixes(s.workspace, m, span) })
	}
	add(protocol.CodeActionKindRefactorExtract, func() []fix.Action { return fix.Extract(s.workspace, m, span) })
	// This is no news at each move of the cursor, so it waits to be asked for.
	if len(only) > 0 || fix.AtImports(m, span.Start) {
		add(protocol.CodeActionKindSourceOrganizeImports, func() []fix.Action { return fix.OrganizeImports(s.workspace, m) })
	}
	return actions, nil
}

// includesKind reports whether asking for one kind asks for another, as `refactor` does for `refactor.extract`.
func includesKind(asked, kind protocol.CodeActionKind) bool {
	return asked == "" || strings.HasPrefix(string(kind)+".", string(asked)+".")
}

func (s *server) codeAction(kind protocol.CodeActionKind, action fix.Action) protocol.CodeAction {
	converted := protocol.CodeAction{Title: source.Printable(action.Title), Kind: &kind, Edit: s.workspaceEdit(action.Edits)}
	if action.Fixes != nil {
		converted.Diagnostics = []protocol.Diagnostic{s.diagnostic(action.Fixes)}
	}
	if action.Preferred {
		converted.IsPreferred = new(true)
	}
	return converted
}
