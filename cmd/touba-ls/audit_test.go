package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"touba-ls/checker/checkertest"
)

var updateAudits = flag.Bool("update-audits", false, "rewrite the expected reports in testdata/audit")

func auditWith(t testing.TB, args ...string) string {
	t.Helper()
	status, stdout, stderr := runCommand("audit", "", args...)
	if status != 0 {
		t.Fatalf("audit %v: exit status %d: %s", args, status, stderr)
	}
	return stdout
}

func TestAuditReports(t *testing.T) {
	t.Chdir(checkertest.RepositoryPath("testdata"))
	reassuring := regexp.MustCompile(`(?i)safe|verified|saniti[sz]ed`)
	for golden, args := range map[string]string{
		"helpdesk.txt":  "helpdesk",
		"helpdesk.json": "helpdesk --format json --entry TicketOpened",
		"helpdesk.mmd":  "helpdesk --format mermaid --entry strategy:helpdesk.desk/HandleTicket",
		"flows.txt":     "audit/flows",
		"flows.mmd":     "audit/flows --format mermaid",
		"grants.txt":    "rules/flow/grants",
		"cashier.txt":   "rules/flow/grants --entry shop.main.Cashier",
	} {
		got, path := auditWith(t, strings.Fields(args)...), "audit/"+golden
		if *updateAudits {
			if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if want := strings.ReplaceAll(checkertest.Read(t, path), "\r\n", "\n"); got != want || reassuring.MatchString(got) {
			t.Errorf("audit %s:\n%s%s", args, udiff.Unified(path, "got", want, got), reassuring.FindString(got))
		}
	}
}

func TestAuditIgnoresLayoutAndOrder(t *testing.T) {
	declarations := strings.Split(checkertest.Read(t, checkertest.RepositoryPath("testdata", "audit", "flows", "src", "lab", "main.tb")), "\n\n")
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(checkertest.RepositoryPath("testdata", "audit", "flows"))); err != nil {
		t.Fatal(err)
	}
	reports := func() string { return auditWith(t, dir) + auditWith(t, dir, "--format", "mermaid") }
	before, last := reports(), len(declarations)-1
	declarations[3], declarations[last] = declarations[last], declarations[3]
	checkertest.WriteIn(t, dir, checkertest.Files{"src/lab/main.tb": strings.Join(declarations, "\n\n\n# A remark.\n")})
	if after := reports(); after != before {
		t.Error(udiff.Unified("before", "after", before, after))
	}
}

func TestAuditKeepsTextAsText(t *testing.T) {
	dir := checkertest.Write(t, checkertest.Files{"a.tb": "module a\n\n" +
		"# touba-ls: allow SecretInText because db://app:k7Qm2xWp@host is\u00ad gone\ndefine A as Text = \"db://app:k7Qm2xWp@host\"\n"})
	if got := auditWith(t, dir); !strings.Contains(got, `because db://app:[redacted]@host is\u00ad gone`) {
		t.Error(got)
	}
	if got, want := mermaidText("a\"]<b>`%%#;\n"), "a#34;#93;#60;b#62;#96;#37;#37;#35;#59;#92;n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAuditRefusesAnUnknownEntry(t *testing.T) {
	var out, errs strings.Builder
	status := run([]string{"audit", checkertest.RepositoryPath("testdata", "helpdesk"), "--entry", "SendReply"}, strings.NewReader(""), &out, &errs)
	if status != 2 || out.Len() > 0 || !strings.Contains(errs.String(), `no trigger, strategy or agent named "SendReply"`) {
		t.Errorf("exit status %d: %s%s", status, &out, &errs)
	}
}

// diamonds stacks modules whose skill calls the one below twice, so there are 2^count paths.
func diamonds(count int) checkertest.Files {
	const signature = "    takes line as Text\n    gives Text\n"
	files := checkertest.Files{
		"touba.project.json": checkertest.ProjectFile,
		"src/deep/m0.tb": "module deep.m0\n\ntool Shell\n" + signature + "    requires process\n\nskill Step0\n" + signature +
			"    uses Shell\n    do\n        Shell\n            with line as line\n        give line\n",
		"src/deep/top.tb": fmt.Sprintf("module deep.top\n\nimport skill Step%[1]d from deep.m%[1]d\n\nstrategy Run\n    # touba-ls: source\n"+
			"    takes line as Text\n    uses Step%[1]d\n    do\n        Step%[1]d\n            with line as line\n", count),
	}
	for i := 1; i <= count; i++ {
		call := fmt.Sprintf("        Step%d\n            with line as line\n", i-1)
		files[fmt.Sprintf("src/deep/m%d.tb", i)] = fmt.Sprintf("module deep.m%[1]d\n\nimport skill Step%[2]d from deep.m%[2]d\n\nskill Step%[1]d\n", i, i-1) +
			signature + fmt.Sprintf("    uses Step%d\n    do\n", i-1) + call + call + "        give line\n"
	}
	return files
}

func TestAuditHasNoCostForEachPath(t *testing.T) {
	if got := auditWith(t, checkertest.Write(t, diamonds(1000))); !strings.Contains(got, "Run -> Shell, as line, with no approval [UngatedEffect]") {
		t.Error(got)
	}
}
