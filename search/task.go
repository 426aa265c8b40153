package search

import (
	"context"
	"errors"
	"fmt"
	"time"

	"taquin/internal/engine/checkpoint"
	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// task is one solvable board on its way through an algorithm. The algorithm
// fills in result and returns nil once it has set result.Moves, a limitError if
// it stopped short, or any other error if it failed.
type task struct {
	ctx         context.Context
	solver      *Solver
	board, goal puzzle.Board
	options     Options // with Algorithm, Heuristic and Order filled in
	result      Result

	// started is when the clock of Limits.Timeout began.
	started time.Time

	// These are set for every algorithm but Quick.
	grid       *grid.Grid
	evaluator  heuristic.Evaluator // always 0 for an uninformed algorithm
	admissible bool

	// These are set if the heuristic is PDB.
	tables *database
	// ladder is nil if the partition is given. At the work price, if that is above
	// 0, the search either starts again with stronger tables or advises them.
	ladder     *ladder
	price      uint64
	mayOutgrow bool
	// onTrial says that the search has only the first of the ladder's partitions.
	onTrial bool

	saved           *checkpoint.State
	wroteCheckpoint bool
}

// limitError ends a search with StatusLimit; its text is the result's message.
type limitError string

func (e limitError) Error() string { return string(e) }

func isLimit(err error) bool {
	_, is := errors.AsType[limitError](err)
	return is
}

// pollEvery is how many nodes an algorithm may generate between calls to poll.
const pollEvery = 4096

// poll reports a cancelled context, or the limit on time or nodes that has been
// reached. It is safe for concurrent use.
func (t *task) poll(generated uint64) error {
	if err := t.ctx.Err(); err != nil {
		return err
	}
	limits := t.options.Limits
	if limits.MaxNodes > 0 && generated >= limits.MaxNodes {
		return limitError(fmt.Sprintf("the limit of %d nodes was reached", limits.MaxNodes))
	}
	if limits.Timeout > 0 && time.Since(t.started) >= limits.Timeout {
		return limitError(fmt.Sprintf("the time limit of %v was reached", limits.Timeout))
	}
	return t.ladder.check(t, generated)
}

func (t *task) depthLimit(depth int) error {
	return limitError(fmt.Sprintf("no solution lies within the depth limit of %d moves", depth))
}
