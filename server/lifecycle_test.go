package server_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server"
	"touba-ls/server/servertest"
)

const bareInitialize = `{"processId":null,"rootUri":null,"capabilities":{}}`

func wantError(t *testing.T, response servertest.Message, want jsonrpc2.Code) {
	t.Helper()
	if response.Code() != want {
		t.Fatalf("the answer has code %d (%v, result %s), want %d", response.Code(), response.Error, response.Result, want)
	}
}

func wantStatus(t *testing.T, c *servertest.Client, want int) {
	t.Helper()
	if got := c.ExitStatus(); got != want {
		t.Fatalf("exit status %d, want %d\n%s", got, want, c.Log())
	}
}

func TestMessagesOutsideTheLifecycleAreRefused(t *testing.T) {
	c := servertest.StartProgram(t)
	wantError(t, c.Request("shutdown", nil), jsonrpc2.ServerNotInitialized)
	c.OpenText("untitled:early", loneText)
	wantError(t, c.Request("initialize", `{"capabilities":7}`), jsonrpc2.InvalidParams)
	c.InitializeWith(bareInitialize)
	wantError(t, c.Request("initialize", bareInitialize), jsonrpc2.InvalidRequest)
	if response := c.Request("shutdown", nil); string(response.Result) != "null" {
		t.Errorf("shutdown gave %s, want an explicit null", response.Result)
	}
	c.OpenText("untitled:late", loneText)
	wantError(t, c.Request("shutdown", nil), jsonrpc2.InvalidRequest)
	if published := c.Published(); len(published) > 0 {
		t.Errorf("documents opened outside the lifecycle were checked: %v", published)
	}
	c.Notify("exit", nil)
	wantStatus(t, c, 0)
}

func TestEditorLeaves(t *testing.T) {
	exit := func(c *servertest.Client) { c.Notify("exit", nil) }
	for name, leave := range map[string]func(*servertest.Client){"exit": exit, "hangup": (*servertest.Client).Hangup} {
		t.Run(name+" before initialize", func(t *testing.T) {
			c := servertest.StartProgram(t)
			leave(c)
			wantStatus(t, c, 1)
		})
		t.Run(name+" without shutdown", func(t *testing.T) {
			c := overStdio(t, deskProject())
			leave(c)
			wantStatus(t, c, 1)
		})
		t.Run(name+" after shutdown", func(t *testing.T) {
			c := overStdio(t, deskProject())
			c.Send("shutdown", nil)
			leave(c)
			wantStatus(t, c, 0)
		})
		t.Run(name+" while a handler is stuck", func(t *testing.T) {
			t.Parallel()
			c := servertest.Start(t).InitializeWith(bareInitialize)
			c.Notify(server.MethodStall, nil)
			c.OpenText("untitled:more-than-a-pipe-holds", strings.Repeat("# comment\n", 50_000))
			c.Send("shutdown", nil)
			leave(c)
			wantStatus(t, c, 0)
		})
	}
}

func TestEditorIsKilled(t *testing.T) {
	for _, via := range []string{"flag", "initialize"} {
		t.Run(via, func(t *testing.T) {
			t.Parallel()
			// Any process that waits will do for an editor.
			editor := exec.Command(servertest.Program(t), "serve")
			_, err := editor.StdinPipe()
			checkertest.Must(t, err)
			checkertest.Must(t, editor.Start())
			var c *servertest.Client
			if id := editor.Process.Pid; via == "flag" {
				c = servertest.StartProgram(t, fmt.Sprint("--clientProcessId=", id)).InitializeWith(bareInitialize)
			} else {
				c = servertest.StartProgram(t).InitializeWith(fmt.Sprintf(`{"processId":%d,"capabilities":{}}`, id))
			}
			checkertest.Must(t, editor.Process.Kill())
			_ = editor.Wait()
			wantStatus(t, c, 1)
		})
	}
}

func TestEditorInAnotherContainerIsServed(t *testing.T) {
	c := servertest.StartProgram(t).InitializeWith(`{"processId":2000000000,"capabilities":{}}`)
	c.OpenText("untitled:a", loneText)
	wantCodes(t, c, "untitled:a", loneCode)
}

// The client fails any test in which a byte of output is not part of a frame.
func TestVerboseLoggingStaysOffStandardOutput(t *testing.T) {
	c := servertest.StartProgram(t, "--stdio", "--log-level", "debug").InitializeWith(bareInitialize)
	c.OpenText("untitled:a", loneText)
	wantCodes(t, c, "untitled:a", loneCode)
	c.Hangup()
	c.ExitStatus()
	if log := c.Log(); !strings.Contains(log, "textDocument/didOpen") || strings.Contains(log, "Greet") {
		t.Errorf("the log should name each method and hold no text of a document:\n%s", log)
	}
}

