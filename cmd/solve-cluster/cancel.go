package main

import "github.com/spf13/cobra"

func newCancelCommand(server *serverFlags) *cobra.Command {
	return server.jobCommand("cancel", "End a job, and keep the answers that it has", func(s session, job string) error {
		ran, err := s.client.Cancel(s.cmd.Context(), job)
		switch {
		case err != nil:
			return err
		case ran:
			s.progress.Notify("job " + job + " is cancelled")
		default:
			s.progress.Notify("job " + job + " has ended already")
		}
		return nil
	})
}
