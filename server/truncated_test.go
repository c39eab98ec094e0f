package server_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server"
	"touba-ls/server/servertest"
)

var truncations = flag.Int("truncations", 150, "how many truncated files to ask about")

// A new request about a document joins this test by being served: all get the
// same parameters, of which each reads its own.
func TestNoRequestFailsOnATruncatedFile(t *testing.T) {
	methods := slices.DeleteFunc(server.Requests(), func(method string) bool { return !strings.HasPrefix(method, "textDocument/") })
	random := rand.New(rand.NewPCG(20, 15))
	paths := checkertest.Programs(t)
	c := servertest.Start(t).Initialize(servertest.FullCapabilities)
	for range *truncations {
		path := paths[random.IntN(len(paths))]
		text := checkertest.Read(t, path)
		cut := random.IntN(len(text) + 1)
		text = strings.ToValidUTF8(text[:cut], "")
		c.OpenText(path, text)
		lastLine := strings.LastIndexByte(text, '\n') + 1
		for _, offset := range []int{len(text), lastLine + random.IntN(len(text)-lastLine+1), random.IntN(len(text) + 1)} {
			at, end := positionJSON(c, text, offset), positionJSON(c, text, len(text))
			params := fmt.Sprintf(`{"textDocument":{"uri":%q},"position":%s,"positions":[%[2]s],"range":{"start":%[2]s,"end":%s},"newName":%q,`+
				`"context":{"includeDeclaration":true,"diagnostics":[],"triggerKind":1},"options":{"tabSize":4,"insertSpaces":true},"ch":"\n"}`,
				c.URI(path), at, end, []string{"fresh", "Fresh"}[random.IntN(2)])
			cursor := c.Position(text, c.Offset(text, c.Position(text, offset))) // out of a line ending
			for _, method := range methods {
				response := c.Request(method, params)
				refused := strings.HasSuffix(strings.ToLower(method), "rename") && response.Code() == jsonrpc2.Code(protocol.LSPErrorCodesRequestFailed)
				if response.Error != nil && !refused {
					t.Fatalf("%s at %s of the first %d bytes of %s: %s\n%s", method, at, cut, path, response.Error.Message, c.Log())
				}
				if fault := shapeFault(t, method, response.Result, cursor); fault != "" {
					t.Fatalf("%s at %s of the first %d bytes of %s: %s in %s", method, at, cut, path, fault, response.Result)
				}
			}
		}
		c.Close(path)
	}
}

func positionJSON(c *servertest.Client, text string, offset int) string {
	position := c.Position(text, offset)
	return fmt.Sprintf(`{"line":%d,"character":%d}`, position.Line, position.Character)
}
