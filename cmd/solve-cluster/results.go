package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/cluster"
	"taquin/internal/app/report"
	"taquin/internal/text"
	"taquin/search"
)

func newResultsCommand(server *serverFlags) *cobra.Command {
	wait, format := false, text.Plain
	cmd := server.jobCommand("results", "Print a job's answers, as solve does", func(s session, job string) error {
		return s.printResults(job, wait, format)
	})
	cmd.Long = `Print the answers that a job has so far, in the order of its input.

The exit status is that of solve; it is 4 if boards are still unanswered.`
	cmd.Flags().BoolVar(&wait, "wait", false, "first wait for the job to end")
	cli.Choice(cmd, &format, "format", text.Formats(), "the output's `FORMAT`")
	return cmd
}

func (s session) printResults(job string, wait bool, format text.Format) error {
	ctx := s.cmd.Context()
	if wait {
		if err := s.wait(job); err != nil {
			return err
		}
	}
	status, err := s.client.Status(ctx, job)
	if err != nil {
		return err
	}
	records, err := s.client.Results(ctx, job)
	if err != nil {
		return err
	}
	out, exit := report.NewWriter(s.cmd.OutOrStdout(), format), cli.ExitDone
	for _, r := range records {
		exit = exit.Join(cli.ExitOf(r.Status))
		if err := out.Write(r); err != nil {
			return err
		}
		warning := warningOf(r)
		if warning != "" {
			s.progress.Notify("solve-cluster: " + text.Printable(warning))
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if status.State == cluster.Failed {
		return fmt.Errorf("job %s failed: %s", job, status.Messages[0])
	}
	missing := status.Boards - len(records)
	if missing > 0 {
		exit = exit.Join(cli.ExitLimit)
		s.progress.Notify(fmt.Sprintf("job %s is %s, with %d of %s unanswered", job, status.State, missing, text.Plural(status.Boards, "board")))
		s.tell(status.Messages)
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
func (s session) wait(job string) error {
	bar := s.progress.Start("job " + job)
	defer bar.End()
	var told []string
	return s.client.Wait(s.cmd.Context(), job, func(status cluster.Status, err error) {
		switch {
		case err != nil:
			status.Messages = []string{"the server does not answer; still waiting"}
		case status.Boards == 1 && len(status.Searches) == 1:
			bar.Search(search.Progress{Bound: status.Searches[0].Bound, Generated: status.Searches[0].Generated, Elapsed: duration(status.Seconds)})
		default:
			bar.Set(uint64(status.Answered), uint64(status.Boards))
		}
		s.tell(status.Messages, told...)
		told = status.Messages
	})
}

// tell shows the messages that have not been told.
func (s session) tell(messages []string, told ...string) {
	for _, message := range messages {
		if !slices.Contains(told, message) {
			s.progress.Notify(message)
		}
	}
}
