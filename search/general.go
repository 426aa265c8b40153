package search

import (
	"math"

	"taquin/internal/engine/nodestore"
	"taquin/internal/grid"
	"taquin/puzzle"
)

// generalCaches is what a Solver keeps for the algorithms that take any evaluator.
type generalCaches struct {
	evaluators evaluatorCache
	stores     nodestore.Pool
}

// unbounded is a depth or bound beyond all others.
const unbounded = math.MaxInt32

// generalSearch is what the algorithms that take any evaluator have in common.
type generalSearch struct {
	*task
	pacer
	// startMemo goes with result.H0.
	startMemo []byte
	weight    weight
	// maxDepth is the depth limit in force, or unbounded.
	maxDepth int
}

// runGeneral runs the chosen algorithm over t.evaluator.
func (t *task) runGeneral() error {
	s := t.newGeneralSearch()
	run, err := s.algorithm()
	if err != nil {
		return err
	}
	t.result.H0, t.result.Generated, t.result.PeakFrontier = s.evaluateStart(), 1, 1

	if t.board.Equal(t.goal) {
		t.result.Moves, t.result.Optimal = puzzle.Path{}, true
		return t.listSolutions()
	}
	s.prove(s.leastToGo(t.result.H0, false))
	if t.result.LowerBound > s.maxDepth {
		return s.exhausted()
	}
	if err := run(); err != nil {
		return err
	}
	t.result.Optimal = t.admissible && len(t.result.Moves) <= t.result.LowerBound
	return t.listSolutions()
}

func (t *task) newGeneralSearch() *generalSearch {
	s := &generalSearch{task: t, weight: unitWeight, maxDepth: unbounded}
	switch t.options.Algorithm {
	case IDA, PlainIDA, AStar:
		s.weight = newWeight(t.options.Weight)
	case DFS:
		s.maxDepth = defaultDFSDepth(t.grid.Size)
	}
	if depth := t.options.Limits.MaxDepth; depth > 0 {
		s.maxDepth = min(depth, unbounded)
	}
	return s
}

func (s *generalSearch) evaluateStart() int {
	s.startMemo = make([]byte, s.evaluator.MemoSize())
	return s.evaluator.Evaluate(grid.Tiles(s.board), s.startMemo)
}

// algorithm returns the chosen algorithm, if it can do what the options ask.
func (s *generalSearch) algorithm() (run func() error, err error) {
	name, provesOptimum := s.options.Algorithm, true
	switch name {
	case IDA, PlainIDA:
		run = s.idaStar
	case AStar:
		run = s.aStar
	case BFS:
		run = s.breadthFirst
	case UniformCost:
		run = s.uniformCost
	case IterativeDeepening:
		run = s.iterativeDeepening
	case DFS:
		run, provesOptimum = s.depthFirst, false
	case Greedy:
		run, provesOptimum = s.greedy, false
	case LocalBestFirst:
		run, provesOptimum = s.localBestFirst, false
	default:
		return nil, invalidf("unknown algorithm %q", name)
	}

	const cannotList = "listing the optimal solutions needs a proof of the optimum, which %s cannot give%s"
	switch {
	case s.options.MaxSolutions <= 0:
	case !provesOptimum:
		err = invalidf(cannotList, name, "")
	case s.weight != unitWeight:
		err = invalidf(cannotList, name, " with a weight")
	case !s.admissible:
		err = invalidf(cannotList, name, " with a heuristic that is not admissible")
	}
	return run, err
}

// leastToGo returns the moves that a board of value h is proven to need.
func (s *generalSearch) leastToGo(h int, isGoal bool) int {
	if isGoal {
		return 0
	}
	if s.admissible {
		return max(h, 1)
	}
	return 1
}

// prove records that every solution needs at least so many moves.
func (s *generalSearch) prove(length int) {
	// The blank changes its chessboard colour with each move, so all solutions have one parity.
	length += (length + s.grid.Distance(s.board.Blank(), s.goal.Blank())) & 1
	s.result.LowerBound = max(s.result.LowerBound, length)
}

// exhausted ends a search that has tried everything within the depth limit.
func (s *generalSearch) exhausted() error {
	s.prove(s.maxDepth + 1)
	return s.depthLimit(s.maxDepth)
}

// weight multiplies h. It is in thousandths, so that the bounds that follow from it are exact.
type weight int

const (
	unitWeight weight = 1000
	// At maxWeight a search is already greedy, and more would only lengthen its queue.
	maxWeight = 100 * unitWeight
)

func newWeight(factor float64) weight {
	if !(factor > 1) {
		return unitWeight
	}
	return weight(min(factor*float64(unitWeight)+1e-6, float64(maxWeight)))
}

// times returns the weighted h, rounded down.
func (w weight) times(h int) int { return int(uint(h) * uint(w) / uint(unitWeight)) }

// leastF returns the least g+h of a node whose g+w.times(h) is given.
func (w weight) leastF(weighted int) int { return (weighted*int(unitWeight) + int(w) - 1) / int(w) }
