package main

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"touba-ls/checker/fence"
	"touba-ls/checker/fence/document"
	"touba-ls/checker/source"
	"touba-ls/cmd/touba-ls/report"
)

func init() { commands = append(commands, scanCommand) }

func scanCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "scan [PATH...]",
		Short: "Look for signs of prompt injection in text",
		Long: `Look for signs of prompt injection in text, Markdown, HTML, mail, CSV and JSON.

A path is a file, a folder, or - for standard input; the default is the current
folder. The scan is a heuristic: no flags is no proof that a text is safe.

It exits with 0 for no flags, 1 for flags, and 2 if something was not scanned.`,
	}
	format := formatFlag(cmd, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			paths = []string{"."}
		}
		var result scanResult
		for _, path := range paths {
			result.scanPath(path, cmd.InOrStdin())
		}
		for _, skipped := range result.NotScanned {
			complain(cmd.ErrOrStderr(), fmt.Errorf("not scanned: %s: %s", skipped.Path, skipped.Reason))
		}
		if format.chosen == "json" {
			if err := report.Encode(cmd.OutOrStdout(), result); err != nil {
				return err
			}
		} else {
			result.print(cmd.OutOrStdout())
		}
		switch {
		case len(result.NotScanned) > 0:
			return errTrouble
		case len(result.Flags) > 0:
			return errFindings
		}
		return nil
	}
	return cmd
}

type scanResult struct {
	Flags      []injectionFlag `json:"flags"`
	NotScanned []notScanned    `json:"not_scanned,omitempty"`
	scannedAny bool
}

type injectionFlag struct {
	Path   string   `json:"path"`
	Line   int      `json:"line"`
	Kinds  []string `json:"kinds"`
	Quote  string   `json:"quote"`
	Wanted string   `json:"wanted"`
}

type notScanned struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

func (s *scanResult) scanPath(path string, stdin io.Reader) {
	if path == "-" {
		data, err := source.ReadAll(stdin, document.MaxSize)
		s.scan(path, data, err)
		return
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		s.scanFile(path)
		return
	}
	// The final separator makes the walk enter a folder that is named by a link.
	// The walk itself never fails, as each error is noted on the way.
	_ = filepath.WalkDir(path+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			s.skip(path, err)
		case !entry.IsDir():
			s.scanFile(path)
		case entry.Name() == ".git":
			return fs.SkipDir
		default:
			if err := source.RefusePrivate(path); err != nil {
				s.skip(filepath.Clean(path), err)
				return fs.SkipDir
			}
		}
		return nil
	})
}

func (s *scanResult) scanFile(path string) {
	data, err := source.Read(path, document.MaxSize)
	s.scan(filepath.ToSlash(path), data, err)
}

func (s *scanResult) scan(path string, data []byte, readError error) {
	if readError != nil {
		s.skip(path, readError)
		return
	}
	scanned := fence.Scan(path, data, fence.Setting{})
	s.scannedAny = s.scannedAny || scanned.Scanned
	for _, finding := range scanned.Findings {
		line := scanned.File.LineOf(finding.Start) + 1
		s.Flags = append(s.Flags, injectionFlag{path, line, finding.Kinds(), finding.Quote(), finding.Wanted()})
	}
	for _, reason := range scanned.Unread {
		s.skip(path, reason)
	}
}

func (s *scanResult) skip(path string, err error) {
	s.NotScanned = append(s.NotScanned, notScanned{filepath.ToSlash(path), source.Reason(err)})
}

func (s *scanResult) print(out io.Writer) {
	// A count of zero would pass as clean what was not read at all.
	if len(s.Flags) > 0 {
		fmt.Fprintf(out, "INJECTION FLAGS (%d):\n", len(s.Flags))
	} else if s.scannedAny || len(s.NotScanned) == 0 {
		fmt.Fprintln(out, "INJECTION FLAGS (0)")
	}
	for i, flag := range s.Flags {
		fmt.Fprintf(out, "%d. source: %s:%d. Quote: \"%s\". Wanted: %s. Action taken: none.\n",
			i+1, source.Printable(flag.Path), flag.Line, strings.ReplaceAll(flag.Quote, `"`, `\"`), flag.Wanted)
	}
	if len(s.NotScanned) > 0 {
		fmt.Fprintf(out, "NOT SCANNED (%d): the reasons are on standard error.\n", len(s.NotScanned))
	}
}
