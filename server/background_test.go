package server_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/server"
	"touba-ls/server/servertest"
)

// whileLoading starts a session whose folder loads only after MethodReleaseBackground.
func whileLoading(t *testing.T, files checkertest.Files) *servertest.Client {
	root := checkertest.Write(t, files)
	c := servertest.Start(t).Initialize(servertest.FullCapabilities)
	c.Root = root
	c.Notify(server.MethodHoldBackground, nil)
	c.Notify("workspace/didChangeWorkspaceFolders", `{"event":{"removed":[],"added":`+c.Folders(root)+`}}`)
	return c
}

func TestOpenFilesComeBeforeTheRestOfAHugeFolder(t *testing.T) {
	files := manyModules(2)
	files["src/.hidden/part.tb"] = loneText
	for _, skipped := range []string{"node_modules/a.tb", ".git/a.tb", "deep/.venv/a.tb"} {
		files["../"+skipped] = loneText
	}
	inHome := checkertest.Files{}
	for name, text := range files {
		inHome["project/"+name] = text
	}
	c := whileLoading(t, inHome)
	c.Open("project/" + answerPath)
	wantCodes(t, c, "project/"+answerPath, mismatch)
	if published := c.Published(); len(published) != 1 {
		t.Fatalf("only the open file should be checked yet: %v", published)
	}
	c.Notify(server.MethodReleaseBackground, nil)
	awaitIdle(c)
	c.AwaitCodes("project/src/.hidden/part.tb", "ModulePathNotCanonical", loneCode)
	if published := c.Published(); len(published) != 4 {
		t.Errorf("want the project's four faulty files and no dependency: %v", published)
	}
}

func TestProjectRequestsWaitForLoading(t *testing.T) {
	c := whileLoading(t, manyModules(1))
	c.Open(answerPath)
	ask := func(name string) string {
		return c.Send(server.MethodLoaded, &protocol.DocumentSymbolParams{TextDocument: c.Document(name)})
	}
	patient, overtaken, cancelled := ask("src/desk/part0.tb"), ask(answerPath), ask(toolsPath)
	c.Notify("$/cancelRequest", `{"id":`+cancelled+`}`)
	wantError(t, c.Response(cancelled), protocol.CodeRequestCancelled)
	c.Replace(answerPath, "as letter", "as other")
	wantCodes(t, c, answerPath, "UnresolvedCallArgumentValue")
	c.Notify(server.MethodReleaseBackground, nil)
	wantError(t, c.Response(overtaken), protocol.CodeContentModified)
	if result := string(c.Response(patient).Result); result != "true" {
		t.Errorf("the request ran before its file was loaded: %s", result)
	}
}

func TestShutdownAnswersWaitingRequests(t *testing.T) {
	c := whileLoading(t, deskProject())
	waiting := c.Send(server.MethodLoaded, &protocol.DocumentSymbolParams{TextDocument: c.Document(answerPath)})
	wantError(t, c.Request("shutdown", nil), 0)
	wantError(t, c.Response(waiting), protocol.CodeRequestCancelled)
}

func TestLongLoadShowsProgress(t *testing.T) {
	files := checkertest.Files{"touba.project.json": checkertest.ProjectFile}
	for i := range 2000 {
		files[fmt.Sprintf("src/big/m%d.tb", i)] = fmt.Sprintf("module big.m%d\n", i)
	}
	c := servertest.InFolder(t, files)
	var created struct{ Token string }
	noError(t, json.Unmarshal(c.Await("window/workDoneProgress/create")[0].Params, &created))
	var kinds string
	c.Until(func() error {
		kinds = ""
		for _, message := range c.Received("$/progress") {
			var params struct {
				Token string
				Value struct{ Kind string }
			}
			if noError(t, json.Unmarshal(message.Params, &params)); params.Token == created.Token {
				kinds += params.Value.Kind + " "
			}
		}
		if !strings.HasSuffix(kinds, "end ") {
			return errors.New("progress has not ended: " + kinds)
		}
		return nil
	})
	if !strings.HasPrefix(kinds, "begin report ") {
		t.Errorf("progress went: %s", kinds)
	}
}
