package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/report"
	"taquin/internal/batch"
	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/search"
)

const solveExamples = `  solve "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
  solve --stages rows "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
  solve --file boards.txt --format csv
  solve --goal snail --algorithm astar --heuristic manhattan --show 283164705
  solve scramble --size 10x10 | solve --algorithm quick --timeout 1s`

type solveCommand struct {
	command
	view viewFlags

	all          bool
	maxSolutions int
	bestMoves    bool
	fallback     bool
	stages       string
	checkpoints  checkpoints
}

func newSolveCommand() *cobra.Command {
	f := &solveCommand{maxSolutions: 1000}
	f.input.ShowsMoves = true
	cmd := &cobra.Command{
		Use:   "solve [BOARD...]",
		Short: "Solve sliding-tile boards in the fewest moves",
		Long: `Solve sliding-tile boards in the fewest moves.

Boards come from the arguments, --file and --set, or else from the standard input.
Write the tiles row by row, with 0 as the blank.

Exit status: 0 done, 1 failure, 2 bad input, 3 unsolvable, 4 a limit was reached.`,
		Example: solveExamples,
		Args:    cobra.ArbitraryArgs,
		RunE:    f.runs(f.run),

		SuggestionsMinimumDistance: 2,
	}
	flags := cmd.Flags()
	f.input.AddFlags(cmd)
	f.common.AddFlags(cmd)
	f.common.AddRuleFlags(cmd)
	f.search.AddFlags(cmd)
	flags.BoolVar(&f.fallback, "fallback", true, "at a limit, give a quick answer that is not proven optimal")
	flags.StringVar(&f.checkpoints.flag, "checkpoint", "", "save and resume a long search in `FILE`, or off (default: beside the tables, above 16 cells)")
	flags.BoolVar(&f.all, "all", false, "list every optimal solution")
	cli.Flag(cmd, &f.maxSolutions, "max-solutions", cli.Between(1, 10_000_000), "list at most `N` solutions; implies --all")
	flags.BoolVar(&f.bestMoves, "best-moves", false, "list the moves that begin an optimal solution")
	addStagesFlag(cmd, &f.stages, "solve some tiles at a time, as a person does,")
	f.view.addFlags(cmd)
	return cmd
}

func (f *solveCommand) run(ctx context.Context, args []string) error {
	options := f.search.Options(&f.common)
	if f.all || f.given("max-solutions") {
		options.MaxSolutions = f.maxSolutions
	}
	options.Fallback = f.fallback && catalog.Find(options.Algorithm).Takes.Has(engine.Fallback)
	guard := cli.Guard(f.cmd)
	if err := cmp.Or(f.checkStagesFlags(), f.view.check(f.cmd, f.common.Format, options, guard), f.checkpoints.check(guard)); err != nil {
		return err
	}
	watched := options
	if f.view.records() {
		watched.Observe = func(search.Expansion) {}
	} else {
		f.warnIfGiven("without --trace or --save-tree", "trace-limit")
	}
	cli.WarnOfUnusedFlags(f.cmd, f.progress, watched)
	boards, err := f.input.Open(f.cmd, args, &f.common, f.progress)
	if err != nil {
		return err
	}
	f.checkpoints.store, f.checkpoints.apply = f.store, cli.Request(watched).Takes().Has(engine.Checkpoint) && f.stages == ""
	var further []string
	if f.stages != "" {
		further = []string{"stages"}
	}
	s := &solveRun{
		solveCommand: f,
		options:      options,
		guard:        guard,
		kept:         newKeptAnswers(options, f.bestMoves, guard, f.progress.Notify),
		typed:        f.input.IsTyped(args),
		records:      report.NewWriter(f.out, f.common.Format, further...),
	}
	pipeline := batch.Pipeline[input.Problem, answer]{Workers: f.common.Threads, Work: s.solve, Emit: s.print, Flush: s.records.Flush}
	// A program answers one request at a time, so more searches would spend their time limits on waiting for it.
	if cli.Request(options).Heuristic.Batched() {
		pipeline.Workers = 1
	}
	err = pipeline.Run(ctx, s.kept.watch(boards, func(p input.Problem) string { return f.checkpoints.path(p, options) }))
	s.kept.close(err == nil && !s.unfinished)
	return cmp.Or(err, s.exit.Err())
}
