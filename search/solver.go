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
	"taquin/internal/invalid"
	"taquin/internal/machine/cache"
	"taquin/internal/table/ladder"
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
	// CancelLoads ends the loading or building of tables with the context of the call that began it, as
	// suits a program that then exits. By default that work goes on, so that later calls gain by it.
	CancelLoads bool
	// Notify, if set, receives notices for the user, such as advice to build tables.
	Notify func(message string)
}

// ErrInvalid marks the errors that come from options that are wrong, or wrong for the board.
var ErrInvalid = invalid.Err

// Solver runs searches, and keeps tables and buffers between them. It is safe for concurrent use.
type Solver struct {
	config  Config
	cores   *engine.Cores
	ladders *ladder.Ladders
	stores  nodestore.Pool
	// estimators are those without tables. Walking distance takes milliseconds to build, and a batch has one goal.
	estimators cache.Recent[string, heuristic.Estimator]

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
	s := &Solver{config: config, cores: engine.NewCores(config.Threads), saveEvery: checkpoint.Interval}
	s.ladders = ladder.New(ladder.Config{Store: config.Tables, NoBuild: config.NoBuild, CancelLoads: config.CancelLoads, Notify: config.Notify})
	s.estimators.MaxValues = 16
	return s
}

// Solve searches for a path from board to goal. An unsolvable board and a limit
// are statuses, not errors. If ctx ends, Solve returns its error with the bound
// and the counts reached. But at its deadline [Quick] and Options.Fallback give their moves, and no error.
//
// If the solver chooses the tables and they take too long to load for ctx's deadline, smaller ones serve meanwhile.
func (s *Solver) Solve(ctx context.Context, board, goal puzzle.Board, options Options) (Result, error) {
	t, err := s.newTask(ctx, board, goal, options)
	if err != nil {
		return Result{}, err
	}
	if t.unsolvable != "" {
		return Result{Status: StatusUnsolvable, Message: t.unsolvable, Scale: t.game.Scale}, nil
	}
	small, smallGoal, r, ok := t.game.Crop(board)
	if ok && t.mayCrop() {
		options.Rules = r
		return s.Solve(ctx, small, smallGoal, options)
	}
	s.cores.Enter()
	defer s.cores.Leave()
	if t.options.Fallback && !t.entry.Anytime {
		err = t.runWithFallback()
	} else {
		err = t.run()
	}
	switch {
	case err == nil:
		t.result.Status = StatusSolved
	case engine.IsLimit(err):
		t.result.Status, t.result.Message, err = StatusLimit, err.Error(), nil
	}
	if err == nil {
		if err := t.replay(); err != nil {
			return Result{}, err
		}
	}
	t.result.Cost, t.result.Scale = t.game.PathCost(board, t.result.Moves), t.game.Scale
	return t.result, err
}

// Estimate returns the value that the options' heuristic gives a solvable board: h as
// a search takes it, and exact before the fraction of a [BatchHeuristic] is rounded.
func (s *Solver) Estimate(ctx context.Context, board, goal puzzle.Board, options Options) (h int, exact float64, err error) {
	if options.Algorithm == Quick {
		options.Algorithm = IDA
	}
	t, err := s.newTask(ctx, board, goal, options)
	if err != nil {
		return 0, 0, err
	}
	if t.unsolvable != "" {
		return 0, 0, invalid.Errorf("an unsolvable board has no estimate: %s", t.unsolvable)
	}
	t.climb.Trial = 0
	job, err := t.prepare()
	if err != nil {
		return 0, 0, err
	}
	memo := make([]byte, job.Estimator.MemoSize())
	h, err = job.Estimator.Estimate(grid.Tiles(board), memo)
	exactOf := heuristic.ExactOf(job.Estimator)
	if exactOf != nil {
		return h, exactOf(h, memo), err
	}
	return h, float64(h), err
}

func (s *Solver) newTask(ctx context.Context, board, goal puzzle.Board, options Options) (*task, error) {
	if board.Size().Cells() == 0 || goal.Size().Cells() == 0 {
		return nil, invalid.Errorf("the board or the goal is empty")
	}
	if board.Size() != goal.Size() {
		return nil, invalid.Errorf("the board is %v, but the goal is %v", board.Size(), goal.Size())
	}
	request, err := options.complete()
	if err != nil {
		return nil, err
	}
	game, err := rules.New(options.Rules, goal)
	if err != nil {
		return nil, invalid.Mark(err)
	}
	game = game.For(board)
	goal, _ = game.GoalFor(board)
	t := &task{ctx: ctx, solver: s, board: board, goal: goal, game: game, options: options, request: request, entry: request.Engine()}
	t.climb, t.unsolvable = t.newClimb(), game.WhyUnsolvable(board)
	if (t.entry.Anytime || options.Fallback) && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return t, nil
	}
	return t, ctx.Err()
}

// mayCrop reports whether a smaller board may stand for the task's: nothing shows its nodes, or names tiles by number.
func (t *task) mayCrop() bool {
	namesTiles := func(term heuristic.Term) bool { return term.Tables.Partition != "" }
	return !t.request.Observed && t.options.Partition == "" && !slices.ContainsFunc(t.request.Heuristic, namesTiles)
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
		end, err := t.game.Apply(t.board, path...)
		solves := err == nil && t.game.IsGoal(end)
		name, supplied := t.request.Heuristic.Supplied()
		if solves && len(path) < r.LowerBound && supplied {
			return invalid.Errorf("the heuristic %q is not admissible: it bounds %v by %d moves, but %d solve it", name, t.board, r.LowerBound, len(path))
		}
		if !solves || t.game.PathCost(t.board, path) < r.LowerBound {
			return fmt.Errorf("internal error: the answer %v for %v fails its check", path, t.board)
		}
	}
	return nil
}
