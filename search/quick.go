package search

import (
	"cmp"
	"time"

	"taquin/internal/engine"
	"taquin/internal/engine/quick"
	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/puzzle"
)

const (
	defaultQuickTimeout = time.Second
	quickProgressEvery  = 250 * time.Millisecond

	// The default search gets exactShare of the budget on boards of up to exactCells
	// cells, and on the endgames of larger ones that it takes: those with h0 up to endgameH0.
	exactCells = 16
	endgameH0  = 50
	exactShare = 0.7
)

// runQuick runs the Quick algorithm. Its limits are a budget: to use them up is
// no failure, as long as the answer is within MaxDepth.
func (t *task) runQuick() error {
	limits := t.options.Limits
	limits.Timeout = cmp.Or(limits.Timeout, defaultQuickTimeout)
	budget, err := t.quickBudget(&t.started, limits, t.options.Progress)
	if err != nil {
		return err
	}
	search := quick.Start(t.board, t.goal, budget)
	tooDeep := func() bool { return limits.MaxDepth > 0 && search.State().Bound > limits.MaxDepth }
	state, cells := search.State(), t.board.Size().Cells()
	if !state.Optimal() && !tooDeep() && (cells <= exactCells || cells <= grid.MaxCells && state.H0 <= endgameH0) {
		found, err := t.tryExact(limits, 1-budget.Spent(state))
		// Quick needs no tables, so only those that were asked for can fail it.
		if err != nil && t.options.Partition != "" {
			return err
		}
		search.Learn(found)
	}
	if !tooDeep() {
		search.Improve()
	}

	state = search.State()
	t.result.H0, t.result.LowerBound = state.H0, state.Bound
	t.result.Generated, t.result.Expanded, t.result.PeakFrontier = state.Generated, state.Expanded, uint64(state.PeakWidth)
	switch {
	case t.ctx.Err() != nil:
		return t.ctx.Err()
	case tooDeep():
		return engine.DepthLimit(limits.MaxDepth)
	case limits.MaxDepth > 0 && len(state.Best) > limits.MaxDepth:
		return engine.Limitf("the shortest solution found has %d moves, more than the depth limit of %d", len(state.Best), limits.MaxDepth)
	}
	t.result.Moves, t.result.Optimal = state.Best, state.Optimal()
	return nil
}

// tryExact runs the default search on what is left of the limits, as a share.
func (t *task) tryExact(limits Limits, left float64) (quick.State, error) {
	if left <= 0 {
		return quick.State{}, nil
	}
	limits.Timeout = max(time.Duration(exactShare*left*float64(limits.Timeout)), 1)
	if limits.MaxNodes > 0 {
		limits.MaxNodes = max(uint64(exactShare*left*float64(limits.MaxNodes)), 1)
	}
	// The inner search takes over this one's core.
	t.solver.cores.Leave()
	defer t.solver.cores.Enter()
	began := time.Now()
	result, err := t.solver.Solve(t.ctx, t.board, t.goal, Options{
		Partition: t.options.Partition, Kind: t.options.Kind, Limits: limits, Progress: t.options.Progress,
	})
	if err != nil {
		return quick.State{}, err
	}
	// The clock does not count the time spent on tables.
	t.started = t.started.Add(time.Since(began) - result.Elapsed)
	t.result.Partition = result.Partition
	return quick.State{Best: result.Moves, Bound: result.LowerBound, Generated: result.Generated, Expanded: result.Expanded}, nil
}

// fallBack gives a search that reached a limit a quick answer, in about a tenth of the time that it took.
func (t *task) fallBack() error {
	r := &t.result
	if !t.options.Fallback || r.Moves != nil || t.options.Algorithm == Quick {
		return nil
	}
	moves, err := t.quickAnswer(min(max(r.Elapsed/10, 10*time.Millisecond), defaultQuickTimeout))
	if deepest := t.options.Limits.MaxDepth; err == nil && (deepest == 0 || len(moves) <= deepest) {
		r.Moves = moves
	}
	return err
}

// quickAnswer returns the shortest solution that Quick finds from now on within
// a time, without tables. It leaves t.result alone, and of the limits it heeds
// only MaxMemory.
func (t *task) quickAnswer(budget time.Duration) (puzzle.Path, error) {
	limits := Limits{Timeout: max(budget, 1), MaxMemory: t.options.Limits.MaxMemory}
	allowed, err := t.quickBudget(new(time.Now()), limits, nil)
	if err != nil {
		return nil, err
	}
	search := quick.Start(t.board, t.goal, allowed)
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
		share := float64(elapsed) / float64(limits.Timeout)
		if limits.MaxNodes > 0 {
			share = max(share, float64(state.Generated)/float64(limits.MaxNodes))
		}
		return share
	}
	return quick.Budget{Spent: spent, MaxNodes: limits.MaxNodes, MaxMemory: limits.MaxMemory}, nil
}
