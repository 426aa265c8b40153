package main

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/compare"
	"taquin/internal/app/input"
	"taquin/internal/app/report"
	"taquin/internal/batch"
	"taquin/internal/text"
	"taquin/search"
)

type compareFlags struct {
	common     cli.Common
	search     cli.Search
	input      input.Flags
	algorithms []search.Algorithm
}

func newCompareCommand() *cobra.Command {
	f := &compareFlags{search: cli.Search{Limits: compare.DefaultLimits()}}
	cmd := &cobra.Command{
		Use:   "compare BOARD",
		Short: "Run algorithms and heuristics side by side on one board",
		Long: `Run algorithms and heuristics side by side on one board.

By default every algorithm runs once, and A* runs with every heuristic. With
--algorithm or --heuristic, each of one list runs with each of the other.
The limits hold for each search.`,
		Example: `  solve compare --goal snail "2 8 3/1 6 4/7 0 5"
  solve compare --algorithm astar,ida-plain --heuristic misplaced,manhattan 867254301`,
		RunE: f.run,
	}
	cli.ChoiceList(cmd, &f.algorithms, "algorithm", search.Algorithms(), "the searches' `NAMES`")
	f.search.AddHeuristicList(cmd)
	f.input.AddFlags(cmd)
	f.common.AddFlags(cmd)
	f.common.AddRuleFlags(cmd)
	f.search.AddTuningFlags(cmd)
	return cmd
}

func (f *compareFlags) run(cmd *cobra.Command, args []string) error {
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	boards, err := f.input.Open(cmd, args, &f.common, progress)
	if err != nil {
		return err
	}
	p, err := soleProblem(cmd.Context(), boards)
	if err != nil {
		return err
	}
	game, err := p.Game()
	if err != nil {
		return cli.Usage(err)
	}
	out := progress.Results(cmd.OutOrStdout())
	if f.common.Format == text.Plain {
		fmt.Fprint(out, report.Heading(p.ID, p.Question))
		if reason := game.WhyUnsolvable(p.Board); reason != "" {
			fmt.Fprintf(out, "%s: %s\n", search.StatusUnsolvable, reason)
			return cli.ExitUnsolvable
		}
		fmt.Fprintln(out)
	}

	options := f.search.Options(&f.common)
	entrants := compare.Entrants(f.algorithms, f.search.Heuristics(), options.Supplied...)
	options.Rules = p.Rules
	if len(f.algorithms)+len(f.search.Heuristics()) == 0 {
		entrants = compare.Taking(game.Kind, entrants)
	}
	searches := make([]search.Options, len(entrants))
	for i, entrant := range entrants {
		searches[i] = entrant.Options(options)
	}
	cli.WarnOfUnusedFlags(cmd, progress, searches...)
	job := progress.Start("searches", uint64(len(entrants)))
	solver := f.common.Solver(f.common.Store(progress), progress)
	rows, err := compare.Run(cmd.Context(), solver, p.Board, p.Goal, options, entrants, func(compare.Row) { job.Add(1) })
	job.End()
	if err := cmp.Or(compare.Write(out, f.common.Format, rows), err); err != nil {
		return err
	}
	// A search that reaches its limit or does not suit the board is a finding, unless all do.
	if slices.ContainsFunc(rows, func(row compare.Row) bool { return row.Status == search.StatusSolved }) {
		return nil
	}
	exit := cli.ExitDone
	for _, row := range rows {
		exit = max(exit, cli.ExitOf(row.Status))
	}
	return exit.Err()
}

// soleProblem reads an input of one board.
func soleProblem(ctx context.Context, boards iter.Seq2[input.Problem, error]) (input.Problem, error) {
	var read []input.Problem
	err := batch.Read(ctx, boards, func(p input.Problem) error {
		read = append(read, p)
		if p.Err != nil {
			return cli.Usagef("%s%w", p.Prefix(), p.Err)
		}
		if len(read) > 1 {
			return cli.Usagef("compare takes one board, and the input has more; solve study compares on many")
		}
		return nil
	})
	if err != nil {
		return input.Problem{}, err
	}
	if len(read) == 0 {
		return input.Problem{}, cli.Usagef("the input holds no board")
	}
	return read[0], nil
}
