package main

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"touba-ls/checker/diag"
	"touba-ls/checker/project"
	"touba-ls/cmd/touba-ls/report"
)

func init() { commands = append(commands, checkCommand) }

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Report the errors and warnings in Touba sources",
		Long: `Check files, folders and projects, by default the current folder.

An error is something that Touba's toolchain refuses too, under the same code.
A warning is advice. "touba-ls explain CODE" tells more of either.

Exit status:
  0  no errors
  1  errors, or with --strict warnings
  2  bad usage, a path that cannot be read, or no .tb file found`,
		Example: `  touba-ls check
  touba-ls check src/shop/billing.tb
  touba-ls check --strict --format github
  touba-ls check --format sarif > touba.sarif`,
	}
	format := formatFlag(cmd, "text", "json", "sarif", "github")
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		dir, err := os.Getwd()
		if err != nil {
			return err
		}
		selection, err := load(cmd, paths)
		if err != nil {
			return err
		}
		found := report.New(dir, selection.Diagnostics())
		if err := writeReport(cmd.OutOrStdout(), format.chosen, found, len(selection.Modules())); err != nil {
			return err
		}
		if found.Count(diag.Error) > 0 || *strict && found.Count(diag.Warning) > 0 {
			return errFindings
		}
		return nil
	}
	return cmd
}

// load reads and checks the given paths, or the current folder.
func load(cmd *cobra.Command, paths []string) (*project.Selection, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	collectLate()
	progress := report.NewProgress(cmd.ErrOrStderr())
	defer progress.Clear()
	return project.Load(paths, progress.Update)
}

func writeReport(w io.Writer, format string, found *report.Report, files int) error {
	var err error
	switch format {
	case "json":
		return found.WriteJSON(w)
	case "sarif":
		return found.WriteSARIF(w, release)
	case "github":
		err = found.WriteGitHub(w)
	default:
		err = found.WriteText(w, report.PaletteFor(w))
	}
	if err == nil {
		_, err = fmt.Fprintln(w, found.Summary(files))
	}
	return err
}
