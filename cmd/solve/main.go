// Solve finds the shortest solutions of sliding-tile boards. docs/solve.md is its manual.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
)

func main() { os.Exit(cli.Main(newCommand())) }

func newCommand() *cobra.Command {
	root := newSolveCommand()
	root.AddCommand(
		newScrambleCommand(),
		newCheckCommand(),
		newCompareCommand(),
		newStudyCommand(),
		newDatasetCommand(),
		newEstimateCommand(),
		newForecastCommand(),
		newCensusCommand(),
		newServeCommand(),
	)
	return root
}
