package server_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/project"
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

var huge = flag.Bool("huge", false, "also test on a folder past the walk's limit")

func TestWalkStopsAtItsLimitAndSaysSoOnce(t *testing.T) {
	if !*huge {
		t.Skip("making and removing so many folders can take a minute; use -huge")
	}
	root := checkertest.Write(t, checkertest.Files{"near.tb": loneText})
	for i := range project.MaxFolders {
		checkertest.Must(t, os.Mkdir(filepath.Join(root, fmt.Sprint(i)), 0o755))
	}
	c := servertest.StartProgram(t).Initialize(`{}`, root)
	c.AwaitCodes("near.tb", loneCode)
	writeFiles(t, c, checkertest.Files{"later.tb": loneText})
	c.AwaitCodes("later.tb", loneCode)
	if told := c.Received("window/showMessage"); len(told) != 1 || !strings.Contains(string(told[0].Params), "limit") {
		t.Errorf("want one message about the limit, got %d", len(told))
	}
}

func TestViewsAreRefreshedWhenAnotherFileChanges(t *testing.T) {
	c := servertest.InFolder(t, deskProject())
	c.Open(answerPath)
	c.Open(toolsPath)
	awaitIdle(c)
	c.Await("workspace/codeLens/refresh") // the last of those that follow loading
	c.Forget()
	c.Replace(toolsPath, "gives Text", "gives Order")
	for _, view := range []string{"inlayHint", "semanticTokens", "codeLens"} {
		if params := c.Await("workspace/" + view + "/refresh")[0].Params; params != nil {
			t.Errorf("a refresh takes no parameters, but has %s", params)
		}
	}
}

func TestLongLoadShowsProgress(t *testing.T) {
	files := checkertest.Files{"touba.project.json": checkertest.ProjectFile}
	for i := range 2000 {
		files[fmt.Sprintf("src/big/m%d.tb", i)] = fmt.Sprintf("module big.m%d\n", i)
	}
	c := servertest.InFolder(t, files)
	var created struct{ Token string }
	checkertest.Must(t, json.Unmarshal(c.Await("window/workDoneProgress/create")[0].Params, &created))
	var kinds string
	c.Until(func() error {
		kinds = ""
		for _, message := range c.Received("$/progress") {
			var params struct {
				Token string
				Value struct{ Kind string }
			}
			if checkertest.Must(t, json.Unmarshal(message.Params, &params)); params.Token == created.Token {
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
