package extensions

import (
	"path/filepath"
	"testing"
)

func TestTextMateGrammar(t *testing.T) {
	needNodeModules(t)
	run(t, repository(t), nil, "node", "extensions/vscode/test/grammar.test.mjs")
}

func TestVSCode(t *testing.T) {
	need(t, "code-server")
	chromium := need(t, "chromium", "chromium-browser", "google-chrome")
	env := []string{"TOUBA_VSIX=" + glob(t, buildRelease(t), "*.vsix")[0], "TOUBA_CHROMIUM=" + chromium, tracedProject(t)}
	dir := filepath.Join(repository(t), "extensions", "vscode", "test")
	eachScenario(t, dir, ".scenario.mjs", func(t *testing.T, script string) {
		t.Log(run(t, dir, env, "node", "--test-reporter=spec", script))
	})
}
