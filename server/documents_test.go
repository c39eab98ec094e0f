package server_test

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server"
	"touba-ls/server/servertest"
)

func TestEditsAreVersionedAndApplyInOrder(t *testing.T) {
	c := overStdio(t, deskProject())
	c.Open(answerPath)
	value := c.At(answerPath, "order as |letter").Position
	typed := func(column uint32, text string) protocol.TextEdit {
		at := protocol.Position{Line: value.Line, Character: value.Character + column}
		return protocol.TextEdit{Range: protocol.Range{Start: at, End: at}, NewText: text}
	}
	c.Change(answerPath, typed(0, "a"), typed(1, "b"), typed(2, "c"))
	c.Replace(answerPath, "give reply", "give reply # no change in the diagnostics")
	shown := c.Diagnostics(answerPath)
	if len(shown) != 1 || !strings.Contains(fmt.Sprint(shown[0].Message), "`abcletter`") {
		t.Errorf("want one error on `abcletter`, got %v", shown)
	}
	var versions []int
	for _, message := range c.Received(publishedEvent) {
		var params struct{ Version int }
		if checkertest.Must(t, json.Unmarshal(message.Params, &params)); params.Version > 0 {
			versions = append(versions, params.Version)
		}
	}
	if got := fmt.Sprint(versions); got != "[1 2 3]" {
		t.Errorf("published versions %s, want each once and in order", got)
	}
}

