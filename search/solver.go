// Package search solves sliding-tile boards, optimally unless asked otherwise.
//
// Make one [Solver] and give it every board. It needs no set-up: it begins with
// small tables made in memory, and builds and stores larger ones once the work
// repays them.
package search

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/checkpoint"
	"taquin/internal/engine/nodestore"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/pdb"
	"taquin/puzzle"
)

// Config holds what the searches of one [Solver] share.
type Config struct {
	// Threads is the number of cores to use. The default is all of them. Each call
	// of Solve has one, and [Quick], or [IDA] with [PDB] on a hard board, borrows the idle ones.
	Threads int
	// Tables is where pattern databases are kept. The default is the user's folder.
	Tables *pdb.Store
	// NoBuild confines the solver to stored tables, and to small ones that it makes in memory.
	NoBuild bool
	// Notify, if set, receives notices for the user, such as advice to build tables.
	Notify func(message string)
}

// ErrInvalid marks the errors that come from options that are wrong, or wrong for the board.
var ErrInvalid = errors.New("invalid options")

// invalidError is an ErrInvalid whose cause needs no preamble.
type invalidError struct{ error }

func (e invalidError) Unwrap() []error { return []error{e.error, ErrInvalid} }

func invalidf(format string, args ...any) error { return invalidError{fmt.Errorf(format, args...)} }

// Solver runs searches, and keeps tables and buffers between them. It is safe for concurrent use.
type Solver struct {
	config       Config
	cores        *engine.Cores
	databases    databaseCache
	ladders      ladders
	ruledLadders ruledLadders
	estimators   estimatorCache
	stores       nodestore.Pool

	// Tests shorten the time between checkpoints, and the opening.
	saveEvery    time.Duration
	openingNodes uint64
}

// NewSolver returns a solver.
func NewSolver(config Config) *Solver {
	if config.Threads <= 0 {
		config.Threads = runtime.GOMAXPROCS(0)
	}
	if config.Tables == nil {
		config.Tables = pdb.NewStore(pdb.Config{Threads: config.Threads})
	}
	if config.Notify == nil {
		config.Notify = func(string) {}
	}
	return &Solver{config: config, cores: engine.NewCores(config.Threads), saveEvery: checkpoint.Interval}
}

// Solve searches for a path from board to goal. An unsolvable board and a limit
// are statuses, not errors. If ctx ends, Solve returns its error with the bound
// and the counts reached.
func (s *Solver) Solve(ctx context.Context, board, goal puzzle.Board, options Options) (Result, error) {
	t, err := s.newTask(ctx, board, goal, options)
	if err != nil {
		return Result{}, err
	}
	if reason := t.game.WhyUnsolvable(board); reason != "" {
		return Result{Status: StatusUnsolvable, Message: reason, Scale: t.game.Scale}, nil
	}
	s.cores.Enter()
	defer s.cores.Leave()
	err = t.run()
	switch {
	case err == nil:
		t.result.Status = StatusSolved
	case engine.IsLimit(err):
		t.result.Status, t.result.Message = StatusLimit, err.Error()
		err = t.fallBack()
	}
	if err == nil {
		if err = t.replay(); err != nil {
			return Result{}, err
		}
	}
	t.result.Cost, t.result.Scale = t.game.PathCost(board, t.result.Moves), t.game.Scale
	return t.result, err
}

// Estimate returns the value that the options' heuristic gives a solvable board.
func (s *Solver) Estimate(ctx context.Context, board, goal puzzle.Board, options Options) (int, error) {
	value, _, err := s.estimate(ctx, board, goal, options)
	return value, err
}

// EstimateExact is [Solver.Estimate], but does not round the value of a [BatchHeuristic].
func (s *Solver) EstimateExact(ctx context.Context, board, goal puzzle.Board, options Options) (float64, error) {
	_, value, err := s.estimate(ctx, board, goal, options)
	return value, err
}

func (s *Solver) estimate(ctx context.Context, board, goal puzzle.Board, options Options) (int, float64, error) {
	if options.Algorithm == Quick {
		options.Algorithm = IDA
	}
	t, err := s.newTask(ctx, board, goal, options)
	if err != nil {
		return 0, 0, err
	}
	if reason := t.game.WhyUnsolvable(board); reason != "" {
		return 0, 0, invalidf("an unsolvable board has no estimate: %s", reason)
	}
	t.options.Lone, t.options.Checkpoint = false, ""
	if err := t.prepare(); err != nil {
		return 0, 0, err
	}
	memo := make([]byte, t.estimator.MemoSize())
	value, err := t.estimator.Estimate(grid.Tiles(board), memo)
	if exact := heuristic.ExactOf(t.estimator); exact != nil {
		return value, exact(value, memo), err
	}
	return value, float64(value), err
}

func (s *Solver) newTask(ctx context.Context, board, goal puzzle.Board, options Options) (*task, error) {
	if board.Size().Cells() == 0 || goal.Size().Cells() == 0 {
		return nil, invalidf("the board or the goal is empty")
	}
	if board.Size() != goal.Size() {
		return nil, invalidf("the board is %v, but the goal is %v", board.Size(), goal.Size())
	}
	request, err := options.complete()
	if err != nil {
		return nil, err
	}
	game, err := rules.New(options.Rules, goal)
	if err != nil {
		return nil, invalidError{err}
	}
	goal, _ = game.GoalFor(board)
	t := &task{ctx: ctx, solver: s, board: board, goal: goal, game: game, options: options, request: request}
	return t, ctx.Err()
}

// replay checks every answer by making its moves.
func (t *task) replay() error {
	r := &t.result
	if r.Moves == nil {
		return nil
	}
	paths := append(slices.Clip(r.Solutions), r.Moves)
	for _, better := range r.Improvements {
		paths = append(paths, better.Moves)
	}
	for _, path := range paths {
		end, err := t.board.Apply(path...)
		solves := err == nil && t.game.IsGoal(end)
		if name, supplied := t.request.Heuristic.Supplied(); solves && len(path) < r.LowerBound && supplied {
			return invalidf("the heuristic %q is not admissible: it bounds %v by %d moves, but %d solve it", name, t.board, r.LowerBound, len(path))
		}
		if !solves || t.game.PathCost(t.board, path) < r.LowerBound {
			return fmt.Errorf("internal error: the answer %v for %v fails its check", path, t.board)
		}
	}
	return nil
}
