package server_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/server/servertest"
)

// runCheck returns the command line's report in JSON.
func runCheck(t *testing.T, dir string) []byte {
	t.Helper()
	report, err := exec.Command(servertest.Program(t), "check", "--format", "json", dir).Output()
	if len(report) == 0 {
		t.Fatal(err)
	}
	return report
}

func TestFileWithErrorsIsRenamedThenDeleted(t *testing.T) {
	c := overStdio(t, deskProject())
	c.AwaitCodes(answerPath, mismatch)
	const renamed = "src/desk/reply.tb"
	checkertest.Must(t, os.Rename(inRoot(c, answerPath), inRoot(c, renamed)))
	c.AwaitCodes(answerPath)
	c.AwaitCodes(renamed, "ModulePathMismatch", mismatch)
	c.Open(renamed)
	checkertest.Must(t, os.Remove(inRoot(c, renamed)))
	checkertest.Must(t, os.Remove(inRoot(c, toolsPath)))
	c.AwaitCodes(renamed, "ModulePathMismatch", missingModule, missingModule)
	c.Close(renamed)
	c.AwaitCodes(renamed)
}

func TestCheckoutReplacesAFolder(t *testing.T) {
	c := overStdio(t, deskProject())
	c.AwaitCodes(answerPath, mismatch)
	branch := checkertest.Write(t, checkertest.Files{toolsPath: lenientTools, answerPath: answerText})
	checkertest.Must(t, os.Rename(inRoot(c, "src"), filepath.Join(branch, "old")))
	checkertest.Must(t, os.Rename(filepath.Join(branch, "src"), inRoot(c, "src")))
	c.AwaitCodes(answerPath)
	// The new folder is watched in the old one's place.
	writeFiles(t, c, checkertest.Files{toolsPath: toolsText})
	c.AwaitCodes(answerPath, mismatch)
	checkertest.Must(t, os.RemoveAll(inRoot(c, "src")))
	c.AwaitCodes(answerPath)
	writeFiles(t, c, deskProject())
	c.AwaitCodes(answerPath, mismatch)
}

func TestOpenBufferWinsOverTheDisk(t *testing.T) {
	c := overStdio(t, deskProject())
	c.Open(answerPath)
	c.Open(toolsPath)
	writeFiles(t, c, checkertest.Files{toolsPath: lenientTools})
	c.Notify("workspace/didChangeWatchedFiles", fmt.Sprintf(`{"changes":[{"uri":%q,"type":2}]}`, c.URI(toolsPath)))
	wantCodes(t, c, answerPath, mismatch)
	c.Close(toolsPath)
	wantCodes(t, c, answerPath)
}

func TestClientReportsAChange(t *testing.T) {
	c := overStdio(t, deskProject())
	c.Open(answerPath)
	if asked := c.Await("client/registerCapability")[0].Params; !strings.Contains(string(asked), "**/*.tb") {
		t.Errorf("the client is not asked to watch sources: %s", asked)
	}
	writeFiles(t, c, checkertest.Files{toolsPath: lenientTools})
	c.Notify("workspace/didChangeWatchedFiles", fmt.Sprintf(`{"changes":[{"uri":%q,"type":2}]}`, c.URI(toolsPath)))
	wantCodes(t, c, answerPath)
}

// A write through a hard link elsewhere raises no event in the file's folder, as
// none is raised on a network drive.
func TestChangeWithNoEventShowsAtTheNextSave(t *testing.T) {
	root, elsewhere := checkertest.Write(t, deskProject()), t.TempDir()
	checkertest.Must(t, os.Link(filepath.Join(root, toolsPath), filepath.Join(elsewhere, "tools.tb")))
	c := servertest.StartProgram(t).Initialize(`{}`, root)
	c.Open(answerPath)
	for range 2 {
		checkertest.WriteIn(t, elsewhere, checkertest.Files{"tools.tb": lenientTools})
		c.Save(answerPath)
		c.AwaitCodes(answerPath)
		checkertest.WriteIn(t, elsewhere, checkertest.Files{"tools.tb": toolsText})
		c.Save(answerPath)
		c.AwaitCodes(answerPath, mismatch)
	}
}

func TestProjectFileIsBrokenAndMended(t *testing.T) {
	c := overStdio(t, deskProject())
	c.AwaitCodes(answerPath, mismatch)
	writeFiles(t, c, checkertest.Files{"touba.project.json": "{"})
	c.AwaitCodes("touba.project.json", "ProjectConfigInvalid")
	writeFiles(t, c, deskProject())
	c.AwaitCodes("touba.project.json")
	c.AwaitCodes(answerPath, mismatch)
}

func TestPackageIsInstalledLater(t *testing.T) {
	files := deskProject()
	files["touba.project.json"] = strings.Replace(checkertest.ProjectFile, "{", `{"packages":[{"manifest":"packages/mail/touba.package.json"}],`, 1)
	files["packages/mail/README"] = ""
	c := overStdio(t, files)
	c.AwaitCodes("touba.project.json", "PackageSchemaMismatch")
	writeFiles(t, c, checkertest.Files{"packages/mail/touba.package.json": "{}"})
	c.AwaitCodes("touba.project.json")
}

