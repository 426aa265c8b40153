package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"

	"taquin/internal/engine/quick/fitted"
	"taquin/puzzle"
)

// reports is the number of lines of progress.
const reports = 5

// fitRun is one run of the fitting. It is bounded by its boards, so its seed fixes the result.
type fitRun struct {
	seed uint64
	// The range of the boards' sides.
	shortest, longest    int
	anyGoal              bool
	boards, width, batch int
	rate                 float64
}

// fit improves the weights in place.
func (r fitRun) fit(ctx context.Context, weights fitted.Weights, progress io.Writer) error {
	// The benchmark's streams are numbered by a side, so it never meets these boards.
	const stream = 0xf17
	rng := rand.New(rand.NewPCG(r.seed, stream))
	score, optimizer, gradient := fitted.NewScore(weights), newOptimizer(weights), make(fitted.Gradient, len(weights))
	var beam fitted.Beam
	var tried, solved, moves int
	for i := 1; i <= r.boards && ctx.Err() == nil; i++ {
		path, outcome := beam.Learn(score, r.draw(rng), r.width, rng, gradient)
		tried, moves = tried+1, moves+len(path)
		if outcome == fitted.Solved {
			solved++
		}
		if i%r.batch == 0 {
			optimizer.step(gradient, r.rate*float64(r.boards+r.batch-i)/float64(r.boards), weights)
			score.Refresh()
		}
		if i*reports%r.boards < reports {
			fmt.Fprintf(progress, "%d boards: %.1f moves, %d%% solved\n", i, float64(moves)/float64(tried), 100*solved/tried)
			tried, solved, moves = 0, 0, 0
		}
	}
	return ctx.Err()
}

// draw returns a uniformly random problem.
func (r fitRun) draw(rng *rand.Rand) fitted.Problem {
	side := func() int { return r.shortest + rng.IntN(r.longest-r.shortest+1) }
	goal, _ := puzzle.Goal("first", puzzle.Size{Width: side(), Height: side()}) // the flags allow only valid sizes
	if r.anyGoal && rng.IntN(2) == 0 {
		goal = puzzle.Random(goal, rng)
	}
	return fitted.NewProblem(puzzle.Random(goal, rng), goal)
}
