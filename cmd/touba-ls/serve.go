package main

import (
	"errors"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"touba-ls/server"
)

func init() { commands = append(commands, serveCommand) }

func serveCommand() *cobra.Command {
	options := server.Options{Version: release}
	var logLevel string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the language server, for an editor",
		Long: `Speak the Language Server Protocol on standard input and output, and log to
standard error. An editor starts this command; it is of no use in a terminal.

The exit status is 0 if the editor asked for a shutdown before it left, and 1 if not.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			level, err := zapcore.ParseLevel(logLevel)
			if err != nil {
				return err
			}
			encoder := zapcore.NewConsoleEncoder(zap.NewDevelopmentEncoderConfig())
			options.Log = zap.New(zapcore.NewCore(encoder, zapcore.Lock(zapcore.AddSync(cmd.ErrOrStderr())), level))
			options.Rest = collectAtRest()
			err = server.Serve(cmd.InOrStdin(), cmd.OutOrStdout(), options)
			if errors.Is(err, server.ErrNoShutdown) {
				options.Log.Info(err.Error())
				return errFindings
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.Bool("stdio", true, "use standard input and output, as the server always does")
	flags.IntVar(&options.ClientProcessID, "clientProcessId", 0, "exit when the process with this `id` ends")
	flags.StringVar(&logLevel, "log-level", "warn", "the least `level` to log: debug, info, warn or error")
	return cmd
}
