package search

import (
	"context"
	"errors"
	"runtime"
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/catalog"
	"taquin/internal/engine/quick"
	"taquin/internal/grid"
	"taquin/internal/grid/rules"
	"taquin/internal/invalid"
	"taquin/internal/table/ladder"
	"taquin/puzzle"
)

// task is one board on its way through an engine. It may take several
// attempts, each with stronger tables than the last.
type task struct {
	ctx         context.Context
	solver      *Solver
	board, goal puzzle.Board
	game        *rules.Game
	unsolvable  string  // why, if it is
	options     Options // with Algorithm, Heuristic and Order filled in
	request     catalog.Request
	entry       *engine.Algorithm
	climb       ladder.Climb
	saving
	// forecast is nil unless that is all that is wanted.
	forecast *Forecast

	// These are of the attempt. foreseen is the nodes that it has spared itself by ending.
	job        *engine.Task
	result     Result
	progressed time.Time
	foreseen   uint64

	// These carry over between attempts: spent counts the nodes generated, and searched the time taken.
	proven       int
	improvements []Improvement
	spent        uint64
	searched     time.Duration
}

// run fills in the result. It returns nil once it has set the moves, and an
// *engine.LimitError if it stopped short.
func (t *task) run() error {
	if err := t.readCheckpoint(); err != nil {
		return err
	}
	err := t.attempt()
	for errors.Is(err, engine.ErrQuota) {
		t.climb.Outgrow(t.foreseen)
		err = t.attempt()
	}
	if err == nil {
		t.removeCheckpoint()
	}
	return err
}

// attempt searches with one choice of tables.
func (t *task) attempt() (err error) {
	r := &t.result
	*r = Result{LowerBound: t.proven, Improvements: t.improvements, Moves: t.bestImprovement()}
	t.job, err = t.prepare()
	if err != nil {
		return err
	}
	job, now := t.job, time.Now()
	*r = Result{}
	if job.Tables != nil {
		r.Partition = job.Tables.Name
	}
	t.resume()
	job.Started, t.progressed, t.lastSave = now.Add(-t.searched), now, now
	err = t.entry.Run(job, r)
	runtime.KeepAlive(job.Tables)

	t.searched, t.proven = time.Since(job.Started), max(t.proven, r.LowerBound)
	t.spent += job.Fresh(r.Generated)
	t.climb.Spend(job.Fresh(r.Generated))
	r.LowerBound, r.Elapsed, r.Improvements = t.proven, t.elapsed(), t.improvements
	// An attempt with weaker tables may have had the better answer.
	if len(t.improvements) > 0 && !r.Optimal && !t.improves(r.Moves) {
		r.Moves = t.bestImprovement()
	}
	return err
}

// prepare loads the heuristic, and returns all that the engine needs but the clock.
func (t *task) prepare() (job *engine.Task, err error) {
	o, s := &t.options, t.solver
	job = &engine.Task{
		Meter: &engine.Meter{Context: t.ctx, Limits: o.Limits, Spent: t.spent, Watch: t.climb.Watch},
		Spec:  t.request.Heuristic, Weight: o.Weight, NoPruning: o.NoPruning, MaxSolutions: o.MaxSolutions, Width: o.Width,
		Forecast: t.forecast, OpeningNodes: s.openingNodes, Proven: t.proven, Stores: &s.stores, Cores: s.cores,
		Report: t.report, Notify: s.config.Notify, Improved: t.improve, Observe: o.Observe,
	}
	if t.entry.Takes.Has(engine.Batch) {
		job.Batch = o.Batch
	}
	if t.entry.Anytime {
		job.Problem, job.Exact = engine.BareProblem(t.board, t.goal, t.game, o.Order), exact{t}
		return job, nil
	}
	if err := t.checkSize(); err != nil {
		return nil, err
	}
	if t.entry.OwnMoves {
		job.Problem = engine.BareProblem(t.board, t.goal, t.game, o.Order)
	} else {
		job.Problem = engine.NewProblem(grid.New(t.board.Size()), t.board, t.game, o.Order)
	}
	job.Estimator, job.Tables, err = t.newEstimator()
	job.Quota = t.climb.Quota
	return job, err
}

func (t *task) checkSize() error {
	err := grid.Check(t.board.Size())
	if err == nil {
		return nil
	}
	refused := quick.Entry.Refused(t.game.Kind)
	if refused != 0 {
		return invalid.Errorf("%w; the algorithm quick takes larger ones, but not %v", err, refused)
	}
	return invalid.Errorf("%w; the algorithm quick takes larger ones", err)
}

func (t *task) elapsed() time.Duration { return t.savedTime + time.Since(t.job.Started) }

// progressEvery is the time between calls of Options.Progress.
const progressEvery = 200 * time.Millisecond

// report makes progress and checkpoints of what any engine says.
func (t *task) report(s engine.Standing) {
	nodes := func(estimate func() uint64) uint64 {
		if estimate == nil {
			return 0
		}
		return estimate()
	}
	if s.Stopped != nil {
		t.foreseen = nodes(s.Remaining) / 2 // the iteration might have been the last, which ends early
	} else if t.options.Progress != nil && time.Since(t.progressed) >= progressEvery {
		t.progressed = time.Now()
		p := Progress{Bound: max(s.Bound, t.proven), Scale: t.game.Scale, Generated: s.Generated, Elapsed: t.elapsed()}
		timeOf := func(estimate func() uint64) time.Duration {
			return time.Duration(min(float64(p.Elapsed)*float64(nodes(estimate))/float64(max(p.Generated, 1)), engine.Unbounded))
		}
		p.Remaining, p.RemainingInAll = timeOf(s.Remaining), timeOf(s.RemainingInAll)
		t.options.Progress(p)
	}
	t.saveIfDue(s)
}

func (t *task) bestImprovement() puzzle.Path {
	if len(t.improvements) == 0 {
		return nil
	}
	return t.improvements[len(t.improvements)-1].Moves
}

func (t *task) improves(moves puzzle.Path) bool {
	best := t.bestImprovement()
	return moves != nil && (best == nil || t.game.PathCost(t.board, moves) < t.game.PathCost(t.board, best))
}

func (t *task) improve(found *Result) {
	if !t.improves(found.Moves) {
		return
	}
	better := Improvement{Moves: found.Moves, LowerBound: max(found.LowerBound, t.proven), Generated: t.spent + found.Generated, Elapsed: t.elapsed()}
	t.improvements = append(t.improvements, better)
	if t.options.Improved != nil {
		t.options.Improved(better)
	}
}
