package quick

import (
	"context"
	"errors"
	"slices"
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/quick/anytime"
	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/puzzle"
)

// Entry is the entry of the anytime search. To use up its limits is no failure, as long as the answer is within MaxDepth.
var Entry = engine.Algorithm{
	Name: "quick", Title: "Quick answer", Anytime: true, Takes: engine.Partition | engine.Memory, SomeRules: walledRules, Run: runTask,
}

// DefaultTimeout is the budget of a search that has no limit of time or nodes.
const DefaultTimeout = time.Second

const (
	// The default search goes first, with exactShare of the budget, on boards of up to exactCells
	// cells, and on the endgames of larger ones that it takes: those with h0 up to endgameH0.
	exactCells = 16
	endgameH0  = 50
	exactShare = 0.7

	// On the others it comes after the beams, with finishShare, if it has tables.
	// It solves the answer's last firstEnding moves anew, then ever more.
	finishShare               = 0.25
	firstEnding, endingGrowth = 50, 12
	// Loading is not on the clock, so Quick takes only this many bytes of tables for each second of its time.
	tableBytesPerSecond = 200e6

	// deadlineShare is the part of the time before a context's deadline that is used.
	deadlineShare = 0.9
)

// taskRun is a quick search with the optimal search to help it.
type taskRun struct {
	task   *engine.Task
	result *engine.Result
	// state and learn are those of a [Search], or of its like between walls.
	learn  func(anytime.State)
	state  *anytime.State
	limits engine.Limits
	// A deadline leaves window from began on. Unlike a timeout, it also counts work that is off the clock.
	began  time.Time
	window time.Duration
}

func runTask(t *engine.Task, result *engine.Result) error {
	r := &taskRun{task: t, result: result, limits: t.Limits, began: time.Now()}
	if err := r.completeLimits(); err != nil {
		return err
	}
	improve := r.improve
	if t.Game.Has(walledRules) {
		improve = r.improveWalled
	}
	if err := improve(anytime.Budget{Spent: r.spent, MaxNodes: r.limits.MaxNodes, MaxMemory: r.limits.MaxMemory, Helpers: t.Cores.Go}); err != nil {
		return err
	}
	state, deepest := r.state, r.limits.MaxDepth
	result.H0, result.LowerBound = state.H0, state.Bound
	result.Generated = state.Generated
	result.Expanded = state.Expanded
	result.PeakFrontier = uint64(state.PeakWidth)
	switch {
	case errors.Is(t.Context.Err(), context.Canceled):
		return t.Context.Err()
	case r.tooDeep():
		return engine.DepthLimit(deepest)
	case deepest > 0 && len(state.Best) > deepest:
		return engine.Limitf("the shortest solution found has %d moves, more than the depth limit of %d", len(state.Best), deepest)
	}
	result.Moves, result.Optimal = state.Best, state.Optimal()
	return nil
}

func (r *taskRun) completeLimits() error {
	limits := &r.limits
	if limits.Timeout == 0 && limits.MaxNodes == 0 {
		limits.Timeout = DefaultTimeout
	}
	if deadline, has := r.task.Context.Deadline(); has {
		r.window = max(time.Duration(deadlineShare*float64(deadline.Sub(r.began))), 1)
		if limits.Timeout == 0 || limits.Timeout > r.window {
			limits.Timeout = r.window
		}
	}
	if limits.MaxMemory > 0 {
		return nil
	}
	free, err := machine.FreeMemory()
	limits.MaxMemory = free / 2
	return err
}

// spent is [anytime.Budget.Spent].
func (r *taskRun) spent(state anytime.State) (share float64) {
	if r.task.Context.Err() != nil {
		return 1
	}
	r.task.Report(engine.Standing{Bound: state.Bound, Generated: state.Generated})
	if r.limits.Timeout > 0 {
		share = float64(time.Since(r.task.Started)) / float64(r.limits.Timeout)
	}
	if r.limits.MaxNodes > 0 {
		share = max(share, float64(state.Generated)/float64(r.limits.MaxNodes))
	}
	if r.window > 0 {
		share = max(share, float64(time.Since(r.began))/float64(r.window))
	}
	return share
}

func (r *taskRun) left() float64 { return 1 - r.spent(*r.state) }

func (r *taskRun) tooDeep() bool { return r.limits.MaxDepth > 0 && r.state.Bound > r.limits.MaxDepth }

func (r *taskRun) isOver() bool { return r.state.Optimal() || r.tooDeep() || r.left() <= 0 }

// improve shares out the budget.
func (r *taskRun) improve(budget anytime.Budget) error {
	s := Start(r.task.Start, r.task.Goal, budget)
	r.state, r.learn = &s.meter.State, s.Learn
	cells := r.task.Start.Size().Cells()
	hasExact := r.task.Exact != nil && cells <= grid.MaxCells
	exactFirst := hasExact && (cells <= exactCells || r.state.H0 <= endgameH0)
	if exactFirst && !r.isOver() {
		if err := r.solveEnding(nil, "", r.limits.MaxDepth, exactShare); err != nil {
			return err
		}
	}
	if r.isOver() {
		return nil
	}
	r.task.OffClock(s.Prepare)
	partition := ""
	if hasExact && !exactFirst {
		r.task.OffClock(func() { partition = r.task.Exact.Ready(r.tableMemory()) })
	}
	if partition == "" {
		s.Improve()
		return nil
	}
	s.ImproveUntil(1 - finishShare)
	for ending, whole := firstEnding, false; !whole && !r.isOver(); ending += endingGrowth {
		best := r.state.Best
		opening := best[:max(len(best)-ending, 0)]
		whole = len(opening) == 0
		if err := r.solveEnding(opening, partition, len(best)-len(opening)-1, 1); err != nil {
			return err
		}
	}
	return nil
}

// tableMemory returns the bytes of tables that are worth loading.
func (r *taskRun) tableMemory() int64 {
	memory, _ := machine.FreeMemory() // none, if it cannot be read
	if r.limits.Timeout > 0 {
		return int64(min(float64(memory), tableBytesPerSecond*r.limits.Timeout.Seconds()))
	}
	return memory
}

// solveEnding gives a share of what is left to the default search, for the board after some moves.
func (r *taskRun) solveEnding(opening puzzle.Path, partition string, maxDepth int, share float64) error {
	share *= max(r.left(), 0)
	limits := r.limits
	limits.MaxDepth, limits.MaxMemory = maxDepth, r.task.Limits.MaxMemory
	if limits.Timeout > 0 {
		limits.Timeout = max(time.Duration(share*float64(limits.Timeout)), 1)
	}
	if limits.MaxNodes > 0 {
		limits.MaxNodes = max(uint64(share*float64(limits.MaxNodes)), 1)
	}
	ctx := r.task.Context
	if r.window > 0 {
		// Loading may not take the beams' share.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Duration(share*float64(r.window)))
		defer cancel()
	}
	board, err := r.task.Start.Apply(opening...)
	if err != nil {
		return err
	}
	var exact engine.Result
	r.task.OffClock(func() { exact, err = r.task.Exact.Solve(ctx, board, partition, limits) })
	r.task.Started = r.task.Started.Add(-exact.Elapsed)
	if err != nil {
		return err
	}
	r.result.Partition = exact.Partition
	found := anytime.State{Generated: exact.Generated, Expanded: exact.Expanded}
	if exact.Moves != nil {
		found.Best = slices.Concat(opening, exact.Moves)
	}
	if len(opening) == 0 {
		found.Bound = exact.LowerBound
	}
	r.learn(found)
	return nil
}
