package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/compare"
	"taquin/internal/app/report"
	"taquin/internal/text"
	"taquin/search"
)

type compareCommand struct {
	command
	algorithms []search.Algorithm
}

func newCompareCommand() *cobra.Command {
	f := new(compareCommand)
	cmd := &cobra.Command{
		Use:   "compare BOARD",
		Short: "Run algorithms and heuristics side by side on one board",
		Long: `Run algorithms and heuristics side by side on one board.

By default every algorithm runs once, and A* runs with every heuristic. With
--algorithm or --heuristic, each of one list runs with each of the other.
The limits hold for each search.`,
		Example: `  solve compare --goal snail "2 8 3/1 6 4/7 0 5"
  solve compare --algorithm astar,ida-plain --heuristic misplaced,manhattan 867254301`,
		RunE: f.runs(f.run),
	}
	cli.ChoiceList(cmd, &f.algorithms, "algorithm", search.Algorithms(), "the searches' `NAMES`")
	f.search.AddHeuristicList(cmd)
	f.input.AddFlags(cmd)
	f.common.AddFlags(cmd)
	f.common.AddRuleFlags(cmd)
	f.search.AddTuningFlags(cmd, compare.DefaultLimits())
	return cmd
}

func (f *compareCommand) run(ctx context.Context, args []string) error {
	p, err := f.readOne(ctx, args)
	if err != nil {
		return err
	}
	if f.common.Format == text.Plain {
		fmt.Fprint(f.out, report.Heading(p.ID, p.Question))
		reason := p.Game.WhyUnsolvable(p.Board)
		if reason != "" {
			fmt.Fprintf(f.out, "%s: %s\n", search.StatusUnsolvable, reason)
			return cli.ExitUnsolvable
		}
		fmt.Fprintln(f.out)
	}

	options := f.search.Options(&f.common)
	entrants := compare.Entrants(f.algorithms, f.search.Heuristics, options.Supplied...)
	options.Rules = p.Rules
	if len(f.algorithms)+len(f.search.Heuristics) == 0 {
		entrants = compare.Taking(p.Game.Kind, entrants)
	}
	searches := make([]search.Options, len(entrants))
	for i, entrant := range entrants {
		searches[i] = entrant.Options(options)
	}
	cli.WarnOfUnusedFlags(f.cmd, f.progress, searches...)
	job, done := f.progress.Start("searches"), uint64(0)
	rows, err := compare.Run(ctx, f.solver, p.Board, p.Goal, options, entrants, func(compare.Row) {
		done++
		job.Set(done, uint64(len(entrants)))
	})
	job.End()
	if err := cmp.Or(compare.Write(f.out, f.common.Format, rows), err); err != nil {
		return err
	}
	// A search that reaches its limit or does not suit the board is a finding, unless all do.
	exit := cli.ExitDone
	for _, row := range rows {
		if row.Status == search.StatusSolved {
			return nil
		}
		exit = max(exit, cli.ExitOf(row.Status))
	}
	return exit.Err()
}