func TestBadMessagesLeaveTheServerRunning(t *testing.T) {
	c := servertest.StartProgram(t).InitializeWith(bareInitialize)
	deep := strings.Repeat("[", 4<<20) + strings.Repeat("]", 4<<20)
	call := func(method, params string) string {
		return fmt.Sprintf(`{"jsonrpc":"2.0","id":"x","method":%q,"params":%s}`, method, params)
	}
	const format = protocol.MethodTextDocumentFormatting
	for _, test := range []struct {
		name, body, id string
		want           jsonrpc2.Code
	}{
		{"cut short", `{"jsonrpc":"2.0","id":1,"met`, "null", jsonrpc2.ParseError},
		{"empty", ``, "null", jsonrpc2.ParseError},
		{"binary", "\x00\xff\xfe", "null", jsonrpc2.ParseError},
		{"batch", `[]`, "null", jsonrpc2.InvalidRequest},
		{"no version", `{"id":90,"method":"shutdown"}`, "90", jsonrpc2.InvalidRequest},
		{"method of the wrong type", `{"jsonrpc":"2.0","id":"y","method":3}`, `"y"`, jsonrpc2.InvalidRequest},
		{"unknown method", call("no/such", "{}"), `"x"`, jsonrpc2.MethodNotFound},
		{"unknown optional method", call("$/such", "{}"), `"x"`, jsonrpc2.MethodNotFound},
		{"exit as a request", call("exit", "{}"), `"x"`, jsonrpc2.MethodNotFound},
		{"no params", call(format, "null"), `"x"`, jsonrpc2.InvalidParams},
		{"no document", call(format, "{}"), `"x"`, jsonrpc2.InvalidParams},
		{"params of the wrong type", call(format, `{"textDocument":{"uri":5}}`), `"x"`, jsonrpc2.InvalidParams},
		{"deeply nested params", call(format, `{"a":`+deep+`}`), `"x"`, jsonrpc2.InvalidParams},
		{"unknown command", call("workspace/executeCommand", `{"command":"no"}`), `"x"`, jsonrpc2.InvalidParams},
	} {
		c.WriteFrame(test.body)
		if got := c.Response(test.id).Code(); got != test.want {
			t.Errorf("%s: code %d, want %d", test.name, got, test.want)
		}
	}
	c.Notify("no/such", "{}")
	c.Notify("$/setTrace", `{"value":"verbose"}`)
	c.Notify("$/cancelRequest", `{"id":12345}`)
	c.Notify("textDocument/didOpen", `{"textDocument":{"text":"no uri"}}`)
	c.Notify("textDocument/didChange", `[]`)
	c.Notify("textDocument/didChange", `{"textDocument":{"uri":"untitled:closed","version":2},"contentChanges":[{"text":""}]}`)
	c.Close("untitled:closed")
	c.WriteFrame(`{"jsonrpc":"2.0","id":777,"result":null}`)
	c.Write("\r\ncontent-length:2\r\nContent-Type: application/vscode-jsonrpc; charset=utf-8\r\n\r\n{]")
	wantError(t, c.Response("null"), jsonrpc2.ParseError)
	c.OpenText("untitled:a", loneText)
	wantCodes(t, c, "untitled:a", loneCode)
}

func TestOversizedMessageIsRefusedBeforeItIsRead(t *testing.T) {
	c := servertest.StartProgram(t).InitializeWith(bareInitialize)
	frame := servertest.Frame(`{"jsonrpc":"2.0","id":50,"method":"x","params":"` + strings.Repeat("a", server.MaxMessageSize) + `"}`)
	c.Write(frame[:1000])
	wantError(t, c.Response("50"), jsonrpc2.InvalidRequest)
	if told := c.Await("window/showMessage")[0].Params; !strings.Contains(string(told), "64 MiB") {
		t.Errorf("the user was not told the limit: %s", told)
	}
	c.Write(frame[1000:])
	c.OpenText("untitled:a", loneText)
	wantCodes(t, c, "untitled:a", loneCode)
}

func TestStreamThatCannotBeFollowedEndsTheServer(t *testing.T) {
	for _, header := range []string{"Content-Length: many\r\n\r\n", "Content-Length: -4\r\n\r\n", "Other: 1\r\n\r\n", strings.Repeat("x", 1<<17)} {
		c := servertest.StartProgram(t)
		c.Write(header)
		wantStatus(t, c, 1)
		if log := c.Log(); !strings.Contains(log, "cannot read from the client") {
			t.Errorf("no reason was logged for %.30q: %s", header, log)
		}
	}
}

func TestPanicFailsOneRequest(t *testing.T) {
	c := servertest.Start(t).InitializeWith(bareInitialize)
	wantError(t, c.Request(server.MethodPanic, nil), jsonrpc2.InternalError)
	c.Notify(server.MethodPanic, nil)
	c.OpenText("untitled:a", loneText)
	wantCodes(t, c, "untitled:a", loneCode)
	if log := c.Log(); strings.Count(log, "on purpose") != 2 {
		t.Errorf("both panics should be logged:\n%s", log)
	}
}
