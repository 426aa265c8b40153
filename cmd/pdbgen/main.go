// Pdbgen builds and inspects pattern databases. docs/pdbgen.md is its manual.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/pdb"
)

func main() { os.Exit(cli.Main(newCommand())) }

func newCommand() *cobra.Command {
	root := newBuildCommand()
	root.AddCommand(
		newListCommand(),
		newStatsCommand(),
		newVerifyCommand(),
		newTuneCommand(),
		newExportCommand(),
	)
	return root
}

// chosenPartition returns the partition that the flags describe.
func chosenPartition(common *cli.Common) (pdb.Partition, error) {
	goal, err := common.SoleGoal()
	if err != nil {
		return pdb.Partition{}, err
	}
	partition, err := pdb.ParsePartition(common.Partition, goal)
	return partition, cli.Usage(err)
}
