package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"touba-ls/checker/source"
	"touba-ls/checker/trace"
	"touba-ls/cmd/touba-ls/report"
)

func init() { commands = append(commands, traceCommand) }

func traceCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace [PATH]",
		Short: "Show what a run called, and what the runtime refused",
		Long: "List the runs in a trace, and show one: its calls, the boundaries crossed, the tool calls\n" +
			"admitted, and each refusal with its source line. No message or payload is ever shown.\n\n" +
			"PATH is a project, whose .touba/traces.sqlite is read, a SQLite store, a JSON trace, or -\n" +
			"for JSON on standard input. The default is the current folder.",
		Args: cobra.MaximumNArgs(1),
	}
	runID := cmd.Flags().String("run", "", "show the run with this `ID`, and not the latest")
	format := formatFlag(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		runs, run, err := readTrace(cmd, append(args, ".")[0], *runID)
		if err != nil {
			return err
		}
		out := bufio.NewWriter(cmd.OutOrStdout())
		if format.chosen == "json" {
			err = report.Encode(out, struct {
				Runs []trace.Summary `json:"runs"`
				Run  *trace.Run      `json:"run"`
			}{runs, run})
		} else if writeRuns(out, runs); run != nil {
			writeRun(out, run)
		}
		return cmp.Or(err, out.Flush())
	}
	return cmd
}

// readTrace returns the runs, and the chosen or latest one unless there is none.
func readTrace(cmd *cobra.Command, path, runID string) ([]trace.Summary, *trace.Run, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, nil, err
	}
	opened, path, err := openTrace(cmd, path)
	if err != nil {
		return nil, nil, err
	}
	defer opened.Close()
	if runID == "" {
		if len(opened.Runs) == 0 {
			return nil, nil, nil
		}
		runID = opened.Runs[0].ID
	}
	run, err := opened.Run(runID)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	beside, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return nil, nil, err
	}
	run.Locate(run.LoadSources(beside, here), func(path string) string { return source.ShortPath(here, path) })
	return opened.Runs, run, nil
}

// openTrace also returns the path of the file that it chose.
func openTrace(cmd *cobra.Command, given string) (opened *trace.Trace, path string, err error) {
	if given == "-" {
		if opened, err = trace.Decode(cmd.InOrStdin()); err != nil {
			err = fmt.Errorf("standard input: %w", err)
		}
		return opened, given, err
	}
	if path, err = trace.Resolve(given); err == nil {
		opened, err = trace.Open(cmd.Context(), path)
	}
	return opened, path, err
}
