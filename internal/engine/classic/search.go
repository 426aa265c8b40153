// Package classic holds the textbook searches, which take any heuristic and any
// [engine.Problem]. Each has a file, which begins with its entry.
//
// g is the cost of a path, h the heuristic's value, and f their sum. The depth
// limit bounds a solution's cost, which is its length if all moves cost 1.
package classic

import (
	"taquin/internal/engine"
	"taquin/internal/grid"
	"taquin/internal/heuristic"
	"taquin/puzzle"
)

// The settings that come with each way of searching.
const (
	inTree  = engine.Order | engine.Trace
	inGraph = engine.Order | engine.Trace | engine.Memory
	// heuristicOptimal is for the searches that a heuristic leads to the optimum.
	heuristicOptimal = engine.Informed | engine.Weight | engine.AllSolutions | engine.Fallback
)

// unbounded is a depth or bound beyond all others.
const unbounded = engine.Unbounded

// search is what all the algorithms have in common.
type search struct {
	*engine.Task
	result              *engine.Result
	admissible, pathmax bool
	startValue          int
	startMemo           []byte
	// exact is nil if all of the heuristic's values are whole.
	exact  heuristic.Exact
	weight weight
	// maxDepth is the depth limit in force, or unbounded.
	maxDepth int
	// admitted is how many nodes may be generated before the limits are checked again.
	admitted uint64
	repeats  engine.Repeats
}

// run returns the Run of an algorithm's entry. The algorithm itself begins with
// the start evaluated, and known not to be a goal.
func run(algorithm func(*search) error) func(*engine.Task, *engine.Result) error {
	return func(t *engine.Task, r *engine.Result) error {
		s := &search{Task: t, result: r, admissible: t.Spec.Admissible(), weight: newWeight(t.Weight), maxDepth: t.CostLimit(t.Limits.MaxDepth)}
		s.exact, s.pathmax = heuristic.ExactOf(t.Estimator), t.Spec.Pathmax()
		if err := s.evaluateStart(); err != nil {
			return err
		}
		r.H0, r.Generated, r.PeakFrontier = s.startValue, max(r.Generated, 1), max(r.PeakFrontier, 1)

		if s.IsGoal(grid.Tiles(s.Start), s.Start.Blank()) {
			r.Moves, r.Optimal = puzzle.Path{}, true
			return s.listSolutions()
		}
		s.prove(s.leastToGo(r.H0, false))
		if r.LowerBound > s.maxDepth {
			return s.exhausted()
		}
		if err := s.finishCircling(algorithm(s)); err != nil {
			return err
		}
		r.Optimal = s.admissible && s.PathCost(r.Moves) <= r.LowerBound
		return s.listSolutions()
	}
}

func (s *search) evaluateStart() (err error) {
	s.startMemo = make([]byte, s.Estimator.MemoSize())
	s.startValue, err = s.Estimator.Estimate(grid.Tiles(s.Start), s.startMemo)
	return err
}

// slide takes the blank to a target. The same call with the two cells swapped undoes it.
func (s *search) slide(tiles []uint8, blank, target int) {
	if s.Slides() {
		s.Grid.Slide(tiles, blank, target)
	} else {
		tiles[blank], tiles[target] = tiles[target], 0
	}
}

// leadsToGoal reports whether a step of the blank makes a goal of some tiles.
func (s *search) leadsToGoal(tiles []uint8, blank, target int) bool {
	s.slide(tiles, blank, target)
	isGoal := s.IsGoal(tiles, target)
	s.slide(tiles, target, blank)
	return isGoal
}

// leastToGo returns the cost that a board of value h is proven to need.
func (s *search) leastToGo(h int, isGoal bool) int {
	if isGoal {
		return 0
	}
	if s.admissible {
		return max(h, 1)
	}
	return 1
}

// prove records that every solution costs at least so much.
func (s *search) prove(cost int) {
	s.result.LowerBound = max(s.result.LowerBound, s.LeastFeasible(cost))
}

// exhausted ends a search that has tried everything within the depth limit.
func (s *search) exhausted() error {
	s.prove(s.maxDepth + 1)
	return s.BeyondLimit(s.maxDepth)
}