func TestAPackageFileFollowsWhatItsSourcesDeclare(t *testing.T) {
	const path = "src/acme/post.tb"
	c := overStdio(t, checkertest.Files{
		path: "module acme.post\n\nmemory Log\n",
		"touba.package.json": `{"package_schema_version": "touba-package-v1", "name": "acme.post", "version": "1.0.0",
			"touba": {"air_profile": "touba-air-json-canonical-v1", "runtime_compatibility": ">=1.5.0"},
			"exports": {"memories": ["memory:acme.post/Log"]}}`,
	})
	c.Open(path)
	c.Replace(path, "Log", "Diary")
	c.AwaitCodes("touba.package.json", "PackageExportUnknownRef")
	c.Replace(path, "Diary", "Log")
	c.AwaitCodes("touba.package.json")
}

func TestOneFileAndNoRoot(t *testing.T) {
	for _, root := range []string{`null`, `""`} {
		dir := checkertest.Write(t, checkertest.Files{"answer.tb": answerText, "unrelated.tb": loneText, "desk/keep": ""})
		cmd := exec.Command(servertest.Program(t), "serve")
		cmd.Dir = dir
		c := servertest.StartCommand(t, cmd).InitializeWith(`{"rootUri":` + root + `,"workspaceFolders":null,"capabilities":{}}`)
		c.Root = dir
		c.Open("answer.tb")
		wantCodes(t, c, "answer.tb", missingModule, missingModule)
		writeFiles(t, c, checkertest.Files{"desk/tools.tb": toolsText})
		c.AwaitCodes("answer.tb", mismatch)
		c.Close("answer.tb")
		c.AwaitCodes("answer.tb")
		if _, indexed := c.Published()[c.URI("unrelated.tb")]; indexed {
			t.Errorf("with root %s, the working directory was indexed", root)
		}
	}
}

func TestOlderWaysToNameTheRoot(t *testing.T) {
	root := checkertest.Write(t, deskProject())
	for _, field := range []string{fmt.Sprintf(`"rootUri":"file://%s/"`, root), fmt.Sprintf(`"rootPath":%q`, root)} {
		c := servertest.StartProgram(t).InitializeWith(`{"capabilities":{},` + field + `}`)
		c.AwaitCodes(filepath.Join(root, answerPath), mismatch)
	}
}

func TestFoldersAreAddedAndRemoved(t *testing.T) {
	c := overStdio(t, deskProject())
	other := checkertest.Write(t, deskProject())
	otherAnswer := filepath.Join(other, answerPath)
	change := func(added, removed string) {
		c.Notify("workspace/didChangeWorkspaceFolders", fmt.Sprintf(`{"event":{"added":%s,"removed":%s}}`, added, removed))
	}
	change(c.Folders(other), "[]")
	c.AwaitCodes(otherAnswer, mismatch)
	c.AwaitCodes(answerPath, mismatch)
	c.OpenText(filepath.Join(other, toolsPath), lenientTools)
	c.AwaitCodes(otherAnswer)
	c.AwaitCodes(answerPath, mismatch)
	change("[]", c.Folders(c.Root))
	c.AwaitCodes(answerPath)
}

func TestFileIsOpenUnderTwoNames(t *testing.T) {
	c := overStdio(t, deskProject())
	link := filepath.Join(t.TempDir(), "link")
	checkertest.Must(t, os.Symlink(c.Root, link))
	c.Open(answerPath)
	c.OpenText(toolsPath, lenientTools)
	c.Open(filepath.Join(link, toolsPath))
	wantCodes(t, c, answerPath, mismatch)
	c.Close(filepath.Join(link, toolsPath))
	wantCodes(t, c, answerPath)
}

func TestProjectOpenedThroughALink(t *testing.T) {
	target, link := checkertest.Write(t, deskProject()), filepath.Join(t.TempDir(), "link")
	checkertest.Must(t, os.Symlink(target, link))
	checkertest.Must(t, os.Symlink("..", filepath.Join(target, "src", "desk", "loop")))
	c := servertest.StartProgram(t).Initialize(servertest.FullCapabilities, link, target)
	for _, note := range c.AwaitCodes(answerPath, mismatch)[0].RelatedInformation {
		if !strings.HasPrefix(note.Location.URI.FsPath(), link) {
			t.Errorf("%s is not under the folder that was opened", note.Location.URI)
		}
	}
	realAnswer := filepath.Join(target, answerPath)
	c.Open(realAnswer)
	wantCodes(t, c, realAnswer, mismatch)
	wantCodes(t, c, answerPath)
	c.OpenText(toolsPath, lenientTools)
	wantCodes(t, c, realAnswer)
	c.Close(realAnswer)
	c.Close(toolsPath)
	c.AwaitCodes(answerPath, mismatch)
	wantCodes(t, c, realAnswer)
}
