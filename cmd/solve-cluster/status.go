package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/cluster"
	"taquin/internal/text"
)

func newStatusCommand(server *serverFlags) *cobra.Command {
	format := text.Plain
	cmd := &cobra.Command{
		Use:   "status JOB",
		Short: "Show how far a job is",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return server.aboutJob(cmd, func(ctx context.Context, client *cluster.Client, _ *cli.Progress) error {
				status, err := client.Status(ctx, args[0])
				if err != nil {
					return err
				}
				if format == text.JSON {
					return writeStatusJSON(cmd.OutOrStdout(), args[0], status)
				}
				return writeStatusText(cmd.OutOrStdout(), args[0], status)
			})
		},
	}
	cli.Choice(cmd, &format, "format", []text.Format{text.Plain, text.JSON}, "the output's `FORMAT`")
	return cmd
}

// statusObject is a job's status as JSON.
type statusObject struct {
	Job         string                 `json:"job"`
	State       cluster.State          `json:"state"`
	Boards      int                    `json:"boards"`
	Answered    int                    `json:"answered"`
	Seconds     float64                `json:"seconds"`
	Workers     int                    `json:"workers"`
	Running     int                    `json:"running_units"`
	Units       int                    `json:"units"`
	UnitSeconds float64                `json:"unit_seconds"`
	LongestUnit float64                `json:"longest_unit_seconds"`
	Searches    []cluster.SearchStatus `json:"searches,omitempty"`
	Messages    []string               `json:"messages,omitempty"`
}

func writeStatusJSON(out io.Writer, job string, s cluster.Status) error {
	return json.NewEncoder(out).Encode(statusObject{
		job, s.State, s.Boards, s.Answered, s.Elapsed.Seconds(), s.Workers, s.RunningUnits,
		s.Units.Count, s.Units.Total.Seconds(), s.Units.Longest.Seconds(), s.Searches, notices(s),
	})
}

func writeStatusText(out io.Writer, job string, s cluster.Status) error {
	lines := []string{fmt.Sprintf("job %s is %s: %d of %s answered in %s", job, s.State, s.Answered, text.Plural(s.Boards, "board"), text.Duration(s.Elapsed))}
	if s.Units.Count > 0 {
		lines = append(lines, fmt.Sprintf("%s finished: mean %s, longest %s", text.Plural(s.Units.Count, "unit"),
			text.Duration(s.Units.Total/time.Duration(s.Units.Count)), text.Duration(s.Units.Longest)))
	}
	if s.Workers > 0 {
		lines = append(lines, fmt.Sprintf("%s seen lately, %s running", text.Plural(s.Workers, "worker"), text.Plural(s.RunningUnits, "unit")))
	}
	for _, search := range s.Searches {
		lines = append(lines, fmt.Sprintf("board at position %d: bound %d, about %.0f%% searched, %s nodes",
			search.Position, search.Bound, 100*search.Searched, text.Count(search.Generated)))
	}
	_, err := fmt.Fprintln(out, text.PrintableLines(strings.Join(append(lines, notices(s)...), "\n")))
	return err
}

// notices lists what stands in a job's way.
func notices(s cluster.Status) []string {
	if s.State == cluster.Running && s.Workers == 0 && s.RunningUnits == 0 {
		return append(slices.Clone(s.Problems), noWorkers(s.Queue))
	}
	return s.Problems
}

func noWorkers(queue string) string {
	return fmt.Sprintf("no workers serve the queue %s, so the job waits; start one with 'solve-cluster worker --queue %[1]s'", queue)
}
