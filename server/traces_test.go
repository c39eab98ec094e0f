package server_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/trace"
	"touba-ls/checker/trace/tracetest"
	"touba-ls/server/servertest"
)

const desk = tracetest.DeskPath

func deskFiles() checkertest.Files {
	return checkertest.Files{"touba.project.json": checkertest.ProjectFile, desk: tracetest.Desk}
}

func wantRefusal(t *testing.T, c *servertest.Client, name string, shown []protocol.Diagnostic, line uint32, words string) {
	t.Helper()
	if len(shown) != 1 || shown[0].Severity != protocol.DiagnosticSeverityInformation || shown[0].Range.Start.Line+1 != line ||
		c.TextAt(name, shown[0].Range) != "SendMail" || !strings.Contains(fmt.Sprint(shown[0].Message), words) {
		t.Errorf("want %q on line %d, got %+v", words, line, shown)
	}
}

func TestRefusalsFollowTheStore(t *testing.T) {
	c := servertest.InFolder(t, deskFiles())
	c.Open(desk)
	c.AwaitCodes(desk)
	store := trace.StoreIn(c.Root)

	tracetest.Append(t, store, tracetest.RefusedMail("r1", 1, "SecretReadGrantMissing"))
	wantRefusal(t, c, desk, c.AwaitCodes(desk, "SecretReadGrantMissing"), 35, "handled by the fallback `Apologise`")

	tracetest.Append(t, store, tracetest.RefusedMail("r2", 2, "SecretHandleExpired"))
	c.AwaitCodes(desk, "SecretHandleExpired")

	servertest.Call[any](c, protocol.MethodWorkspaceExecuteCommand, `{"command": "touba.clearTrace"}`)
	c.Save(desk)
	if shown := c.Diagnostics(desk); len(shown) > 0 {
		t.Errorf("not cleared: %+v", shown)
	}
	tracetest.Append(t, store, tracetest.RefusedMail("r3", 3, "SecretHandleRevoked"))
	c.AwaitCodes(desk, "SecretHandleRevoked")

	if err := os.Remove(store); err != nil {
		t.Fatal(err)
	}
	c.AwaitCodes(desk)
}

func TestRefusalMovesToTheDeclarationAndBack(t *testing.T) {
	root := checkertest.Write(t, deskFiles())
	tracetest.Append(t, trace.StoreIn(root), tracetest.RefusedMail("r1", 1, "SecretNotResolved"))
	c := servertest.Start(t)
	c.Root = root
	c.Initialize(servertest.FullCapabilities, root)
	wantRefusal(t, c, desk, c.AwaitCodes(desk, "SecretNotResolved"), 35, "run `r1`")

	c.Open(desk)
	c.Replace(desk, "skill Answer", "# Why.\nskill Answer")
	wantRefusal(t, c, desk, c.Diagnostics(desk), 13, "The source has changed")
	c.Replace(desk, "# Why.\n", "")
	wantRefusal(t, c, desk, c.Diagnostics(desk), 35, "run `r1`")
}

func TestRefusalsStayInTheirOwnProgram(t *testing.T) {
	files := checkertest.Files{"desk.tb": tracetest.Desk, "twin.tb": tracetest.Desk}
	for name, text := range deskFiles() {
		files["inner/"+name] = text
	}
	c := servertest.InFolder(t, files)
	tracetest.Append(t, trace.StoreIn(c.Root), tracetest.RefusedMail("r1", 1, "SecretNotResolved"))
	c.AwaitCodes("desk.tb", "SecretNotResolved")
	for _, name := range []string{"twin.tb", "inner/" + desk} {
		if c.Open(name); len(c.Diagnostics(name)) > 0 {
			t.Errorf("%s shows %+v", name, c.Diagnostics(name))
		}
	}
}

func TestLockedStoreDelaysNoEdit(t *testing.T) {
	root := checkertest.Write(t, deskFiles())
	tracetest.Append(t, trace.StoreIn(root), tracetest.RefusedMail("r1", 1, "SecretNotResolved"))
	writer := tracetest.Connect(t, trace.StoreIn(root))
	if err := writer.Exec("BEGIN EXCLUSIVE"); err != nil {
		t.Fatal(err)
	}
	c := servertest.Start(t)
	c.Root = root
	c.Initialize(servertest.FullCapabilities, root)
	c.Open(desk)
	c.Replace(desk, `"sorry"`, "nobody")
	if shown := c.Diagnostics(desk); len(shown) != 1 || shown[0].Severity != protocol.DiagnosticSeverityError {
		t.Errorf("got %+v", shown)
	}
	c.Replace(desk, "nobody", `"sorry"`)
	writer.Close()
	c.AwaitCodes(desk, "SecretNotResolved")
}

func TestNoFreeTextReachesTheEditorOrTheLog(t *testing.T) {
	c := servertest.InFolder(t, deskFiles())
	store := trace.StoreIn(c.Root)
	tracetest.Append(t, store, tracetest.Tainted())
	c.AwaitCodes(desk, "SecretReadGrantMissing")
	tracetest.Exec(t, store, `PRAGMA writable_schema = ON; UPDATE sqlite_schema SET sql = 'CREATE `+tracetest.Marker+`' WHERE type = 'table'`)
	c.AwaitCodes(desk)
	log := c.Log()
	said := log + tracetest.JSON(c.Received(protocol.MethodTextDocumentPublishDiagnostics))
	if strings.Contains(said, tracetest.Marker) || !strings.Contains(said, "MAIL_KEY") || !strings.Contains(log, "damaged") {
		t.Errorf("got %s", said)
	}
}
