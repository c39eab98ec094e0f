package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// outputFormat is the value of a --format flag.
type outputFormat struct {
	chosen  string
	choices []string
}

// formatFlag adds --format to a command. The first choice is the default.
func formatFlag(cmd *cobra.Command, choices ...string) *outputFormat {
	format := &outputFormat{choices[0], choices}
	cmd.Flags().Var(format, "format", "the form of the output")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
	return format
}

func (f *outputFormat) String() string { return f.chosen }

func (f *outputFormat) Type() string { return strings.Join(f.choices, "|") }

func (f *outputFormat) Set(value string) error {
	if !slices.Contains(f.choices, value) {
		return errors.New("choose one of " + strings.Join(f.choices, ", "))
	}
	f.chosen = value
	return nil
}
