package server

import (
	"go.lsp.dev/protocol"

	"touba-ls/checker/source"
	"touba-ls/checker/types"
	"touba-ls/server/ide"
)

// tokenTypes is the legend, in which a category is its own index.
var tokenTypes = [...]string{
	ide.ModuleName: "namespace", ide.BuiltinName: "type", ide.RecordName: "struct", ide.EnumName: "enum",
	ide.ConstantName: "variable", ide.MemoryName: "interface", ide.CallableName: "function", ide.AgentName: "class",
	ide.TriggerName: "event", ide.ParameterName: "parameter", ide.FieldName: "property", ide.MemberName: "enumMember",
}

// The bits of the modifiers, in the order of the legend.
const (
	declarationModifier = 1 << iota
	readonlyModifier
	defaultLibraryModifier
	externalModifier
)

func init() {
	onRequest(protocol.MethodTextDocumentSemanticTokensFull, (*server).allTokens)
	onRequest(protocol.MethodTextDocumentSemanticTokensRange, (*server).tokensInRange)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.SemanticTokensProvider = &protocol.SemanticTokensOptions{
			Legend: protocol.SemanticTokensLegend{
				TokenTypes:     tokenTypes[:],
				TokenModifiers: []string{"declaration", "readonly", "defaultLibrary", "external"},
			},
			Full: protocol.Boolean(true), Range: protocol.Boolean(true),
		}
	})
}

func (s *server) allTokens(params *protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	module := s.module(params.TextDocument)
	if module == nil {
		return &protocol.SemanticTokens{}, nil
	}
	return s.tokens(module, source.Span{End: len(module.File.Source.Text)}), nil
}

func (s *server) tokensInRange(params *protocol.SemanticTokensRangeParams) (*protocol.SemanticTokens, error) {
	module := s.module(params.TextDocument)
	if module == nil {
		return &protocol.SemanticTokens{}, nil
	}
	return s.tokens(module, s.positions.in(module.File.Source).spanOf(params.Range)), nil
}

func (s *server) tokens(module *types.Module, within source.Span) *protocol.SemanticTokens {
	in := s.positions.in(module.File.Source)
	data := make([]uint32, 0, (within.End-within.Start)/3)
	var previous protocol.Position
	ide.Tokens(s.workspace, module, within, func(token ide.Token) {
		at := in.rangeOf(token.Span)
		if at.Start.Line != previous.Line {
			previous.Character = 0
		}
		kind, modifiers := classify(token)
		length := at.End.Character - at.Start.Character
		data = append(data, at.Start.Line-previous.Line, at.Start.Character-previous.Character, length, kind, modifiers)
		previous = at.Start
	})
	return &protocol.SemanticTokens{Data: data}
}

func classify(token ide.Token) (kind, modifiers uint32) {
	switch token.Category {
	case ide.ConstantName:
		modifiers = readonlyModifier
	case ide.BuiltinName:
		modifiers = defaultLibraryModifier
	case ide.LocalName:
		token.Category = ide.ConstantName // Both are a "variable", which the legend lists once.
	}
	if token.Declares {
		modifiers |= declarationModifier
	}
	if token.External {
		modifiers |= externalModifier
	}
	return uint32(token.Category), modifiers
}
