package extensions

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNeovim(t *testing.T) {
	need(t, "nvim")
	root, bin := repository(t), t.TempDir()
	run(t, root, nil, "go", "build", "-o", bin, "./cmd/touba-ls")

	eachScenario(t, filepath.Join(root, "extensions", "nvim", "test"), ".scenario.lua", func(t *testing.T, script string) {
		neovim(t, root, bin, withPluginOf(root), script)
	})

	origin := gitCopy(t, root)

	t.Run("installed by git clone and go install", func(t *testing.T) {
		home := t.TempDir()
		run(t, home, nil, "git", "clone", "file://"+filepath.ToSlash(origin), "touba-ls")
		clone := filepath.Join(home, "touba-ls")
		// Without the clone's path in it, most of the build is in the cache.
		run(t, clone, []string{"GOBIN=" + filepath.Join(home, "bin")}, "go", "install", "-trimpath", "./cmd/touba-ls")
		mainJob(t, filepath.Join(home, "bin"), withPluginOf(clone))
	})

	t.Run("installed by vim.pack as documented", func(t *testing.T) {
		if run(t, root, nil, "nvim", "--clean", "--headless", "+echo has('nvim-0.12')", "+quit") != "1" {
			missing(t, "vim.pack needs Neovim 0.12")
		}
		manual, err := os.ReadFile(filepath.Join(root, "docs", "install.md"))
		check(t, err)
		_, config, _ := strings.Cut(string(manual), "```lua\n")
		config, _, _ = strings.Cut(config, "```")
		config = strings.ReplaceAll(config, "REPOSITORY_URL", "file://"+filepath.ToSlash(origin))
		// The user agrees to the installation.
		config = "vim.fn.confirm = function() return 1 end\n" + config
		mainJob(t, bin, config)
	})
}

func withPluginOf(checkout string) string {
	return "vim.opt.runtimepath:append([[" + filepath.Join(checkout, "extensions", "nvim") + "]])"
}

// mainJob has Neovim see a refused value, hover on it and fix it, with the server that is in bin.
func mainJob(t *testing.T, bin, config string) {
	t.Helper()
	need(t, "nvim")
	root := repository(t)
	neovim(t, root, bin, config, filepath.Join(root, "extensions", "nvim", "test", "main_job.scenario.lua"))
}

// gitCopy returns a git repository with the checkout as it is now, committed or not.
func gitCopy(t *testing.T, root string) string {
	t.Helper()
	need(t, "git")
	dir := t.TempDir()
	env := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}
	run(t, dir, env, "git", "init")
	run(t, dir, env, "git", "--work-tree", root, "add", "--all")
	run(t, dir, env, "git", "-c", "user.name=test", "-c", "user.email=", "commit", "--message=Add the checkout")
	return dir
}

// neovim runs a script in a Neovim that has config as its init.lua, and nothing of the user's.
func neovim(t *testing.T, root, bin, config, script string) {
	t.Helper()
	home := t.TempDir()
	workspace, initLua := filepath.Join(home, "helpdesk"), filepath.Join(home, "init.lua")
	check(t, os.CopyFS(workspace, os.DirFS(filepath.Join(root, "testdata", "editors"))))
	check(t, os.WriteFile(initLua, []byte(config), 0o644))
	env := []string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"),
		"LUA_PATH=" + filepath.Join(filepath.Dir(script), "?.lua") + ";;",
		tracedProject(t),
	}
	for _, kind := range []string{"CONFIG", "DATA", "STATE", "CACHE"} {
		env = append(env, "XDG_"+kind+"_HOME="+filepath.Join(home, kind))
	}
	run(t, workspace, env, "nvim", "--headless", "-n", "-u", initLua, "-l", script)
}
