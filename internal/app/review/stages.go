package review

import (
	"bufio"
	"context"
	"fmt"

	"taquin/internal/app/report"
	"taquin/internal/app/stages"
	"taquin/search"
)

// On up to wholeCells the optimum of the whole takes a moment, and so is found beside the stages'.
const wholeCells = 16

// judgeStages is for someone who solves in stages. It names no single move as wasted.
func (r *Report) judgeStages(ctx context.Context, work stages.Allowance, plan *stages.Plan) error {
	v, whole := r.Verdict, work
	whole.Options = search.Options{Rules: r.Rules, Limits: work.Options.Limits, Progress: work.Options.Progress, Lone: true}
	if r.Board.Size().Cells() > wholeCells {
		whole.Options.Heuristic, whole.Options.Limits.MaxNodes = search.Manhattan, 1
	}
	// The stages matter most, so the whole has an eighth of the limits.
	result, err := whole.Solve(ctx, r.Board, r.Goal, 1.0/8)
	if err != nil {
		return err
	}
	v.noteOptimum(result)
	v.Stages, err = plan.Review(ctx, work.Solver, r.Board, r.Moves, work.Options)
	for _, s := range v.Stages {
		if s.Best == nil {
			v.Unjudged, v.Reason = v.Unjudged+len(s.Moves), limitReached
		}
	}
	return err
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
