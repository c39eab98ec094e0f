package main

import (
	"encoding/json"
	"strings"
	"testing"

	"touba-ls/checker/checkertest"
	"touba-ls/cmd/touba-ls/report"
)

// reported is a diagnostic as `check --format json` prints it.
type reported struct {
	report.Place
	Severity, Code, Message string
}

func (d reported) String() string { return "\n\t" + d.Place.String() + " " + d.Code + ": " + d.Message }

func checkJSON(t *testing.T, paths ...string) ([]reported, int) {
	t.Helper()
	status, stdout, stderr := runCommand("check", "", append([]string{"--format", "json"}, paths...)...)
	var output struct{ Diagnostics []reported }
	if err := json.Unmarshal([]byte(stdout), &output); err != nil {
		t.Fatalf("exit status %d, %v: %s", status, err, stderr)
	}
	return output.Diagnostics, status
}

// enterCheckedFolder makes a folder with one case of each outcome the current one.
func enterCheckedFolder(t *testing.T) {
	t.Helper()
	const eggs = "module farm.eggs\n\ntype Egg\n    grams is Int\n"
	t.Chdir(checkertest.Write(t, checkertest.Files{
		"clean/eggs.tb":               eggs,
		"hinted/main.tb":              "module main\n\nimport type Egg from farm.eggs\n",
		"hinted/farm/eggs.tb":         eggs,
		"wrong/é.tb":                  "\uFEFF" + strings.ReplaceAll(strings.Replace(eggs, "Int", "Grams", 1), "\n", "\r\n"),
		"misspelt/touba.project.json": strings.Replace(checkertest.ProjectFile, `"sdk"`, "\n"+`"entri": "", "sdk"`, 1),
		"misspelt/src/farm/eggs.tb":   eggs,
		"warned/hen.tb":               eggs + "\ntool Lay\n    gives Egg\n\nagent Hen\n    responsibility \"Lay eggs.\"\n    uses Lay\n",
		"empty/notes.txt":             "",
	}))
}

func TestCheckOutput(t *testing.T) {
	enterCheckedFolder(t)
	for _, c := range []struct {
		args   string
		status int
		want   string
	}{
		{"clean", 0, "Checked 1 file: no problems.\n"},
		{"clean/eggs.tb clean", 0, "Checked 1 file: no problems.\n"},
		{"--strict --format json hinted/main.tb", 0, "{\n  \"diagnostics\": []\n}\n"},
		{"misspelt", 1, "error[ProjectConfigFieldUnknown]: `entri` is not a key that Touba knows here; did you mean `entry`?\n" +
			" --> misspelt/touba.project.json:2:1\n" +
			"help: the keys are `project_version`, `language`, `sdk`, `artifact_layout`, `run_profiles`, `entry`, `entrypoints`, `packages`, `configuration`\n" +
			"\nChecked 1 file: 1 error.\n"},
	} {
		if status, stdout, stderr := runCommand("check", "", strings.Fields(c.args)...); stdout != c.want || stderr != "" || status != c.status {
			t.Errorf("check %s: exit status %d\n%s%s", c.args, status, stdout, stderr)
		}
	}
}

func TestCheckFailsOnWarningsOnlyWhenStrict(t *testing.T) {
	enterCheckedFolder(t)
	for args, want := range map[string]int{"warned": 0, "warned --strict": 1} {
		status, stdout, _ := runCommand("check", "", strings.Fields(args)...)
		if status != want || !strings.HasPrefix(stdout, "warning[") || !strings.HasSuffix(stdout, "\nChecked 1 file: 1 warning.\n") {
			t.Errorf("check %s: exit status %d\n%s", args, status, stdout)
		}
	}
}

func TestCheckDefaultsToTheCurrentFolder(t *testing.T) {
	enterCheckedFolder(t)
	t.Chdir("wrong")
	found, status := checkJSON(t)
	want := report.Place{Path: "é.tb", Line: 4, Column: 14, EndLine: 4, EndColumn: 19}
	if status != 1 || len(found) != 1 || found[0].Place != want || found[0].Code != "UnknownTypeReference" {
		t.Errorf("exit status %d: %v", status, found)
	}
	for format, want := range map[string]string{
		"text":   " --> é.tb:4:14\n  |\n4 |     grams is Grams\n  |              ^^^^^",
		"github": "::error file=é.tb,line=4,col=14,endColumn=19,endLine=4,title=UnknownTypeReference::",
		"sarif":  `"uri": "%C3%A9.tb"`,
	} {
		if status, stdout, _ := runCommand("check", "", "--format", format); status != 1 || !strings.Contains(stdout, want) {
			t.Errorf("exit status %d:\n%s", status, stdout)
		}
	}
}

func TestCheckRefusals(t *testing.T) {
	enterCheckedFolder(t)
	for args, want := range map[string]string{
		"--format yaml": "text, json, sarif, github",
		"--strikt":      "--strikt",
		"clean absent":  "absent",
		"empty":         ".tb",
	} {
		if status, stdout, stderr := runCommand("check", "", strings.Fields(args)...); status != 2 || stdout != "" || !strings.Contains(stderr, want) {
			t.Errorf("check %s: exit status %d\n%s%s", args, status, stdout, stderr)
		}
	}
}
