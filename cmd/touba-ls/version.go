package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

// release is the version of touba-ls.
const release = "0.1.1"

func init() { commands = append(commands, versionCommand) }

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		Run: func(cmd *cobra.Command, _ []string) {
			fmt.Fprintln(cmd.OutOrStdout(), "touba-ls", release)
		},
	}
}
