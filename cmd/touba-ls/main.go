// Command touba-ls is a language server and a command line for Touba.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"touba-ls/checker/source"
)

// commands holds a constructor for each subcommand; each file adds its own.
var commands []func() *cobra.Command

// exitStatus ends a command that has already said all that it has to say.
type exitStatus int

const (
	// errFindings means that the command worked, and found something wrong.
	errFindings exitStatus = 1
	// errTrouble means bad usage, or input that could not be read.
	errTrouble exitStatus = 2
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	// With every processor busy, a keystroke would wait 10 ms for one, and Go would
	// keep taking them away from the parser's calls into C.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 1)
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:           "touba-ls",
		Short:         "A language server and command line for Touba",
		Version:       release,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	for _, command := range commands {
		root.AddCommand(command())
	}
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.Execute()
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	complain(stderr, err)
	return int(errTrouble)
}

// complain prints an error, which may quote a file's name or text.
func complain(stderr io.Writer, err error) {
	fmt.Fprintln(stderr, "touba-ls:", source.Printable(err.Error()))
}
