package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/cluster"
	"taquin/internal/text"
)

func newStatusCommand(server *serverFlags) *cobra.Command {
	format := text.Plain
	cmd := server.jobCommand("status", "Show how far a job is", func(s session, job string) error {
		status, err := s.client.Status(s.cmd.Context(), job)
		if err != nil {
			return err
		}
		if format == text.JSON {
			return json.NewEncoder(s.cmd.OutOrStdout()).Encode(status)
		}
		return writeStatus(s.cmd.OutOrStdout(), status)
	})
	cli.Choice(cmd, &format, "format", []text.Format{text.Plain, text.JSON}, "the output's `FORMAT`")
	return cmd
}

func duration(seconds float64) time.Duration { return time.Duration(seconds * float64(time.Second)) }

func writeStatus(out io.Writer, s cluster.Status) error {
	lines := []string{fmt.Sprintf("job %s is %s: %d of %s answered in %s", s.Job, s.State, s.Answered, text.Plural(s.Boards, "board"), text.Duration(duration(s.Seconds)))}
	if s.Units > 0 {
		lines = append(lines, fmt.Sprintf("%s finished: mean %s, longest %s", text.Plural(s.Units, "unit"),
			text.Duration(duration(s.UnitSeconds/float64(s.Units))), text.Duration(duration(s.LongestUnit))))
	}
	if s.Workers > 0 {
		lines = append(lines, fmt.Sprintf("%s seen lately, %s running", text.Plural(s.Workers, "worker"), text.Plural(s.RunningUnits, "unit")))
	}
	for _, search := range s.Searches {
		lines = append(lines, fmt.Sprintf("board at position %d: bound %d, about %.0f%% searched, %s nodes",
			search.Position, search.Bound, 100*search.Searched, text.Count(search.Generated)))
	}
	_, err := fmt.Fprintln(out, text.PrintableLines(strings.Join(append(lines, s.Messages...), "\n")))
	return err
}
