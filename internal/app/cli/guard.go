package cli

import (
	"io"

	"github.com/spf13/cobra"

	"taquin/internal/wholefile"
)

// Guard returns the rule on a command's outputs, which knows its standard
// streams, and the files of --file, --goal-file and --results.
func Guard(cmd *cobra.Command) *wholefile.Guard {
	guard := new(wholefile.Guard)
	guard.ReadsStream(cmd.InOrStdin())
	guard.WritesStream(cmd.OutOrStdout())
	guard.WritesStream(cmd.ErrOrStderr())
	for _, name := range []string{"file", "results"} {
		paths, _ := cmd.Flags().GetStringArray(name) // a command may lack the flag
		guard.Reads(paths...)
	}
	goalFile, _ := cmd.Flags().GetString("goal-file")
	guard.Reads(goalFile)
	return guard
}

// checkStreams keeps a command from appending to its own input, even the refusal of that.
func checkStreams(cmd *cobra.Command) error {
	guard := Guard(cmd)
	ofResults := guard.Stream(cmd.OutOrStdout(), "the standard output")
	ofMessages := guard.Stream(cmd.ErrOrStderr(), "the standard error")
	switch {
	case ofMessages == nil:
		return ofResults
	case ofResults == nil:
		cmd.Root().SetErr(cmd.OutOrStdout())
	default:
		cmd.Root().SetErr(io.Discard)
	}
	return ofMessages
}
