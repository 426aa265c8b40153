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

	"taquin/internal/engine/ida"
	"taquin/internal/grid"
	"taquin/pdb"
	"taquin/puzzle"
)

// Config holds what the searches of one [Solver] share.
type Config struct {
	// Threads is the number of cores to use. The default is all of them. Each call
	// of Solve has one, and [IDA] with [PDB] borrows the idle ones for a hard board.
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
	config    Config
	cores     *ida.Cores
	databases databaseCache
	ladders   ladders
	general   generalCaches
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
	return &Solver{config: config, cores: ida.NewCores(config.Threads)}
}

// Solve searches for a path from board to goal. An unsolvable board and a limit
// are statuses, not errors. If ctx ends, Solve returns its error with the bound
// and the counts reached.
func (s *Solver) Solve(ctx context.Context, board, goal puzzle.Board, options Options) (Result, error) {
	t, err := s.newTask(ctx, board, goal, options)
	if err != nil {
		return Result{}, err
	}
	if reason := puzzle.WhyUnsolvable(board, goal); reason != "" {
		return Result{Status: StatusUnsolvable, Message: reason}, nil
	}
	s.cores.Enter()
	defer s.cores.Leave()
	t.onTrial = options.Lone && t.options.isTuned() && options.Limits == Limits{} && options.MaxSolutions == 0
	for err = errOutgrown; errors.Is(err, errOutgrown); t.onTrial = false {
		err = t.attempt()
	}
	switch {
	case err == nil:
		t.result.Status = StatusSolved
	case isLimit(err):
		t.result.Status, t.result.Message = StatusLimit, err.Error()
		err = t.fallBack()
	}
	if err == nil {
		if err = t.replay(); err != nil {
			return Result{}, err
		}
	}
	return t.result, err
}

// Estimate returns the value that the options' heuristic gives a solvable board.
func (s *Solver) Estimate(ctx context.Context, board, goal puzzle.Board, options Options) (int, error) {
	if options.Algorithm == Quick {
		options.Algorithm = IDA
	}
	t, err := s.newTask(ctx, board, goal, options)
	if err != nil {
		return 0, err
	}
	if reason := puzzle.WhyUnsolvable(board, goal); reason != "" {
		return 0, invalidf("an unsolvable board has no estimate: %s", reason)
	}
	if err := t.prepare(); err != nil {
		return 0, err
	}
	return t.evaluator.Evaluate(grid.Tiles(board), make([]byte, t.evaluator.MemoSize())), nil
}

func (s *Solver) newTask(ctx context.Context, board, goal puzzle.Board, options Options) (*task, error) {
	if board.Size().Cells() == 0 || goal.Size().Cells() == 0 {
		return nil, invalidf("the board or the goal is empty")
	}
	if board.Size() != goal.Size() {
		return nil, invalidf("the board is %v, but the goal is %v", board.Size(), goal.Size())
	}
	if err := options.complete(); err != nil {
		return nil, err
	}
	return &task{ctx: ctx, solver: s, board: board, goal: goal, options: options}, ctx.Err()
}

// prepare loads the heuristic.
func (t *task) prepare() error {
	if t.options.Algorithm == Quick {
		return nil
	}
	if err := grid.Check(t.board.Size()); err != nil {
		return invalidf("%w; the algorithm quick takes larger ones", err)
	}
	if t.options.usesTables() {
		return t.chooseTables()
	}
	t.grid = grid.New(t.board.Size())
	return t.chooseEvaluator()
}

// attempt runs the search from its start.
func (t *task) attempt() (err error) {
	t.result = Result{}
	if err := t.prepare(); err != nil {
		return err
	}
	if o := &t.options; o.isTuned() {
		t.engine(o.NoPruning) // made once for the tables, so it counts as loading
	}
	t.started = time.Now()
	switch o := &t.options; {
	case o.Algorithm == Quick:
		err = t.runQuick()
	case o.isTuned():
		err = t.runTuned()
	default:
		err = t.runGeneral()
	}
	t.result.Elapsed += time.Since(t.started)
	t.ladder.record(t)
	runtime.KeepAlive(t.tables)
	return err
}

// replay checks every answer by making its moves.
func (t *task) replay() error {
	r := &t.result
	if r.Moves == nil {
		return nil
	}
	for _, path := range append(slices.Clip(r.Solutions), r.Moves) {
		end, err := t.board.Apply(path...)
		solves := err == nil && end.Equal(t.goal)
		if custom := t.options.Custom; solves && len(path) < r.LowerBound && custom != nil {
			return invalidf("the heuristic %q is not admissible: it bounds %v by %d moves, but %d solve it", custom.Name, t.board, r.LowerBound, len(path))
		}
		if !solves || len(path) < r.LowerBound {
			return fmt.Errorf("internal error: the answer %v for %v fails its check", path, t.board)
		}
	}
	return nil
}
