package main

import (
	"cmp"
	"fmt"
	"strings"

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

type solveFlags struct {
	common cli.Common
	search cli.Search
	input  input.Flags
	view   viewFlags

	all          bool
	maxSolutions int
	bestMoves    bool
	fallback     bool
	checkpoint   string
	stages       string
}

func newSolveCommand() *cobra.Command {
	f := &solveFlags{maxSolutions: 1000, input: input.Flags{ShowsMoves: true}}
	cmd := &cobra.Command{
		Use:   "solve [BOARD...]",
		Short: "Solve sliding-tile boards in the fewest moves",
		Long: `Solve sliding-tile boards in the fewest moves.

Boards come from the arguments, --file and --set, or else from the standard input.
Write the tiles row by row, with 0 as the blank.

Exit status: 0 done, 1 failure, 2 bad input, 3 unsolvable, 4 a limit was reached.`,
		Example: solveExamples,
		Args:    cobra.ArbitraryArgs,
		RunE:    f.run,

		SuggestionsMinimumDistance: 2,
	}
	flags := cmd.Flags()
	f.input.AddFlags(cmd)
	f.common.AddFlags(cmd)
	f.common.AddRuleFlags(cmd)
	f.search.AddFlags(cmd)
	flags.BoolVar(&f.fallback, "fallback", true, "at a limit, give a quick answer that is not proven optimal")
	flags.StringVar(&f.checkpoint, "checkpoint", "", "save and resume a long search in `FILE`, or off (default: beside the tables, above 16 cells)")
	flags.BoolVar(&f.all, "all", false, "list every optimal solution")
	cli.Flag(cmd, &f.maxSolutions, "max-solutions", cli.Between(1, 10_000_000), "list at most `N` solutions; implies --all")
	flags.BoolVar(&f.bestMoves, "best-moves", false, "list the moves that begin an optimal solution")
	addStagesFlag(cmd, &f.stages, "solve some tiles at a time, as a person does,")
	f.view.addFlags(cmd)
	return cmd
}

func (f *solveFlags) run(cmd *cobra.Command, args []string) error {
	options := f.searchOptions(cmd)
	guard := cli.Guard(cmd)
	if err := cmp.Or(checkStagesFlags(cmd), f.view.check(cmd, f.common.Format, options, guard)); err != nil {
		return err
	}
	if f.checkpoint != "" && !strings.EqualFold(f.checkpoint, "off") {
		if err := guard.Named(f.checkpoint); err != nil {
			return fmt.Errorf("--checkpoint: %w", err)
		}
	}
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	takes := f.warnOfUnusedFlags(cmd, progress, options)
	boards, err := f.input.Open(cmd, args, &f.common, progress)
	if err != nil {
		return err
	}
	store := f.common.Store(progress)
	s := &solveRun{
		solveFlags:  f,
		options:     options,
		solver:      f.common.Solver(store, progress),
		progress:    progress,
		checkpoints: &checkpoints{flag: f.checkpoint, apply: takes.Has(engine.Checkpoint) && f.stages == "", store: store},
		kept:        newKeptAnswers(options, f.bestMoves, guard, progress.Notify),
		typed:       f.input.IsTyped(args),
		out:         report.NewWriter(progress.Results(cmd.OutOrStdout()), f.common.Format),
	}
	s.out.Staged = f.stages != ""
	pipeline := batch.Pipeline[input.Problem, answer]{Workers: f.common.Workers(options), Work: s.solve, Emit: s.print, Flush: s.out.Flush}
	err = pipeline.Run(cmd.Context(), s.kept.watch(boards, func(p input.Problem) string { return s.checkpoints.path(p, options) }))
	s.kept.close(err == nil && !s.unfinished)
	return cmp.Or(err, s.exit.Err())
}

// warnOfUnusedFlags returns the settings that have an effect.
func (f *solveFlags) warnOfUnusedFlags(cmd *cobra.Command, progress *cli.Progress, options search.Options) engine.Setting {
	if f.view.records() {
		options.Observe = func(search.Expansion) {}
	} else if cmd.Flags().Changed("trace-limit") {
		cli.WarnUnused(cmd, progress, "trace-limit", "without --trace or --save-tree")
	}
	cli.WarnOfUnusedFlags(cmd, progress, options)
	return cli.Request(options).Takes()
}

func (f *solveFlags) searchOptions(cmd *cobra.Command) search.Options {
	options := f.search.Options(&f.common)
	if f.all || cmd.Flags().Changed("max-solutions") {
		options.MaxSolutions = f.maxSolutions
	}
	options.Fallback = f.fallback && catalog.Find(options.Algorithm).Takes.Has(engine.Fallback)
	return options
}
