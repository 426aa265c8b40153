package search

import (
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/quick"
	"taquin/internal/machine"
	"taquin/puzzle"
)

const (
	defaultQuickTimeout = time.Second
	quickProgressEvery  = 250 * time.Millisecond
)

// runQuick runs the Quick algorithm. Its limits are a budget: to use them up is
// no failure, as long as the answer is within MaxDepth.
func (t *task) runQuick() error {
	limits := t.options.Limits
	if limits.Timeout == 0 && limits.MaxNodes == 0 {
		limits.Timeout = defaultQuickTimeout
	}
	budget, err := t.quickBudget(&t.started, limits, t.options.Progress)
	if err != nil {
		return err
	}
	run := quickRun{t, quick.Start(t.board, t.goal, budget), limits, budget}
	if err := run.improve(); err != nil {
		return err
	}

	state := run.State()
	t.result.H0, t.result.LowerBound = state.H0, state.Bound
	t.result.Generated, t.result.Expanded, t.result.PeakFrontier = state.Generated, state.Expanded, uint64(state.PeakWidth)
	switch {
	case t.ctx.Err() != nil:
		return t.ctx.Err()
	case run.tooDeep():
		return engine.DepthLimit(limits.MaxDepth)
	case limits.MaxDepth > 0 && len(state.Best) > limits.MaxDepth:
		return engine.Limitf("the shortest solution found has %d moves, more than the depth limit of %d", len(state.Best), limits.MaxDepth)
	}
	t.result.Moves, t.result.Optimal = state.Best, state.Optimal()
	return nil
}

// fallBack gives a search that reached a limit a quick answer, in about a tenth of the time that it took.
func (t *task) fallBack() error {
	r := &t.result
	if !t.options.Fallback || r.Moves != nil || t.options.Algorithm == Quick {
		return nil
	}
	moves, err := t.quickAnswer(min(max(r.Elapsed/10, 10*time.Millisecond), defaultQuickTimeout))
	if deepest := t.options.Limits.MaxDepth; err == nil && (deepest == 0 || (t.game.PathCost(t.board, moves)-1)/t.game.Scale < deepest) {
		r.Moves = moves
	}
	return err
}

// quickAnswer returns the shortest solution that Quick finds from now on within
// a time, without tables. It leaves t.result alone, and of the limits it heeds
// only MaxMemory.
func (t *task) quickAnswer(budget time.Duration) (puzzle.Path, error) {
	limits := Limits{Timeout: max(budget, 1), MaxMemory: t.options.Limits.MaxMemory}
	started := time.Now()
	allowed, err := t.quickBudget(&started, limits, nil)
	if err != nil {
		return nil, err
	}
	search := quick.Start(t.board, t.goal, allowed)
	offClock(&started, search.Prepare)
	search.Improve()
	if err := t.ctx.Err(); err != nil {
		return nil, err
	}
	return search.State().Best, nil
}

// quickBudget turns limits, whose clock began at *started, into a budget.
func (t *task) quickBudget(started *time.Time, limits Limits, progress func(Progress)) (quick.Budget, error) {
	if limits.MaxMemory == 0 {
		free, err := machine.FreeMemory()
		if err != nil {
			return quick.Budget{}, err
		}
		limits.MaxMemory = free / 2
	}
	due := quickProgressEvery
	spent := func(state quick.State) float64 {
		if t.ctx.Err() != nil {
			return 1
		}
		elapsed := time.Since(*started)
		if progress != nil && elapsed >= due {
			due = elapsed + quickProgressEvery
			progress(Progress{Bound: state.Bound, Generated: state.Generated, Elapsed: elapsed})
		}
		share := 0.0
		if limits.Timeout > 0 {
			share = float64(elapsed) / float64(limits.Timeout)
		}
		if limits.MaxNodes > 0 {
			share = max(share, float64(state.Generated)/float64(limits.MaxNodes))
		}
		return share
	}
	return quick.Budget{Spent: spent, MaxNodes: limits.MaxNodes, MaxMemory: limits.MaxMemory, Helpers: t.solver.cores.Go}, nil
}
