package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"taquin/internal/app/cli"
	"taquin/internal/app/input"
	"taquin/internal/app/review"
	"taquin/search"
)

type checkCommand struct {
	command
	limits search.Limits
	stages string
}

func newCheckCommand() *cobra.Command {
	f := &checkCommand{limits: search.Limits{Timeout: 10 * time.Second}}
	f.input.ShowsMoves = true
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
		RunE: f.runs(f.run),
	}
	cli.Flag(cmd, &f.limits.Timeout, "timeout", cli.ParseDuration, "stop judging moves after `TIME`; 0 is no limit")
	cli.Flag(cmd, &f.limits.MaxNodes, "max-nodes", cli.Between[uint64](0, 1e18), "stop judging moves after generating `N` nodes")
	addStagesFlag(cmd, &f.stages, "judge each stage of the solution, not each move,")
	f.input.AddGoalFlags(cmd)
	f.common.AddFlags(cmd)
	f.common.AddRuleFlags(cmd)
	return cmd
}

func (f *checkCommand) run(ctx context.Context, args []string) error {
	board, moves := f.input.Leading(args, f.common.Size)
	p, err := f.readOne(ctx, board)
	if errors.As(err, new(notABoard)) {
		return fmt.Errorf("the first argument must be a whole board, in quotes if it has spaces: %w", err)
	} else if err != nil {
		return err
	}
	plan, err := planFor(f.stages, p)
	if err := cmp.Or(f.checkStagesFlags(), err); err != nil {
		return err
	}
	text := strings.Join(moves, " ")
	if text == "-" {
		text, err = input.ReadText(f.cmd.InOrStdin(), 32)
		if err != nil {
			return fmt.Errorf("reading the moves: %w", err)
		}
	}
	reading, err := review.Read(p.Board, p.Game, text, f.input.Notation)
	if errors.Is(err, review.ErrAmbiguous) {
		return cli.Usagef("%w; say which with --notation", err)
	} else if err != nil {
		return cli.Usage(err)
	}

	r := review.Report{Question: p.Question, Game: p.Game, Reading: reading, Detected: f.input.Notation == ""}
	options := f.tables()
	options.Limits, options.Progress = f.limits, f.progress.Start("judging moves").Search
	if err := r.Judge(ctx, f.solver, plan, options); err != nil {
		return err
	}
	f.progress.Close()
	status, _ := r.Status()
	return cmp.Or(r.Write(f.out, f.common.Format), cli.ExitOf(status).Err())
}
