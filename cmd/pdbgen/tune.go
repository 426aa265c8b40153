package main

import (
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/tune"
	"taquin/internal/table/lookup"
	"taquin/internal/table/pattern"
)

func newTuneCommand() *cobra.Command {
	var common cli.Common
	var mirror bool
	config := tune.Config{Time: 10 * time.Minute, Seed: 1}
	cmd := &cobra.Command{
		Use:   "tune",
		Short: "Search for the partition, or set of them, that needs the fewest nodes",
		Long: `Search for the partition, or set of partitions, that needs the fewest nodes.

The search starts from --partition, or else from the strongest default within the
budget. It ranks its best finds on boards that had no part in finding them.
Tables are built in memory, and none is stored.`,
		Example: `  pdbgen tune --memory 5MB --partitions 1 --time 2m
  pdbgen tune --partitions 3 --time 1h
  pdbgen tune --size 5x5 --partition 6-6-6-6 --time 1h`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			config.Goal, err = common.SoleGoal(cmd)
			if err != nil {
				return err
			}
			progress := cli.NewProgress(cmd.ErrOrStderr())
			defer progress.Close()
			if cmd.Flags().Changed("mirror") && mirror && config.Goal.Size().Width != config.Goal.Size().Height {
				cli.WarnUnused(cmd, progress, "mirror", "on a board that is not square")
			}
			stages := progress.Start("")
			config.Start = common.Partition
			config.Kind = common.Kind
			config.NoMirror = !mirror
			config.Threads = common.Threads
			config.Notify, config.Progress = progress.Notify, stages.Stage
			result, err := tune.Run(cmd.Context(), config)
			stages.End()
			if err != nil {
				return err
			}
			return writeRanking(progress.Results(cmd.OutOrStdout()), common.Format, common.Store(progress), config, result)
		},
	}
	cli.Flag(cmd, &config.Time, "time", cli.Positive(cli.ParseDuration), "spend about `TIME` in all")
	cli.Flag(cmd, &config.Memory, "memory", cli.Positive(cli.ParseBytes), "the result's tables take at most `SIZE` (default: as for patterns of the start's sizes)")
	cli.Flag(cmd, &config.Partitions, "partitions", cli.Between(1, lookup.MaxPartitions), "take the maximum of `N` partitions (default: as in --partition, or as recommended)")
	cli.Flag(cmd, &config.MaxTiles, "max-tiles", cli.Between(1, pattern.MaxTiles), "a pattern has at most `N` tiles (default: what builds in a small part of the time)")
	cli.Flag(cmd, &config.Cache, "cache", cli.Positive(cli.ParseBytes), "keep `SIZE` of other tables to use again (default 4 times --memory, within a quarter of the free memory)")
	cli.Flag(cmd, &config.Candidates, "candidates", cli.Between(1, 1_000_000_000), "try at most `N` candidates")
	cmd.Flags().Uint64Var(&config.Seed, "seed", config.Seed, "the `NUMBER` that decides the boards and the candidates")
	cmd.Flags().BoolVar(&mirror, "mirror", true, "also look up the board mirrored in its diagonal")
	common.AddFlags(cmd)
	input.AddGoalFile(cmd)
	return cmd
}
