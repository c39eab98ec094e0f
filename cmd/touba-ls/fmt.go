package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"touba-ls/checker/format"
	"touba-ls/checker/parallel"
	"touba-ls/checker/project"
	"touba-ls/checker/source"
	"touba-ls/checker/syntax"
)

func init() { commands = append(commands, fmtCommand) }

const standardInput = "-"

func fmtCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fmt [PATH...]",
		Short: "Format Touba sources",
		Long: `Format files, folders and projects in place, by default the current folder.
"-" formats standard input to standard output. There is one style, and no option.

A file with a syntax error is left as it is, unless the error is spacing or
indentation that has only one reading.

Exit status:
  0  done, or with --check or --diff nothing to change
  1  a syntax error, or with --check or --diff a file that would change
  2  bad usage, a path that cannot be read or written, or no .tb file found`,
	}
	var f formatter
	cmd.Flags().BoolVar(&f.check, "check", false, "write nothing, and list the files that would change")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "write nothing, and print what would change")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		paths, err := formatTargets(args)
		if err != nil {
			return err
		}
		f.stdin = cmd.InOrStdin()
		collectSeldom()
		outcomes := make([]formatOutcome, len(paths))
		parallel.For(len(paths), func(i int) { outcomes[i] = f.format(paths[i]) })
		var worst exitStatus
		for _, outcome := range outcomes {
			if _, err := io.WriteString(cmd.OutOrStdout(), outcome.output); err != nil {
				return err
			}
			if outcome.problem != nil {
				complain(cmd.ErrOrStderr(), outcome.problem)
			}
			worst = max(worst, outcome.status)
		}
		if worst == 0 {
			return nil
		}
		return worst
	}
	return cmd
}

func formatTargets(args []string) (paths []string, err error) {
	if len(args) == 0 {
		args = []string{"."}
	}
	for _, arg := range args {
		found := []string{arg}
		if arg != standardInput {
			if found, err = project.EditableSources(arg); err != nil {
				return nil, err
			}
		}
		paths = append(paths, found...)
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("no %s file was found in %s", source.Extension, strings.Join(args, ", "))
	}
	slices.Sort(paths)
	return slices.Compact(paths), nil
}

type formatter struct {
	check, diff bool
	stdin       io.Reader
}

type formatOutcome struct {
	output  string
	problem error
	status  exitStatus
}

func (f formatter) format(path string) (outcome formatOutcome) {
	target, before, err := f.read(path)
	if err != nil {
		return formatOutcome{problem: err, status: errTrouble}
	}
	file := source.NewFile(path, before)
	after, refusal := format.Text(syntax.ParseWithLayout(file))
	if refusal != nil {
		line, column := file.Position(refusal.Start)
		outcome.problem, outcome.status = fmt.Errorf("%s:%d:%d: not formatted: %s", path, line, column, refusal.Message), errFindings
	}
	name := source.Printable(path)
	switch {
	case path == standardInput && !f.check && !f.diff:
		// Even a refused text is passed on, or an editor that filters its buffer would lose it.
		outcome.output = after
	case after == before:
	case f.diff:
		outcome.output, outcome.status = printableDiff(udiff.Unified(name, name, before, after)), errFindings
	case f.check:
		outcome.output, outcome.status = name+"\n", errFindings
	default:
		if err := atomic.WriteFile(target, strings.NewReader(after)); err != nil {
			return formatOutcome{problem: fmt.Errorf("%s was left as it is: %w", path, err), status: errTrouble}
		}
	}
	return outcome
}

// read returns a text with its byte order mark, and the file behind any link.
func (f formatter) read(path string) (target, text string, err error) {
	if path != standardInput {
		return project.ReadRaw(path, source.Extension)
	}
	data, err := source.ReadAll(f.stdin, source.MaxFileSize)
	if err != nil {
		err = fmt.Errorf("standard input: %w", err)
	}
	return "", string(data), err
}

// printableDiff keeps a diff from driving the terminal. It stays a valid patch for
// ordinary text, whose only such characters are tabs, line endings and a byte order mark.
func printableDiff(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r < ' ' && !strings.ContainsRune("\t\r\n", r) || 0x7f <= r && r < 0xa0 {
			out.WriteString(source.Printable(string(r)))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
