package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/trace"
	"touba-ls/checker/trace/tracetest"
)

func runTrace(stdin string, args ...string) (status int, output string) {
	status, stdout, stderr := runCommand("trace", stdin, args...)
	return status, stdout + stderr
}

// enterDesk moves to a new project, and returns its root.
func enterDesk(t *testing.T) string {
	root := checkertest.Write(t, checkertest.Files{"touba.project.json": checkertest.ProjectFile, tracetest.DeskPath: tracetest.Desk})
	t.Chdir(root)
	return root
}

func TestTraceShowsWhatTheManualShows(t *testing.T) {
	first, answer := tracetest.Start("run-1", tracetest.Answer, 0)
	answer.Call(tracetest.Screen, tracetest.InDesk("Screen")).Fail("handler", "ToolBindingMissing")
	tracetest.Append(t, trace.StoreIn(enterDesk(t)), tracetest.RefusedMail("run-2", 5, "SecretReadGrantMissing"), first.End("failure", "ToolBindingMissing"))
	manual := strings.ReplaceAll(checkertest.Read(t, checkertest.RepositoryPath("docs", "trace.md")), "\r", "")
	for _, args := range [][]string{nil, {"src/help"}, {tracetest.DeskPath}, {".touba/traces.sqlite"}, {"--run", "run-2"}} {
		if status, out := runTrace("", args...); status != 0 || !strings.Contains(manual, "```text\n"+out+"```") {
			t.Fatalf("%q gave %d:\n%s", args, status, out)
		}
	}
	if _, out := runTrace("", "--run", "run-1"); !strings.Contains(out, "REFUSALS (0)\n\nOTHER FAILURES (1)\n  ToolBindingMissing: tool `Screen`") {
		t.Errorf("got:\n%s", out)
	}
}

func TestTraceAsJSON(t *testing.T) {
	enterDesk(t)
	_, out := runTrace(tracetest.JSON(tracetest.RefusedMail("run-1", 0, "SecretNotResolved").Document()), "-", "--format", "json")
	var got struct {
		Runs []struct{ ID string }
		Run  struct{ Refusals, Failures any }
	}
	if err := json.Unmarshal([]byte(out), &got); err != nil {
		t.Fatal(err, out)
	}
	const want = `{"Runs":[{"ID":"run-1"}],"Run":{"Refusals":[{"caller":"skill:help.desk/Answer","code":"SecretNotResolved","count":1,` +
		`"details":["grant_missing","secret MAIL_KEY"],"fallback":"skill:help.desk/Apologise","handled":true,` +
		`"source":{"line":35,"match":"statement","path":"src/help/desk.tb","text":"SendMail"},"target":"tool:help.desk/SendMail"}],"Failures":[]}}`
	if tracetest.JSON(got) != want {
		t.Errorf("got %s", tracetest.JSON(got))
	}
}

func TestTraceShowsNoFreeText(t *testing.T) {
	root, tainted := enterDesk(t), tracetest.Tainted()
	tracetest.Append(t, trace.StoreIn(root), tainted)
	wrapper := tracetest.Object{"trace": tainted.Document()}
	for _, field := range []string{"status", "reason", "result", "messages", "pending_interactions"} {
		wrapper[field] = tracetest.Marker
	}
	elsewhere := checkertest.Write(t, checkertest.Files{"result.json": tracetest.JSON(wrapper)})
	for _, dir := range []string{root, elsewhere} {
		t.Chdir(dir)
		for _, path := range []string{root, filepath.Join(elsewhere, "result.json")} {
			for _, format := range []string{"text", "json"} {
				status, out := runTrace("", path, "--format", format, "--run", tainted.RunID)
				if status != 0 || strings.Contains(out, tracetest.Marker) || !strings.Contains(out, "AgentCapabilityNotAllowed") {
					t.Errorf("%s gave %d:\n%s", path, status, out)
				}
			}
		}
	}
}

func TestTraceWithNothingToShow(t *testing.T) {
	root := enterDesk(t)
	check := func(wantStatus int, want string, args ...string) {
		t.Helper()
		if status, out := runTrace("", args...); status != wantStatus || !strings.Contains(out, want) {
			t.Errorf("%q gave %d: %s", args, status, out)
		}
	}
	check(2, "run the program first")
	check(2, "not a Touba trace", "touba.project.json")
	check(2, "standard input: the file is empty", "-")
	tracetest.Append(t, trace.StoreIn(root))
	check(0, "RUNS (0)")
	check(0, `"runs": [],`, "--format", "json")
	check(2, "no run `run-9`", "--run", "run-9")
}
