package server_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"touba-ls/checker/checkertest"
	"touba-ls/server/servertest"
)

var editCount = flag.Int("edits", 3000, "how many edits make a day of editing")

// startUnprivileged starts the program as a user who can read dir but, unlike root, not every file.
func startUnprivileged(t *testing.T, dir string) *servertest.Client {
	cmd := exec.Command(servertest.Program(t), "serve")
	if os.Geteuid() == 0 {
		const nobody = 65534
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		for _, path := range []string{cmd.Path, dir} {
			checkertest.Must(t, os.Chmod(filepath.Dir(path), 0o755))
		}
	}
	return servertest.StartCommand(t, cmd)
}

func TestOddFilesNeitherHangNorCrash(t *testing.T) {
	files := deskProject()
	files["src/desk/binary.tb"] = "\x7fELF\x00\x01\xff\xfe\x00"
	files["src/desk/locked.tb"] = "module desk.locked\n"
	root := checkertest.Write(t, files)
	dir := filepath.Join(root, "src", "desk")
	checkertest.Must(t, syscall.Mkfifo(filepath.Join(dir, "pipe.tb"), 0o644))
	checkertest.Must(t, os.Symlink("loop.tb", filepath.Join(dir, "loop.tb")))
	checkertest.Must(t, os.Mkdir(filepath.Join(dir, "folder.tb"), 0o755))
	checkertest.Must(t, os.Chmod(filepath.Join(dir, "locked.tb"), 0))
	c := startUnprivileged(t, root).Initialize(servertest.FullCapabilities, root)
	c.AwaitCodes(answerPath, mismatch)
	c.AwaitCodes("src/desk/locked.tb", "SourceUnreadable")
	for _, name := range []string{"pipe", "loop", "folder", "binary"} {
		c.OpenText("src/desk/user.tb", "module desk.user\n\nimport type T from desk."+name+"\n")
		c.OpenText("src/desk/"+name+".tb", "")
		c.Close("src/desk/" + name + ".tb")
	}
	c.Open("src/desk/binary.tb")
	if shown := c.Diagnostics("src/desk/binary.tb"); len(shown) != 1 {
		t.Errorf("a binary file should get one error: %v", shown)
	}
	checkertest.Must(t, syscall.Mkfifo(filepath.Join(dir, "later.tb"), 0o644))
	writeFiles(t, c, checkertest.Files{toolsPath: lenientTools})
	c.AwaitCodes(answerPath)
}

// statusNumber reads one figure from a status file of /proc.
func statusNumber(t *testing.T, path, name string) (number int) {
	_, rest, _ := strings.Cut(checkertest.Read(t, path), "\n"+name+":")
	_, err := fmt.Sscan(rest, &number)
	checkertest.Must(t, err)
	return number
}

func TestIdleServerNeverWakes(t *testing.T) {
	t.Parallel()
	c := overStdio(t, deskProject())
	c.Open(answerPath)
	c.AwaitCodes(answerPath, mismatch)
	wakeups := func() (total int) {
		threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/status", c.ProcessID))
		for _, thread := range threads {
			total += statusNumber(t, thread, "voluntary_ctxt_switches")
		}
		return total
	}
	for range 10 {
		before := wakeups()
		if time.Sleep(1200 * time.Millisecond); wakeups() == before {
			return
		}
	}
	t.Error("the server keeps waking")
}

// Resident memory counts the parser's C trees, which Go's own figures miss.
func TestMemoryIsLevelAfterADayOfEditing(t *testing.T) {
	t.Parallel()
	c := overStdio(t, manyModules(3))
	c.Open(answerPath)
	resident := func(edits int) int {
		for i := range edits / 2 {
			c.Open(toolsPath)
			c.Replace(toolsPath, "as Order", fmt.Sprint("as Order", i))
			c.Replace(answerPath, "give reply", "give reply ")
			c.Replace(answerPath, "give reply ", "give reply")
			c.Close(toolsPath)
			c.Sync()
			c.Forget()
		}
		return statusNumber(t, fmt.Sprintf("/proc/%d/status", c.ProcessID), "RssAnon")
	}
	warm := resident(1000)
	after := resident(*editCount)
	t.Logf("%d kB once warm, %d kB after %d more edits", warm, after, *editCount)
	if after > warm+4096 {
		t.Error("memory grew by over 4 MB")
	}
}
