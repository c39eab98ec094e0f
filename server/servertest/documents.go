package servertest

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"touba-ls/checker/checkertest"
)

type buffer struct {
	text    string
	version int32
}

// URI accepts, as every method does, a path from Root, an absolute path, or a URI.
func (c *Client) URI(name string) uri.URI {
	switch {
	case filepath.IsAbs(name):
		return uri.File(name)
	case strings.Contains(name, ":"):
		return uri.URI(name) // the test chose its spelling
	}
	return uri.File(filepath.Join(c.Root, name))
}

func (c *Client) key(name string) uri.URI { return uri.MustParse(string(c.URI(name))) }

// Document names a document in a request.
func (c *Client) Document(name string) protocol.TextDocumentIdentifier {
	return protocol.TextDocumentIdentifier{URI: c.URI(name)}
}

// Text returns the text of an open document, or else that on disk.
func (c *Client) Text(name string) string {
	c.tb.Helper()
	if open := c.buffers[c.key(name)]; open != nil {
		return open.text
	}
	return checkertest.Read(c.tb, c.key(name).FsPath())
}

// Open opens a file with its text on disk.
func (c *Client) Open(name string) {
	c.tb.Helper()
	c.OpenText(name, c.Text(name))
}

// OpenText opens a document at version 1.
func (c *Client) OpenText(name, text string) {
	c.tb.Helper()
	c.buffers[c.key(name)] = &buffer{text, 1}
	c.Notify(protocol.MethodTextDocumentDidOpen, &protocol.DidOpenTextDocumentParams{
		TextDocument: protocol.TextDocumentItem{URI: c.URI(name), LanguageID: "touba", Version: 1, Text: text},
	})
}

// Close drops what has not been saved.
func (c *Client) Close(name string) {
	c.tb.Helper()
	delete(c.buffers, c.key(name))
	c.Notify(protocol.MethodTextDocumentDidClose, &protocol.DidCloseTextDocumentParams{TextDocument: c.Document(name)})
}

// Save writes an open document to disk.
func (c *Client) Save(name string) {
	c.tb.Helper()
	dir, base := filepath.Split(c.key(name).FsPath())
	checkertest.WriteIn(c.tb, dir, checkertest.Files{base: c.Text(name)})
	c.Notify(protocol.MethodTextDocumentDidSave, &protocol.DidSaveTextDocumentParams{TextDocument: c.Document(name)})
}

// Change sends edits in one message, each to the result of the last.
func (c *Client) Change(name string, edits ...protocol.TextEdit) {
	c.tb.Helper()
	open := c.buffers[c.key(name)]
	open.version++
	var params protocol.DidChangeTextDocumentParams
	params.TextDocument.URI, params.TextDocument.Version = c.URI(name), open.version
	for _, edit := range edits {
		open.text = open.text[:c.Offset(open.text, edit.Range.Start)] + edit.NewText + open.text[c.Offset(open.text, edit.Range.End):]
		params.ContentChanges = append(params.ContentChanges, &protocol.TextDocumentContentChangePartial{Range: edit.Range, Text: edit.NewText})
	}
	c.Notify(protocol.MethodTextDocumentDidChange, &params)
}

// Replace types over the first occurrence of old.
func (c *Client) Replace(name, old, replacement string) {
	c.tb.Helper()
	c.Change(name, protocol.TextEdit{Range: c.Find(name, old), NewText: replacement})
}

// ApplyEdits makes edits that all count from the present text, and opens the
// document if it is closed.
func (c *Client) ApplyEdits(name string, edits []protocol.TextEdit) {
	c.tb.Helper()
	if c.buffers[c.key(name)] == nil {
		c.Open(name)
	}
	text := c.Text(name)
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b protocol.TextEdit) int {
		return cmp.Compare(c.Offset(text, a.Range.Start), c.Offset(text, b.Range.Start))
	})
	for i := 1; i < len(edits); i++ {
		if c.Offset(text, edits[i-1].Range.End) > c.Offset(text, edits[i].Range.Start) {
			c.tb.Fatalf("edits to %s overlap: %v and %v", name, edits[i-1], edits[i])
		}
	}
	slices.Reverse(edits)
	c.Change(name, edits...)
}

