package search

import (
	"slices"
	"time"

	"taquin/internal/engine/quick"
	"taquin/internal/grid"
	"taquin/internal/machine"
	"taquin/internal/tablepolicy"
	"taquin/puzzle"
)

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
)

// quickRun is a quick search with the optimal search to help it.
type quickRun struct {
	*task
	*quick.Search
	limits Limits
	budget quick.Budget
}

func (r quickRun) left() float64 { return 1 - r.budget.Spent(r.State()) }

func (r quickRun) tooDeep() bool { return r.limits.MaxDepth > 0 && r.State().Bound > r.limits.MaxDepth }

func (r quickRun) isOver() bool { return r.State().Optimal() || r.tooDeep() || r.left() <= 0 }

// improve shares out the budget.
func (r quickRun) improve() error {
	cells := r.board.Size().Cells()
	exactFirst := cells <= exactCells || cells <= grid.MaxCells && r.State().H0 <= endgameH0
	if exactFirst && !r.isOver() {
		if err := r.solveEnding(nil, r.options.Partition, r.limits.MaxDepth, exactShare); err != nil {
			return err
		}
	}
	if r.isOver() {
		return nil
	}
	offClock(&r.started, r.Prepare)
	partition := ""
	if !exactFirst && cells <= grid.MaxCells {
		offClock(&r.started, func() { partition = r.readyPartition() })
	}
	if partition == "" {
		r.Improve()
		return nil
	}
	r.ImproveUntil(1 - finishShare)
	for ending, whole := firstEnding, false; !whole && !r.isOver(); ending += endingGrowth {
		best := r.State().Best
		opening := best[:max(len(best)-ending, 0)]
		whole = len(opening) == 0
		if err := r.solveEnding(opening, partition, len(best)-len(opening)-1, 1); err != nil {
			return err
		}
	}
	return nil
}

// readyPartition returns the partition that was asked for, or else the best that is stored and worth loading, or "".
func (r quickRun) readyPartition() string {
	memory, err := machine.FreeMemory()
	if r.options.Partition != "" || err != nil {
		return r.options.Partition
	}
	if r.limits.Timeout > 0 {
		memory = int64(min(float64(memory), tableBytesPerSecond*r.limits.Timeout.Seconds()))
	}
	partitions, small := tablepolicy.Ladder(r.goal)
	for _, partition := range slices.Backward(partitions[small:]) {
		if rung := tablepolicy.Survey(r.solver.config.Tables, partition, r.options.Kind); rung.Missing == 0 && rung.Bytes <= memory {
			return partition.String()
		}
	}
	return ""
}

// solveEnding gives a share of what is left to the default search, for the board after some moves.
func (r quickRun) solveEnding(opening puzzle.Path, partition string, maxDepth int, share float64) error {
	options := Options{Partition: partition, Kind: r.options.Kind, Limits: r.limits}
	share *= max(r.left(), 0)
	limits := &options.Limits
	if limits.MaxDepth = maxDepth; limits.Timeout > 0 {
		limits.Timeout = max(time.Duration(share*float64(limits.Timeout)), 1)
	}
	if limits.MaxNodes > 0 {
		limits.MaxNodes = max(uint64(share*float64(limits.MaxNodes)), 1)
	}
	if len(opening) == 0 {
		options.Progress = r.options.Progress
	}
	board, err := r.board.Apply(opening...)
	if err != nil {
		return err
	}
	// The inner search takes over this one's core.
	r.solver.cores.Leave()
	defer r.solver.cores.Enter()
	var result Result
	offClock(&r.started, func() { result, err = r.solver.Solve(r.ctx, board, r.goal, options) })
	r.started = r.started.Add(-result.Elapsed)
	if err != nil {
		// Quick needs no tables, so only those that were asked for can fail it.
		if r.options.Partition == "" {
			return nil
		}
		return err
	}
	r.result.Partition = result.Partition
	found := quick.State{Generated: result.Generated, Expanded: result.Expanded}
	if result.Moves != nil {
		found.Best = slices.Concat(opening, result.Moves)
	}
	if len(opening) == 0 {
		found.Bound = result.LowerBound
	}
	r.Learn(found)
	return nil
}

// offClock does work that a timeout does not count, such as loading tables.
func offClock(started *time.Time, work func()) {
	began := time.Now()
	work()
	*started = started.Add(time.Since(began))
}
