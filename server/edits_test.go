package server_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server/servertest"
)

func formatEdits(c *servertest.Client, name string) []protocol.TextEdit {
	return servertest.Call[[]protocol.TextEdit](c, protocol.MethodTextDocumentFormatting, &protocol.DocumentFormattingParams{TextDocument: c.Document(name)})
}

func TestFormattingMakesSmallEditsToTheBuffer(t *testing.T) {
	for _, newline := range []string{"\n", "\r\n"} {
		c := overStdio(t, deskProject())
		tidy := strings.NewReplacer("    do\n", "    do\n        # not  saved 😀\n", "module", "# first\nmodule").Replace(answerText)
		tidy = strings.ReplaceAll(tidy, "\n", newline)
		c.OpenText(answerPath, strings.Replace(tidy, "give reply", "give   reply", 1))
		edits := formatEdits(c, answerPath)
		if len(edits) != 1 || strings.TrimSpace(c.TextAt(answerPath, edits[0].Range)) != "" {
			t.Fatalf("want one edit, of spaces: %v", edits)
		}
		c.ApplyEdits(answerPath, edits)
		wantText(t, c.Text(answerPath), tidy)
		wantText(t, formatEdits(c, answerPath), "[]")
		c.Replace(answerPath, "give reply", `give   "unclosed`)
		wantText(t, formatEdits(c, answerPath), "[]")
	}
}

func TestRenameCarriesVersionsAndStopsAtASyntaxError(t *testing.T) {
	c := overStdio(t, deskProject())
	c.Open(answerPath)
	c.Replace(answerPath, "skill", "# moved down\nskill")
	rename := func() servertest.Message {
		return c.Request(protocol.MethodTextDocumentRename, &protocol.RenameParams{TextDocumentPositionParams: c.At(answerPath, "Obey"), NewName: "Heed"})
	}
	// Neovim fails on a version that is left out.
	response := rename()
	wantInResult(t, response, fmt.Sprintf(`{"uri":%q,"version":2}`, c.URI(answerPath)))
	wantInResult(t, response, fmt.Sprintf(`{"uri":%q,"version":null}`, c.URI(toolsPath)))
	c.Replace(answerPath, "give reply", "give ) Obey")
	wantError(t, rename(), jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed))
}

// VS Code sends half of a surrogate pair as an escape, and Neovim a stray byte as it is.
func TestAChangeThatIsNotUnicodeStillApplies(t *testing.T) {
	for _, odd := range []string{`\ud83d`, "\xff"} {
		c := overStdio(t, deskProject())
		c.Open(toolsPath)
		c.Notify(protocol.MethodTextDocumentDidChange, fmt.Sprintf(
			`{"textDocument":{"uri":%q,"version":2},"contentChanges":[{"text":"module desk.tools # %s\nimport type T from gone\n"}]}`, c.URI(toolsPath), odd))
		wantCodes(t, c, toolsPath, "UnusedImport", missingModule)
	}
}

func TestCancellingLeavesTheParserFitAtAnyIndent(t *testing.T) {
	c := overStdio(t, deskProject())
	for _, width := range []int{127, 128, 255, 256, 70000} {
		c.OpenText("untitled:deep", strings.Replace(loneText, "        give", strings.Repeat(" ", width)+"give", 1))
		fresh := servertest.Codes(c.Diagnostics("untitled:deep"))
		for range 5 {
			c.Replace("untitled:deep", "missing", "(missing")
			id := c.Send(protocol.MethodTextDocumentDocumentSymbol, &protocol.DocumentSymbolParams{TextDocument: c.Document("untitled:deep")})
			c.Notify(protocol.MethodCancelRequest, `{"id":`+id+`}`)
			c.Replace("untitled:deep", "(missing", "missing")
			wantInResult(t, c.Response(id), "Greet")
			wantCodes(t, c, "untitled:deep", fresh...)
		}
		c.Close("untitled:deep")
	}
}

func TestAStrayByteIsOneColumn(t *testing.T) {
	c := servertest.Start(t).Initialize(`{"general":{"positionEncodings":["utf-8"]}}`)
	c.OpenText("untitled:stray", strings.Replace(loneText, "é😀漢", "..", 1))
	dots := c.Find("untitled:stray", "..")
	encoded, err := protocol.Marshal(&dots)
	checkertest.Must(t, err)
	c.Notify(protocol.MethodTextDocumentDidChange,
		`{"textDocument":{"uri":"untitled:stray","version":2},"contentChanges":[{"range":`+string(encoded)+",\"text\":\"\xe9\xe8\"}]}")
	wantText(t, c.TextAt("untitled:stray", wantCodes(t, c, "untitled:stray", loneCode)[0].Range), "missing")
}

func TestAThousandEditsEqualAFreshOpen(t *testing.T) {
	const name = "untitled:typed"
	random := rand.New(rand.NewPCG(1, 1000))
	pieces := []string{"", "é", "😀", " ", "\n", "\r\n", "\"", "give ", "\n    do\n", "\ntype T\n"}
	c, fresh := overStdio(t, nil), overStdio(t, nil)
	c.OpenText(name, loneText+answerText)
	for i := range 1000 {
		at := protocol.Position{Line: random.Uint32N(25), Character: random.Uint32N(30)}
		end := protocol.Position{Line: at.Line + random.Uint32N(8)/7, Character: at.Character + random.Uint32N(3)}
		c.Change(name, protocol.TextEdit{Range: protocol.Range{Start: at, End: end}, NewText: pieces[random.IntN(len(pieces))]})
		if i%20 == 19 {
			fresh.OpenText(name, c.Text(name))
			c.Sync()
			fresh.Sync()
			wantText(t, everythingShown(t, c), everythingShown(t, fresh))
			fresh.Close(name)
		}
	}
}
