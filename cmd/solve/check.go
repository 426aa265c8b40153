package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/review"
	"taquin/internal/app/stages"
	"taquin/puzzle"
	"taquin/search"
)

const maxMovesBytes = 32 << 20

type checkFlags struct {
	common cli.Common
	input  input.Flags
	limits search.Limits
	stages string
}

func newCheckCommand() *cobra.Command {
	f := &checkFlags{input: input.Flags{ShowsMoves: true}, limits: search.Limits{Timeout: 10 * time.Second}}
	cmd := &cobra.Command{
		Use:   "check BOARD MOVES",
		Short: "Replay a solution and show its wasted moves",
		Long: `Replay a solution, name its first illegal move, and show which moves were wasted.

MOVES are where the blank goes (LLU), where the tiles go (R2D) or which tiles move
(8 7 4, or 8R 7R 4D). Give - to read them from the standard input.

Exit status: 0 the goal is reached, 1 failure, 2 bad input or no solution, 3 unsolvable,
4 the goal is reached, but a limit left moves unjudged.`,
		Example: `  solve check "1 2 3/4 0 6/7 5 8" "left right down right"
  solve check --notation numbers 123406758 "5 8"`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || len(args) < 2 && !cmd.Flags().Changed("from-moves") {
				return errors.New(`check needs a board, in quotes if it has spaces, and then its moves`)
			}
			return nil
		},
		RunE: f.run,
	}
	cli.Flag(cmd, &f.limits.Timeout, "timeout", cli.ParseDuration, "stop judging moves after `TIME`; 0 is no limit")
	cli.Flag(cmd, &f.limits.MaxNodes, "max-nodes", cli.Between[uint64](0, 1e18), "stop judging moves after generating `N` nodes")
	addStagesFlag(cmd, &f.stages, "judge each stage of the solution, not each move,")
	f.input.AddGoalFlags(cmd)
	f.common.AddFlags(cmd)
	f.common.AddRuleFlags(cmd)
	return cmd
}

func (f *checkFlags) run(cmd *cobra.Command, args []string) error {
	progress := cli.NewProgress(cmd.ErrOrStderr())
	defer progress.Close()
	problem, moves, err := f.input.Leading(cmd, args, &f.common, progress)
	if err != nil {
		return err
	}
	board := problem.Board
	game, err := problem.Game()
	if err != nil {
		return cli.Usage(err)
	}
	judge, err := f.judge(cmd, problem.Question)
	if err != nil {
		return err
	}
	text, err := movesText(moves, cmd.InOrStdin())
	if err != nil {
		return err
	}
	reading, err := review.Read(board, game, text, f.input.Notation)
	if errors.Is(err, review.ErrAmbiguous) {
		return cli.Usagef("%w; say which with --notation", err)
	} else if err != nil {
		return cli.Usage(err)
	}

	r := review.Report{Question: problem.Question, Game: game, Reading: reading, Detected: f.input.Notation == ""}
	if reading.Illegal == nil && game.WhyUnsolvable(board) == "" {
		job := progress.Start("judging moves", 0)
		options := search.Options{Rules: problem.Rules, Partition: f.common.Partition, Kind: f.common.Kind, Limits: f.limits, Progress: job.Search}
		verdict, err := judge(f.common.Solver(f.common.Store(progress), progress), reading.Moves, options)
		progress.Close()
		if err != nil {
			return err
		}
		r.Verdict = &verdict
	}
	if err := r.Write(cmd.OutOrStdout(), f.common.Format); err != nil {
		return err
	}
	status, _ := r.Status()
	return cli.ExitOf(status).Err()
}

type judge func(*search.Solver, puzzle.Path, search.Options) (review.Verdict, error)

// judge returns the way of judging that the flags ask for.
func (f *checkFlags) judge(cmd *cobra.Command, q puzzle.Question) (judge, error) {
	if f.stages == "" {
		return func(solver *search.Solver, moves puzzle.Path, options search.Options) (review.Verdict, error) {
			return review.Judge(cmd.Context(), solver, q.Board, q.Goal, moves, options)
		}, nil
	}
	plan, err := stages.New(f.stages, q.Goal, q.Rules)
	return func(solver *search.Solver, moves puzzle.Path, options search.Options) (review.Verdict, error) {
		return review.JudgeStages(cmd.Context(), solver, q, plan, moves, options)
	}, cmp.Or(checkStagesFlags(cmd), cli.Usage(err))
}

func movesText(args []string, in io.Reader) (string, error) {
	if !slices.Equal(args, []string{"-"}) {
		return strings.Join(args, " "), nil
	}
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), maxMovesBytes+1))
	if err != nil {
		return "", fmt.Errorf("reading the moves: %w", err)
	}
	if len(text) > maxMovesBytes {
		return "", cli.Usagef("the moves pass the limit of %d MiB", maxMovesBytes>>20)
	}
	return string(text), nil
}
