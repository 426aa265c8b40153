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

// lesson is one run of the fitting. It is bounded by its boards, so its seed fixes the result.
type lesson struct {
	seed uint64
	// The range of the boards' sides.
	shortest, longest    int
	anyGoal              bool
	boards, width, batch int
	rate                 float64
}

// teach improves the weights in place.
func (l lesson) teach(ctx context.Context, weights fitted.Weights, progress io.Writer) error {
	// The benchmark's streams are numbered by a side, so it never meets these boards.
	const stream = 0xf17
	rng := rand.New(rand.NewPCG(l.seed, stream))
	score, optimizer, gradient := fitted.NewScore(weights), newOptimizer(weights), make(fitted.Gradient, len(weights))
	var beam fitted.Beam
	var tried, solved, moves int
	for i := 1; i <= l.boards && ctx.Err() == nil; i++ {
		path, outcome := beam.Learn(score, l.draw(rng), l.width, rng, gradient)
		if tried, moves = tried+1, moves+len(path); outcome == fitted.Solved {
			solved++
		}
		if i%l.batch == 0 {
			optimizer.step(gradient, l.rate*float64(l.boards+l.batch-i)/float64(l.boards), weights)
			score.Refresh()
		}
		if i*reports%l.boards < reports {
			fmt.Fprintf(progress, "%d boards: %.1f moves, %d%% solved\n", i, float64(moves)/float64(tried), 100*solved/tried)
			tried, solved, moves = 0, 0, 0
		}
	}
	return ctx.Err()
}

// draw returns a uniformly random problem.
func (l lesson) draw(rng *rand.Rand) fitted.Problem {
	side := func() int { return l.shortest + rng.IntN(l.longest-l.shortest+1) }
	goal, _ := puzzle.Goal("first", puzzle.Size{Width: side(), Height: side()}) // the flags allow only valid sizes
	if l.anyGoal && rng.IntN(2) == 0 {
		goal = puzzle.Random(goal, rng)
	}
	return fitted.NewProblem(puzzle.Random(goal, rng), goal)
}
