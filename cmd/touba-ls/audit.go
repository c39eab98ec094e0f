package main

import (
	"fmt"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/spf13/cobra"

	"touba-ls/checker/audit"
	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/checker/types"
	"touba-ls/cmd/touba-ls/report"
)

func init() { commands = append(commands, auditCommand) }

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit [PATH]",
		Short: "Report what each entry point can reach, and where external content goes",
		Long: `Audit a project, a folder or a file, by default the current folder.

For each trigger, strategy and agent, the report says what it can reach, what that
needs, what the manifest grants, and where external content goes. Its order is
stable and its text has no line numbers, so a diff shows what authority changed.

Exit status:
  0  the report was written, whatever it says
  2  bad usage, a path that cannot be read, or no such entry`,
		Example: `  touba-ls audit
  touba-ls audit --entry HandleTicket --format mermaid`,
		Args: cobra.MaximumNArgs(1),
	}
	format := formatFlag(cmd, "text", "json", "mermaid")
	entry := cmd.Flags().String("entry", "", "report only on the trigger, strategy or agent with this `NAME` or reference")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		dir, err := os.Getwd()
		if err != nil {
			return err
		}
		selection, err := load(cmd, paths)
		if err != nil {
			return err
		}
		found := auditOf(selection, *entry)
		if len(found.Programs) == 0 && *entry != "" {
			return fmt.Errorf("there is no trigger, strategy or agent named %q", *entry)
		}
		switch out := cmd.OutOrStdout(); format.chosen {
		case "text":
			return writeAuditText(out, dir, found)
		case "mermaid":
			return writeAuditMermaid(out, found)
		default:
			return report.Encode(out, found, json.WithMarshalers(json.MarshalToFunc(func(to *jsontext.Encoder, at diag.Location) error {
				return json.MarshalEncode(to, report.Locate(dir, at))
			})))
		}
	}
	return cmd
}

func auditOf(selection *project.Selection, entry string) *audit.Report {
	modules := map[*types.Program][]*types.Module{}
	for _, m := range selection.Modules() {
		modules[m.Program] = append(modules[m.Program], m)
	}
	found := &audit.Report{}
	for _, u := range selection.Workspace.Units() {
		if len(modules[u.Program]) == 0 {
			continue
		}
		u.CheckAll()
		if p := audit.Of(u, modules[u.Program], entry); entry == "" || len(p.Entries) > 0 {
			found.Programs = append(found.Programs, p)
		}
	}
	return found
}
