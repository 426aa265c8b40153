package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/tablepolicy"
	"taquin/internal/text"
	"taquin/pdb"
)

func newBuildCommand() *cobra.Command {
	var common cli.Common
	var force bool
	cmd := &cobra.Command{
		Use:   "pdbgen",
		Short: "Build the pattern databases that solve uses",
		Long:  "Build and store the tables of a partition that are missing or damaged.",
		Example: `  pdbgen                     the recommended tables of the 15-puzzle
  pdbgen --size 5x5          those of the 24-puzzle
  pdbgen --partition 1..7/8..15 --goal first --blank min
  pdbgen --metric mtm        those of the 15-puzzle, counting slides`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			tables, err := chosenTables(&common)
			if err != nil {
				return err
			}
			progress := cli.NewProgress(cmd.ErrOrStderr())
			defer progress.Close()
			store, started := common.Store(progress), time.Now()
			built, err := tables.build(cmd.Context(), store, force)
			if err != nil {
				return err
			}
			if built == 0 {
				progress.Notify(fmt.Sprintf("nothing to build: the tables are already in %s", store.Dir()))
			} else {
				progress.Notify(fmt.Sprintf("built %s in %s", text.Plural(built, "table"), text.Duration(time.Since(started))))
			}
			return writeTables(progress.Results(cmd.OutOrStdout()), common.Format, tables.describe(store), false)
		},
	}
	common.AddFlags(cmd)
	input.AddGoalFile(cmd)
	common.AddRuleFlags(cmd)
	cmd.Flags().BoolVar(&force, "force", false, "build every table anew, even if it is stored")
	return cmd
}

// withSmallTables adds those with which solve begins a lone board. It would otherwise
// make them in every run, which takes longer than an easy board's search.
func withSmallTables(common *cli.Common, recommended pdb.Partition) (pdb.Partition, error) {
	goal, err := common.SoleGoal()
	if err != nil {
		return recommended, err
	}
	ladder, small := tablepolicy.Ladder(goal)
	var terms []string
	for _, partition := range append(ladder[:small], recommended) {
		terms = append(terms, partition.String())
	}
	return pdb.ParsePartition(strings.Join(terms, "+"), goal)
}
