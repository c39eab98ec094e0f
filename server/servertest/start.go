package servertest

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/protocol"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"touba-ls/checker/checkertest"
	"touba-ls/server"
)

// FullCapabilities are those of a client that can show all that we offer, and
// counts columns in UTF-16.
const FullCapabilities = `{
	"window": {"workDoneProgress": true},
	"workspace": {
		"applyEdit": true, "workspaceFolders": true,
		"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename", "delete"]},
		"didChangeWatchedFiles": {"dynamicRegistration": true},
		"fileOperations": {"willRename": true},
		"inlayHint": {"refreshSupport": true},
		"semanticTokens": {"refreshSupport": true},
		"codeLens": {"refreshSupport": true}
	},
	"textDocument": {
		"publishDiagnostics": {"relatedInformation": true, "versionSupport": true, "tagSupport": {"valueSet": [1, 2]}},
		"hover": {"contentFormat": ["markdown", "plaintext"]},
		"completion": {"completionItem": {"snippetSupport": true, "labelDetailsSupport": true, "documentationFormat": ["markdown"]}},
		"signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": true}}},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"codeAction": {"isPreferredSupport": true, "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor", "source"]}}},
		"rename": {"prepareSupport": true}
	}
}`

// InFolder writes files to a new folder, and starts a session in this process on
// that folder, with FullCapabilities.
func InFolder(tb testing.TB, files checkertest.Files) *Client {
	tb.Helper()
	root := checkertest.Write(tb, files)
	return Start(tb).Initialize(FullCapabilities, root)
}

// Start runs a server in this process, over pipes.
func Start(tb testing.TB) *Client {
	tb.Helper()
	c := newClient(tb)
	serverIn, in, err := os.Pipe()
	checkertest.Must(c.tb, err)
	out, serverOut, err := os.Pipe()
	checkertest.Must(c.tb, err)
	c.in = in
	log := zap.New(zapcore.NewCore(zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig()), zapcore.AddSync(&c.log), zap.InfoLevel))
	served := make(chan error, 1)
	go func() {
		served <- server.Serve(serverIn, serverOut, server.Options{Version: "test", Log: log})
		serverIn.Close()
		serverOut.Close()
	}()
	c.attend(out, func() {
		if out.Close(); <-served != nil {
			c.status = 1
		}
	})
	return c
}

// StartProgram runs `touba-ls serve` with more arguments, over its standard
// input and output. The package's TestMain must call Main.
func StartProgram(tb testing.TB, args ...string) *Client {
	tb.Helper()
	return StartCommand(tb, exec.Command(Program(tb), append([]string{"serve"}, args...)...))
}

// StartCommand is StartProgram for a test that prepares the process itself.
func StartCommand(tb testing.TB, cmd *exec.Cmd) *Client {
	tb.Helper()
	c := newClient(tb)
	cmd.Stderr = &c.log
	out, err := cmd.StdoutPipe()
	checkertest.Must(c.tb, err)
	c.in, err = cmd.StdinPipe()
	checkertest.Must(c.tb, err)
	checkertest.Must(c.tb, cmd.Start())
	c.ProcessID = cmd.Process.Pid
	tb.Cleanup(func() { _ = cmd.Process.Kill() })
	c.attend(out, func() {
		_ = cmd.Wait()
		c.status = cmd.ProcessState.ExitCode()
	})
	return c
}

// attend reads the server's output, and at the end of the test sees the server out.
func (c *Client) attend(out io.Reader, reap func()) {
	go func() {
		c.read(out)
		_, _ = io.Copy(io.Discard, out)
		reap()
		close(c.exited)
	}()
	c.tb.Cleanup(func() {
		c.Hangup()
		c.ExitStatus()
		if !errors.Is(c.readErr, io.EOF) && !errors.Is(c.readErr, io.ErrUnexpectedEOF) {
			c.tb.Error(c.readErr)
		}
		if log := c.Log(); strings.Contains(log, "internal error") {
			c.tb.Errorf("the server panicked:\n%s", log)
		}
	})
}

// Initialize makes the handshake. capabilities is JSON, and folders are paths.
func (c *Client) Initialize(capabilities string, folders ...string) *Client {
	c.tb.Helper()
	if len(folders) > 0 {
		c.Root = folders[0]
	}
	return c.InitializeWith(fmt.Sprintf(`{"processId":null,"rootUri":null,"workspaceFolders":%s,"capabilities":%s}`,
		c.Folders(folders...), capabilities))
}

// InitializeWith makes the handshake with any parameters.
func (c *Client) InitializeWith(params any) *Client {
	c.tb.Helper()
	c.Offered = Call[protocol.InitializeResult](c, protocol.MethodInitialize, params).Capabilities
	c.Notify(protocol.MethodInitialized, "{}")
	return c
}

// Folders returns a list of workspace folders as JSON.
func (c *Client) Folders(names ...string) string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = fmt.Sprintf(`{"uri":%q,"name":"folder"}`, c.URI(name))
	}
	return "[" + strings.Join(list, ",") + "]"
}

// Hangup closes the server's input.
func (c *Client) Hangup() { c.in.Close() }

// ExitStatus waits for the server to end.
func (c *Client) ExitStatus() int {
	c.tb.Helper()
	select {
	case <-c.exited:
	case <-time.After(patience):
		c.tb.Fatalf("the server still runs after %v", patience)
	}
	return c.status
}

// Log takes what the server has logged since the last call. A panic that is left
// in the log fails the test.
func (c *Client) Log() string { return c.log.take() }

type lockedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *lockedBuffer) take() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	defer b.text.Reset()
	return b.text.String()
}

// buildDir holds the program while Main runs.
var buildDir string

// Main runs the tests of a package that uses Program, and removes the program.
func Main(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "touba-ls-test"); err != nil {
		panic(err)
	}
	defer func() { _ = os.RemoveAll(buildDir) }()
	m.Run()
}

var build = sync.OnceValues(func() ([]byte, error) {
	cmd := exec.Command("go", "build", "-buildvcs=false", "-o", buildDir, "./cmd/touba-ls")
	cmd.Dir = checkertest.RepositoryPath()
	return cmd.CombinedOutput()
})

// Program returns the path of touba-ls, which is built on first use.
func Program(tb testing.TB) string {
	tb.Helper()
	if buildDir == "" {
		tb.Fatal("TestMain must call servertest.Main")
	}
	if output, err := build(); err != nil {
		tb.Fatalf("building touba-ls: %v\n%s", err, output)
	}
	return filepath.Join(buildDir, "touba-ls")
}
