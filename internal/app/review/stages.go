package review

import (
	"bufio"
	"context"
	"fmt"

	"taquin/internal/app/report"
	"taquin/internal/app/stages"
	"taquin/puzzle"
	"taquin/search"
)

// On up to wholeCells the optimum of the whole takes a moment, and so is found beside the stages'.
const wholeCells = 16

// judgeStages is [Judge] for someone who solves in stages. It names no single move as wasted.
func judgeStages(ctx context.Context, solver *search.Solver, q puzzle.Question, plan *stages.Plan, moves puzzle.Path, options search.Options) (Verdict, error) {
	v := Verdict{Optimum: -1, Left: -1}
	whole := search.Options{Rules: q.Rules, Limits: options.Limits, Progress: options.Progress, Lone: true}
	// The stages matter most, so the whole has an eighth of the limits.
	whole.Limits.Timeout, whole.Limits.MaxNodes = (whole.Limits.Timeout+7)/8, (whole.Limits.MaxNodes+7)/8
	if q.Board.Size().Cells() > wholeCells {
		whole.Heuristic, whole.Limits.MaxNodes = search.Manhattan, 1
	}
	result, err := solver.Solve(ctx, q.Board, q.Goal, whole)
	if err != nil {
		return v, err
	}
	v.LowerBound = result.LowerBound
	if result.Optimal {
		v.Optimum = result.Cost
	}
	v.Stages, err = plan.Review(ctx, solver, q.Board, moves, options)
	for _, s := range v.Stages {
		if s.Best == nil {
			v.Unjudged, v.Reason = v.Unjudged+len(s.Moves), limitReached
		}
	}
	return v, err
}

func (r Report) writeStages(out *bufio.Writer) {
	for i, s := range r.Verdict.Stages {
		remark := ""
		if !s.Finished {
			remark = ", and not finished"
		}
		fmt.Fprintf(out, "%s: %s\n", stages.Title(i, s.Tiles), report.Moves(r.Game, r.Notation, s.Start, s.Moves, remark))
		best := "  the best from " + r.Game.Show(s.Start)
		if s.Unlocked {
			best += ", which must move earlier tiles,"
		}
		switch {
		case s.Best == nil:
			fmt.Fprintf(out, "  not judged: %s\n", r.Verdict.Reason)
		case s.Finished && r.Game.PathCost(s.Start, s.Moves) == r.Game.PathCost(s.Start, s.Best):
			fmt.Fprintln(out, "  that is the best for this stage")
		default:
			fmt.Fprintf(out, "%s is %s\n", best, report.Moves(r.Game, r.Notation, s.Start, s.Best, ""))
		}
	}
}
