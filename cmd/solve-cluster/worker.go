package main

import (
	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/cluster"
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
		RunE: server.connected(func(s session, _ []string) error {
			worker := cluster.NewWorker(common.Store(s.progress), common.Threads, s.progress.Notify)
			if common.Size != (puzzle.Size{}) || common.Goal != "" || common.Partition != "" {
				goal, err := common.SoleGoal(s.cmd)
				if err != nil {
					return err
				}
				if err := worker.Preload(s.cmd.Context(), goal, common.Partition, common.Kind); err != nil {
					return err
				}
			} else if s.cmd.Flags().Changed("blank") {
				cli.WarnUnused(s.cmd, s.progress, "blank", "without --size, --goal or --partition")
			}
			return worker.Run(s.cmd.Context(), s.client)
		}),
	}
	addCommonFlags(cmd, &common, "threads", "dir", "size", "goal", "partition", "blank")
	return cmd
}
