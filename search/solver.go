// Package search solves sliding-tile boards.
package search

import (
	"context"
	"errors"
	"time"

	"taquin/internal/grid"
	"taquin/pdb"
	"taquin/puzzle"
)

// Config holds what the searches of one [Solver] share.
type Config struct {
	// Threads is the number of cores to use. The default is all of them.
	Threads int
	// Tables is where pattern databases are kept. The default is the user's folder.
	Tables *pdb.Store
	// Notify, if set, receives notices for the user, such as advice to build tables.
	Notify func(message string)
}

// ErrInvalid marks the errors that come from options that are wrong, or wrong for the board.
var ErrInvalid = errors.New("invalid options")

// Solver runs searches, and keeps tables and buffers between them. It is safe for concurrent use.
type Solver struct {
	config Config
}

// NewSolver returns a solver.
func NewSolver(config Config) *Solver { return &Solver{config: config} }

// Solve searches for a path from board to goal.
func (s *Solver) Solve(ctx context.Context, board, goal puzzle.Board, options Options) (Result, error) {
	if reason := puzzle.WhyUnsolvable(board, goal); reason != "" {
		return Result{Status: StatusUnsolvable, Message: reason}, nil
	}
	if options.Order == nil {
		options.Order = puzzle.Path{puzzle.Up, puzzle.Left, puzzle.Right, puzzle.Down}
	}
	t := &task{ctx: ctx, solver: s, board: board, goal: goal, options: options}
	if options.Algorithm != Quick {
		t.grid = grid.New(board.Size())
		if err := t.chooseEvaluator(); err != nil {
			return Result{}, err
		}
	}
	t.started = time.Now()
	err := t.run()
	t.result.Elapsed = time.Since(t.started)
	t.result.Status = StatusSolved
	if isLimit(err) {
		t.result.Status, t.result.Message, err = StatusLimit, err.Error(), nil
	}
	return t.result, err
}

func (t *task) run() error {
	if t.options.Algorithm == Quick {
		return t.runQuick()
	}
	return t.runGeneral()
}
