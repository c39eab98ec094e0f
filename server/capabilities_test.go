package server_test

import (
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/server/servertest"
)

func wantInResult(t *testing.T, response servertest.Message, want string) {
	t.Helper()
	if !strings.Contains(string(response.Result), want) {
		t.Errorf("no %s in %s", want, response.Result)
	}
}

func TestActionKindsAreAnnouncedOnlyToAClientThatKnowsKinds(t *testing.T) {
	for capabilities, want := range map[string]string{"{}": "true", servertest.FullCapabilities: `{"codeActionKinds":[`} {
		response := servertest.Start(t).Request(protocol.MethodInitialize, `{"capabilities":`+capabilities+`}`)
		wantInResult(t, response, `"codeActionProvider":`+want)
	}
}

func TestDocumentationComesInThePreferredFormat(t *testing.T) {
	for formats, want := range map[string]string{
		`[]`:                       `"documentation":"`,
		`["plaintext","markdown"]`: `"documentation":{"kind":"plaintext"`,
		`["markdown","plaintext"]`: `"documentation":{"kind":"markdown"`,
	} {
		ability := `{"documentationFormat":` + formats + `}`
		c := typingIn(t, `{"textDocument":{"completion":{"completionItem":`+ability+`},"signatureHelp":{"signatureInformation":`+ability+`}}}`, "Fetch\n        Fet")
		item := completionOf(t, c, "Fetch\r\n        Fet|", "Fetch")
		wantInResult(t, c.Request(protocol.MethodCompletionItemResolve, &item), want)
		c.Replace(typing, "skill Read", "import tool Fetch from app.web\r\nskill Read")
		wantInResult(t, c.Request(protocol.MethodTextDocumentSignatureHelp, c.At(typing, "Fetch|\r\n")), want)
	}
}

func TestNewerKindsNeedAListOfKinds(t *testing.T) {
	for kinds, newer := range map[string]bool{`{}`: false, `{"valueSet":[1]}`: true} {
		c := typingIn(t, `{"workspace":{"symbol":{"symbolKind":`+kinds+`}},"textDocument":{"completion":{"completionItemKind":`+kinds+`}}}`,
			"bind page as Pa\ntype Page\n    body is Text\n")
		symbol := servertest.Call[[]protocol.SymbolInformation](c, protocol.MethodWorkspaceSymbol, `{"query":"Page"}`)[0]
		item := completionOf(t, c, "as Pa|", "Page")
		if (symbol.Kind == protocol.SymbolKindStruct) != newer || (item.Kind == protocol.CompletionItemKindStruct) != newer {
			t.Errorf("with %s, a record is symbol kind %d and completion kind %d", kinds, symbol.Kind, item.Kind)
		}
	}
}
