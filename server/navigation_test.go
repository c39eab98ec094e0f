package server_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server/servertest"
)

const (
	libraryFile = "src/town/library.tb"
	readerFile  = "src/town/reader.tb"
)

// town has a file with CRLF endings, and names after a character of two UTF-16 units.
func town() checkertest.Files {
	return checkertest.Files{
		"touba.project.json":                      checkertest.ProjectFile,
		"touba.manifest.json":                     `{"bindings": {"tool:town.library/Borrow": {}}}`,
		"handlers/town/library/borrow.handler.py": "",
		libraryFile: `module town.library

type Book
    title is Text

type StudyPrompt
    words is Text

tool Borrow
    takes shelf as Text
    gives Book
    requires network

tool Digest
    takes book as Book
    gives StudyPrompt
`,
		readerFile: strings.ReplaceAll(`module town.reader
import tool Borrow, Digest from town.library

strategy Study
    gives Text
    uses Borrow
    uses Digest
    do
        Borrow
            with shelf as "poetry"
            into loan
        Digest
            with book as loan
        give "😀" ++ loan.title
`, "\n", "\r\n"),
	}
}

func inTown(t *testing.T, capabilities string) *servertest.Client {
	c := servertest.Start(t).Initialize(capabilities, checkertest.Write(t, town()))
	c.Open(readerFile)
	return c
}

func wantText[T any](t *testing.T, got T, want string) {
	t.Helper()
	if text := fmt.Sprint(got); text != want {
		t.Errorf("got  %s\nwant %s", text, want)
	}
}

// places writes each location as its file's name, its line and its text.
func places(c *servertest.Client, locations []protocol.Location) (texts []string) {
	for _, l := range locations {
		name := string(l.URI)
		texts = append(texts, fmt.Sprintf("%s:%d:%s", name[strings.LastIndex(name, "/")+1:], l.Range.Start.Line+1, c.TextAt(name, l.Range)))
	}
	return texts
}

func TestHoverFollowsTheClientsFormat(t *testing.T) {
	const summary = "loan: Book          Digest expects Book\nexternal: Borrow (network) → loan"
	for capabilities, want := range map[string]string{
		servertest.FullCapabilities: "markdown ```text\n" + summary + "\n```\n\n```touba\ntype Book\n    title is Text\n```",
		"{}":                        "plaintext " + summary + "\n\ntype Book\n    title is Text",
	} {
		c := inTown(t, capabilities)
		hover := servertest.Call[protocol.Hover](c, protocol.MethodTextDocumentHover, c.At(readerFile, "as |loan"))
		content := hover.Contents.(*protocol.MarkupContent)
		wantText(t, string(content.Kind)+" "+content.Value, want)
		hover = servertest.Call[protocol.Hover](c, protocol.MethodTextDocumentHover, c.At(readerFile, "title"))
		wantText(t, c.TextAt(readerFile, *hover.Range), "title")
	}
}

func TestJumpsAndReferences(t *testing.T) {
	c := inTown(t, servertest.FullCapabilities)
	jump := func(method, needle string) []string {
		return places(c, servertest.Call[[]protocol.Location](c, method, c.At(readerFile, needle)))
	}
	wantText(t, jump(protocol.MethodTextDocumentDefinition, "title"), "[library.tb:4:title]")
	wantText(t, jump(protocol.MethodTextDocumentTypeDefinition, "loan"), "[library.tb:3:Book]")
	wantText(t, jump(protocol.MethodTextDocumentImplementation, "Borrow"), "[borrow.handler.py:1:]")

	params := &protocol.ReferenceParams{TextDocumentPositionParams: c.At(readerFile, "title")}
	wantText(t, places(c, servertest.Call[[]protocol.Location](c, protocol.MethodTextDocumentReferences, params)), "[reader.tb:14:title]")
	params.Context.IncludeDeclaration = true
	wantText(t, places(c, servertest.Call[[]protocol.Location](c, protocol.MethodTextDocumentReferences, params)), "[library.tb:4:title reader.tb:14:title]")

	var highlights []string
	for _, h := range servertest.Call[[]protocol.DocumentHighlight](c, protocol.MethodTextDocumentDocumentHighlight, c.At(readerFile, "loan")) {
		highlights = append(highlights, fmt.Sprintf("%s:%d", c.TextAt(readerFile, h.Range), h.Kind))
	}
	wantText(t, highlights, "[loan:3 loan:2 loan:2]")
}

