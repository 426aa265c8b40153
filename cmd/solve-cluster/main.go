// Solve-cluster spreads searches over many machines. docs/cluster.md is its manual.
package main

import (
	"context"
	"errors"
	"log/slog"
	"os"

	"github.com/spf13/cobra"
	"go.temporal.io/sdk/log"

	"taquin/internal/app/cli"
	"taquin/internal/app/cluster"
)

func main() { os.Exit(cli.Main(newCommand())) }

func newCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "solve-cluster",
		Short: "Solve sliding-tile boards on many machines",
		Long: `Solve sliding-tile boards on many machines, through a Temporal server.

Run a worker on each machine, and submit a file of boards or one hard board.
TLS and credentials come from Temporal's own environment variables and profile.`,
		Example: `  solve-cluster worker --size 5x5
  solve-cluster submit --name hard --file boards.txt
  solve-cluster status hard
  solve-cluster results hard --wait --format csv`,
	}
	server := new(serverFlags)
	flags := root.PersistentFlags()
	flags.StringVar(&server.Address, "address", "", "the server's `HOST:PORT` (default $TEMPORAL_ADDRESS, else "+cluster.DefaultAddress+")")
	flags.StringVar(&server.Namespace, "namespace", "", "the server's `NAMESPACE` (default $TEMPORAL_NAMESPACE, else default)")
	flags.StringVar(&server.Queue, "queue", cluster.DefaultQueue, "the task `QUEUE` that joins jobs to workers")
	root.AddCommand(newWorkerCommand(server), newSubmitCommand(server), newStatusCommand(server), newResultsCommand(server), newCancelCommand(server))
	return root
}

type serverFlags struct{ cluster.Server }

// connected runs a command's work with a client, and with a display of progress.
func (f *serverFlags) connected(cmd *cobra.Command, work func(context.Context, *cluster.Client, *cli.Progress) error) error {
	// The SDK's warnings tell a worker's owner of a server that is away.
	f.Logger = log.NewStructuredLogger(slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn})))
	client, err := cluster.Dial(cmd.Context(), f.Server)
	if err != nil {
		return err
	}
	defer client.Close()
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	err = work(cmd.Context(), client, progress)
	if errors.Is(err, cluster.ErrName) {
		return cli.Usage(err)
	}
	return err
}

// aboutJob is connected for a command that names a job, which has its own queue.
func (f *serverFlags) aboutJob(cmd *cobra.Command, work func(context.Context, *cluster.Client, *cli.Progress) error) error {
	return f.connected(cmd, func(ctx context.Context, client *cluster.Client, progress *cli.Progress) error {
		if cmd.Flags().Changed("queue") {
			cli.WarnUnused(cmd, progress, "queue", "on "+cmd.Name())
		}
		return work(ctx, client, progress)
	})
}

// addCommonFlags gives cmd those of the common flags that are named.
func addCommonFlags(cmd *cobra.Command, common *cli.Common, names ...string) {
	all := new(cobra.Command)
	common.AddFlags(all)
	cmd.Flags().SortFlags = false
	for _, name := range names {
		cmd.Flags().AddFlag(all.Flags().Lookup(name))
	}
}
