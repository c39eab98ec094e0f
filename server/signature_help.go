package server

import (
	"go.lsp.dev/protocol"

	"touba-ls/server/ide/complete"
)

func init() {
	onRequest(protocol.MethodTextDocumentSignatureHelp, (*server).signatureHelp)
	offer(func(_ *server, offered *protocol.ServerCapabilities) {
		offered.SignatureHelpProvider = &protocol.SignatureHelpOptions{TriggerCharacters: []string{" "}}
	})
}

func (s *server) signatureHelp(params *protocol.SignatureHelpParams) (*protocol.SignatureHelp, error) {
	module, offset := s.moduleAt(params.TextDocumentPositionParams)
	if module == nil {
		return nil, nil
	}
	sig, found := complete.SignatureAt(module, offset)
	if !found {
		return nil, nil
	}
	abilities := orZero(orZero(s.client.TextDocument.SignatureHelp).SignatureInformation)
	shown := protocol.SignatureInformation{Label: sig.Label, Parameters: make([]protocol.ParameterInformation, len(sig.Inputs))}
	shown.Documentation = documentation(sig.Doc, abilities.DocumentationFormat)
	for i, input := range sig.Inputs {
		shown.Parameters[i].Label = protocol.String(input.In(sig.Label))
		if orZero(orZero(abilities.ParameterInformation).LabelOffsetSupport) {
			shown.Parameters[i].Label = protocol.ParameterInformationLabelTuple{uint32(input.Start), uint32(input.End)}
		}
	}
	help := &protocol.SignatureHelp{Signatures: []protocol.SignatureInformation{shown}, ActiveSignature: new(uint32(0))}
	switch {
	case sig.Active >= 0:
		help.ActiveParameter = protocol.NewNullable(uint32(sig.Active))
	case orZero(abilities.NoActiveParameterSupport):
		help.ActiveParameter = protocol.NullNullable[uint32]()
	default:
		// Left out, it would mean the first; past the end, editors mark none.
		help.ActiveParameter = protocol.NewNullable(uint32(len(sig.Inputs)))
	}
	return help, nil
}
