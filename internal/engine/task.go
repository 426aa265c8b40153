package engine

import (
	"context"
	"encoding/json"

	"taquin/internal/engine/nodestore"
	"taquin/internal/heuristic"
	"taquin/internal/table/tableset"
	"taquin/puzzle"
)

// Task is one solvable problem, and how it is to be searched.
type Task struct {
	*Problem
	*Meter
	// Spec names the heuristic, and Estimator is that heuristic. It is 0 for an uninformed algorithm.
	Spec      heuristic.Spec
	Estimator heuristic.Estimator
	// Tables are those of the heuristic's first term that has any.
	Tables *tableset.Loaded

	// Weight, if above 1, multiplies h.
	Weight    float64
	NoPruning bool
	// Batch and Width are 0 for the algorithm's default.
	Batch, Width int
	// MaxSolutions, if above 0, asks for every optimal solution up to that many.
	MaxSolutions int
	// OpeningNodes, if above 0, lets a test shorten the work before a search shares itself out.
	OpeningNodes uint64

	// Forecast, if set, asks the tuned search of the usual rules to fill it in, and not to finish.
	Forecast *Forecast

	// Proven is a cost that every solution is known to need.
	Proven int
	// Saved, if not nil, is a Standing.State that an earlier run left on the same tables.
	Saved json.RawMessage

	// Stores lends memory for nodes, and Cores further threads.
	Stores *nodestore.Pool
	Cores  *Cores
	// Exact, which may be nil, lends the default search to an [Algorithm] that is Anytime.
	Exact Exact

	// Report is to be called many times a second, and never concurrently. It makes the progress and the checkpoints.
	Report func(Standing)
	// Notify takes a notice for the user.
	Notify func(message string)
	// Improved is told of each better answer of an anytime search.
	Improved func(*Result)
	// Observe may be nil.
	Observe func(Expansion)
}

// Standing is how far a running search has come.
type Standing struct {
	// Bound is the lower bound proven so far.
	Bound     int
	Generated uint64
	// Remaining, which may be nil, estimates the nodes left under this bound, or returns 0.
	// RemainingInAll does so for the whole search.
	Remaining, RemainingInAll func() uint64
	// State, which may be nil, returns plain data from which the search can go on, or nil.
	State func() any
	// Stopped is set in the last report of an algorithm that takes [Checkpoint]: it is why the search stops short.
	Stopped error
}

// Exact is the default optimal search, with the user's choice of tables.
type Exact interface {
	// Solve takes a board to the task's goal. Without a partition, it takes the user's, if any.
	Solve(ctx context.Context, board puzzle.Board, partition string, limits Limits) (Result, error)
	// Ready returns the user's partition, or else the best that is stored and fits some memory, or "".
	Ready(memory int64) string
}
