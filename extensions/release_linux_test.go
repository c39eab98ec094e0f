package extensions

import (
	"debug/elf"
	"path/filepath"
	"strings"
	"testing"
)

func TestLinuxRelease(t *testing.T) {
	dist := buildRelease(t)
	if report := run(t, dist, nil, "sha256sum", "--check", "SHA256SUMS"); strings.Count(report, "\n") != 2 {
		t.Errorf("want checksums of the archive and the VSIX, got:\n%s", report)
	}

	home := t.TempDir()
	run(t, home, nil, "tar", "xzf", glob(t, dist, "*.tar.gz")[0])
	run(t, home, nil, "bash", "-c", "source touba-ls/completions/touba-ls.bash && complete -p touba-ls")
	server := filepath.Join(home, "touba-ls", "touba-ls")
	version := strings.Fields(run(t, home, []string{"PATH="}, server, "version"))[1]
	// The extension refuses a server older than itself, so the two versions must move together.
	glob(t, dist, "touba-ls-"+version+"-*.vsix")

	binary, err := elf.Open(server)
	check(t, err)
	defer binary.Close()
	libraries, err := binary.ImportedLibraries()
	check(t, err)
	if len(libraries) > 0 {
		t.Errorf("the server is not static: it needs %v", libraries)
	}

	mainJob(t, filepath.Dir(server), withPluginOf(repository(t)))
}
