// Solve-cluster spreads searches over many machines. docs/cluster.md is its manual.
package main

import (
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

// session is a command that runs, with its client and its display of progress.
type session struct {
	cmd      *cobra.Command
	client   *cluster.Client
	progress *cli.Progress
}

// connected makes a command's RunE of its work.
func (f *serverFlags) connected(work func(s session, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		// The SDK's warnings tell a worker's owner of a server that is away.
		f.Logger = log.NewStructuredLogger(slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn})))
		client, err := cluster.Dial(cmd.Context(), f.Server)
		if err != nil {
			return err
		}
		defer client.Close()
		progress := cli.NewProgress(cmd.ErrOrStderr())
		defer progress.Close()
		return work(session{cmd, client, progress}, args)
	}
}

// jobCommand returns a command that names a job, which has its own queue.
func (f *serverFlags) jobCommand(name, short string, work func(s session, job string) error) *cobra.Command {
	return &cobra.Command{
		Use: name + " JOB", Short: short, Args: cobra.ExactArgs(1),
		RunE: f.connected(func(s session, args []string) error {
			if s.cmd.Flags().Changed("queue") {
				cli.WarnUnused(s.cmd, s.progress, "queue", "on "+name)
			}
			return work(s, args[0])
		}),
	}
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
