package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"touba-ls/checker/diag"
)

func init() { commands = append(commands, explainCommand) }

func explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain [CODE]",
		Short:   "Explain a diagnostic code, or list them all",
		Example: "  touba-ls explain NonExhaustiveMatch",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				listCodes(cmd.OutOrStdout())
				return nil
			}
			explanation, err := findExplanation(args[0])
			if err == nil {
				printExplanation(cmd.OutOrStdout(), explanation)
			}
			return err
		},
		ValidArgsFunction: completeCode,
	}
}

func findExplanation(word string) (diag.Explanation, error) {
	var codes []string
	for _, explanation := range diag.Explanations() {
		if strings.EqualFold(word, string(explanation.Code)) {
			return explanation, nil
		}
		codes = append(codes, string(explanation.Code))
	}
	advice := cmp.Or(diag.DidYouMean(diag.Nearest(word, slices.Values(codes))), "; `touba-ls explain` lists them all")
	return diag.Explanation{}, fmt.Errorf("unknown diagnostic code `%s`%s", word, advice)
}

func completeCode(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var completions []cobra.Completion
	for _, explanation := range diag.Explanations() {
		code := string(explanation.Code)
		if len(args) == 0 && strings.HasPrefix(strings.ToLower(code), strings.ToLower(typed)) {
			completions = append(completions, cobra.CompletionWithDesc(code, explanation.Summary))
		}
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}

func listCodes(out io.Writer) {
	topic := ""
	for _, explanation := range diag.Explanations() {
		if explanation.Topic != topic {
			topic = explanation.Topic
			fmt.Fprintln(out, topic)
		}
		fmt.Fprintf(out, "  %-38s  %s\n", explanation.Code, explanation.Summary)
	}
}

func printExplanation(out io.Writer, e diag.Explanation) {
	fmt.Fprintf(out, "%s[%s]: %s\n\n%s\n", e.Severity, e.Code, e.Summary, e.Reason)
	printExample(out, "Failing example", e.Failing)
	printExample(out, "Passing example", e.Mended())
	if len(e.Mended()) < len(e.Passing) {
		fmt.Fprintln(out, "\nThe other files stay as they are.")
	}
}

func printExample(out io.Writer, title string, files []diag.ExampleFile) {
	fmt.Fprintf(out, "\n%s:\n", title)
	for _, file := range files {
		fmt.Fprintf(out, "\n  --> %s\n", file.Path)
		for line := range strings.Lines(file.Text) {
			if line != "\n" {
				line = "    " + line
			}
			fmt.Fprint(out, line)
		}
	}
}
