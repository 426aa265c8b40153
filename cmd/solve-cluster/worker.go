package main

import (
	"context"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/cluster"
	"taquin/internal/table/partition"
	"taquin/puzzle"
)

func newWorkerCommand(server *serverFlags) *cobra.Command {
	var common cli.Common
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Do the work of jobs, until interrupted",
		Long: `Do the work of jobs, until interrupted.

A worker builds or loads the tables that a job names. With --size, --goal or
--partition it gets those tables first, so that no job waits for them.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return server.connected(cmd, func(ctx context.Context, client *cluster.Client, progress *cli.Progress) error {
				worker := cluster.NewWorker(common.Store(progress), common.Threads, progress.Notify)
				if common.Size != (puzzle.Size{}) || common.Goal != "" || common.Partition != "" {
					if err := preload(ctx, cmd, worker, &common); err != nil {
						return err
					}
				} else if cmd.Flags().Changed("blank") {
					cli.WarnUnused(cmd, progress, "blank", "without --size, --goal or --partition")
				}
				return worker.Run(ctx, client)
			})
		},
	}
	addCommonFlags(cmd, &common, "threads", "dir", "size", "goal", "partition", "blank")
	return cmd
}

func preload(ctx context.Context, cmd *cobra.Command, worker *cluster.Worker, common *cli.Common) error {
	goal, err := common.SoleGoal(cmd)
	if err != nil {
		return err
	}
	partition, err := partition.Parse(common.Partition, goal)
	if err != nil {
		return cli.Usage(err)
	}
	return worker.Preload(ctx, partition, goal, common.Kind)
}