func TestOutlineIsFlatWithoutHierarchy(t *testing.T) {
	c := inTown(t, servertest.FullCapabilities)
	nested := servertest.Call[[]protocol.DocumentSymbol](c, protocol.MethodTextDocumentDocumentSymbol, &protocol.DocumentSymbolParams{TextDocument: c.Document(libraryFile)})
	wantText(t, []any{len(nested), nested[0].Name, c.TextAt(libraryFile, nested[0].Children[0].Range)}, "[4 Book title is Text]")

	c = inTown(t, "{}")
	flat := servertest.Call[[]protocol.SymbolInformation](c, protocol.MethodTextDocumentDocumentSymbol, &protocol.DocumentSymbolParams{TextDocument: c.Document(libraryFile)})
	wantText(t, []any{len(flat), flat[1].Name, *flat[1].ContainerName, flat[0].Kind == protocol.SymbolKindClass}, "[8 title Book true]")

	found := servertest.Call[[]protocol.SymbolInformation](c, protocol.MethodWorkspaceSymbol, `{"query":"stpr"}`)
	wantText(t, places(c, []protocol.Location{found[0].Location}), "[library.tb:6:StudyPrompt]")
}

func TestCallHierarchySurvivesAnEdit(t *testing.T) {
	c := inTown(t, servertest.FullCapabilities)
	items := servertest.Call[[]protocol.CallHierarchyItem](c, protocol.MethodTextDocumentPrepareCallHierarchy, c.At(readerFile, "Study"))
	c.Replace(readerFile, "strategy", "# moved down\r\nstrategy")
	outgoing := servertest.Call[[]protocol.CallHierarchyOutgoingCall](c, protocol.MethodCallHierarchyOutgoingCalls, &protocol.CallHierarchyOutgoingCallsParams{Item: items[0]})
	wantText(t, []any{len(outgoing), outgoing[1].To.Name, outgoing[1].FromRanges[0].Start.Line}, "[2 Digest 12]")
	incoming := servertest.Call[[]protocol.CallHierarchyIncomingCall](c, protocol.MethodCallHierarchyIncomingCalls, &protocol.CallHierarchyIncomingCallsParams{Item: outgoing[1].To})
	wantText(t, []any{len(incoming), c.TextAt(readerFile, incoming[0].From.SelectionRange)}, "[1 Study]")
}

func TestFoldsAndSelections(t *testing.T) {
	c := inTown(t, servertest.FullCapabilities)
	folds := c.Request(protocol.MethodTextDocumentFoldingRange, &protocol.FoldingRangeParams{TextDocument: c.Document(readerFile)})
	wantText(t, string(folds.Result), `[{"startLine":3,"endLine":13},{"startLine":7,"endLine":13},{"startLine":8,"endLine":10},{"startLine":11,"endLine":12}]`)
	selection := servertest.Call[[]protocol.SelectionRange](c, protocol.MethodTextDocumentSelectionRange, &protocol.SelectionRangeParams{
		TextDocument: c.Document(readerFile), Positions: []protocol.Position{c.At(readerFile, "title").Position},
	})[0]
	wantText(t, []string{c.TextAt(readerFile, selection.Range), c.TextAt(readerFile, selection.Parent.Range)}, "[title loan.title]")
}

func TestTokensHintsAndLensesShowWhatIsExternal(t *testing.T) {
	c := inTown(t, servertest.FullCapabilities)
	legend := c.Offered.SemanticTokensProvider.(*protocol.SemanticTokensOptions).Legend
	tokens := servertest.Call[protocol.SemanticTokens](c, protocol.MethodTextDocumentSemanticTokensFull, &protocol.SemanticTokensParams{TextDocument: c.Document(readerFile)})
	var external []string
	var at protocol.Position
	for token := range slices.Chunk(tokens.Data, 5) {
		if token[0] > 0 {
			at.Character = 0
		}
		at = protocol.Position{Line: at.Line + token[0], Character: at.Character + token[1]}
		if token[4]&(1<<slices.Index(legend.TokenModifiers, "external")) != 0 {
			word := protocol.Range{Start: at, End: protocol.Position{Line: at.Line, Character: at.Character + token[2]}}
			external = append(external, c.TextAt(readerFile, word)+":"+legend.TokenTypes[token[3]])
		}
	}
	wantText(t, external, "[loan:variable loan:variable loan:variable title:property]")

	line := c.Find(readerFile, "into loan")
	tokens = servertest.Call[protocol.SemanticTokens](c, protocol.MethodTextDocumentSemanticTokensRange, &protocol.SemanticTokensRangeParams{TextDocument: c.Document(readerFile), Range: line})
	wantText(t, tokens.Data, "[10 17 4 4 9]")
	hints := c.Request(protocol.MethodTextDocumentInlayHint, &protocol.InlayHintParams{TextDocument: c.Document(readerFile), Range: line})
	wantText(t, string(hints.Result), `[{"position":{"line":10,"character":21},"label":": Book (external)","kind":1}]`)

	lens := servertest.Call[[]protocol.CodeLens](c, protocol.MethodTextDocumentCodeLens, &protocol.CodeLensParams{TextDocument: c.Document(libraryFile)})[0].Command
	var crossings []protocol.Location
	if err := protocol.Unmarshal(lens.Arguments[2], &crossings); err != nil {
		t.Fatal(err)
	}
	wantText(t, []any{lens.Title, lens.Command, places(c, crossings)}, "[boundary: Book → StudyPrompt · crossed once touba.showReferences [reader.tb:12:Digest]]")
}

