package server_test

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server/servertest"
)

const typing = "src/app/main.tb"

// typingIn opens a skill with CRLF line endings whose body ends in the lines given.
func typingIn(t *testing.T, capabilities, lines string) *servertest.Client {
	root := checkertest.Write(t, checkertest.Files{
		"touba.project.json": checkertest.ProjectFile,
		"src/app/web.tb":     "module app.web\ntool Fetch\n    description \"Get [a](b).\"\n    takes url as Text, tries as Int\n    gives Text\n",
		typing: strings.ReplaceAll("module app.main\nskill Read\n    takes url as Text, tries as Int\n    gives Text\n    do\n        "+
			lines, "\n", "\r\n"),
	})
	c := servertest.StartProgram(t).Initialize(capabilities, root)
	c.Open(typing)
	c.Request(protocol.MethodWorkspaceSymbol, `{"query":""}`) // It waits for the project to load.
	return c
}

func completionOf(t *testing.T, c *servertest.Client, needle, label string) protocol.CompletionItem {
	list := servertest.Call[protocol.CompletionList](c, protocol.MethodTextDocumentCompletion,
		&protocol.CompletionParams{TextDocumentPositionParams: c.At(typing, needle)})
	i := slices.IndexFunc(list.Items, func(item protocol.CompletionItem) bool { return item.Label == label })
	if i < 0 {
		t.Fatalf("no %s in %+v", label, list.Items)
	}
	return list.Items[i]
}

func TestAPlainClientGetsAWholeCallThatChecks(t *testing.T) {
	c := typingIn(t, "{}", "Fet\n        give url\n")
	item := completionOf(t, c, "Fet|", "Fetch")
	if item.InsertTextFormat == protocol.InsertTextFormatSnippet || item.InsertTextMode != protocol.InsertTextModeAsIs {
		t.Errorf("got %+v", item)
	}
	c.ApplyEdits(typing, append(item.AdditionalTextEdits, *item.TextEdit.(*protocol.TextEdit)))
	c.Find(typing, "    uses Fetch\r\n    do\r\n        Fetch\r\n            with url as url\r\n            with tries as tries\r\n            into result\r\n")
	if codes := servertest.Codes(c.Diagnostics(typing)); !slices.Equal(codes, []string{"UnusedLocal"}) {
		t.Errorf("got %v", codes)
	}
}

func TestASnippetIsIndentedByTheClientAndDocumentedOnDemand(t *testing.T) {
	c := typingIn(t, servertest.FullCapabilities, "Fet")
	item := completionOf(t, c, "Fet|", "Fetch")
	const want = "Fetch\r\n    with url as ${1:url}\r\n    with tries as ${2:tries}\r\n    into ${3:result}"
	if got := item.TextEdit.(*protocol.TextEdit).NewText; got != want || item.Documentation != nil ||
		item.InsertTextFormat != protocol.InsertTextFormatSnippet || item.InsertTextMode != protocol.InsertTextModeAdjustIndentation {
		t.Errorf("got %q in %+v", got, item)
	}
	resolved := servertest.Call[protocol.CompletionItem](c, protocol.MethodCompletionItemResolve, &item)
	if doc := resolved.Documentation.(*protocol.MarkupContent).Value; !strings.Contains(doc, `Get \[a\]\(b).`) {
		t.Errorf("got %s", doc)
	}
	completionOf(t, c, "Fet|", "Fetch")
	if stale := servertest.Call[protocol.CompletionItem](c, protocol.MethodCompletionItemResolve, &item); stale.Documentation != nil {
		t.Errorf("an item of an earlier list got %+v", stale.Documentation)
	}
}

func TestCompletionReplacesTheWordAfterAnEmoji(t *testing.T) {
	c := typingIn(t, servertest.FullCapabilities, `give f"😀 {ur}"`)
	if got := c.TextAt(typing, completionOf(t, c, "{ur|", "url").TextEdit.(*protocol.TextEdit).Range); got != "ur" {
		t.Errorf("replaces %q", got)
	}
}

func TestASpaceOpensTheListOnlyWhereSomethingMustFollow(t *testing.T) {
	c := typingIn(t, "{}", "give url ")
	for needle, opens := range map[string]bool{"give |": true, "give url |": false, "|give url": false} {
		result := c.Request(protocol.MethodTextDocumentCompletion, &protocol.CompletionParams{
			TextDocumentPositionParams: c.At(typing, needle),
			Context:                    protocol.CompletionContext{TriggerKind: protocol.CompletionTriggerKindTriggerCharacter, TriggerCharacter: new(" ")},
		}).Result
		if strings.Contains(string(result), `"items":[]`) == opens {
			t.Errorf("at %q: %s", needle, result)
		}
	}
}

func TestSignatureHelpMarksTheInputAsTheClientCan(t *testing.T) {
	for capabilities, want := range map[string]string{"{}": `{"label":"tries as Int"}`, servertest.FullCapabilities: `{"label":[24,36]}`} {
		c := typingIn(t, capabilities, "Read\n            with tries as ")
		ask := func(needle string) string {
			return string(c.Request(protocol.MethodTextDocumentSignatureHelp, &protocol.SignatureHelpParams{TextDocumentPositionParams: c.At(typing, needle)}).Result)
		}
		if got := ask("with tries as |"); !strings.Contains(got, want) || !strings.Contains(got, `"activeParameter":1`) {
			t.Errorf("got %s", got)
		}
		if got := ask("gives"); got != "null" {
			t.Errorf("outside a call: %s", got)
		}
	}
}
