package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"taquin/internal/batch"
	"taquin/internal/cli"
	"taquin/internal/report"
	"taquin/puzzle"
	"taquin/search"
)

const solveExamples = `  solve "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
  solve --file boards.txt --format csv
  solve --goal snail --algorithm astar --heuristic manhattan --show 283164705
  solve scramble --size 10x10 | solve --algorithm quick --timeout 1s`

type solveFlags struct {
	common cli.Common
	search cli.Search
	input  inputFlags

	notation     puzzle.Notation
	all          bool
	maxSolutions int
	bestMoves    bool
	fallback     bool
	checkpoint   string
}

func newSolveCommand() *cobra.Command {
	f := &solveFlags{maxSolutions: 1000}
	cmd := &cobra.Command{
		Use:   "solve [BOARD...]",
		Short: "Solve sliding-tile boards in the fewest moves",
		Long: `Solve sliding-tile boards in the fewest moves.

Boards come from the arguments, from --file, or else from the standard input.
Write the tiles row by row, with 0 as the blank.

Exit status: 0 done, 1 failure, 2 bad input, 3 unsolvable, 4 a limit was reached.`,
		Example: solveExamples,
		Args:    cobra.ArbitraryArgs,
		RunE:    f.run,

		SuggestionsMinimumDistance: 2,
	}
	flags := cmd.Flags()
	f.input.addFlags(cmd)
	f.common.AddFlags(cmd)
	f.search.AddFlags(cmd)
	flags.BoolVar(&f.fallback, "fallback", true, "at a limit, give a quick answer that is not proven optimal")
	flags.StringVar(&f.checkpoint, "checkpoint", "", "save and resume a long search in `FILE`, or off (default: beside the tables, above 16 cells)")
	flags.BoolVar(&f.all, "all", false, "list every optimal solution")
	cli.Flag(cmd, &f.maxSolutions, "max-solutions", cli.Between(1, 10_000_000), "list at most `N` solutions; implies --all")
	flags.BoolVar(&f.bestMoves, "best-moves", false, "list the moves that begin an optimal solution")
	cli.Choice(cmd, &f.notation, "notation", puzzle.Notations(), "write moves by `WHAT` moves")
	return cmd
}

// session is one run of the command.
type session struct {
	*solveFlags
	options     search.Options
	solver      *search.Solver
	progress    *cli.Progress
	checkpoints *checkpoints
	out         *report.Writer
	answered    *cli.Job
	exit        cli.Exit
}

// answer is what is printed for one board.
type answer struct {
	record  report.Record
	warning string // for the standard error
}

func (f *solveFlags) run(cmd *cobra.Command, args []string) error {
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	boards, err := f.input.open(cmd, args, &f.common, progress)
	if err != nil {
		return err
	}
	store := f.common.Store(progress)
	s := &session{
		solveFlags:  f,
		options:     f.searchOptions(cmd),
		solver:      f.common.Solver(store, progress),
		progress:    progress,
		checkpoints: &checkpoints{flag: f.checkpoint, store: store},
		out:         report.NewWriter(progress.Results(cmd.OutOrStdout()), f.common.Format),
	}
	pipeline := batch.Pipeline[problem, answer]{Workers: f.common.Threads, Work: s.solve, Emit: s.print, Flush: s.out.Flush}
	if err := pipeline.Run(cmd.Context(), boards); err != nil {
		return err
	}
	return s.exit.Err()
}

func (f *solveFlags) searchOptions(cmd *cobra.Command) search.Options {
	options := f.search.Options(&f.common)
	if f.all || cmd.Flags().Changed("max-solutions") {
		options.MaxSolutions = f.maxSolutions
	}
	switch options.Algorithm {
	case search.IDA, search.PlainIDA, search.AStar:
		options.Fallback = f.fallback
	}
	return options
}

func (s *session) solve(ctx context.Context, p problem) (answer, error) {
	if p.Err != nil {
		return invalid(p, p.Err), nil
	}
	job := s.progress.Start("board "+p.ID, 0)
	defer job.End()
	options := s.options
	options.Progress = job.Search
	var release func()
	options.Checkpoint, release = s.checkpoints.claim(p.Board, p.Goal, options)
	defer release()

	a := answer{record: report.Record{ID: p.ID, Board: p.Board, Goal: p.Goal, Notation: s.notation}}
	var err error
	if s.bestMoves {
		a.record.BestMoves, a.record.Result, err = s.solver.BestMoves(ctx, p.Board, p.Goal, options)
	} else {
		a.record.Result, err = s.solver.Solve(ctx, p.Board, p.Goal, options)
	}
	if err != nil {
		err = fmt.Errorf("board %s: %w", p.ID, err)
		if errors.Is(err, search.ErrInvalid) {
			return invalid(p, err), nil
		}
		return answer{}, err
	}
	if p.Length >= 0 {
		a.record.KnownLength = &p.Length
		if finding := contradiction(p.Length, a.record.Result); finding != "" {
			a.warning = p.place() + fmt.Sprintf("the input gives board %s a length of %d, but %s", p.ID, p.Length, finding)
		}
	}
	return a, nil
}

func invalid(p problem, cause error) answer {
	return answer{record: report.Invalid(p.ID, p.Board, p.Goal, cause), warning: prefix(p.source) + cause.Error()}
}

// contradiction says what in a result disproves a known optimal length, if anything does.
func contradiction(known int, result search.Result) string {
	switch {
	case result.Status == search.StatusUnsolvable:
		return "it is unsolvable"
	case result.Optimal && len(result.Moves) != known:
		return fmt.Sprintf("its optimal length is %d", len(result.Moves))
	case result.Moves != nil && len(result.Moves) < known:
		return fmt.Sprintf("it has a solution of %d", len(result.Moves))
	case result.LowerBound > known:
		return fmt.Sprintf("it needs at least %d", result.LowerBound)
	}
	return ""
}

func (s *session) print(a answer) error {
	s.exit = s.exit.Join(cli.ExitOf(a.record.Status))
	if s.answered == nil {
		// Counting starts here so that one slow board shows only its search.
		s.answered = s.progress.Start("boards", 0)
	}
	s.answered.Add(1)
	if err := s.out.Write(a.record); err != nil || a.warning == "" {
		return err
	}
	// The warning then stands beside its board where both streams go to one place.
	err := s.out.Flush()
	s.progress.Notify("solve: " + report.Printable(a.warning))
	return err
}
