package server_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server"
	"touba-ls/server/servertest"
)

func TestMain(m *testing.M) { servertest.Main(m) }

const (
	toolsPath  = "src/desk/tools.tb"
	answerPath = "src/desk/answer.tb"

	mismatch       = "IncompatibleExpressionType"
	missingModule  = "ImportModuleNotFound"
	publishedEvent = protocol.MethodTextDocumentPublishDiagnostics
)

const toolsText = `module desk.tools

type Letter
    body is Text

type Order
    body is Text

tool Obey
    takes order as Order
    gives Text
`

// answerText passes a Letter where toolsText takes an Order.
const answerText = `module desk.answer

import type Letter from desk.tools
import tool Obey from desk.tools

skill Answer
    takes letter as Letter
    gives Text
    uses Obey
    do
        Obey
            with order as letter
            into reply
        give reply
`

// lenientTools is toolsText changed so that answerText is right.
var lenientTools = strings.Replace(toolsText, "as Order", "as Letter", 1)

// loneText imports nothing, and has one error: `missing`, after wide characters.
const loneText = "module lone\n\nfunction Greet\n    gives List of Text\n    do\n        give [\"é😀漢\", missing]\n"

const loneCode = "InvalidGiveValue"

func deskProject() checkertest.Files {
	return checkertest.Files{"touba.project.json": checkertest.ProjectFile, toolsPath: toolsText, answerPath: answerText}
}

// manyModules is a project in which each module imports the first.
func manyModules(count int) checkertest.Files {
	files := deskProject()
	for i := range count {
		files[fmt.Sprintf("src/desk/part%d.tb", i)] = strings.Replace(answerText, "desk.answer", fmt.Sprint("desk.part", i), 1)
	}
	return files
}

// overStdio starts the built program on a folder with these files.
func overStdio(t *testing.T, files checkertest.Files) *servertest.Client {
	t.Helper()
	root := checkertest.Write(t, files)
	return servertest.StartProgram(t).Initialize(servertest.FullCapabilities, root)
}

func writeFiles(t *testing.T, c *servertest.Client, files checkertest.Files) {
	t.Helper()
	checkertest.WriteIn(t, c.Root, files)
}

func inRoot(c *servertest.Client, name string) string { return filepath.Join(c.Root, name) }

func wantCodes(t *testing.T, c *servertest.Client, name string, want ...string) []protocol.Diagnostic {
	t.Helper()
	shown := c.Diagnostics(name)
	if got := servertest.Codes(shown); !slices.Equal(got, want) {
		t.Fatalf("%s shows %v, want %v", name, got, want)
	}
	return shown
}

// awaitIdle needs a server in this process.
func awaitIdle(c *servertest.Client) {
	for !servertest.Call[bool](c, server.MethodIdle, nil) {
		time.Sleep(200 * time.Microsecond)
	}
}

// everythingShown gives all that the editor shows as text, for comparing sessions.
func everythingShown(tb testing.TB, c *servertest.Client) string {
	var all strings.Builder
	published := c.Published()
	for _, address := range slices.Sorted(maps.Keys(published)) {
		for _, d := range published[address].Diagnostics {
			encoded, err := protocol.Marshal(&d)
			checkertest.Must(tb, err)
			fmt.Fprintf(&all, "%s %s\n", address, encoded)
		}
	}
	return all.String()
}
