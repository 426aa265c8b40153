package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/table/tableset"
	"taquin/internal/text"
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
			game, set, err := chosenTables(&common)
			if err != nil {
				return err
			}
			progress := cli.NewProgress(cmd.ErrOrStderr())
			defer progress.Close()
			store, started := common.Store(progress), time.Now()
			built, err := tableset.Build(cmd.Context(), store, game, choiceOf(&common), force)
			if err != nil {
				return err
			}
			if built == 0 {
				progress.Notify(fmt.Sprintf("nothing to build: the tables are already in %s", store.Dir()))
			} else {
				progress.Notify(fmt.Sprintf("built %s in %s", text.Plural(built, "table"), text.Duration(time.Since(started))))
			}
			return writeTables(progress.Results(cmd.OutOrStdout()), common.Format, describeSet(store, set), false)
		},
	}
	common.AddFlags(cmd)
	input.AddGoalFile(cmd)
	common.AddRuleFlags(cmd)
	cmd.Flags().BoolVar(&force, "force", false, "build every table anew, even if it is stored")
	return cmd
}