// Apply makes a workspace edit, which must be for the present versions.
func (c *Client) Apply(edit *protocol.WorkspaceEdit) {
	c.tb.Helper()
	for address, edits := range edit.Changes {
		c.ApplyEdits(string(address), edits)
	}
	for _, change := range edit.DocumentChanges {
		change := change.(*protocol.TextDocumentEdit)
		document := change.TextDocument
		if open := c.buffers[document.URI]; (open == nil) != (document.Version == nil) || open != nil && open.version != *document.Version {
			c.tb.Fatalf("the edit to %s has the wrong version", document.URI)
		}
		var edits []protocol.TextEdit
		for _, element := range change.Edits {
			edits = append(edits, *element.(*protocol.TextEdit))
		}
		c.ApplyEdits(string(document.URI), edits)
	}
}

// Find returns the range of the first occurrence of needle.
func (c *Client) Find(name, needle string) protocol.Range {
	c.tb.Helper()
	text := c.Text(name)
	start := strings.Index(text, needle)
	if start < 0 {
		c.tb.Fatalf("%s does not hold %q", name, needle)
	}
	return protocol.Range{Start: c.Position(text, start), End: c.Position(text, start+len(needle))}
}

// At puts the cursor before the first occurrence of needle or, if needle holds a
// "|", at that place in it.
func (c *Client) At(name, needle string) protocol.TextDocumentPositionParams {
	c.tb.Helper()
	before, after, marked := strings.Cut(needle, "|")
	position := c.Find(name, before+after).Start
	if marked {
		text := c.Text(name)
		position = c.Position(text, c.Offset(text, position)+len(before))
	}
	return protocol.TextDocumentPositionParams{TextDocument: c.Document(name), Position: position}
}

// TextAt returns the text in a range of a document.
func (c *Client) TextAt(name string, r protocol.Range) string {
	c.tb.Helper()
	text := c.Text(name)
	return text[c.Offset(text, r.Start):c.Offset(text, r.End)]
}

func (c *Client) width(text string) uint32 {
	if c.Offered.PositionEncoding == protocol.PositionEncodingKindUTF8 {
		return uint32(len(text))
	}
	return uint32(len(utf16.Encode([]rune(text))))
}

// Position converts an offset in the encoding of this session.
func (c *Client) Position(text string, offset int) protocol.Position {
	before := text[:offset]
	return protocol.Position{
		Line:      uint32(strings.Count(before, "\n")),
		Character: c.width(before[strings.LastIndex(before, "\n")+1:]),
	}
}

// Offset is the inverse of Position. It clamps, as an editor does.
func (c *Client) Offset(text string, position protocol.Position) int {
	rest := text
	for line := position.Line; line > 0 && rest != ""; line-- {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	offset, column := len(text)-len(rest), uint32(0)
	for _, r := range rest {
		if column += c.width(string(r)); column > position.Character || r == '\r' || r == '\n' {
			break
		}
		offset += len(string(r))
	}
	return offset
}

// Published returns the latest diagnostics of each URI, without waiting.
func (c *Client) Published() map[uri.URI]protocol.PublishDiagnosticsParams {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.published)
}

// Diagnostics returns what an open document shows after all that was sent.
func (c *Client) Diagnostics(name string) []protocol.Diagnostic {
	c.tb.Helper()
	c.Sync()
	return c.Published()[c.key(name)].Diagnostics
}

// AwaitCodes waits until a document, open or not, shows just these codes in this
// order. Even for none, the server must have published something for it.
func (c *Client) AwaitCodes(name string, want ...string) (shown []protocol.Diagnostic) {
	c.tb.Helper()
	c.Sync()
	c.Until(func() error {
		published, found := c.Published()[c.key(name)]
		shown = published.Diagnostics
		if got := Codes(shown); !found || !slices.Equal(got, want) {
			return fmt.Errorf("%s shows %v (published: %t), want %v", name, got, found, want)
		}
		return nil
	})
	return shown
}

// Codes lists the code of each diagnostic.
func Codes(diagnostics []protocol.Diagnostic) (codes []string) {
	for _, d := range diagnostics {
		codes = append(codes, fmt.Sprint(d.Code))
	}
	return codes
}
