package main

import (
	"context"
	"fmt"
	"io"
	"iter"
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/cluster"
	"taquin/internal/app/input"
	"taquin/internal/batch"
	"taquin/internal/engine/ida"
	"taquin/internal/text"
)

type submitFlags struct {
	common   cli.Common
	settings cluster.Settings
	input    input.Flags
	name     string
	wait     bool
}

func newSubmitCommand(server *serverFlags) *cobra.Command {
	f := &submitFlags{settings: cluster.Settings{Unit: 30 * time.Second, LostAfter: time.Minute, ArenaNodes: ida.DefaultArenaNodes}}
	cmd := &cobra.Command{
		Use:   "submit [BOARD...]",
		Short: "Start a job, and print its name",
		Long: `Start a job, and print its name.

Boards come from the arguments, --file and --set, or else from the standard input,
as for solve. One that outlasts a unit of work is split over the workers.`,
		RunE: server.connected(f.run),
	}
	flags := cmd.Flags()
	f.input.AddFlags(cmd)
	flags.StringVar(&f.name, "name", "", "call the job `NAME` (default a new name)")
	flags.BoolVar(&f.wait, "wait", false, "wait for the job, and print its results in place of its name")
	addCommonFlags(cmd, &f.common, "format", "size", "goal", "partition", "blank")
	cli.Flag(cmd, &f.settings.MaxNodes, "max-nodes", cli.Between[uint64](0, 1e18), "give a board up after about `N` nodes")
	cli.Flag(cmd, &f.settings.Unit, "unit", timeBetween(10*time.Millisecond, time.Hour), "aim at units of work that last `TIME`")
	cli.Flag(cmd, &f.settings.LostAfter, "lost-after", timeBetween(time.Second, time.Hour), "give a unit to another worker after `TIME` of silence")
	cli.Flag(cmd, &f.settings.ArenaNodes, "split", cli.Between(1<<10, 1<<24), "split a hard board below its first `N` nodes")
	return cmd
}

func timeBetween(least, most time.Duration) func(string) (time.Duration, error) {
	return func(text string) (time.Duration, error) {
		d, err := cli.ParseDuration(text)
		if err == nil && (d < least || d > most) {
			err = fmt.Errorf("it must be from %v to %v", least, most)
		}
		return d, err
	}
}

func (f *submitFlags) run(s session, args []string) error {
	ctx := s.cmd.Context()
	if f.common.Format == text.CSV && !f.wait {
		cli.WarnUnused(s.cmd, s.progress, "format csv", "without --wait")
	}
	boards, err := f.input.Open(s.cmd, args, &f.common, s.progress)
	if err != nil {
		return err
	}
	submission, exit, err := f.read(ctx, boards, s.progress)
	if err != nil {
		return err
	}
	job, err := s.client.Submit(ctx, f.name, submission)
	if err != nil {
		return err
	}
	if f.wait {
		s.progress.Notify("job " + job + " is submitted, and goes on if you interrupt this command")
		return s.printResults(job, true, f.common.Format)
	}
	if err := printName(s.cmd.OutOrStdout(), job, f.common.Format); err != nil {
		return err
	}
	status, _ := s.client.Status(ctx, job) // the job stands, whether or not the server answers now
	s.tell(status.Messages)
	return exit.Err()
}

func printName(out io.Writer, job string, format text.Format) error {
	if format == text.JSON {
		job = `{"job":"` + job + `"}` // a name has nothing to escape
	}
	_, err := fmt.Fprintln(out, job)
	return err
}

// read makes the job. It warns of bad boards now, as their results may be days away.
func (f *submitFlags) read(ctx context.Context, boards iter.Seq2[input.Problem, error], progress *cli.Progress) (*cluster.Submission, cli.Exit, error) {
	submission := cluster.NewSubmission(f.common.Partition, f.common.Kind, f.settings)
	exit, usable := cli.ExitDone, false
	err := batch.Read(ctx, boards, func(p input.Problem) error {
		invalid, err := submission.Add(p.Record)
		if invalid != nil {
			exit = cli.ExitUsage
			progress.Notify("solve-cluster: " + text.Printable(p.Prefix()+invalid.Error()))
		}
		usable = usable || invalid == nil
		return cli.Usage(err)
	})
	if err == nil && !usable {
		err = cli.Usagef("the input holds no valid board, so no job is submitted")
	}
	return submission, exit, err
}
