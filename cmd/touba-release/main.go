// Command touba-release builds the release for the machine that it runs on: an archive with the
// server and its shell completions, a VSIX with the server inside, and their checksums.
// It only calls the build tools, and knows nothing of Touba.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

func main() {
	out := flag.String("out", "", "the `folder` to write to (default: dist at the top of the repository)")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := release(*out); err != nil {
		fmt.Fprintln(os.Stderr, "touba-release:", err)
		os.Exit(1)
	}
}

func release(out string) error {
	root, err := run(".", "go", "list", "-m", "-f", "{{.Dir}}")
	if err != nil {
		return err
	}
	root = strings.TrimSpace(root)
	if out == "" {
		out = filepath.Join(root, "dist")
	}
	stage, err := os.MkdirTemp("", "touba-release-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(stage) }()

	contents, products := filepath.Join(stage, "contents"), filepath.Join(stage, "products")
	if err := os.Mkdir(products, 0o755); err != nil {
		return err
	}
	server, err := buildServer(root, filepath.Join(contents, "touba-ls"))
	if err != nil {
		return err
	}
	if err := writeCompletions(server); err != nil {
		return err
	}
	version, err := run(".", server, "version")
	if err != nil {
		return err
	}
	name := strings.Join(append(strings.Fields(version), runtime.GOOS, runtime.GOARCH), "-")
	if err := writeArchive(filepath.Join(products, name), os.DirFS(contents)); err != nil {
		return err
	}
	if err := buildVSIX(filepath.Join(root, "extensions", "vscode"), server, products); err != nil {
		return err
	}
	return publish(products, out)
}

// buildServer builds into dir and returns the program's path.
func buildServer(root, dir string) (string, error) {
	server, ldflags := filepath.Join(dir, "touba-ls"), "-s -w"
	switch runtime.GOOS {
	case "linux":
		// Static, so that it starts whatever the user's C library; glibc, as musl's malloc slows the parser.
		ldflags += " -linkmode external -extldflags -static"
	case "windows":
		server += ".exe"
	}
	_, err := run(root, "go", "build", "-trimpath", "-tags", "netgo,osusergo", "-ldflags", ldflags,
		"-o", server, "./cmd/touba-ls")
	return server, err
}

// writeCompletions puts a completions folder beside the server, with the names that shells look for.
func writeCompletions(server string) error {
	dir := filepath.Join(filepath.Dir(server), "completions")
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	names := map[string]string{"bash": "touba-ls.bash", "zsh": "_touba-ls", "fish": "touba-ls.fish", "powershell": "touba-ls.ps1"}
	for shell, name := range names {
		script, err := run(".", server, "completion", shell)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(script), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func buildVSIX(extension, server, out string) error {
	if _, err := os.Stat(filepath.Join(extension, "node_modules")); errors.Is(err, fs.ErrNotExist) {
		if _, err := run(extension, "npm", "ci"); err != nil {
			return err
		}
	}
	_, err := run(extension, "node", "build-vsix.mjs", server, out)
	return err
}

// publish copies the finished files to out, with their checksums in the form of sha256sum.
func publish(products, out string) error {
	entries, err := os.ReadDir(products)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(products, entry.Name()))
		if err != nil {
			return err
		}
		path := filepath.Join(out, entry.Name())
		if err := os.WriteFile(path, data, 0o644); err != nil {
			return err
		}
		fmt.Println(path)
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), entry.Name())
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o644)
}

// run returns a program's output; its complaints go straight to the user.
func run(dir, program string, args ...string) (string, error) {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", cmd, err)
	}
	return string(output), nil
}
