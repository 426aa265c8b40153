package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/cluster"
	"taquin/internal/app/report"
	"taquin/internal/text"
	"taquin/search"
)

type resultFlags struct {
	wait   bool
	format text.Format
}

func newResultsCommand(server *serverFlags) *cobra.Command {
	f := resultFlags{format: text.Plain}
	cmd := &cobra.Command{
		Use:   "results JOB",
		Short: "Print a job's answers, as solve does",
		Long: `Print the answers that a job has so far, in the order of its input.

The exit status is that of solve; it is 4 if boards are still unanswered.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return server.aboutJob(cmd, func(_ context.Context, client *cluster.Client, progress *cli.Progress) error {
				return printResults(cmd, client, progress, args[0], f)
			})
		},
	}
	cmd.Flags().BoolVar(&f.wait, "wait", false, "first wait for the job to end")
	cli.Choice(cmd, &f.format, "format", text.Formats(), "the output's `FORMAT`")
	return cmd
}

func printResults(cmd *cobra.Command, client *cluster.Client, progress *cli.Progress, job string, f resultFlags) error {
	ctx := cmd.Context()
	if f.wait {
		if err := wait(ctx, client, progress, job); err != nil {
			return err
		}
	}
	status, err := client.Status(ctx, job)
	if err != nil {
		return err
	}
	records, err := client.Results(ctx, job)
	if err != nil {
		return err
	}
	out, exit := report.NewWriter(cmd.OutOrStdout(), f.format), cli.ExitDone
	for _, r := range records {
		exit = exit.Join(cli.ExitOf(r.Status))
		if err := out.Write(r); err != nil {
			return err
		}
		if warning := warningOf(r); warning != "" {
			progress.Notify("solve-cluster: " + text.Printable(warning))
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if status.State == cluster.Failed {
		return fmt.Errorf("job %s failed: %s", job, status.Problems[0])
	}
	if missing := status.Boards - len(records); missing > 0 {
		exit = exit.Join(cli.ExitLimit)
		progress.Notify(fmt.Sprintf("job %s is %s, with %d of %s unanswered", job, status.State, missing, text.Plural(status.Boards, "board")))
		for _, notice := range notices(status) {
			progress.Notify(notice)
		}
	}
	return exit.Err()
}

func warningOf(r report.Record) string {
	if r.Status == report.StatusInvalid {
		return r.Message
	}
	return r.Contradiction()
}

// wait shows a job's progress until it ends, and each obstacle once as it arises.
func wait(ctx context.Context, client *cluster.Client, progress *cli.Progress, job string) error {
	bar := progress.Start("job " + job)
	defer bar.End()
	told := map[string]bool{}
	return client.Wait(ctx, job, func(status cluster.Status, err error) {
		current := notices(status)
		switch {
		case err != nil:
			current = []string{"the server does not answer; still waiting"}
		case status.Boards == 1 && len(status.Searches) == 1:
			bar.Search(search.Progress{Bound: status.Searches[0].Bound, Generated: status.Searches[0].Generated, Elapsed: status.Elapsed})
		default:
			bar.Set(uint64(status.Answered), uint64(status.Boards))
		}
		before := told
		told = map[string]bool{}
		for _, notice := range current {
			told[notice] = true
			if !before[notice] {
				progress.Notify(notice)
			}
		}
	})
}