func TestNothingToOfferIsAnEmptyResult(t *testing.T) {
	c := servertest.StartProgram(t).Initialize("{}")
	c.OpenText("untitled:empty", "")
	const start = `{"line":0,"character":0}`
	for method, want := range map[string]string{
		"hover": "null", "prepareRename": "null", "rename": "null", "semanticTokens/full": `{"data":[]}`,
		"definition": "[]", "typeDefinition": "[]", "implementation": "[]", "references": "[]", "documentHighlight": "[]",
		"documentSymbol": "[]", "foldingRange": "[]", "inlayHint": "[]", "codeLens": "[]", "prepareCallHierarchy": "[]",
	} {
		for _, address := range []string{"untitled:empty", "untitled:unknown"} {
			params := fmt.Sprintf(`{"textDocument":{"uri":%q},"position":%s,"range":{"start":%[2]s,"end":%[2]s},"newName":"x"}`, address, start)
			if got := string(c.Request("textDocument/"+method, params).Result); got != want {
				t.Errorf("%s on %s gives %s, want %s", method, address, got, want)
			}
		}
	}
}

func TestRenameEditsClosedFilesAndNamesTheManifest(t *testing.T) {
	for _, capabilities := range []string{servertest.FullCapabilities, "{}"} {
		c := inTown(t, capabilities)
		prepared := servertest.Call[protocol.PrepareRenamePlaceholder](c, protocol.MethodTextDocumentPrepareRename, c.At(readerFile, "ti|tle"))
		wantText(t, []string{prepared.Placeholder, c.TextAt(readerFile, prepared.Range)}, "[title title]")
		for old, name := range map[string]string{"title": "heading", "Borrow": "Lend"} {
			c.Apply(servertest.Call[*protocol.WorkspaceEdit](c, protocol.MethodTextDocumentRename, &protocol.RenameParams{TextDocumentPositionParams: c.At(readerFile, old), NewName: name}))
		}
		for _, file := range []string{readerFile, libraryFile} {
			wantText(t, c.Text(file), strings.NewReplacer("title", "heading", "Borrow", "Lend").Replace(town()[file]))
		}
		if !slices.ContainsFunc(c.Received(protocol.MethodWindowShowMessage), func(m servertest.Message) bool {
			return strings.Contains(string(m.Params), "Update touba.manifest.json")
		}) {
			t.Error("the user was not told of the manifest")
		}
		refusal := c.Request(protocol.MethodTextDocumentRename, &protocol.RenameParams{TextDocumentPositionParams: c.At(libraryFile, "Lend"), NewName: "Study"})
		wantText(t, *refusal.Error, "{-32803 `Study` is already in use (reader.tb:4); choose another name}")
	}
}

func TestMovingAFileUpdatesItsImporters(t *testing.T) {
	c := inTown(t, servertest.FullCapabilities)
	params, _ := json.Marshal(map[string]any{"files": []any{map[string]any{"oldUri": c.URI(libraryFile), "newUri": c.URI("src/town/old/stacks.tb")}}})
	c.Apply(servertest.Call[*protocol.WorkspaceEdit](c, protocol.MethodWorkspaceWillRenameFiles, string(params)))
	for _, file := range []string{readerFile, libraryFile} {
		wantText(t, c.Text(file), strings.ReplaceAll(town()[file], "town.library", "town.old.stacks"))
	}
}