// The request is answered first, so the diagnostics must follow with no further message.
func TestAnEditThatComesWithARequestIsStillPublished(t *testing.T) {
	c := overStdio(t, nil)
	c.OpenText("a.tb", "module a\n")
	c.Sync()
	for version, request := range []string{`"method":"textDocument/hover"`, `"method":"textDocument/hover",}`} {
		text, want := "module a\n\ndefine Answer as Int = 42\n", []string(nil)
		if version == 0 {
			text, want = loneText, []string{loneCode}
		}
		document := fmt.Sprintf(`"textDocument":{"uri":%q,"version":%d}`, c.URI("a.tb"), version+2)
		c.Write(servertest.Frame(fmt.Sprintf(`{"jsonrpc":"2.0","method":"textDocument/didChange","params":{%s,"contentChanges":[{"text":%q}]}}`,
			document, text)) +
			servertest.Frame(fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"params":{%s,"position":{"line":0,"character":8}},%s}`,
				900+version, document, request)))
		c.AwaitCodes("a.tb", want...)
	}
	if answer := c.Response("900"); answer.Error != nil {
		t.Errorf("the hover failed: %v", answer.Error)
	}
}

func TestRangePastTheEndIsClamped(t *testing.T) {
	c := overStdio(t, nil)
	c.OpenText("a.tb", answerText)
	all := protocol.Range{End: protocol.Position{Line: math.MaxUint32, Character: math.MaxUint32}}
	c.Change("a.tb", protocol.TextEdit{Range: all})
	c.Change("a.tb", protocol.TextEdit{Range: protocol.Range{Start: protocol.Position{Line: 3}, End: all.End}, NewText: loneText})
	toFarRight := c.Find("a.tb", "]")
	toFarRight.End.Character = 1000
	c.Change("a.tb", protocol.TextEdit{Range: toFarRight, NewText: "_too]"})
	if got := c.TextAt("a.tb", wantCodes(t, c, "a.tb", loneCode)[0].Range); got != "missing_too" {
		t.Errorf("the error is on %q", got)
	}
}

func TestEveryRequestOnAnEmptyFileIsAnswered(t *testing.T) {
	c := overStdio(t, nil)
	c.OpenText("empty.tb", "")
	for _, name := range []string{"empty.tb", "never-opened.tb", "untitled:never-opened"} {
		params := fmt.Sprintf(`{"textDocument":{"uri":%q},"position":%s,"positions":[%[2]s],"range":{"start":%[2]s,"end":%[2]s}}`,
			c.URI(name), `{"line":3,"character":7}`)
		for _, method := range server.Requests() {
			if !strings.HasPrefix(method, "textDocument/") || strings.HasSuffix(strings.ToLower(method), "rename") {
				continue
			}
			if response := c.Request(method, params); response.Error != nil {
				t.Errorf("%s on %s: %s", method, name, response.Error.Message)
			}
		}
	}
}

func TestWholeTextChanges(t *testing.T) {
	c := overStdio(t, nil)
	for _, extra := range []string{"", `"range":null,`, `"range":null,"rangeLength":null,`} {
		c.OpenText("a.tb", "module a\n")
		c.Notify("textDocument/didChange", fmt.Sprintf(`{"textDocument":{"uri":%q,"version":2},"contentChanges":[{%s"text":%q}]}`, c.URI("a.tb"), extra, loneText))
		wantCodes(t, c, "a.tb", loneCode)
	}
}

func TestColumnsAfterWideCharacters(t *testing.T) {
	for _, test := range []struct {
		offered, chosen string
		column          uint32
	}{
		{`[]`, "utf-16", 22},
		{`["utf-32"]`, "utf-16", 22},
		{`["utf-16"]`, "utf-16", 22},
		{`["utf-8","utf-16","utf-32"]`, "utf-8", 27},
	} {
		root := checkertest.Write(t, checkertest.Files{"closed.tb": "\uFEFF" + loneText})
		c := servertest.StartProgram(t).Initialize(`{"general":{"positionEncodings":`+test.offered+`}}`, root)
		if got := string(c.Offered.PositionEncoding); got != test.chosen {
			t.Fatalf("of %s the server chose %s", test.offered, got)
		}
		if got := c.AwaitCodes("closed.tb", loneCode)[0].Range.Start.Character; got != test.column {
			t.Errorf("%s: the error is at column %d, want %d", test.chosen, got, test.column)
		}
		c.OpenText("untitled:a", loneText)
		c.Replace("untitled:a", "missing", `"😀", absent`)
		if got := c.TextAt("untitled:a", wantCodes(t, c, "untitled:a", loneCode)[0].Range); got != "absent" {
			t.Errorf("%s: after an edit the error is on %q", test.chosen, got)
		}
	}
}

func TestCRLFGivesTheSameDiagnostics(t *testing.T) {
	c := overStdio(t, deskProject())
	shown := map[string]string{}
	for _, newline := range []string{"\n", "\r\n"} {
		c.OpenText(toolsPath, strings.ReplaceAll(toolsText, "\n", newline))
		c.OpenText(answerPath, strings.ReplaceAll(answerText, "\n", newline))
		pastTheEnd := protocol.Position{Character: uint32(len("module desk.answer") + 1)}
		c.Change(answerPath, protocol.TextEdit{Range: protocol.Range{Start: pastTheEnd, End: pastTheEnd}, NewText: newline + "# more"})
		wantCodes(t, c, answerPath, mismatch)
		shown[newline] = everythingShown(t, c)
	}
	if shown["\n"] != shown["\r\n"] {
		t.Errorf("with LF:\n%swith CRLF:\n%s", shown["\n"], shown["\r\n"])
	}
}

func TestTwoSpellingsOfAURIAreOneDocument(t *testing.T) {
	c := overStdio(t, nil)
	c.OpenText("file:///C:/My%20Dir/a.tb", loneText)
	c.Replace("file:///c%3A/My%20Dir/a.tb", "missing", `"here"`)
	wantCodes(t, c, "file:///C:/My%20Dir/a.tb")
	for _, message := range c.Received(publishedEvent) {
		if !strings.Contains(string(message.Params), `"file:///C:/My%20Dir/a.tb"`) {
			t.Errorf("not the client's spelling: %s", message.Params)
		}
	}
}

func TestOddCharactersInAPath(t *testing.T) {
	const dir = "a b+(é)#%/"
	c := overStdio(t, checkertest.Files{dir + "touba.project.json": checkertest.ProjectFile, dir + toolsPath: toolsText, dir + answerPath: answerText})
	c.AwaitCodes(dir+answerPath, mismatch)
	asNeovimSpellsIt := string(c.URI(".")) + "/a%20b+(%c3%a9)%23%25/"
	c.Open(asNeovimSpellsIt + answerPath)
	c.OpenText(asNeovimSpellsIt+toolsPath, lenientTools)
	wantCodes(t, c, dir+answerPath)
	c.Close(asNeovimSpellsIt + answerPath)
	c.Close(asNeovimSpellsIt + toolsPath)
	c.AwaitCodes(dir+answerPath, mismatch)
}

func TestDocumentsThatAreNoFiles(t *testing.T) {
	c := overStdio(t, deskProject())
	c.Open(answerPath)
	oldRevision := "git:" + inRoot(c, toolsPath) + "?%7B%22ref%22%3A%22HEAD%22%7D"
	c.OpenText(oldRevision, lenientTools)
	wantCodes(t, c, oldRevision)
	wantCodes(t, c, answerPath, mismatch)
	for _, address := range []string{"untitled:Untitled-1", "buffer://3", "untitled:" + inRoot(c, toolsPath)} {
		c.OpenText(address, loneText)
		wantCodes(t, c, address, loneCode)
		wantCodes(t, c, answerPath, mismatch)
		c.Close(address)
		c.AwaitCodes(address)
	}
}

func TestDiagnosticsCarryAllThatTheClientCanShow(t *testing.T) {
	c := overStdio(t, deskProject())
	c.OpenText(answerPath, strings.Replace(answerText, "type Letter", "type Letter, Order", 1))
	shown := wantCodes(t, c, answerPath, "UnusedImport", mismatch)
	if hint := shown[0]; hint.Severity != protocol.DiagnosticSeverityHint || fmt.Sprint(hint.Tags.Slice()) != "[1]" {
		t.Errorf("an unused import should be a faded hint: %v", hint)
	}
	declared := func() protocol.Location {
		related := c.Diagnostics(answerPath)[1].RelatedInformation
		return related[len(related)-1].Location
	}
	before := declared()
	if before.URI != c.URI(toolsPath) || !strings.Contains(c.TextAt(toolsPath, before.Range), "order") {
		t.Fatalf("the last note should be on the parameter: %v", before)
	}
	c.Open(toolsPath)
	c.Replace(toolsPath, "    body is Text\n", "    body is Text\n    # one more line\n")
	if after := declared(); after.Range.Start.Line != before.Range.Start.Line+1 {
		t.Errorf("the note stayed at %v when its line moved", after.Range)
	}
}

func TestEditorAndCommandLineUseTheSameWords(t *testing.T) {
	c := overStdio(t, deskProject())
	var printed struct {
		Diagnostics []struct {
			Message, Detail string
			Help            []string
		}
	}
	checkertest.Must(t, json.Unmarshal(runCheck(t, c.Root), &printed))
	d := printed.Diagnostics[0]
	want := strings.TrimSuffix(d.Message+"\n"+d.Detail, "\n") + "\nhelp: " + strings.Join(d.Help, "\nhelp: ")
	if got := fmt.Sprint(c.AwaitCodes(answerPath, mismatch)[0].Message); got != want {
		t.Errorf("the editor shows\n%s\nbut check prints\n%s", got, want)
	}
}

func TestClientWithNoCapabilities(t *testing.T) {
	root := checkertest.Write(t, deskProject())
	c := servertest.StartProgram(t).Initialize(`{}`, root)
	c.OpenText(answerPath, strings.Replace(answerText, "type Letter", "type Letter, Order", 1))
	for _, d := range wantCodes(t, c, answerPath, "UnusedImport", mismatch) {
		if d.Tags.Len() > 0 || d.RelatedInformation != nil {
			t.Errorf("the client cannot show all of %v", d)
		}
	}
	checkertest.Must(t, os.Remove(inRoot(c, toolsPath)))
	c.AwaitCodes(answerPath, "UnusedImport", missingModule, missingModule)
	for _, method := range []string{"client/registerCapability", "window/workDoneProgress/create", "workspace/inlayHint/refresh", "workspace/codeLens/refresh"} {
		if len(c.Received(method)) > 0 {
			t.Errorf("the server sent %s", method)
		}
	}
}

func TestNoDiagnosticsAreAnEmptyList(t *testing.T) {
	c := overStdio(t, deskProject())
	c.OpenText(toolsPath, toolsText)
	c.Sync()
	want := fmt.Sprintf(`{"uri":%q,"version":1,"diagnostics":[]}`, c.URI(toolsPath))
	for _, message := range c.Received(publishedEvent) {
		if string(message.Params) == want {
			return
		}
	}
	t.Errorf("%s was not sent", want)
}

func TestHalfTypedLineDisturbsNothingElse(t *testing.T) {
	c := overStdio(t, deskProject())
	c.Open(answerPath)
	c.OpenText(toolsPath, toolsText+"\ntool Later\n    gives Text\n    description \"unclosed\n")
	if shown := c.Diagnostics(toolsPath); len(shown) != 1 || shown[0].Range.Start.Line != c.Find(toolsPath, "unclosed").Start.Line {
		t.Errorf("want one error, on the unclosed string: %v", shown)
	}
	wantCodes(t, c, answerPath, mismatch)
}

func TestUnsavedEditReachesImporters(t *testing.T) {
	c := overStdio(t, manyModules(1))
	c.Open(answerPath)
	c.Open(toolsPath)
	c.AwaitCodes("src/desk/part0.tb", mismatch)
	c.Replace(toolsPath, "as Order", "as Letter")
	wantCodes(t, c, answerPath)
	c.AwaitCodes("src/desk/part0.tb")
	c.Close(toolsPath)
	wantCodes(t, c, answerPath, mismatch)
	c.AwaitCodes("src/desk/part0.tb", mismatch)
}

func TestUnchangedDiagnosticsAreNotSentAgain(t *testing.T) {
	c := servertest.InFolder(t, manyModules(3))
	c.Open(answerPath)
	c.Open(toolsPath)
	awaitIdle(c)
	c.Forget()
	c.Replace(toolsPath, "    gives Text\n", "    gives Text\n\ntype Extra\n    body is Text\n")
	awaitIdle(c)
	if sent := c.Received(publishedEvent); len(sent) != 1 {
		t.Errorf("%d files were published, want only the edited one", len(sent))
	}
}
