package main

import (
	"context"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/cluster"
)

func newCancelCommand(server *serverFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "cancel JOB",
		Short: "End a job, and keep the answers that it has",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return server.aboutJob(cmd, func(ctx context.Context, client *cluster.Client, progress *cli.Progress) error {
				ran, err := client.Cancel(ctx, args[0])
				switch {
				case err != nil:
					return err
				case ran:
					progress.Notify("job " + args[0] + " is cancelled")
				default:
					progress.Notify("job " + args[0] + " has ended already")
				}
				return nil
			})
		},
	}
}
