package cli

import (
	"github.com/spf13/cobra"

	"taquin/internal/wholefile"
)

// Guard returns the rule on a command's outputs, which knows its inputs: the standard
// input, and the files of --file, --goal-file and --results.
func Guard(cmd *cobra.Command) *wholefile.Guard {
	guard := new(wholefile.Guard)
	guard.ReadsStream(cmd.InOrStdin())
	for _, name := range []string{"file", "results"} {
		paths, _ := cmd.Flags().GetStringArray(name) // a command may lack the flag
		guard.Reads(paths...)
	}
	if flag := cmd.Flags().Lookup("goal-file"); flag != nil {
		guard.Reads(flag.Value.String())
	}
	return guard
}
