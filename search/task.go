package search

import (
	"context"
	"errors"
	"runtime"
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/engine/checkpoint"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/heuristic"
	"taquin/internal/table/colour"
	"taquin/puzzle"
)

// task is one solvable board on its way through an algorithm. It may take several
// attempts, each with stronger tables than the last.
type task struct {
	ctx         context.Context
	solver      *Solver
	board, goal puzzle.Board
	game        *rules.Game
	options     Options // with Algorithm, Heuristic and Order filled in
	request     catalog.Request
	result      Result

	// These are of the attempt. started is when the clock of Limits.Timeout began.
	started   time.Time
	meter     engine.Meter
	estimator heuristic.Estimator
	tables    *database // of the first term that has any
	// ruled and colours take the place of tables under other rules.
	ruled   *ruledLadder
	colours *colour.Heuristic

	// These carry over between attempts.
	proven       int
	improvements []Improvement
	// spent counts the nodes generated, and searched the time taken.
	spent    uint64
	searched time.Duration
	climb

	// saved is what the checkpoint holds, and zero without one.
	saved             checkpoint.State
	hasCheckpointFile bool
	// savedWork and savedTime are those of the checkpoint as it was found.
	savedWork  uint64
	savedTime  time.Duration
	saveFailed bool
}

// run fills in the result. It returns nil once it has set the moves, and an
// *engine.LimitError if it stopped short.
func (t *task) run() error {
	if t.request.Algorithm == &catalog.Quick {
		t.started = time.Now()
		err := t.runQuick()
		t.result.Elapsed = t.elapsed()
		return err
	}
	if err := t.readCheckpoint(); err != nil {
		return err
	}
	for {
		if err := t.attempt(); !errors.Is(err, engine.ErrQuota) {
			return err
		}
		t.reached = t.quotaEnd
	}
}

// attempt searches with one choice of tables.
func (t *task) attempt() (err error) {
	t.result = Result{LowerBound: t.proven}
	if err := t.prepare(); err != nil {
		return err
	}
	run := t.runEntry
	if t.request.IsTuned() {
		run = t.runTuned
		t.tunedEngine(t.options.NoPruning) // made once for the tables, so it counts as loading
	} else if t.request.IsRuled() && t.options.MaxSolutions == 0 {
		run = t.runRuled
	}
	t.started = time.Now().Add(-t.searched)
	t.meter.Started = t.started
	before := t.spent
	err = run()
	t.searched, t.result.Elapsed = time.Since(t.started), t.elapsed()
	t.proven = max(t.proven, t.result.LowerBound)
	t.result.LowerBound = t.proven
	t.share(t.spent - before)
	runtime.KeepAlive(t.tables)
	return err
}

func (t *task) elapsed() time.Duration { return t.savedTime + time.Since(t.started) }

// prepare sets the attempt's meter, and loads its heuristic.
func (t *task) prepare() (err error) {
	if err := grid.Check(t.board.Size()); err != nil && t.game.Kind != 0 {
		return invalidf("%w; the algorithm quick takes larger ones, but not %v", err, t.game.Kind)
	} else if err != nil {
		return invalidf("%w; the algorithm quick takes larger ones", err)
	}
	t.meter = engine.Meter{Context: t.ctx, Limits: engine.Limits(t.options.Limits), Spent: t.spent}
	t.tables, t.ruled = nil, nil
	t.estimator, err = t.newEstimator()
	if _, unsuited := errors.AsType[heuristic.UnsuitedError](err); unsuited {
		return invalidError{err}
	}
	return err
}
