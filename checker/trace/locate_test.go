package trace_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/checker/trace"
	tt "touba-ls/checker/trace/tracetest"
)

// located returns a run that was located among files.
func located(t *testing.T, segment *tt.Segment, dir string) *trace.Run {
	run := decode(t, segment.Document())
	run.Locate(run.LoadSources(dir), filepath.Base)
	return run
}

func placeOf(place *trace.Place) string {
	if place == nil {
		return "nowhere"
	}
	return strings.TrimSpace(fmt.Sprintf("%s %s:%d %s", place.Match, place.Path, place.Line, place.Text))
}

func TestRefusalsFollowTheSource(t *testing.T) {
	edited := func(pairs ...string) checkertest.Files {
		return checkertest.Files{"touba.project.json": checkertest.ProjectFile, tt.DeskPath: strings.NewReplacer(pairs...).Replace(tt.Desk)}
	}
	const statement = "statement desk.tb:35 SendMail"
	for name, test := range map[string]struct {
		files checkertest.Files
		want  string
	}{
		"unchanged":          {edited(), statement},
		"BOM and CRLF":       {edited("module", "\uFEFFmodule", "\n", "\r\n"), statement},
		"a comment after it": {edited("        SendMail\n", "        SendMail # private\n"), statement},
		"a line above":       {edited("skill Answer", "# Why.\nskill Answer"), "declaration desk.tb:13 tool SendMail"},
		"another call there": {edited("        SendMail\n", "        Screen\n"), "declaration desk.tb:13 tool SendMail"},
		"another owner":      {edited("skill Answer", "skill Reply"), "declaration desk.tb:13 tool SendMail"},
		"the tool is gone":   {edited("SendMail", "SendMailNow"), "declaration desk.tb:25 skill Answer"},
		"both are gone":      {edited("SendMail", "Post", "skill Answer", "skill Reply"), "recorded src/help/desk.tb:35"},
		"a loose file":       {checkertest.Files{"desk.tb": tt.Desk, "other.tb": tt.Desk}, statement},
		"a twin":             {checkertest.Files{"touba.project.json": checkertest.ProjectFile, "a.tb": "\n" + tt.Desk, "desk.tb": tt.Desk}, statement},
		"no source":          {nil, "recorded src/help/desk.tb:35"},
	} {
		run := located(t, tt.RefusedMail("r1", 0, "SecretNotResolved"), checkertest.Write(t, test.files))
		if got := placeOf(run.Refusals[0].Source); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestOnlyBoundariesThatGaveAResultAreCrossed(t *testing.T) {
	segment, answer := tt.Start("r1", tt.Answer, 0)
	for range 2 {
		answer.Call(tt.Screen, tt.InDesk("Screen")).Admit().Return()
		answer.Call(tt.SendMail, tt.InDesk("SendMail")).Admit().Return()
	}
	answer.Call(tt.Screen, tt.InDesk("Screen")).Admit().Fail("handler", "ToolTimeout")
	run := located(t, segment, checkertest.Write(t, checkertest.Files{tt.DeskPath: tt.Desk}))
	if b := run.Boundaries; len(b) != 1 || b[0].Target != tt.Screen || b[0].Count != 2 || placeOf(b[0].Source) != "statement desk.tb:32 Screen" {
		t.Errorf("got %s", tt.JSON(b))
	}
}

func TestRefusedChoiceIsNamedOnlyIfDeclared(t *testing.T) {
	dir := checkertest.Write(t, checkertest.Files{tt.DeskPath: tt.Desk})
	for choice, want := range map[string]string{tt.SendMail: "[asked for tool `SendMail`]", "tool:help.desk/Invented": "[]"} {
		segment, top := tt.Start("r1", tt.Answer, 0)
		top.Choose(clerk).Emit("agent_capability_refused", tt.Object{"agent_ref": clerk, "selected_ref": choice})
		if got := fmt.Sprint(located(t, segment, dir).Refusals[0].Details); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// Each file here would be taken for the source if it were opened.
func TestRecordedPathReachesNoOtherFile(t *testing.T) {
	outside := checkertest.Write(t, checkertest.Files{"up.tb": tt.Desk, "in/notes.txt": tt.Desk, "in/.touba/state/s.tb": tt.Desk})
	dir := filepath.Join(outside, "in")
	if err := os.Symlink("notes.txt", filepath.Join(dir, "link.tb")); err != nil {
		t.Skip(err)
	}
	for id, want := range map[string]string{
		"notes.txt": "nowhere", "../up.tb": "nowhere", "x/../../up.tb": "nowhere", filepath.Join(outside, "up.tb"): "nowhere",
		".touba/state/s.tb": "nowhere", "some words.tb": "nowhere", "link.tb": "recorded link.tb:35",
	} {
		segment, answer := tt.Start("r1", tt.Answer, 0)
		answer.Call(tt.SendMail, tt.Find(id, tt.Desk, "SendMail")).Fail("authority", "SecretNotResolved")
		if got := placeOf(located(t, segment, dir).Refusals[0].Source); got != want {
			t.Errorf("%s: got %q, want %q", id, got, want)
		}
	}
}

func TestRuntimeSampleBesideItsSource(t *testing.T) {
	dir, _ := filepath.Abs(filepath.Join(checkertest.Corpus(t), "..", "samples", "fallback"))
	run := open(t, filepath.Join(dir, "tb-v01-002-fallback.trace.json"))
	run.Locate(run.LoadSources(dir), filepath.Base)
	if got := placeOf(run.Failures[0].Source); got != "statement tb-v01-002-fallback.tb:25 FetchPrimarySource" {
		t.Errorf("got %q", got)
	}
}
